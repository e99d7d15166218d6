#include "ui/reference/sample_grades.h"

#include "core/python/runner/code_sandbox.h"
#include "ui/builder/reviewer.h"
#include "ui/document/document.h"

namespace waymark::ui {

SampleGrades::SampleGrades(const Document& document, const Runs& runs, QObject* parent)
    : QObject(parent), m_document(document), m_runs(runs) {
    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::milliseconds(80));
    connect(&m_pause, &QTimer::timeout, this, &SampleGrades::start);
    connect(&document.references(), &References::changed, &m_pause, qOverload<>(&QTimer::start));
    connect(&runs, &Runs::runChanged, &m_pause, qOverload<>(&QTimer::start));
    m_pause.start();
}

std::optional<GradeResult> SampleGrades::result(const QString& key) const {
    return m_results.contains(key) ? std::optional(m_results[key]) : std::nullopt;
}

bool SampleGrades::isMisfiled(const Runs::Submission& submission) const {
    using enum Runs::Submission::Kind;
    const std::optional<GradeResult> known = result(submission.key);
    return known && submission.kind != Other && (known == GradeResult::Passes) == (submission.kind == FailingSample);
}

void SampleGrades::start() {
    QMap<QString, SharedRun> runs;
    for (const Runs::Submission& submission : m_runs.submissions()) {
        if (const SharedRun run = m_runs.run(submission.key)) {
            runs.insert(submission.key, run);
        }
    }
    m_job.start(
        [runs, task = m_document.task(), references = usableReferences(m_document),
         options = m_runs.options()](const std::stop_token& stop) {
            QMap<QString, GradeResult> graded;
            for (auto run = runs.begin(); run != runs.end() && !stop.stop_requested(); ++run) {
                Evaluator evaluator(run.value()->index(),
                                    sandboxedCodeRunner(options, task.settings.interpreter, stop));
                std::vector<ReferenceResult> results;
                results.reserve(references.size());
                for (const auto& [id, reference] : references) {
                    results.push_back(evaluator.evaluate(reference));
                }
                graded.insert(run.key(), resultOf(gradeRun(task, evaluator.footprint(), std::move(results))));
            }
            return graded;
        },
        [this](const QMap<QString, GradeResult>& graded) {
            if (std::exchange(m_results, graded) != graded) {
                Q_EMIT changed();
            }
        });
}

} // namespace waymark::ui
