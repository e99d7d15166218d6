#include "core/task/transaction.h"

#include "core/task/files.h"
#include "core/task/task_folder.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>
#include <QScopeGuard>

#include <filesystem>

#include <fcntl.h>
#include <unistd.h>

using namespace Qt::StringLiterals;

namespace waymark {
namespace {

constexpr auto stagingFolder = ".waymark-save"_L1;
constexpr auto lockFile = ".waymark-save.lock"_L1;
constexpr auto planFile = ".waymark-save/plan.json"_L1;

/// Keeps other processes from saving to a folder for as long as it lives.
class SaveLock {
public:
    explicit SaveLock(const QString& folder) : m_file(QDir(folder).filePath(lockFile)) {
        m_file.setStaleLockTime(0); // Only the death of its holder makes a lock stale.
        if (!m_file.tryLock(10'000)) {
            failAt(folder, m_file.error() == QLockFile::LockFailedError
                               ? u"another program is saving this task. If none is, delete .waymark-save.lock."_s
                               : u"cannot write in this folder. Check its permissions and the room on the disk."_s);
        }
    }

private:
    QLockFile m_file;
};

QString stagingPath(const QString& folder) {
    QString path = QDir(folder).filePath(stagingFolder);
    if (QFileInfo(path).isSymbolicLink()) {
        failAt(path, u"Waymark needs this name for saving. Delete the link."_s);
    }
    return path;
}

QString stagedFile(const QString& folder, qsizetype index) {
    return stagingPath(folder) + u'/' + QString::number(index);
}

/// The plan may have come with someone else's task, so its paths are checked like any others.
QString plannedPath(const QString& folder, const QJsonValue& entry) {
    if (!isPlainPath(entry.toString())) {
        failAt(stagingPath(folder), u"this record of an unfinished save is damaged. Delete it."_s);
    }
    return pathInside(folder, entry.toString());
}

/// Returns once these files and folders would outlast a power cut. Each wait takes milliseconds, so for hundreds, as
/// in an import, one wait for the whole file system is shorter. An ordinary save never waits for others' writes.
void waitForDisk(const QStringList& paths) {
    constexpr qsizetype mostSyncedSingly = 256;
    const bool isBulk = paths.size() > mostSyncedSingly;
    for (const QString& path : isBulk ? paths.first(1) : paths) {
        const int file = ::open(QFile::encodeName(path).constData(), O_RDONLY | O_CLOEXEC);
        const auto close = qScopeGuard([file] { ::close(file); });
        // Not every file system can sync a folder.
        if ((file < 0 || (isBulk ? ::syncfs(file) : ::fsync(file)) != 0) && errno != EINVAL) {
            const QString cause = qt_error_string();
            failAt(path, u"cannot write this to the disk: %1."_s.arg(cause));
        }
    }
}

/// The task's folder, and those within it that lead to these files and still exist.
QStringList foldersAbove(const QDir& root, const QVariantList& files) {
    QStringList folders{root.path()};
    for (const QVariant& file : files) {
        for (QString path = file.toString(); path.contains(u'/');) {
            path = path.section(u'/', 0, -2);
            folders << root.filePath(path);
        }
    }
    folders.removeDuplicates();
    folders.removeIf([](const QString& path) { return !QFileInfo(path).isDir(); });
    return folders;
}

void carryOutPlan(const QString& folder) {
    const QDir root(folder);
    const QJsonObject plan = QJsonDocument::fromJson(readWholeFile(pathInside(folder, planFile))).object();
    const auto checked = [](const QString& path, std::error_code error) {
        if (error) {
            failAt(path, u"cannot finish saving: %1. Mend that and open the task again; nothing is lost."_s.arg(
                             QString::fromStdString(error.message())));
        }
    };
    std::error_code error;
    for (const auto& entry : plan["remove"_L1].toArray()) {
        const QFileInfo file(plannedPath(folder, entry));
        if (file.isFile() || file.isSymbolicLink()) {
            std::filesystem::remove(file.filesystemFilePath(), error);
            checked(file.filePath(), error);
        }
        QString parent = entry.toString().section(u'/', 0, -2);
        while (!parent.isEmpty() && root.rmdir(parent)) {
            parent = parent.section(u'/', 0, -2);
        }
    }
    const QJsonArray writes = plan["write"_L1].toArray();
    for (qsizetype index = 0; index < writes.size(); ++index) {
        const QFileInfo staged(stagedFile(folder, index));
        if (staged.exists()) {
            const QFileInfo file(plannedPath(folder, writes[index]));
            QDir().mkpath(file.path());
            std::filesystem::rename(staged.filesystemFilePath(), file.filesystemFilePath(), error);
            checked(file.filePath(), error);
        }
    }
    waitForDisk(foldersAbove(root, writes.toVariantList() + plan["remove"_L1].toArray().toVariantList()));
    QDir(stagingPath(folder)).removeRecursively();
}

/// Finds out beforehand what would stop the plan halfway.
void requireChangeable(const QString& folder, const QString& path) {
    const QFileInfo file(pathInside(folder, path));
    if (file.isFile() && !file.isWritable()) {
        failAt(file.filePath(), u"this file is read-only."_s);
    }
    QFileInfo parent(file.path());
    while (!parent.isDir()) {
        parent.setFile(parent.path());
    }
    if (!parent.isWritable()) {
        failAt(parent.filePath(), u"this folder is read-only."_s);
    }
}

void writeStagedFiles(const QString& folder, const QByteArrayList& contents) {
    QStringList written{folder, stagingPath(folder)};
    for (qsizetype index = 0; index < contents.size(); ++index) {
        QFile file(stagedFile(folder, index));
        if (file.open(QIODevice::WriteOnly | QIODevice::NewOnly) && file.write(contents[index]) >= 0 && file.flush()) {
            file.close();
        }
        if (file.error() != QFile::NoError) {
            failAt(file.fileName(), u"cannot write this file: %1."_s.arg(file.errorString()));
        }
        written << file.fileName();
    }
    waitForDisk(written);
}

void stage(const QString& folder, const Transaction& transaction) {
    const QStringList paths = transaction.writes.keys();
    for (const QString& path : paths + transaction.removals) {
        requireChangeable(folder, path);
    }
    QDir staging(stagingPath(folder));
    staging.removeRecursively();
    auto discard = qScopeGuard([&] { staging.removeRecursively(); });
    QDir(folder).mkdir(stagingFolder);
    writeStagedFiles(folder, transaction.writes.values());
    for (qsizetype index = 0; index < paths.size(); ++index) {
        if (const QFileInfo old(QDir(folder), paths[index]); old.isFile()) {
            QFile::setPermissions(stagedFile(folder, index), old.permissions());
        }
    }
    const QJsonObject plan{{u"write"_s, QJsonArray::fromStringList(paths)},
                           {u"remove"_s, QJsonArray::fromStringList(transaction.removals)}};
    writeWholeFile(QDir(folder).filePath(planFile), QJsonDocument(plan).toJson());
    waitForDisk({staging.path()});
    discard.dismiss();
}

/// Removes what a save left that died without a plan. A save that is under way, or a read-only folder, is left alone.
void discardLeftovers(const QDir& folder) {
    const QFileInfo staging(folder, stagingFolder);
    if (staging.isSymbolicLink() || (!staging.exists() && !folder.exists(lockFile))) {
        return;
    }
    QLockFile lock(folder.filePath(lockFile));
    lock.setStaleLockTime(0);
    if (lock.tryLock() && !folder.exists(planFile)) {
        QDir(staging.filePath()).removeRecursively();
    }
}

} // namespace

void commitTransaction(const QString& folder, const Transaction& transaction) {
    if (transaction.writes.isEmpty() && transaction.removals.isEmpty()) {
        return;
    }
    const SaveLock lock(folder);
    stage(folder, transaction);
    carryOutPlan(folder);
}

void finishTransaction(const QString& folder) {
    if (!QDir(folder).exists(planFile)) {
        discardLeftovers(folder);
        return;
    }
    const SaveLock lock(folder);
    if (QDir(folder).exists(planFile)) { // The lock's last holder may have been carrying it out.
        carryOutPlan(folder);
    }
}

} // namespace waymark
