#include "core/export/stef.h"

#include "core/export/leaks.h"
#include "core/task/files.h"
#include "core/task/task_folder.h"

#include <QRegularExpression>
#include <QSet>
#include <QUuid>

using namespace Qt::StringLiterals;

namespace waymark {

Package stefPackage(const Task& task, const QString& taskId) {
    if (QUuid::fromString(task.trackingId).isNull()) {
        failAt(u"meta.xml"_s, u"Subato needs a UUID as the task's trackingId, such as trackingId=\"%1\"."_s.arg(
                                  QUuid::createUuid().toString(QUuid::WithoutBraces)));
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

    Package package;
    // Nothing can be left out of the whole task.
    for (const Leak& leak : findLeaks(task)) {
        if (leak.isSolution) {
            leak.refuse();
        }
        package.notes << u"Students will see %1, and %2."_s.arg(leak.location, leak.cause());
    }
    for (const auto& [path, content] : files.asKeyValueRange()) {
        const bool isVisible = publicPaths.contains(path) || path.startsWith(u"text/");
        package.entries << PackageEntry{taskId + u'/' + path, content, isVisible};
    }
    return package;
}

ImportedTask readStef(FileMap files) {
    // What loading a folder passes over, in the parts that meta.xml does not list.
    static const QRegularExpression litter(
        uR"(\A(text|references|samples)(/.*)?/(\.[^/]*|[^/]*~|__pycache__|Thumbs\.db)(/|\z))"_s);
    files.removeIf([](FileMap::iterator file) { return file.key().contains(litter); });

    ImportedTask imported{taskFromFiles(files), u"STEF"_s};
    const FileMap used = taskToFiles(imported.task);
    for (const QString& path : files.keys()) {
        if (!used.contains(path) && path != imported.task.statement.location()) {
            imported.notes << u"%1 is skipped: meta.xml does not list it."_s.arg(path);
        }
    }
    imported.task.foundElsewhere.clear();
    return imported;
}

} // namespace waymark
