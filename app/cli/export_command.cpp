#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/inputs.h"
#include "core/export/stef.h"
#include "core/task/files.h"
#include "core/task/task_folder.h"

#include <QDir>

using namespace Qt::StringLiterals;

namespace waymark::cli {

ExitStatus exportCommand(const ExportOptions& options) {
    const Task task = loadTask(options.task);
    const QDir folder(QDir(options.task).canonicalPath());
    QStringList inputs;
    for (const QString& path : taskToFiles(task).keys()) {
        inputs << folder.filePath(path);
    }
    requireNoInput(options.output, inputs);
    if (const QFileInfo file(options.output); file.isFile() && file.size() > 0 &&
                                              file.suffix().compare(u"zip", Qt::CaseInsensitive) != 0 &&
                                              !readWholeFile(options.output).startsWith("PK")) {
        failAt(options.output, u"this file is no package, so it will not be replaced."_s);
    }
    exportStef(task, folder.dirName(), options.output);

    const Console out = Console::out();
    const QList<PackageEntry> entries = stefEntries(task, folder.dirName());
    out.line({"Wrote ", {options.output, Tone::Strong}, " with ", counted(entries.size(), u"file"_s), ":"});
    for (const PackageEntry& entry : entries) {
        out.indented().line({entry.path, {entry.visibleToStudents ? "  (students see this)" : "", Tone::Doubtful}});
    }
    return ExitStatus::Success;
}

} // namespace waymark::cli
