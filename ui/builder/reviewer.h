#pragma once

#include "core/grading/grade.h"
#include "ui/builder/evidence.h"
#include "ui/common/latest_job.h"
#include "ui/document/reference_entry.h"
#include "ui/run/loaded_run.h"

#include <QTimer>

#include <map>

namespace waymark::ui {

class Document;
class Runs;

/// What the builder is looking at.
struct Viewpoint {
    ReferenceId reference = 0;
    AnnotationId annotation = 0;
    /// A key of Runs.
    QString submission;
    bool operator==(const Viewpoint&) const = default;
};

/// All that follows from evaluating the task's references on the solution and on the run on show.
struct Review {
    Viewpoint viewpoint;
    /// The one on show. While it is null, only `onSolution` is filled.
    SharedRun run;
    Standings onSolution;
    Standings onRun;
    AnnotationId culprit = 0;
    std::optional<Explanation> explanation;
    Marks marks;
    std::optional<Grade> grade;
    /// As the student gets it.
    QString report;
};

/// Reviews in the background, after every edit and every run.
class Reviewer : public QObject {
    Q_OBJECT

public:
    /// Both must outlive this.
    Reviewer(const Document& document, const Runs& runs, QObject* parent = nullptr);

    [[nodiscard]] const Viewpoint& viewpoint() const { return m_viewpoint; }
    void setViewpoint(const Viewpoint& viewpoint);

    /// The latest, which is of the task and the viewpoint as they are unless isBusy().
    [[nodiscard]] const Review& review() const { return m_review; }
    [[nodiscard]] bool isBusy() const { return m_soon.isActive() || m_job.isRunning(); }

Q_SIGNALS:
    void reviewed();

private:
    struct Request;

    void schedule();
    void start();
    [[nodiscard]] Review work(const Request& request, const std::stop_token& stop);

    const Document& m_document;
    const Runs& m_runs;
    Viewpoint m_viewpoint;
    Review m_review;
    QTimer m_soon;
    /// Used on the job's thread alone. They remember what each leaf matched, which is what makes an edit quick.
    std::map<SharedRun, Evaluator> m_evaluators;
    LatestJob m_job;
};

/// The references that have annotations to evaluate, as copies for another thread.
[[nodiscard]] std::vector<std::pair<ReferenceId, Reference>> usableReferences(const Document& document);

} // namespace waymark::ui
