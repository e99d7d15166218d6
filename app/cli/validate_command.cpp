#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/grading/validation.h"
#include "core/task/task_folder.h"

#include <QFileInfo>
#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace waymark::cli {
namespace {

QJsonObject problemToJson(const Problem& problem) {
    QJsonObject object{{u"severity"_s, problem.severity == Problem::Severity::Error ? u"error"_s : u"warning"_s},
                       {u"message"_s, problem.message},
                       {u"path"_s, problem.location}};
    if (!problem.cellPlace.isEmpty()) {
        object[u"place"] = problem.cellPlace;
    } else if (problem.line != 0) {
        object[u"line"] = qint64{problem.line};
    }
    if (!problem.test.isEmpty()) {
        object[u"test"] = problem.test;
    }
    return object;
}

} // namespace

ExitStatus validateCommand(const ValidateOptions& options, PythonOptions python) {
    python.sandbox.hiddenPaths << QFileInfo(options.task).absoluteFilePath();
    const QList<Problem> problems = validateTask(loadTask(options.task, MissingFiles::Keep), python).value();
    const bool isValid = !hasErrors(problems);

    const Console out = Console::out();
    if (options.json) {
        QJsonArray list;
        std::ranges::transform(problems, std::back_inserter(list), problemToJson);
        out.json(QJsonDocument(QJsonObject{{u"valid"_s, isValid}, {u"problems"_s, list}}));
    } else {
        qint64 errors = 0;
        for (const Problem& problem : problems) {
            const bool isError = problem.severity == Problem::Severity::Error;
            errors += isError ? 1 : 0;
            out.line({isError ? cross() : Console::Span("! ", Tone::Doubtful), describe(problem)});
        }
        if (problems.isEmpty()) {
            out.line({tick(), "No problems."});
        } else {
            const QString counts =
                u"\n%1, %2."_s.arg(counted(errors, u"error"_s), counted(problems.size() - errors, u"warning"_s));
            out.line({{counts, Tone::Strong}});
        }
    }
    return isValid ? ExitStatus::Success : ExitStatus::Negative;
}

} // namespace waymark::cli
