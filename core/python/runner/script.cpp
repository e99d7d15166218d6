#include "core/python/runner/script.h"

#include "core/process/child.h"
#include "core/python/runner/interpreter.h"
#include "core/python/runner/program.h"
#include "core/task/files.h"

#include <QDir>

namespace waymark {
namespace {

/// A hidden folder that holds the script itself does not count, or the script could not import its own modules.
FileMap withoutHiddenFiles(const Script& script, const SandboxOptions& sandbox) {
    FileMap files = script.files;
    for (const QString& path : script.folder.isEmpty() ? QStringList() : sandbox.hiddenPaths) {
        const QString hidden = QDir(script.folder).relativeFilePath(QFileInfo(path).canonicalFilePath());
        files.removeIf([&](FileMap::iterator file) {
            return file.key() != script.main && (file.key() == hidden || file.key().startsWith(hidden + '/'));
        });
    }
    return files;
}

} // namespace

std::optional<ScriptRun> runScript(const Script& script, const Limits& limits, const RunOptions& options,
                                   const std::stop_token& stop) {
    Script shown = script;
    shown.files = withoutHiddenFiles(script, options.sandbox);
    return runAlone({findInterpreter(options), limits, options.sandbox}, shown, {}, stop);
}

std::optional<std::vector<std::string>> compileReferenceScript(const Script& script, const QString& name,
                                                               const RunOptions& options, const QString& taskSetting,
                                                               const std::stop_token& stop) {
    const Harness harness{findInterpreter(options, taskSetting), {}, options.sandbox};
    const Request request = Request().add("main", script.main).add("name", name);
    const std::optional<Captured> captured = capture(harness.command("reference", request, script.files), stop);
    if (!captured) {
        return std::nullopt;
    }
    const QByteArray results = QByteArray::fromStdString(captured->data);
    if (captured->exit.cause == Exit::Cause::Exited && captured->exit.code != 0 && !results.isEmpty()) {
        throw Error(QString::fromUtf8(results).toStdString());
    }
    if (!captured->problem.empty() || !results.endsWith('\0')) {
        const QString cause = captured->problem.empty() ? "It ended early" : QString::fromStdString(captured->problem);
        failAt(script.main,
               (cause + ". " + QString::fromStdString(captured->errors).trimmed().section('\n', -1)).trimmed());
    }
    std::vector<std::string> references;
    for (const QByteArray& json : results.chopped(1).split('\0')) {
        references.push_back(json.toStdString());
    }
    return references;
}

} // namespace waymark
