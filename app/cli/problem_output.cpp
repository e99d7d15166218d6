#include "app/cli/problem_output.h"

#include "core/grading/validation.h"

#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace waymark::cli {

void printProblems(const Console& out, const QList<Problem>& problems) {
    for (const Problem& problem : problems) {
        const bool isError = problem.severity == Problem::Severity::Error;
        out.line({isError ? cross() : Console::Span("! ", Tone::Doubtful), describe(problem)});
    }
}

QJsonArray problemsJson(const QList<Problem>& problems) {
    QJsonArray list;
    for (const Problem& problem : problems) {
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
        list << object;
    }
    return list;
}

} // namespace waymark::cli
