#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/task/files.h"
#include "core/task/new_task.h"
#include "core/task/task_folder.h"

#include <QDir>

using namespace Qt::StringLiterals;

namespace waymark::cli {

ExitStatus newCommand(const NewOptions& options) {
    const QDir folder(options.folder);
    if (folder.exists(u"meta.xml"_s)) {
        failAt(options.folder, u"there is already a task here. Name another folder."_s);
    }
    const QString name = options.name.isEmpty() ? QDir(folder.absolutePath()).dirName() : options.name;
    const Task task = options.solutionFiles.isEmpty()
                          ? starterTask(name, options.language)
                          : taskFromSolution(name, options.solutionFiles, options.testFiles);
    const FileMap files = saveTask(options.folder, task);

    const Console out = Console::out();
    out.line({"Made the task ", {name, Tone::Strong}, " in ", options.folder, ":"});
    for (const QString& path : files.keys()) {
        out.indented().line({path});
    }
    out.line({"Open it with waymark-studio."});
    return ExitStatus::Success;
}

} // namespace waymark::cli
