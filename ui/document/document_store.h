#pragma once

#include "ui/common/latest_job.h"
#include "ui/document/recovery_file.h"

#include <QFileSystemWatcher>
#include <QTimer>

#include <mutex>

namespace waymark::ui {

class Document;

/// A task as it comes into the Studio. Any thread may make one.
struct OpenedTask {
    Task task;
    /// Empty for a task that has never been saved.
    QString folder;
    /// What the task owns in `folder`.
    FileMap files;
    /// The files and folders in which a change to the task would show.
    QSet<QString> watched;
    /// Edits that a crash left unsaved, and the file that they came from.
    std::optional<EditedFiles> recovered;
    QList<StudentDraft> drafts;
    std::shared_ptr<RecoveryFile> recovery;

    /// Both throw Error.
    [[nodiscard]] static OpenedTask fromFolder(const QString& folder);
    [[nodiscard]] static OpenedTask fromRecovery(const QString& path);
};

/// Keeps a document safe on disk: saves it, keeps a recovery copy of unsaved edits, and follows changes that other
/// programs make to its folder.
class DocumentStore : public QObject {
    Q_OBJECT

public:
    /// `document` must have been made from `opened.task`, and must outlive this.
    DocumentStore(Document& document, const OpenedTask& opened, QObject* parent = nullptr);
    /// Waits for a save, and unless that fails removes the recovery copy: the user has saved or has chosen not to.
    ~DocumentStore() override;

    /// Empty until the first save.
    [[nodiscard]] const QString& folder() const { return m_folder; }

    /// Saves the task as it is now, all or nothing, in the background. `saved`, `saveFailed` or `conflicted` follows.
    void save();
    /// The same, into a folder that holds no other task.
    void saveAs(const QString& folder);
    /// Blocks until every save that was asked for has ended, and returns false if one of them failed.
    bool finishSaving();

    /// What is to go into the recovery copy beside the task. Saving does not keep it.
    void setDrafts(const QList<StudentDraft>& drafts);

    /// The two answers to `conflicted`. Each is an undo step. They throw Error.
    void reload();
    void keepEdits();

Q_SIGNALS:
    void saved();
    void saveFailed(const QString& message);
    /// The document followed a change on disk.
    void reloaded();
    /// The folder changed while there are unsaved edits. No save succeeds until the user has answered.
    void conflicted(bool stoppedSave);
    /// The folder changed and cannot be read any more.
    void becameUnreadable(const QString& message);
    /// The folder is as it was saved, so neither of the two above holds any more.
    void inStep();
    void recoveryFailed(const QString& message);

private:
    struct Saving;

    void startSaving(const QString& folder);
    /// Returns whether it succeeded.
    bool endSaving();
    void checkFolder();
    /// Returns false if the user has to decide.
    bool follow(const OpenedTask& onDisk, bool isForSave = false);
    void merge(const QString& action, const EditedFiles& edits, const FileMap& onDisk);
    void adopt(const OpenedTask& onDisk);
    void watch(QSet<QString> paths);
    void noteEdit();
    void writeRecovery();
    void dropRecovery();

    Document& m_document;
    QString m_folder;
    /// The files on disk that a save may replace or remove.
    FileMap m_saved;
    /// The task on disk when the document last took account of it.
    FileMap m_seen;
    /// The save that is under way, if any. The undo stack counts as clean from its start.
    std::shared_ptr<Saving> m_saving;
    bool m_savesAgain = false;
    /// Held by the job that is in the folder, so that a check and a save never overlap.
    std::mutex m_folderLock;
    QList<StudentDraft> m_drafts;
    std::shared_ptr<RecoveryFile> m_recovery;
    QFileSystemWatcher m_watcher;
    QTimer m_checkTimer;
    QTimer m_recoveryTimer;
    LatestJob m_checkJob;
    LatestJob m_saveJob;
    LatestJob m_recoveryJob;
};

} // namespace waymark::ui
