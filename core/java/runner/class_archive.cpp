#include "core/java/runner/class_archive.h"

#include "core/process/child.h"
#include "core/task/files.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <QStandardPaths>

#include <mutex>

using namespace Qt::StringLiterals;

namespace waymark {
namespace {

constexpr int startsBeforeArchiving = 6;
constexpr qsizetype keptArchives = 6;

/// A JVM ignores an archive if any of these files has changed.
QString archivePath(const Jdk& jdk, const QStringList& jars) {
    QCryptographicHash key(QCryptographicHash::Sha256);
    for (const QString& path : jars + QStringList{jdk.home + u"/lib/modules"_s}) {
        const QFileInfo file(path);
        key.addData(u"%1 %2 %3\n"_s.arg(path).arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch()).toUtf8());
    }
    return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + u"/waymark/java/"_s +
           key.result().toHex().left(32) + u".jsa"_s;
}

void makeArchive(const QString& path, const Jdk& jdk, const QStringList& jars, const SandboxOptions& sandbox) {
    const Command rehearsal{.arguments = {u"/bin/sh"_s, u"-c"_s, uR"("$@" && cat classes.jsa >&3)"_s, u"sh"_s,
                                          jdk.java(), u"-XX:TieredStopAtLevel=1"_s, u"-XX:+UseSerialGC"_s,
                                          u"-XX:-UsePerfData"_s, u"-Xmx256m"_s,
                                          u"-XX:ArchiveClassesAtExit=classes.jsa"_s, u"-cp"_s, jars.join(u':'),
                                          u"waymark.harness.Rehearsal"_s, jars.first()},
                            .visiblePaths = jdk.visiblePaths + jars,
                            .sandbox = sandbox};
    const Captured made = capture(rehearsal).value_or(Captured());
    const QDir folder = QFileInfo(path).dir();
    if (!made.problem.empty() || made.data.empty() || !folder.mkpath(u"."_s)) {
        return;
    }
    for (const QFileInfo& old : folder.entryInfoList({u"*.jsa"_s}, QDir::Files, QDir::Time).mid(keptArchives - 1)) {
        QFile::remove(old.filePath());
    }
    writeWholeFile(path, QByteArray::fromStdString(made.data));
    // Under root, the JVM runs as nobody.
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ReadGroup | QFile::ReadOther);
}

} // namespace

QString classArchive(const Jdk& jdk, const QStringList& jars, const SandboxOptions& sandbox) {
    if (sandbox.runsAsGuest) {
        return {}; // A guest cannot reach the cache folder.
    }
    static std::mutex mutex;
    static QHash<QString, int> startsWithout;
    const QString path = archivePath(jdk, jars);
    std::unique_lock lock(mutex);
    if (!QFileInfo::exists(path) && ++startsWithout[path] == startsBeforeArchiving) {
        lock.unlock();
        try {
            makeArchive(path, jdk, jars, sandbox);
        } catch (const Error&) {
            return {}; // Runs are only slower without it.
        }
    }
    return QFileInfo::exists(path) ? path : QString();
}

} // namespace waymark
