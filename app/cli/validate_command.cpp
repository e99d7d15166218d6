#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/problem_output.h"
#include "core/grading/validation.h"
#include "core/task/task_folder.h"

#include <QFileInfo>
#include <QJsonObject>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace waymark::cli {

ExitStatus validateCommand(const ValidateOptions& options, RunOptions runOptions) {
    runOptions.sandbox.hiddenPaths << QFileInfo(options.task).absoluteFilePath();
    const QList<Problem> problems = validateTask(loadTask(options.task, MissingFiles::Keep), runOptions).value();
    const bool isValid = !hasErrors(problems);

    const Console out = Console::out();
    if (options.json) {
        out.json(QJsonDocument(QJsonObject{{u"valid"_s, isValid}, {u"problems"_s, problemsJson(problems)}}));
    } else if (problems.isEmpty()) {
        out.line({tick(), "No problems."});
    } else {
        printProblems(out, problems);
        const qint64 errors = std::ranges::count(problems, Problem::Severity::Error, &Problem::severity);
        const QString counts =
            u"\n%1, %2."_s.arg(counted(errors, u"error"_s), counted(problems.size() - errors, u"warning"_s));
        out.line({{counts, Tone::Strong}});
    }
    return isValid ? ExitStatus::Success : ExitStatus::Negative;
}

} // namespace waymark::cli
