#include "ui/document/recovery_file.h"

#include "core/error.h"

#include <QCoreApplication>
#include <QDataStream>
#include <QDir>
#include <QSaveFile>
#include <QStandardPaths>
#include <QUuid>

namespace waymark::ui {
namespace {

/// Every version starts with its number and the task's name. The second added the drafts.
constexpr quint32 recoveryVersion = 2;
constexpr QDataStream::Version recoveryEncoding = QDataStream::Qt_6_0;

QDir recoveryFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

QString lockPathOf(const QString& path) {
    return path + ".lock";
}

bool claim(QLockFile& lock) {
    lock.setStaleLockTime(0); // Only the death of its process frees a lock.
    return lock.tryLock();
}

[[noreturn]] void failRecovery(const QString& path, const QString& cause) {
    throw Error(QStringLiteral("%1: %2").arg(path, cause).toStdString());
}

} // namespace

static QDataStream& operator<<(QDataStream& stream, const StudentDraft& draft) {
    return stream << draft.path << draft.locked << draft.original << draft.typed;
}

static QDataStream& operator>>(QDataStream& stream, StudentDraft& draft) {
    stream >> draft.path >> draft.locked >> draft.original >> draft.typed;
    if (draft.original.size() != draft.locked.size() + 1 || draft.typed.size() != draft.original.size()) {
        stream.setStatus(QDataStream::ReadCorruptData);
    }
    return stream;
}

QList<RecoveryFile::Abandoned> RecoveryFile::findAbandoned() {
    // A Studio that died with nothing unsaved has left only its lock, which goes when it is claimed and let go.
    for (const QFileInfo& info : recoveryFolder().entryInfoList({lockPathOf("*.recovery")}, QDir::Files)) {
        QLockFile lock(info.filePath());
        claim(lock);
    }
    QList<Abandoned> found;
    for (const QFileInfo& info : recoveryFolder().entryInfoList({"*.recovery"}, QDir::Files, QDir::Time)) {
        QLockFile lock(lockPathOf(info.filePath()));
        QFile file(info.filePath());
        if (claim(lock) && file.open(QIODevice::ReadOnly)) {
            QDataStream stream(&file);
            stream.setVersion(recoveryEncoding);
            quint32 version = 0;
            QString name;
            stream >> version >> name;
            found.append({info.filePath(), name, info.lastModified()});
        }
    }
    return found;
}

RecoveryFile::RecoveryFile()
    : m_path(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::WithoutBraces) + ".recovery")),
      m_lock(lockPathOf(m_path)) {
    // If either fails then so does write(), which says why.
    recoveryFolder().mkpath(".");
    claim(m_lock);
}

RecoveryFile::RecoveryFile(const QString& path) : m_path(path), m_lock(lockPathOf(path)) {
    if (!claim(m_lock)) {
        failRecovery(path, QCoreApplication::translate("RecoveryFile", "Another window has this recovery copy open."));
    }
}

RecoveryCopy RecoveryFile::read() const {
    QFile file(m_path);
    if (!file.open(QIODevice::ReadOnly)) {
        failRecovery(m_path, file.errorString());
    }
    QDataStream stream(&file);
    stream.setVersion(recoveryEncoding);
    quint32 version = 0;
    stream >> version;
    if (version > recoveryVersion) {
        failRecovery(m_path, QCoreApplication::translate("RecoveryFile", "A newer Waymark wrote this recovery copy."));
    }
    RecoveryCopy copy;
    stream >> copy.taskName >> copy.folder >> copy.content.edited >> copy.content.files;
    if (version > 1) {
        stream >> copy.drafts;
    }
    if (stream.status() != QDataStream::Ok) {
        failRecovery(m_path, QCoreApplication::translate("RecoveryFile", "This recovery copy is damaged."));
    }
    return copy;
}

void RecoveryFile::write(const RecoveryCopy& copy) const {
    QSaveFile file(m_path);
    if (!file.open(QIODevice::WriteOnly)) {
        failRecovery(m_path, file.errorString());
    }
    file.setPermissions(QFile::ReadOwner | QFile::WriteOwner); // It holds the solution.
    QDataStream stream(&file);
    stream.setVersion(recoveryEncoding);
    stream << recoveryVersion << copy.taskName << copy.folder << copy.content.edited << copy.content.files
           << copy.drafts;
    if (!file.commit()) {
        failRecovery(m_path, file.errorString());
    }
}

void RecoveryFile::remove() const {
    QFile::remove(m_path);
}

} // namespace waymark::ui
