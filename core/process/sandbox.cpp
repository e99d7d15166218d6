#include "core/process/sandbox.h"

#include "core/error.h"
#include "core/process/bubblewrap.h"
#include "core/process/child.h"

#include <QDir>

namespace waymark {

QString installedPath(const QString& name) {
    const QDir programFolder = QFileInfo(QFile::symLinkTarget("/proc/self/exe")).dir();
    // Test suites and benchmarks lie one folder deeper than the programs.
    for (const char* library : {"../lib/waymark/", "../../lib/waymark/"}) {
        if (QString path = QDir::cleanPath(programFolder.filePath(library + name)); QFileInfo::exists(path)) {
            return path;
        }
    }
    throw Error(QDir::cleanPath(programFolder.filePath("../lib/waymark/" + name)).toStdString() +
                " is missing. Build or install Waymark again.");
}

QString checkSandbox() {
    const QString program = bubblewrapProgram();
    const Captured captured = capture({.arguments = {program, "--version"}, .visiblePaths = {program}}).value();
    if (!captured.problem.empty()) {
        throw Error("Programs do not run in the sandbox. " + captured.problem);
    }
    return QString::fromStdString(captured.output).trimmed();
}

} // namespace waymark
