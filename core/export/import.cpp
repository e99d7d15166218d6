#include "core/export/import.h"

#include "core/export/proforma.h"
#include "core/export/stef.h"
#include "core/grading/zip_reader.h"
#include "core/task/files.h"
#include "core/task/task_folder.h"

#include <QDir>

using namespace Qt::StringLiterals;

namespace waymark {
namespace {

/// The meta.xml or task.xml that is nearest to the top, since a package is often zipped inside a folder.
QString mainFileOf(const FileMap& files, const QString& place) {
    QMap<std::pair<qsizetype, bool>, QStringList> candidates;
    for (const QString& path : files.keys()) {
        const QString name = path.section(u'/', -1).toLower();
        if ((name == u"meta.xml" || name == u"task.xml") && !path.startsWith(u"__MACOSX/")) {
            // A ProFormA task may have any file attached, a meta.xml too.
            const bool isProforma = name == u"task.xml" && files[path].contains("urn:proforma:");
            candidates[{path.count(u'/'), !isProforma}] << path;
        }
    }
    if (candidates.isEmpty()) {
        failAt(place, u"this zip has no meta.xml and no task.xml, so it is neither a STEF nor a ProFormA package."_s);
    }
    QStringList nearest = candidates.first();
    if (const QStringList stef = nearest.filter(u"meta.xml"_s, Qt::CaseInsensitive); !stef.isEmpty()) {
        nearest = stef;
    }
    if (nearest.size() > 1) {
        failAt(place, u"this zip holds several tasks: %1. Zip one of them alone."_s.arg(nearest.join(u", ")));
    }
    return nearest.first();
}

ImportedTask readZippedPackage(const QString& path) {
    const FileMap all = readZip(path);
    if (all.contains(u"run_autograder"_s) && all.contains(u"task/meta.xml"_s)) {
        failAt(path, u"this is an autograder, which lacks the task's samples. Unpack it, and open its folder task."_s);
    }
    const QString mainFile = mainFileOf(all, path);
    const QString folder = mainFile.left(mainFile.lastIndexOf(u'/') + 1);
    FileMap files;
    for (const auto& [inZip, content] : all.asKeyValueRange()) {
        if (inZip.startsWith(folder) && inZip != mainFile) {
            files.insert(inZip.mid(folder.size()), content);
        }
    }
    if (mainFile.endsWith(u"meta.xml", Qt::CaseInsensitive)) {
        files.insert(u"meta.xml"_s, all[mainFile]);
        return readStef(files);
    }
    return readProforma(all[mainFile], path + u'/' + mainFile, [&](const QString& attached) {
        const auto found = files.constFind(attached.normalized(QString::NormalizationForm_C));
        return found == files.cend() ? std::nullopt : std::optional(*found);
    });
}

ImportedTask readBarePackage(const QString& path) {
    return readProforma(readWholeFile(path), path, [folder = QFileInfo(path).path()](const QString& attached) {
        const QString beside = pathInside(folder, attached);
        return QFileInfo::exists(beside) ? std::optional(readWholeFile(beside)) : std::nullopt;
    });
}

} // namespace

ImportedTask readPackage(const QString& path) {
    QFile file(path);
    const bool isZip = QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && file.read(2) == "PK";
    ImportedTask imported = isZip ? readZippedPackage(path) : readBarePackage(path);
    // Refuse now what could not be saved, or not be opened again.
    const FileMap files = taskToFiles(imported.task);
    for (const auto& [location, content] : files.asKeyValueRange()) {
        requireReadableSize(location, content.size());
    }
    return imported;
}

ImportedTask importPackage(const QString& path, const QString& folder) {
    const bool existed = QFileInfo::exists(folder);
    const auto everything = QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot;
    if (existed && !(QFileInfo(folder).isDir() && QDir(folder).isEmpty(everything))) {
        failAt(folder, u"this is not an empty folder. Name a new one."_s);
    }
    ImportedTask imported = readPackage(path);
    try {
        saveTask(folder, imported.task);
    } catch (const Error&) {
        if (!existed) {
            QDir().rmdir(folder);
        }
        throw;
    }
    return imported;
}

} // namespace waymark
