#pragma once

#include "core/grading/run_checker.h"
#include "ui/common/latest_job.h"
#include "ui/run/loaded_run.h"

#include <QTimer>

namespace waymark::ui {

class Document;
class LiveRegions;
class Runs;

/// The open task's problems, found in the background after each edit and each run.
class Validation : public QObject {
    Q_OBJECT

public:
    /// All three must outlive this.
    Validation(Document& document, Runs& runs, const LiveRegions& regions, QObject* parent = nullptr);

    /// Errors first.
    [[nodiscard]] const QList<Problem>& problems() const { return m_problems; }
    [[nodiscard]] int count(Problem::Severity severity) const;

    /// Whether problems() may yet change without another edit.
    [[nodiscard]] bool isUnderWay() const;
    /// Whether problems() takes in the solution, the template, every sample and every reference. After Stop it may not.
    [[nodiscard]] bool isComplete() const;

Q_SIGNALS:
    void problemsChanged();
    /// Any of the above may have changed.
    void statusChanged();

private:
    struct Check;

    void restart();
    void schedule();
    void start();
    void publish(QList<Problem> problems);

    Document& m_document;
    Runs& m_runs;
    const LiveRegions& m_regions;
    QList<Problem> m_problems;
    /// Runs that have yet to be checked, held so that they are not dropped before.
    QMap<QString, SharedRun> m_unchecked;
    /// By key, what each up-to-date sample has shown since the last edit. It outlasts the sample's run.
    QMap<QString, RunFindings> m_sampleFindings;
    QTimer m_timer;
    LatestJob m_job;
};

} // namespace waymark::ui
