#include "ui/document/document_store.h"

#include "core/error.h"
#include "core/task/task_folder.h"
#include "ui/document/document.h"

#include <QDir>

using namespace std::chrono_literals;

namespace waymark::ui {

namespace {

QSet<QString> pathsToWatch(const QString& folder, const FileMap& files) {
    // A folder may be filled only after it has been made.
    const QDir root(folder);
    QSet<QString> paths{folder};
    for (QString path : files.keys() + QStringList{"references", "samples/pass", "samples/fail", "text"}) {
        for (; !path.isEmpty(); path = path.section(u'/', 0, -2)) {
            paths.insert(root.filePath(path));
        }
    }
    for (const char* samples : {"samples/pass", "samples/fail"}) {
        for (const QFileInfo& sample : QDir(root.filePath(samples)).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            paths.insert(sample.filePath());
        }
    }
    return paths;
}

OpenedTask storedAs(const Task& task, const QString& folder, const FileMap& files) {
    return {.task = task, .folder = folder, .files = files, .watched = pathsToWatch(folder, files)};
}

} // namespace

/// One save. The job fills in its outcome, which is read once the job has ended.
struct DocumentStore::Saving {
    enum class Outcome : std::uint8_t { Failed, FolderChanged, Saved };

    bool hasEdits = false;
    Outcome outcome = Outcome::Failed;
    QString error;
    OpenedTask onDisk;

    /// `previous` is as for saveTask(). Nothing is written if the folder holds another task than the one last `seen`.
    void run(const QString& folder, const Document::Snapshot& snapshot, const FileMap& previous,
             const std::optional<FileMap>& seen) {
        try {
            if (seen && QDir(folder).exists("meta.xml")) {
                onDisk = OpenedTask::fromFolder(folder);
                if (onDisk.files != *seen) {
                    outcome = Outcome::FolderChanged;
                    return;
                }
            }
            const Task task = snapshot.toTask();
            onDisk = storedAs(task, folder, saveTask(folder, task, previous));
            outcome = Outcome::Saved;
        } catch (const std::exception& failure) {
            error = QString::fromUtf8(failure.what());
        }
    }
};

OpenedTask OpenedTask::fromFolder(const QString& folder) {
    const Task task = loadTask(folder, MissingFiles::Keep);
    return storedAs(task, QDir(folder).absolutePath(), taskToFiles(task));
}

OpenedTask OpenedTask::fromRecovery(const QString& path) {
    const auto file = std::make_shared<RecoveryFile>(path);
    const RecoveryCopy copy = file->read();
    const Task whole = taskFromFiles(copy.content.files, MissingFiles::Keep);
    OpenedTask opened{.task = whole, .recovered = copy.content};
    if (!copy.folder.isEmpty()) {
        try {
            OpenedTask onDisk = fromFolder(copy.folder);
            std::ignore = copy.content.appliedTo(onDisk.files);
            onDisk.recovered = copy.content;
            opened = std::move(onDisk);
        } catch (const Error&) {
            // The folder is gone, damaged or too far changed. The copy is whole, so it opens as a task that was never
            // saved.
            opened.folder.clear();
        }
    }
    opened.drafts = copy.drafts;
    opened.recovery = file;
    return opened;
}

DocumentStore::DocumentStore(Document& document, const OpenedTask& opened, QObject* parent)
    : QObject(parent), m_document(document), m_folder(opened.folder), m_saved(opened.files), m_seen(opened.files),
      m_drafts(opened.drafts), m_recovery(opened.recovery ? opened.recovery : std::make_shared<RecoveryFile>()) {
    if (opened.recovered && m_folder.isEmpty()) {
        document.undoStack().resetClean();
    } else if (opened.recovered && !opened.recovered->edited.isEmpty()) {
        merge(tr("Recover Edits"), *opened.recovered, opened.files);
    }

    m_checkTimer.setSingleShot(true);
    m_checkTimer.setInterval(250ms); // Editors and git write in several steps.
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_checkTimer, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_checkTimer, qOverload<>(&QTimer::start));
    connect(&m_checkTimer, &QTimer::timeout, this, &DocumentStore::checkFolder);
    connect(&m_checkJob, &LatestJob::failed, this, [this](const QString& message) {
        watch(pathsToWatch(m_folder, m_saved));
        Q_EMIT becameUnreadable(message);
    });
    watch(opened.watched);

    m_recoveryTimer.setSingleShot(true);
    m_recoveryTimer.setInterval(1s);
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, &DocumentStore::noteEdit);
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, &DocumentStore::noteEdit);
    connect(&m_recoveryTimer, &QTimer::timeout, this, &DocumentStore::writeRecovery);
    connect(&m_recoveryJob, &LatestJob::failed, this, &DocumentStore::recoveryFailed);
}

DocumentStore::~DocumentStore() {
    blockSignals(true);
    if (finishSaving()) {
        dropRecovery();
    } else {
        writeRecovery();
    }
    m_recoveryJob.wait();
}

void DocumentStore::save() {
    if (m_saving) {
        m_savesAgain = true;
    } else {
        startSaving(m_folder);
    }
}

void DocumentStore::saveAs(const QString& folder) {
    finishSaving();
    const QString target = QDir(folder).absolutePath();
    startSaving(!m_folder.isEmpty() && QDir(target) == QDir(m_folder) ? m_folder : target);
}

bool DocumentStore::finishSaving() {
    bool succeeded = true;
    while (m_saving) {
        m_saveJob.wait();
        m_saveJob.stop();
        succeeded = endSaving();
    }
    return succeeded;
}

void DocumentStore::startSaving(const QString& folder) {
    m_checkJob.stop();
    m_saving = std::make_shared<Saving>(Saving{.hasEdits = m_document.isModified()});
    // Only the present step can be marked, and what is typed from here on must not merge into it.
    m_document.undoStack().setClean();
    const bool isInPlace = folder == m_folder;
    m_saveJob.start(
        [this, saving = m_saving, folder, snapshot = m_document.snapshot(), previous = isInPlace ? m_saved : FileMap(),
         seen = isInPlace ? std::optional(m_seen) : std::nullopt](const std::stop_token&) {
            const std::scoped_lock lock(m_folderLock);
            saving->run(folder, snapshot, previous, seen);
            return true;
        },
        [this](bool) { endSaving(); });
}

bool DocumentStore::endSaving() {
    using enum Saving::Outcome;
    const std::shared_ptr<const Saving> saving = std::exchange(m_saving, nullptr);
    bool savesAgain = std::exchange(m_savesAgain, false);
    if (saving->outcome != Saved && saving->hasEdits) {
        m_document.undoStack().resetClean();
    }
    noteEdit();
    switch (saving->outcome) {
    case Failed: Q_EMIT saveFailed(saving->error); return false;
    case FolderChanged:
        if (!follow(saving->onDisk, true)) {
            return false;
        }
        savesAgain = true;
        break;
    case Saved:
        m_saved = m_seen = saving->onDisk.files;
        m_folder = saving->onDisk.folder;
        watch(saving->onDisk.watched);
        Q_EMIT inStep();
        Q_EMIT saved();
        break;
    }
    if (savesAgain) {
        save();
    }
    return true;
}

void DocumentStore::setDrafts(const QList<StudentDraft>& drafts) {
    if (std::exchange(m_drafts, drafts) != drafts) {
        noteEdit();
    }
}

void DocumentStore::reload() {
    finishSaving();
    adopt(OpenedTask::fromFolder(m_folder));
}

void DocumentStore::keepEdits() {
    finishSaving();
    const OpenedTask onDisk = OpenedTask::fromFolder(m_folder);
    const auto edits = EditedFiles::between(m_saved, taskToFiles(m_document.snapshot().toTask()));
    merge(tr("Merge Changes on Disk"), edits, onDisk.files);
    Q_EMIT inStep();
}

void DocumentStore::merge(const QString& action, const EditedFiles& edits, const FileMap& onDisk) {
    const Task merged = edits.appliedTo(onDisk);
    const FileMap kept = taskToFiles(merged);
    // A file that another program added, and that the edited meta.xml does not list, is not ours to remove.
    m_saved = m_seen = onDisk;
    m_saved.removeIf(
        [&](FileMap::iterator file) { return !kept.contains(file.key()) && !edits.edited.contains(file.key()); });
    m_document.replace(action, merged);
    m_document.undoStack().resetClean();
}

void DocumentStore::checkFolder() {
    if (m_saving) {
        m_checkTimer.start();
        return;
    }
    m_checkJob.start(
        [this, folder = m_folder](const std::stop_token&) {
            const std::scoped_lock lock(m_folderLock);
            return OpenedTask::fromFolder(folder);
        },
        [this](const OpenedTask& onDisk) { follow(onDisk); });
}

bool DocumentStore::follow(const OpenedTask& onDisk, bool isForSave) {
    watch(onDisk.watched);
    if (onDisk.files == m_seen) {
        Q_EMIT inStep();
    } else if (m_document.isModified()) {
        Q_EMIT conflicted(isForSave);
        return false;
    } else {
        adopt(onDisk);
    }
    return true;
}

void DocumentStore::adopt(const OpenedTask& onDisk) {
    m_saved = m_seen = onDisk.files;
    m_document.replace(tr("Reload"), onDisk.task);
    m_document.undoStack().setClean();
    Q_EMIT inStep();
    Q_EMIT reloaded();
}

void DocumentStore::watch(QSet<QString> paths) {
    // The watcher forgets a file that was replaced.
    for (const QString& path : m_watcher.files() + m_watcher.directories()) {
        if (!paths.remove(path)) {
            m_watcher.removePath(path);
        }
    }
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    if (!paths.isEmpty()) {
        m_watcher.addPaths(paths.values());
    }
}

void DocumentStore::noteEdit() {
    if (!m_document.isModified() && !m_saving && m_drafts.isEmpty()) {
        dropRecovery();
    } else if (!m_recoveryTimer.isActive()) { // Not restarted, or steady typing would put it off for ever.
        m_recoveryTimer.start();
    }
}

void DocumentStore::writeRecovery() {
    m_recoveryJob.start(
        [file = m_recovery.get(), snapshot = m_document.snapshot(), folder = m_folder, saved = m_saved,
         drafts = m_drafts](const std::stop_token&) {
            file->write(
                {snapshot.task.name, folder, EditedFiles::between(saved, taskToFiles(snapshot.toTask())), drafts});
            return true;
        },
        [](bool) {});
}

void DocumentStore::dropRecovery() {
    m_recoveryTimer.stop();
    m_recoveryJob.start( // After a write that is under way.
        [file = m_recovery.get()](const std::stop_token&) {
            file->remove();
            return true;
        },
        [](bool) {});
}

} // namespace waymark::ui
