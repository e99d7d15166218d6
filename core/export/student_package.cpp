#include "core/export/student_package.h"

#include "core/export/leaks.h"
#include "core/java/toolchain.h"
#include "core/task/files.h"
#include "core/task/source_text.h"

#include <QFileInfo>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace waymark {

std::optional<PackageEntry> annotationsEntry(const Task& task) {
    const auto needsJar = [](const TaskFile& file) {
        return isJavaFile(file.path) && file.content.contains("de.hsrm.sls.subato.ext");
    };
    if (task.language != u"java" || std::ranges::none_of(task.files, needsJar)) {
        return std::nullopt;
    }
    const QString jar = annotationsJar();
    return PackageEntry{u"lib/"_s + QFileInfo(jar).fileName(), readWholeFile(jar), true};
}

Package studentPackage(const Task& task, const QString& taskId) {
    const QMap<QString, Leak> leaks = findLeaks(task);
    Package package;
    FileMap files;
    const auto leaveOut = [&](const QString& location, const QString& cause) {
        package.notes << u"%1 is left out: %2."_s.arg(location, cause);
    };
    const auto offer = [&](const QString& location, const QString& path, const QByteArray& content) {
        if (const auto leak = leaks.find(location); leak != leaks.end()) {
            if (leak->isEssential) {
                leak->refuse();
            }
            leaveOut(location, leak->cause());
        } else if (files.value(path, content) != content) {
            failAt(location, u"another public file would be %1 in the student package too. Rename one."_s.arg(path));
        } else {
            files.insert(path, content);
        }
    };

    offer(task.statement.location(), task.statement.location(), task.statement.content);
    for (const auto& [path, content] : task.statement.attachments.asKeyValueRange()) {
        offer(u"text/"_s + path, u"text/"_s + path, content);
    }
    for (const TaskFile& file : task.files) {
        const QString location = task.location(file);
        if (file.isPublic && file.type == FileType::AcceptanceTest) {
            leaveOut(location, u"it is an acceptance test. To hand it out, give it the type test"_s);
        } else if (file.isPublic) {
            offer(location, file.path, file.content);
        } else if (file.type == FileType::Template || file.type == FileType::Include) {
            leaveOut(location, u"it is not public. Students may need it to run the public tests"_s);
        }
    }
    if (const std::optional<PackageEntry> jar = annotationsEntry(task); jar && !files.contains(jar->path)) {
        files.insert(jar->path, jar->content);
    }
    for (const auto& [path, content] : files.asKeyValueRange()) {
        package.entries << PackageEntry{taskId + u'/' + path, content, true};
    }
    return package;
}

} // namespace waymark
