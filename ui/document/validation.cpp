#include "ui/document/validation.h"

#include "core/annotation/evaluator.h"
#include "ui/document/document.h"
#include "ui/document/runs.h"

namespace waymark::ui {
namespace {

bool hasAnnotations(const ReferenceEntry& entry) {
    return entry.isEditable() || entry.state == ReferenceEntry::State::Compiled;
}

QList<Problem> findProblems(const Document::Snapshot& snapshot, const QMap<QString, SharedRun>& runs,
                            const std::stop_token& stop) {
    const Task task = snapshot.toTask();
    const SharedRun solution = runs.value(Runs::solutionKey);
    QList<Problem> problems = taskProblems(task);
    std::vector<Reference> references;
    for (const ReferenceEntry& entry : snapshot.references) {
        if (entry.state == ReferenceEntry::State::Unreadable) {
            problems.append({.message = entry.error, .location = entry.location()});
        } else if (hasAnnotations(entry)) {
            problems +=
                referenceProblems(entry.reference, entry.location(), solution ? &solution->footprint() : nullptr);
            references.push_back(entry.reference);
        }
    }
    if (references.size() < snapshot.references.size()) {
        return problems; // A grade that left a reference out would mislead.
    }

    const auto grade = [&](const LoadedRun& run) {
        Evaluator evaluator(run.index());
        std::vector<ReferenceResult> results;
        for (const Reference& reference : references) {
            results.push_back(evaluator.evaluate(reference));
        }
        return gradeRun(task, run.footprint(), std::move(results));
    };
    if (solution) {
        problems += solutionProblems(task, solution->footprint(), grade(*solution), references);
    }
    for (const Sample& sample : task.samples) {
        if (const SharedRun run = runs.value(sample.location()); run && !stop.stop_requested()) {
            problems += sampleProblems(sample, grade(*run));
        }
    }
    return problems;
}

QList<Runs::Submission> taskSubmissions(const Runs& runs) {
    QList<Runs::Submission> submissions = runs.submissions();
    submissions.removeIf([](const Runs::Submission& each) { return each.kind == Runs::Submission::Kind::Other; });
    return submissions;
}

} // namespace

Validation::Validation(Document& document, Runs& runs, QObject* parent)
    : QObject(parent), m_document(document), m_runs(runs) {
    m_timer.setSingleShot(true);
    m_timer.setInterval(std::chrono::milliseconds(200));
    connect(&m_timer, &QTimer::timeout, this, &Validation::start);
    connect(&document, &Document::taskChanged, this, &Validation::schedule);
    connect(&document.references(), &References::changed, this, &Validation::schedule);
    connect(&runs, &Runs::runChanged, this, &Validation::schedule);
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
    const auto isIdle = [&](const Runs::Submission& each) { return m_runs.state(each.key) == Runs::State::Idle; };
    return !isUnderWay() && std::ranges::none_of(taskSubmissions(m_runs), isIdle) &&
           std::ranges::count(m_document.references().entries(), ReferenceEntry::State::Compiling,
                              &ReferenceEntry::state) == 0;
}

void Validation::schedule() {
    if (!m_timer.isActive()) {
        m_timer.start();
        Q_EMIT statusChanged();
    }
}

void Validation::start() {
    QMap<QString, SharedRun> runs;
    QList<Problem> failures;
    for (const Runs::Submission& submission : taskSubmissions(m_runs)) {
        runs.insert(submission.key, m_runs.run(submission.key));
        // A missing Python fails every run, and is one problem.
        const QString error = m_runs.error(submission.key);
        if (!error.isEmpty() && std::ranges::count(failures, error, &Problem::message) == 0) {
            failures.append({.message = error, .location = submission.key});
        }
    }
    m_job.start([snapshot = m_document.snapshot(), runs,
                 failures](const std::stop_token& stop) { return failures + findProblems(snapshot, runs, stop); },
                [this](QList<Problem> problems) { publish(std::move(problems)); });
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
