#include "core/python/runner/harness.h"

#include "core/notebook/notebook.h"
#include "core/process/fork_server.h"
#include "core/python/runner/test_list.h"

#include <QRegularExpression>

namespace waymark {
namespace {

/// Only whole packages, since loading a part of one would let a program use it that has not imported it.
QStringList largeLibraries(const Task& task) {
    static const QRegularExpression import(R"(\b(?:import|from) +(numpy|pandas|scipy|sympy|networkx|pybryt)\b)");
    QStringList names;
    for (const TaskFile& file : task.files) {
        if (file.path.endsWith(".py") || file.path.endsWith(".ipynb")) {
            for (const QRegularExpressionMatch& match : import.globalMatch(QString::fromUtf8(file.content))) {
                names << match.captured(1);
            }
        }
    }
    names.removeDuplicates();
    return names;
}

} // namespace

void Harness::startServer(const Task& task, const std::stop_token& stop) {
    // A server may make namespaces, and only its forks are watched.
    if (interpreter.isTrusted) {
        Request request;
        request.add("module", "waymark_runtime.harness." + driverOf(task) + "_driver")
            .add("module", largeLibraries(task));
        server = ForkServer::start(command("server", request, {}), stop);
    }
}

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
        .files = withCellTexts(std::move(files)),
        .visiblePaths = interpreter.visiblePaths + QStringList{runtime},
        .limits = limits,
        .sandbox = sandbox,
    };
}

Command Harness::tracingCommand(Request request, const FileMap& studentFiles, const FileMap& taskFiles) const {
    for (auto path = studentFiles.keyBegin(); path != studentFiles.keyEnd(); ++path) {
        if ((path->endsWith(".py") || isNotebook(*path)) && !taskFiles.contains(*path)) {
            request.add("student file", *path);
        }
    }
    request.add("task file", taskFiles.keys()).add("pausing template", pausingTemplates).addLimitMessages(limits);
    FileMap files = studentFiles;
    files.insert(taskFiles);
    Command traced = command("main", request, std::move(files));
    traced.server = server;
    return traced;
}

} // namespace waymark
