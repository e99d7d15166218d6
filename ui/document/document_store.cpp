#include "ui/document/document_store.h"

#include "core/error.h"
#include "core/task/task_folder.h"
#include "ui/document/document.h"

#include <QDir>

using namespace std::chrono_literals;

namespace waymark::ui {

OpenedTask OpenedTask::fromFolder(const QString& folder) {
    const Task task = loadTask(folder, MissingFiles::Keep);
    return {.task = task, .folder = QDir(folder).absolutePath(), .files = taskToFiles(task)};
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
    opened.recovery = file;
    return opened;
}

DocumentStore::DocumentStore(Document& document, const OpenedTask& opened, QObject* parent)
    : QObject(parent), m_document(document), m_folder(opened.folder), m_saved(opened.files), m_seen(opened.files),
      m_recovery(opened.recovery ? opened.recovery : std::make_shared<RecoveryFile>()) {
    if (opened.recovered && m_folder.isEmpty()) {
        document.undoStack().resetClean();
    } else if (opened.recovered) {
        merge(tr("Recover Edits"), *opened.recovered, opened.files);
    }

    m_checkTimer.setSingleShot(true);
    m_checkTimer.setInterval(250ms); // Editors and git write in several steps.
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_checkTimer, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_checkTimer, qOverload<>(&QTimer::start));
    connect(&m_checkTimer, &QTimer::timeout, this, &DocumentStore::checkFolder);
    connect(&m_checkJob, &LatestJob::failed, this, [this](const QString& message) {
        watch(m_saved);
        Q_EMIT becameUnreadable(message);
    });
    watch(m_saved);

    m_recoveryTimer.setSingleShot(true);
    m_recoveryTimer.setInterval(1s);
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, &DocumentStore::noteEdit);
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, &DocumentStore::noteEdit);
    connect(&m_recoveryTimer, &QTimer::timeout, this, &DocumentStore::writeRecovery);
    connect(&m_recoveryJob, &LatestJob::failed, this, &DocumentStore::recoveryFailed);
}

DocumentStore::~DocumentStore() {
    dropRecovery();
}

void DocumentStore::save() {
    m_checkJob.stop();
    m_checkJob.wait();
    if (QDir(m_folder).exists("meta.xml") && !follow(OpenedTask::fromFolder(m_folder))) {
        throw Error(tr("Another program has changed the task. Choose whether to reload it or to keep your edits, then "
                       "save again.")
                        .toStdString());
    }
    write(m_folder, m_saved);
}

void DocumentStore::saveAs(const QString& folder) {
    const QString target = QDir(folder).absolutePath();
    if (!m_folder.isEmpty() && QDir(target) == QDir(m_folder)) {
        save();
    } else {
        m_checkJob.stop();
        write(target, {});
    }
}

void DocumentStore::write(const QString& folder, const FileMap& previous) {
    m_saved = m_seen = saveTask(folder, m_document.snapshot().toTask(), previous);
    m_folder = folder;
    m_document.undoStack().setClean();
    watch(m_saved);
    Q_EMIT inStep();
    Q_EMIT saved();
}

void DocumentStore::reload() {
    adopt(OpenedTask::fromFolder(m_folder));
}

void DocumentStore::keepEdits() {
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
    m_checkJob.start([folder = m_folder](const std::stop_token&) { return OpenedTask::fromFolder(folder); },
                     [this](const OpenedTask& onDisk) { follow(onDisk); });
}

bool DocumentStore::follow(const OpenedTask& onDisk) {
    watch(onDisk.files);
    if (onDisk.files == m_seen) {
        Q_EMIT inStep();
    } else if (m_document.isModified()) {
        Q_EMIT conflicted();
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

void DocumentStore::watch(const FileMap& files) {
    if (m_folder.isEmpty()) {
        return;
    }
    // The watcher forgets a file that was replaced, and a folder may be filled only after it has been made.
    const QDir root(m_folder);
    QSet<QString> wanted{m_folder};
    for (QString path : files.keys() + QStringList{"references", "samples/pass", "samples/fail", "text"}) {
        for (; !path.isEmpty(); path = path.section(u'/', 0, -2)) {
            wanted.insert(root.filePath(path));
        }
    }
    for (const char* samples : {"samples/pass", "samples/fail"}) {
        for (const QFileInfo& sample : QDir(root.filePath(samples)).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            wanted.insert(sample.filePath());
        }
    }
    for (const QString& path : m_watcher.files() + m_watcher.directories()) {
        if (!wanted.remove(path)) {
            m_watcher.removePath(path);
        }
    }
    for (const QString& path : std::as_const(wanted)) {
        if (QFileInfo::exists(path)) {
            m_watcher.addPath(path);
        }
    }
}

void DocumentStore::noteEdit() {
    if (!m_document.isModified()) {
        dropRecovery();
    } else if (!m_recoveryTimer.isActive()) { // Not restarted, or steady typing would put it off for ever.
        m_recoveryTimer.start();
    }
}

void DocumentStore::writeRecovery() {
    m_recoveryJob.start(
        [file = m_recovery.get(), snapshot = m_document.snapshot(), folder = m_folder,
         saved = m_saved](const std::stop_token&) {
            file->write({snapshot.task.name, folder, EditedFiles::between(saved, taskToFiles(snapshot.toTask()))});
            return true;
        },
        [](bool) {});
}

void DocumentStore::dropRecovery() {
    m_recoveryTimer.stop();
    m_recoveryJob.stop();
    m_recoveryJob.wait();
    m_recovery->remove();
}

} // namespace waymark::ui
