#include "core/export/package.h"

#include "core/export/gradescope.h"
#include "core/export/proforma.h"
#include "core/export/stef.h"
#include "core/export/student_package.h"
#include "core/export/zip_writer.h"
#include "core/regions/region_edits.h"
#include "core/regions/region_finder.h"
#include "core/task/files.h"
#include "core/task/task_folder.h"

#include <QFileInfo>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace waymark {
namespace {

bool wantsAnnotations(const Task& task, const PackageOptions& options) {
    const bool isAskedFor =
        options.format == PackageFormat::Student || (options.format == PackageFormat::Stef && options.writeRegions);
    return isAskedFor && task.language == u"java" && task.regionsMode == RegionsMode::Auto;
}

Package gather(const Task& task, const PackageOptions& options) {
    switch (options.format) {
    case PackageFormat::Student: return studentPackage(task, options.taskId);
    case PackageFormat::Stef: return stefPackage(task, options.taskId);
    case PackageFormat::Proforma: return proformaPackage(task, options.proformaVersion);
    case PackageFormat::Gradescope: break;
    }
    return gradescopePackage(task, options.runOptions);
}

/// No tool could unpack a package in which a file has the path of a folder.
void requireUnpackable(const QList<PackageEntry>& entries) {
    for (const PackageEntry& entry : entries) {
        const QString folder = entry.path + u'/';
        const auto inside = std::ranges::lower_bound(entries, folder, {}, &PackageEntry::path);
        if (inside != entries.end() && inside->path.startsWith(folder)) {
            failAt(entry.path, u"this would be both a file and a folder in the package. Rename one."_s);
        }
    }
}

} // namespace

QString packageFormatName(PackageFormat format) {
    switch (format) {
    case PackageFormat::Student: return u"student"_s;
    case PackageFormat::Stef: return u"stef"_s;
    case PackageFormat::Proforma: return u"proforma"_s;
    case PackageFormat::Gradescope: break;
    }
    return u"gradescope"_s;
}

std::optional<Package> makePackage(const Task& task, const PackageOptions& options, const std::stop_token& stop) {
    const bool hasFolder = options.format == PackageFormat::Student || options.format == PackageFormat::Stef;
    if (hasFolder && (!isPlainPath(options.taskId) || options.taskId.contains(u'/'))) {
        failAt(options.taskId, u"this cannot be the name of the package's folder."_s);
    }
    for (const TaskFile& file : task.missingFiles) {
        if (task.file(file.type, file.path) == nullptr) {
            failAt(task.location(file), u"meta.xml lists this file, but it is missing. Restore it, or remove it."_s);
        }
    }
    Task packaged = task;
    if (wantsAnnotations(task, options)) {
        const std::optional<Regions> regions = RegionFinder(options.runOptions.sandbox).find(task, stop);
        if (!regions) {
            return std::nullopt;
        }
        packaged = withRegionsAnnotated(task, *regions);
    }
    Package package = gather(packaged, options);
    std::ranges::sort(package.entries, {}, &PackageEntry::path);
    requireUnpackable(package.entries);
    return stop.stop_requested() ? std::nullopt : std::optional(std::move(package));
}

void writePackage(const Package& package, const QString& zipPath) {
    if (QFile old(zipPath);
        old.size() > 0 && QFileInfo(zipPath).isFile() && old.open(QIODevice::ReadOnly) && old.read(2) != "PK") {
        failAt(zipPath, u"this file is no package, so it will not be replaced."_s);
    }
    writeWholeFile(zipPath, zipped(package.entries));
}

} // namespace waymark
