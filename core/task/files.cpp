#include "core/task/files.h"

#include <QDir>
#include <QFile>
#include <QSaveFile>

using namespace Qt::StringLiterals;

namespace waymark {

void failAt(const QString& place, const QString& cause) {
    throw Error((place + u": "_s + cause).toStdString());
}

void requireReadableSize(const QString& path, qint64 bytes) {
    const QFileInfo info(path);
    const bool isSource =
        QStringList{u"py"_s, u"java"_s}.contains(info.suffix().toLower()) || info.fileName() == u"meta.xml";
    const qint64 mebibytes = isSource ? 10 : 200;
    if (bytes > mebibytes << 20) {
        failAt(path, u"this file is larger than the limit of %1 MiB."_s.arg(mebibytes));
    }
}

QByteArray readWholeFile(const QString& path) {
    const QFileInfo info(path);
    if (!info.isFile()) {
        failAt(path, info.exists() ? u"this is not a regular file."_s : u"there is no such file."_s);
    }
    requireReadableSize(path, info.size());
    QFile file(path);
    QByteArray content = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    if (file.error() != QFile::NoError) {
        failAt(path, u"cannot read this file: %1."_s.arg(file.errorString()));
    }
    return content;
}

void writeWholeFile(const QString& path, const QByteArray& content) {
    QSaveFile file(path);
    // Qt 6.4's commit() misses a failure to write what was still buffered, so flush first.
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.flush() || !file.commit()) {
        failAt(path, u"cannot write this file: %1."_s.arg(file.errorString()));
    }
}

QString pathInside(const QString& folder, const QString& path) {
    const QDir root(folder);
    const QString inside = root.canonicalPath() + u'/';
    QString walked;
    for (const QString& part : path.split(u'/', Qt::SkipEmptyParts)) {
        walked += walked.isEmpty() ? part : u'/' + part;
        const QFileInfo info(root.filePath(walked));
        if (info.isSymbolicLink() && !(info.canonicalFilePath() + u'/').startsWith(inside)) {
            failAt(info.filePath(),
                   u"this link leads to %1, which is not in the task's folder. Replace it with a copy."_s.arg(
                       info.symLinkTarget()));
        }
    }
    return root.filePath(path);
}

} // namespace waymark
