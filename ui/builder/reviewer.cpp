#include "ui/builder/reviewer.h"

#include "core/python/runner/code_sandbox.h"
#include "ui/common/text.h"
#include "ui/document/document.h"
#include "ui/document/runs.h"

#include <future>

namespace waymark::ui {

struct Reviewer::Request {
    Viewpoint viewpoint;
    Task task;
    std::vector<std::pair<ReferenceId, Reference>> references;
    SharedRun solution;
    SharedRun run;
    RunOptions options;
};

Reviewer::Reviewer(const Document& document, const Runs& runs, QObject* parent)
    : QObject(parent), m_document(document), m_runs(runs) {
    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &Reviewer::start);
    connect(&document.references(), &References::changed, this, &Reviewer::schedule);
    connect(&document, &Document::taskChanged, this, &Reviewer::schedule);
    connect(&runs, &Runs::runChanged, this, [this](const QString& key) {
        if (key == m_viewpoint.submission || key == Runs::solutionKey) {
            schedule();
        }
    });
}

void Reviewer::setViewpoint(const Viewpoint& viewpoint) {
    if (std::exchange(m_viewpoint, viewpoint) != viewpoint) {
        schedule();
    }
}

void Reviewer::schedule() {
    m_job.stop();
    if (!m_soon.isActive()) {
        m_soon.start(0);
    }
}

void Reviewer::start() {
    const auto request = std::make_shared<const Request>(
        Request{m_viewpoint, m_document.task(), usableReferences(m_document), m_runs.run(Runs::solutionKey),
                m_runs.run(m_viewpoint.submission), m_runs.options()});
    m_job.start([this, request](const std::stop_token& stop) { return work(*request, stop); },
                [this](Review review) {
                    m_review = std::move(review);
                    Q_EMIT reviewed();
                });
}

Review Reviewer::work(const Request& request, const std::stop_token& stop) {
    std::erase_if(m_evaluators,
                  [&](const auto& known) { return known.first != request.solution && known.first != request.run; });
    const auto evaluatorOf = [&](const SharedRun& run) -> Evaluator& {
        Evaluator& evaluator = m_evaluators.try_emplace(run, run->index()).first->second;
        evaluator.setCodeRunner(sandboxedCodeRunner(request.options, request.task.settings.interpreter, stop));
        return evaluator;
    };

    // The solution has an evaluator of its own, so it is evaluated beside the run on show.
    std::future<Standings> onSolution;
    const auto shown =
        std::ranges::find(request.references, request.viewpoint.reference, [](const auto& each) { return each.first; });
    if (request.solution && request.solution != request.run && shown != request.references.end()) {
        onSolution = std::async(std::launch::async, [&evaluator = evaluatorOf(request.solution), shown] {
            return standingsOf(shown->second.annotations, evaluator.evaluate(shown->second).results);
        });
    }

    Review review{request.viewpoint, request.run};
    if (request.run) {
        Evaluator& evaluator = evaluatorOf(request.run);
        std::vector<ReferenceResult> results;
        for (const auto& [id, reference] : request.references) {
            results.push_back(evaluator.evaluate(reference));
            if (id == request.viewpoint.reference) {
                const Evidence evidence(reference, results.back(), request.run->index(), evaluator);
                review.onRun = evidence.standings();
                review.culprit = evidence.culprit();
                review.explanation = evidence.explanationOf(request.viewpoint.annotation);
                review.marks = evidence.marks(request.viewpoint.annotation);
            }
        }
        review.grade = gradeRun(request.task, request.run->footprint(), std::move(results));
        review.report = toQString(studentReport(*review.grade, request.run->footprint()));
    }
    if (onSolution.valid()) {
        review.onSolution = onSolution.get();
    } else if (request.solution == request.run) {
        review.onSolution = review.onRun;
    }
    return review;
}

std::vector<std::pair<ReferenceId, Reference>> usableReferences(const Document& document) {
    std::vector<std::pair<ReferenceId, Reference>> references;
    for (const ReferenceEntry& entry : document.references().entries()) {
        if (entry.isEditable() || entry.state == ReferenceEntry::State::Compiled) {
            references.emplace_back(entry.id, entry.reference);
        }
    }
    return references;
}

} // namespace waymark::ui
