#include "ui/document/validation.h"

#include "core/annotation/evaluator.h"
#include "ui/document/document.h"
#include "ui/document/runs.h"

namespace waymark::ui {
namespace {

QList<Runs::Submission> taskSubmissions(const Runs& runs) {
    QList<Runs::Submission> submissions = runs.submissions();
    submissions.removeIf([](const Runs::Submission& each) { return each.kind == Runs::Submission::Kind::Other; });
    return submissions;
}

Grade gradeLoadedRun(const Task& task, const LoadedRun& run, std::span<const Reference> references) {
    Evaluator evaluator(run.index());
    std::vector<ReferenceResult> results;
    for (const Reference& reference : references) {
        results.push_back(evaluator.evaluate(reference));
    }
    return gradeRun(task, run.footprint(), std::move(results));
}

} // namespace

/// One pass over the task, which a worker thread fills in.
struct Validation::Check {
    QList<Problem> problems;
    QMap<QString, QList<Problem>> bySample;

    void run(const Document::Snapshot& snapshot, const QMap<QString, SharedRun>& runs, const std::stop_token& stop) {
        const Task task = snapshot.toTask();
        const SharedRun solution = runs.value(Runs::solutionKey);
        problems += taskProblems(task);
        std::vector<Reference> references;
        for (const ReferenceEntry& entry : snapshot.references) {
            if (entry.state == ReferenceEntry::State::Unreadable) {
                problems.append({.message = entry.error, .location = entry.location()});
            } else if (entry.state != ReferenceEntry::State::Compiling) {
                problems +=
                    referenceProblems(entry.reference, entry.location(), solution ? &solution->footprint() : nullptr);
                references.push_back(entry.reference);
            }
        }
        if (references.size() < snapshot.references.size()) {
            return; // A grade that left a reference out would mislead.
        }
        if (solution) {
            problems +=
                solutionProblems(task, solution->footprint(), gradeLoadedRun(task, *solution, references), references);
        }
        for (const Sample& sample : task.samples) {
            if (const SharedRun run = runs.value(sample.location()); run && !stop.stop_requested()) {
                bySample[sample.location()] = sampleProblems(sample, gradeLoadedRun(task, *run, references));
            }
        }
    }
};

Validation::Validation(Document& document, Runs& runs, QObject* parent)
    : QObject(parent), m_document(document), m_runs(runs) {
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
    connect(&runs, &Runs::progressed, this, &Validation::statusChanged);
    connect(&m_job, &LatestJob::failed, this, [this](const QString& message) { publish({{.message = message}}); });
    schedule();
}

int Validation::count(Problem::Severity severity) const {
    return static_cast<int>(std::ranges::count(m_problems, severity, &Problem::severity));
}

bool Validation::isUnderWay() const {
    return m_timer.isActive() || m_job.isRunning() || m_runs.isBusy();
}

bool Validation::isComplete() const {
    const auto isUnchecked = [&](const Runs::Submission& each) {
        return m_runs.state(each.key) == Runs::State::Idle && !m_sampleProblems.contains(each.key);
    };
    return !isUnderWay() && std::ranges::none_of(taskSubmissions(m_runs), isUnchecked) &&
           std::ranges::count(m_document.references().entries(), ReferenceEntry::State::Compiling,
                              &ReferenceEntry::state) == 0;
}

void Validation::restart() {
    m_job.stop();
    m_sampleProblems.clear();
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
        m_sampleProblems.remove(key);
    }
    Check check{.bySample = m_sampleProblems};
    QMap<QString, SharedRun> runs;
    QStringList upToDate = m_sampleProblems.keys();
    for (const Runs::Submission& submission : taskSubmissions(m_runs)) {
        if (!m_sampleProblems.contains(submission.key)) {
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
    m_unchecked.clear();
    m_job.start(
        [check, snapshot = m_document.snapshot(), runs = std::move(runs)](const std::stop_token& stop) mutable {
            check.run(snapshot, std::exchange(runs, {}), stop);
            return check;
        },
        [this, upToDate](Check done) {
            for (const auto& [key, problems] : done.bySample.asKeyValueRange()) {
                done.problems += problems;
                if (upToDate.contains(key)) {
                    m_sampleProblems[key] = problems;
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
