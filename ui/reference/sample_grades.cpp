#include "ui/reference/sample_grades.h"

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

std::optional<bool> SampleGrades::passes(const QString& key) const {
    return m_passes.contains(key) ? std::optional(m_passes[key]) : std::nullopt;
}

bool SampleGrades::isMisfiled(const Runs::Submission& submission) const {
    using enum Runs::Submission::Kind;
    return submission.kind != Other && passes(submission.key) == (submission.kind == FailingSample);
}

void SampleGrades::start() {
    QMap<QString, SharedRun> runs;
    for (const Runs::Submission& submission : m_runs.submissions()) {
        if (const SharedRun run = m_runs.run(submission.key)) {
            runs.insert(submission.key, run);
        }
    }
    m_job.start(
        [runs, task = m_document.task(), references = usableReferences(m_document)](const std::stop_token& stop) {
            QMap<QString, bool> passes;
            for (auto run = runs.begin(); run != runs.end() && !stop.stop_requested(); ++run) {
                Evaluator evaluator(run.value()->index());
                std::vector<ReferenceResult> results;
                for (const auto& [id, reference] : references) {
                    results.push_back(evaluator.evaluate(reference));
                }
                passes.insert(run.key(), gradeRun(task, evaluator.footprint(), std::move(results)).passed);
            }
            return passes;
        },
        [this](const QMap<QString, bool>& passes) {
            if (std::exchange(m_passes, passes) != passes) {
                Q_EMIT changed();
            }
        });
}

} // namespace waymark::ui
