#include "core/export/stef.h"

#include "core/export/zip_writer.h"
#include "core/task/files.h"
#include "core/task/task_folder.h"

#include <QSet>
#include <QUuid>

using namespace Qt::StringLiterals;

namespace waymark {

QList<PackageEntry> stefEntries(const Task& task, const QString& taskId) {
    if (!isPlainPath(taskId) || taskId.contains(u'/')) {
        failAt(taskId, u"this cannot be the name of the package's folder."_s);
    }
    Task packaged = task;
    packaged.foundElsewhere.clear();
    QSet<QString> publicPaths;
    for (const TaskFile& file : task.files) {
        const QString typeName = fileTypeName(file.type);
        const QString folder = task.settings.stefFolders.value(file.type, typeName);
        const QString path = folder.isEmpty() ? file.path : folder + u'/' + file.path;
        packaged.foundElsewhere[typeName + u'/' + file.path] = path;
        if (file.isPublic) {
            publicPaths << path;
        } else if (path.startsWith(u"text/")) {
            failAt(path, u"students see all that is in text/. Choose another STEF folder for this hidden file."_s);
        }
    }
    FileMap files = taskToFiles(packaged);
    files.insert(task.statement.location(), task.statement.content); // Subato wants one, even if it is empty.

    QList<PackageEntry> entries;
    for (const auto& [path, content] : files.asKeyValueRange()) {
        entries << PackageEntry{taskId + u'/' + path, content, publicPaths.contains(path) || path.startsWith(u"text/")};
    }
    return entries;
}

void exportStef(const Task& task, const QString& taskId, const QString& zipPath) {
    if (QUuid::fromString(task.trackingId).isNull()) {
        failAt(u"meta.xml"_s, u"Subato needs a UUID as the task's trackingId, such as trackingId=\"%1\"."_s.arg(
                                  QUuid::createUuid().toString(QUuid::WithoutBraces)));
    }
    FileMap files;
    for (const PackageEntry& entry : stefEntries(task, taskId)) {
        files.insert(entry.path, entry.content);
    }
    writeWholeFile(zipPath, zipped(files));
}

} // namespace waymark
