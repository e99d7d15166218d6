#include "core/python/runner/harness.h"

namespace waymark {

Command Harness::command(const QString& module, const Request& request, FileMap files) const {
    const QString runtime = runtimeFolder();
    files.insert(".waymark-request", request.bytes());
    return {
        .arguments = {interpreter.executable, "-P", "-B", "-c",
                      "from waymark_runtime.harness." + module + " import main; main()"},
        .environment = {"PYTHONPATH=" + runtime, "PYTHONHASHSEED=0",
                        interpreter.userBase.isEmpty() ? "PYTHONNOUSERSITE=1"
                                                       : "PYTHONUSERBASE=" + interpreter.userBase,
                        "OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1", "MKL_NUM_THREADS=1", "NUMEXPR_NUM_THREADS=1",
                        "MPLBACKEND=Agg", "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1"},
        .files = std::move(files),
        .visiblePaths = interpreter.visiblePaths + QStringList{runtime},
        .limits = limits,
        .sandbox = sandbox,
    };
}

Command Harness::tracingCommand(Request request, const FileMap& studentFiles, const FileMap& taskFiles) const {
    for (auto path = studentFiles.keyBegin(); path != studentFiles.keyEnd(); ++path) {
        if (path->endsWith(".py") && !taskFiles.contains(*path)) {
            request.add("student file", *path);
        }
    }
    request.add("task file", taskFiles.keys()).addLimitMessages(limits);
    FileMap files = studentFiles;
    files.insert(taskFiles);
    return command("main", request, std::move(files));
}

} // namespace waymark
