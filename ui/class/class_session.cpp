#include "ui/class/class_session.h"

#include "core/grading/problems.h"
#include "ui/builder/reviewer.h"
#include "ui/document/document.h"
#include "ui/document/runs.h"

#include <QFileInfo>
#include <QSettings>

#include <mutex>

using namespace std::chrono_literals;

namespace waymark::ui {
namespace {

constexpr std::array markKeys{std::pair(ClassModel::Mark::Good, "good"), std::pair(ClassModel::Mark::Bad, "bad")};

} // namespace

/// Rows on their way from the workers. They are taken in by the handful, so that views do not work for each.
struct ClassSession::Inbox {
    std::mutex mutex;
    std::vector<std::pair<int, ClassRow>> rows;
};

ClassSession::ClassSession(Document& document, Runs& runs, QObject* parent)
    : QObject(parent), m_document(document), m_runs(runs),
      m_download(QSettings().value(settingsKey("download")).toString()) {
    m_collector.setInterval(100ms);
    m_pause.setSingleShot(true);
    m_pause.setInterval(100ms);
    connect(&m_collector, &QTimer::timeout, this, &ClassSession::collect);
    connect(&m_pause, &QTimer::timeout, this, &ClassSession::score);
    connect(&document, &Document::taskChanged, this, &ClassSession::followTask);
    connect(&document.references(), &References::changed, this, &ClassSession::scheduleScoring);
    connect(&m_model, &ClassModel::marksChanged, this, &ClassSession::saveMarks);
    connect(&m_grading, &LatestJob::failed, this, [this] {
        if (m_activity != Activity::Running) {
            m_model.setResults(std::vector<ClassRow>(m_model.rowCount()), {}); // They are those of other references.
        }
    });
    for (const LatestJob* job : {&m_reading, &m_grading}) {
        connect(job, &LatestJob::failed, this, [this](const QString& message) {
            stop();
            Q_EMIT failed(message);
        });
    }
}

QString ClassSession::obstacle() const {
    for (const ReferenceEntry& entry : m_document.references().entries()) {
        if (entry.state == ReferenceEntry::State::Unreadable) {
            return tr("Grading waits until the reference “%1” can be read.").arg(entry.name);
        }
        if (entry.state == ReferenceEntry::State::Compiling) {
            return tr("Grading waits until the script of the reference “%1” has run.").arg(entry.name);
        }
    }
    return hasMissingFiles(m_document.task()) ? tr("Grading waits, since a file of the task is missing.") : QString();
}

bool ClassSession::isComplete() const {
    return m_batch && m_activity == Activity::None && !m_isOutdated && m_model.gradedCount() == m_model.rowCount() &&
           obstacle().isEmpty();
}

void ClassSession::open(const QString& path) {
    stop();
    m_reading.start([path, task = m_document.task()](const std::stop_token&) { return readDownload(path, task); },
                    [this, path](Roster roster) { adopt(QFileInfo(path).absoluteFilePath(), std::move(roster)); });
    setActivity(Activity::Reading);
}

void ClassSession::adopt(const QString& path, Roster roster) {
    m_task = m_document.task();
    m_isOutdated = false;
    m_model.setStudents(roster.students);
    m_batch.emplace(Grader(m_task, m_runs.options()), std::move(roster));

    QSettings settings;
    QMap<ClassModel::Mark, QList<int>> marked;
    for (const auto& [mark, key] : markKeys) {
        const QStringList names = path == m_download ? settings.value(settingsKey(key)).toStringList() : QStringList();
        const QSet<QString> wanted(names.begin(), names.end());
        for (int student = 0; student < m_model.rowCount(); ++student) {
            if (wanted.contains(m_model.student(student).name)) {
                marked[mark] << student;
            }
        }
    }
    for (const auto& [mark, students] : marked.asKeyValueRange()) {
        m_model.setMark(students, mark);
    }
    saveMarks();
    m_download = path;
    settings.setValue(settingsKey("download"), path);
    Q_EMIT opened();
    resume();
}

void ClassSession::stop() {
    m_wantsRuns = false;
    m_reading.stop();
    // Scoring goes on, or the rows would stay those of other references.
    if (m_activity == Activity::Running || !m_grading.isRunning()) {
        m_grading.stop();
        collect();
    }
    setActivity(m_grading.isRunning() || m_pause.isActive() ? Activity::Scoring : Activity::None);
}

void ClassSession::resume() {
    if (m_isOutdated || !m_batch) {
        open(QString(m_download));
    } else {
        m_wantsRuns = true;
        score();
    }
}

void ClassSession::runAgain(const QList<int>& students) {
    if (!m_isOutdated) {
        m_batch->discardRuns({students.begin(), students.end()});
    }
    resume();
}

void ClassSession::followTask() {
    if (!m_batch) {
        return;
    }
    const Task& task = m_document.task();
    m_isOutdated = !runsAlike(m_task, task);
    if (m_isOutdated && m_activity != Activity::Reading) {
        stop();
    }
    const bool wasHeldUp = m_wantsRuns && m_activity == Activity::None;
    if (std::exchange(m_task.settings.testPoints, task.settings.testPoints) != task.settings.testPoints || wasHeldUp) {
        scheduleScoring();
    }
    Q_EMIT statusChanged();
}

void ClassSession::scheduleScoring() {
    if (m_batch) {
        m_grading.stop();
        m_inbox.reset();
        m_pause.start();
        setActivity(Activity::Scoring);
    }
}

void ClassSession::score() {
    m_pause.stop();
    m_grading.stop();
    m_inbox.reset();
    if (!obstacle().isEmpty()) {
        setActivity(Activity::None);
        return;
    }
    Scoring scoring{m_task};
    for (auto& [id, reference] : usableReferences(m_document)) {
        scoring.references.push_back(std::move(reference));
    }
    m_grading.start(
        [batch = *m_batch, scoring](const std::stop_token& stop) {
            std::vector<ClassRow> rows(batch.roster().students.size());
            const auto keep = [&](qsizetype student, GradedSubmission row, const Footprint& /*run*/) {
                rows[student] = std::make_shared<const GradedSubmission>(std::move(row));
            };
            batch.rescore(scoring, keep, stop);
            return rows;
        },
        [this, scoring](std::vector<ClassRow> rows) {
            m_model.setResults(std::move(rows), scoring.references);
            runTheRest(scoring);
        });
    setActivity(Activity::Scoring);
}

void ClassSession::runTheRest(const Scoring& scoring) {
    QList<qsizetype> rest;
    for (int student = 0; m_wantsRuns && student < m_model.rowCount(); ++student) {
        if (m_model.grade(student) == nullptr) {
            rest << student;
        }
    }
    if (rest.isEmpty()) {
        m_wantsRuns = false;
        setActivity(Activity::None);
        return;
    }
    m_inbox = std::make_shared<Inbox>();
    m_grading.start(
        [batch = *m_batch, rest, scoring, inbox = m_inbox](const std::stop_token& stop) {
            const auto post = [&](qsizetype student, GradedSubmission row, const Footprint& /*run*/) {
                const std::scoped_lock lock(inbox->mutex);
                inbox->rows.emplace_back(student, std::make_shared<const GradedSubmission>(std::move(row)));
            };
            return batch.grade(rest, scoring, post, stop);
        },
        [this](bool /*isDone*/) { stop(); });
    setActivity(Activity::Running);
}

void ClassSession::collect() {
    if (m_inbox) {
        std::unique_lock lock(m_inbox->mutex);
        const auto rows = std::exchange(m_inbox->rows, {});
        lock.unlock();
        m_model.addResults(rows);
    }
}

void ClassSession::setActivity(Activity activity) {
    m_activity = m_reading.isRunning() ? Activity::Reading : activity;
    if (activity == Activity::Running) {
        m_collector.start();
    } else {
        m_collector.stop();
        m_inbox.reset();
    }
    Q_EMIT statusChanged();
}

QString ClassSession::settingsKey(const QString& name) const {
    return "classes/" + m_document.task().trackingId + '/' + name;
}

void ClassSession::saveMarks() const {
    QSettings settings;
    for (const auto& [mark, key] : markKeys) {
        QStringList names;
        for (int student = 0; student < m_model.rowCount(); ++student) {
            if (m_model.mark(student) == mark) {
                names << m_model.student(student).name;
            }
        }
        settings.setValue(settingsKey(key), names);
    }
}

} // namespace waymark::ui
