#pragma once

#include "core/grading/batch.h"
#include "ui/class/class_model.h"
#include "ui/common/latest_job.h"

#include <QTimer>

namespace waymark::ui {

class Document;
class Runs;

/// Grades a download in the background into a model, and scores it again after each edit of a reference or of points.
/// The download and the instructor's marks are remembered for each task.
class ClassSession : public QObject {
    Q_OBJECT

public:
    enum class Activity : std::uint8_t { None, Reading, Scoring, Running };

    /// Both must outlive the session.
    ClassSession(Document& document, Runs& runs, QObject* parent = nullptr);

    [[nodiscard]] ClassModel& model() { return m_model; }
    /// Null until a download has been read.
    [[nodiscard]] const Batch* batch() const { return m_batch ? &*m_batch : nullptr; }
    /// The download that is open or, if none is, the one that was last opened for this task.
    [[nodiscard]] const QString& download() const { return m_download; }
    [[nodiscard]] Activity activity() const { return m_activity; }
    /// Whether the task's files or limits have changed since the students' work ran.
    [[nodiscard]] bool isOutdated() const { return m_isOutdated; }
    /// Why grades would be wrong if they were made now, or nothing. Work goes on once it is mended.
    [[nodiscard]] QString obstacle() const;
    /// Whether every student has a row, from the task as it is.
    [[nodiscard]] bool isComplete() const;

    /// Reads a folder or zip and runs all of it. The class before it stays if that fails.
    void open(const QString& path);
    void stop();
    /// Runs those who have no row, or everyone if the rows are outdated.
    void resume();
    /// Reads and runs these students' work anew, whatever is cached.
    void runAgain(const QList<int>& students);

Q_SIGNALS:
    /// Any of the above may have changed.
    void statusChanged();
    void opened();
    void failed(const QString& message);

private:
    struct Inbox;

    void adopt(const QString& path, Roster roster);
    void followTask();
    void scheduleScoring();
    void score();
    void runTheRest(const Scoring& scoring);
    void collect();
    void setActivity(Activity activity);
    [[nodiscard]] QString settingsKey(const QString& name) const;
    void saveMarks() const;

    Document& m_document;
    Runs& m_runs;
    ClassModel m_model;
    QString m_download;
    /// The task that the batch runs, with the latest points.
    Task m_task;
    std::optional<Batch> m_batch;
    Activity m_activity = Activity::None;
    bool m_isOutdated = false;
    /// Whether running is to go on after scoring.
    bool m_wantsRuns = false;
    std::shared_ptr<Inbox> m_inbox;
    QTimer m_collector;
    QTimer m_pause;
    LatestJob m_reading;
    LatestJob m_grading;
};

} // namespace waymark::ui
