#include "ui/document/validation.h"

#include "core/python/runner/code_sandbox.h"
#include "ui/document/document.h"
#include "ui/document/live_regions.h"
#include "ui/document/runs.h"

namespace waymark::ui {
namespace {

QList<Runs::Submission> taskSubmissions(const Runs& runs) {
    QList<Runs::Submission> submissions = runs.submissions();
    submissions.removeIf([](const Runs::Submission& each) { return each.kind == Runs::Submission::Kind::Other; });
    return submissions;
}

ComparedRun indexesOf(const SharedRun& run) {
    return {run->lanes(), run->index()};
}

} // namespace

/// One pass over the task, which a worker thread fills in.
struct Validation::Check {
    QList<Problem> problems;
    QMap<QString, RunFindings> bySample;

    void run(const Document::Snapshot& snapshot, const QMap<QString, SharedRun>& runs, const RunOptions& options,
             const std::stop_token& stop) {
        const Task task = snapshot.toTask();
        const SharedRun solution = runs.value(Runs::solutionKey);
        problems += taskProblems(task);
        RunChecker checker(task, sandboxedCodeRunner(options, task.settings.interpreter, stop));
        std::size_t readable = 0;
        for (const ReferenceEntry& entry : snapshot.references) {
            if (entry.state == ReferenceEntry::State::Unreadable) {
                problems.append({.message = entry.error, .location = entry.location()});
            } else if (entry.state != ReferenceEntry::State::Compiling) {
                problems +=
                    referenceProblems(entry.reference, entry.location(), solution ? &solution->footprint() : nullptr);
                checker.addReference(entry.reference, entry.location());
                ++readable;
            }
        }
        if (readable < snapshot.references.size() || hasMissingFiles(task)) {
            return; // A grade that left a reference or a file out would mislead.
        }
        RunFindings all = solution ? checker.checkSolution(indexesOf(solution)) : RunFindings();
        problems += all.problems;
        if (const SharedRun again = runs.value(Runs::repeatKey); solution && again) {
            problems += checker.checkRepeat(indexesOf(solution), again->footprint());
        }
        if (const SharedRun untouched = runs.value(Runs::templateKey)) {
            problems += checker.checkTemplate(untouched->footprint());
        }
        bool areAllChecked = solution != nullptr;
        for (const Sample& sample : task.samples) {
            if (const SharedRun run = runs.value(sample.location()); run && !stop.stop_requested()) {
                bySample[sample.location()] = checker.checkSample(sample, indexesOf(run));
            }
            all += bySample.value(sample.location());
            areAllChecked = areAllChecked && bySample.contains(sample.location());
        }
        if (areAllChecked) {
            problems += checker.checkUnsatisfied(all);
        }
    }
};

Validation::Validation(Document& document, Runs& runs, const LiveRegions& regions, QObject* parent)
    : QObject(parent), m_document(document), m_runs(runs), m_regions(regions) {
    m_timer.setSingleShot(true);
    m_timer.setInterval(std::chrono::milliseconds(200));
    connect(&m_timer, &QTimer::timeout, this, &Validation::start);
    connect(&document, &Document::taskChanged, this, &Validation::restart);
    connect(&document.references(), &References::changed, this, &Validation::restart);
    connect(&runs, &Runs::runChanged, this, [this](const QString& key) {
        if (SharedRun run = m_runs.run(key); run || m_runs.state(key) == Runs::State::Failed) {
            m_unchecked.insert(key, run);
            schedule();
        }
    });
    connect(&regions, &LiveRegions::answered, this, &Validation::schedule);
    connect(&runs, &Runs::progressed, this, &Validation::statusChanged);
    connect(&m_job, &LatestJob::failed, this, [this](const QString& message) { publish({{.message = message}}); });
    schedule();
}

int Validation::count(Problem::Severity severity) const {
    return static_cast<int>(std::ranges::count(m_problems, severity, &Problem::severity));
}

bool Validation::isUnderWay() const {
    return m_timer.isActive() || m_job.isRunning() || m_runs.isBusy() || m_regions.isUnderWay();
}

bool Validation::isComplete() const {
    const auto isUnchecked = [&](const Runs::Submission& each) {
        return m_runs.state(each.key) == Runs::State::Idle && !m_sampleFindings.contains(each.key);
    };
    const auto wasStopped = [&](const QString& key) {
        return m_runs.state(key) == Runs::State::Idle && !m_runs.files(key).isEmpty();
    };
    return !isUnderWay() && !wasStopped(Runs::templateKey) && !wasStopped(Runs::repeatKey) &&
           std::ranges::none_of(taskSubmissions(m_runs), isUnchecked) &&
           std::ranges::count(m_document.references().entries(), ReferenceEntry::State::Compiling,
                              &ReferenceEntry::state) == 0;
}

void Validation::restart() {
    m_job.stop();
    m_sampleFindings.clear();
    schedule();
}

void Validation::schedule() {
    if (!m_timer.isActive()) {
        m_timer.start();
        Q_EMIT statusChanged();
    }
}

void Validation::start() {
    for (const QString& key : m_unchecked.keys()) {
        m_sampleFindings.remove(key);
    }
    Check check{.problems = m_regions.problems(), .bySample = m_sampleFindings};
    QMap<QString, SharedRun> runs;
    QStringList upToDate = m_sampleFindings.keys();
    for (const Runs::Submission& submission : taskSubmissions(m_runs)) {
        if (!m_sampleFindings.contains(submission.key)) {
            runs.insert(submission.key, m_runs.run(submission.key));
        }
        if (m_runs.state(submission.key) == Runs::State::Done) {
            upToDate.append(submission.key);
        }
        // A missing Python fails every run, and is one problem.
        const QString error = m_runs.error(submission.key);
        if (!error.isEmpty() && std::ranges::count(check.problems, error, &Problem::message) == 0) {
            check.problems.append({.message = error, .location = submission.key});
        }
    }
    // A second run says nothing of a first that was made from other code.
    for (const QString key : {Runs::templateKey, Runs::repeatKey}) {
        if (m_runs.state(key) == Runs::State::Done && m_runs.state(Runs::solutionKey) == Runs::State::Done) {
            runs.insert(key, m_runs.run(key));
        }
    }
    m_unchecked.clear();
    m_job.start(
        [check, snapshot = m_document.snapshot(), runs = std::move(runs),
         options = m_runs.options()](const std::stop_token& stop) mutable {
            check.run(snapshot, std::exchange(runs, {}), options, stop);
            return check;
        },
        [this, upToDate](Check done) {
            for (const auto& [key, findings] : done.bySample.asKeyValueRange()) {
                done.problems += findings.problems;
                if (upToDate.contains(key)) {
                    m_sampleFindings[key] = findings;
                }
            }
            m_runs.trimToBudget();
            publish(done.problems);
        });
}

void Validation::publish(QList<Problem> problems) {
    std::ranges::stable_sort(problems, std::greater(), &Problem::severity);
    if (problems != m_problems) {
        m_problems = std::move(problems);
        Q_EMIT problemsChanged();
    }
    Q_EMIT statusChanged();
}

} // namespace waymark::ui
