#pragma once

#include "ui/common/latest_job.h"
#include "ui/document/recovery_file.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace waymark::ui {

class Document;

/// A task as it comes into the Studio. Any thread may make one.
struct OpenedTask {
    Task task;
    /// Empty for a task that has never been saved.
    QString folder;
    /// What the task owns in `folder`.
    FileMap files;
    /// Edits that a crash left unsaved, and the file that they came from.
    std::optional<EditedFiles> recovered;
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
    /// Removes the recovery copy: by now the user has saved or has chosen not to.
    ~DocumentStore() override;

    /// Empty until the first save.
    [[nodiscard]] const QString& folder() const { return m_folder; }

    /// Saves all or nothing. Throws Error, as it does while the folder has changes that the user has not answered.
    void save();
    /// The same, into a folder that holds no other task.
    void saveAs(const QString& folder);

    /// The two answers to `conflicted`. Each is an undo step. They throw Error.
    void reload();
    void keepEdits();

Q_SIGNALS:
    void saved();
    /// The document followed a change on disk.
    void reloaded();
    /// The folder changed while there are unsaved edits.
    void conflicted();
    /// The folder changed and cannot be read any more.
    void becameUnreadable(const QString& message);
    /// The folder is as it was saved, so neither of the two above holds any more.
    void inStep();
    void recoveryFailed(const QString& message);

private:
    void write(const QString& folder, const FileMap& previous);
    void checkFolder();
    /// Returns false if the user has to decide.
    bool follow(const OpenedTask& onDisk);
    void merge(const QString& action, const EditedFiles& edits, const FileMap& onDisk);
    void adopt(const OpenedTask& onDisk);
    void watch(const FileMap& files);
    void noteEdit();
    void writeRecovery();
    void dropRecovery();

    Document& m_document;
    QString m_folder;
    /// The files on disk that a save may replace or remove.
    FileMap m_saved;
    /// The task on disk when the document last took account of it.
    FileMap m_seen;
    std::shared_ptr<RecoveryFile> m_recovery;
    QFileSystemWatcher m_watcher;
    QTimer m_checkTimer;
    QTimer m_recoveryTimer;
    LatestJob m_checkJob;
    LatestJob m_recoveryJob;
};

} // namespace waymark::ui
