#include "app/cli/commands.h"
#include "app/cli/explanation.h"
#include "core/grading/grader.h"
#include "core/task/task_folder.h"

#include <QFileInfo>
#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace waymark::cli {
namespace {

QJsonObject toJson(const TestGrade& test) {
    return {{u"name"_s, qtText(test.name)}, {u"status"_s, qtText(name(test.outcome))},
            {u"score"_s, test.points},      {u"maxScore"_s, test.maxPoints},
            {u"public"_s, test.isPublic},   {u"message"_s, qtText(test.message)}};
}

QJsonObject toJson(const ReferenceResult& result, bool isChosen) {
    QJsonArray messages;
    for (const Message& message : result.messages) {
        messages << qtText(message.text);
    }
    return {{u"name"_s, qtText(result.name)},
            {u"satisfied"_s, result.satisfied},
            {u"chosen"_s, isChosen},
            {u"messages"_s, messages}};
}

QJsonObject toJson(const GradedSubmission& submission, const QString& path) {
    const Grade& grade = submission.grade;
    QJsonArray tests;
    for (const TestGrade& test : grade.tests) {
        tests << toJson(test);
    }
    QJsonArray references;
    for (std::size_t index = 0; index < grade.references.size(); ++index) {
        references << toJson(grade.references[index], index == grade.chosenReference);
    }
    QJsonArray violations;
    for (const Violation& violation : grade.violations) {
        violations << QJsonObject{{u"path"_s, qtText(violation.path)},
                                  {u"element"_s, qtText(violation.element)},
                                  {u"line"_s, qint64{violation.line}},
                                  {u"message"_s, qtText(violation.message)}};
    }
    return {{u"name"_s, submission.student.name},
            {u"path"_s, path},
            {u"status"_s, qtText(grade.statusName())},
            {u"passed"_s, grade.passed},
            {u"score"_s, grade.score},
            {u"maxScore"_s, grade.maxScore},
            {u"tests"_s, tests},
            {u"references"_s, references},
            {u"violations"_s, violations},
            {u"errors"_s, jsonTexts(submission.errors)},
            {u"report"_s, qtText(submission.report)}};
}

/// Tests that raised or were stopped are left to the run's errors, which give the place too.
void printTests(const Console& out, std::span<const TestGrade> tests) {
    const auto passed = std::ranges::count(tests, Outcome::Passed, &TestGrade::outcome);
    out.line({passed == std::ssize(tests) ? tick() : cross(),
              u"%1 of %2 passed"_s.arg(passed).arg(counted(std::ssize(tests), u"test"_s))});
    for (const TestGrade& test : tests) {
        if (test.outcome == Outcome::Failed) {
            const QString summary = qtText(test.message).trimmed().section(u'\n', 0, 0).left(200);
            out.indented().line({cross(), test.name, ": ", summary});
        } else if (test.outcome == Outcome::Skipped || test.outcome == Outcome::NotRun) {
            out.indented().line({cross(), test.name, ": ", name(test.outcome)});
        }
    }
}

void print(const Console& out, const GradedSubmission& submission, const Explanation& explanation) {
    const Grade& grade = submission.grade;
    const auto rounded = [](double points) { return QString::number(std::round(points * 100) / 100, 'g', 12); };
    const Console::Span verdict =
        grade.passed ? Console::Span("passed", Tone::Good) : Console::Span("failed", Tone::Bad);
    const QString score = u"  %1 of %2 points"_s.arg(rounded(grade.score), rounded(grade.maxScore));
    const std::string status = grade.status == Status::Ok ? "" : "  " + std::string(grade.statusName());
    out.line({{submission.student.name, Tone::Strong}, "  ", verdict, score, {status, Tone::Bad}});
    if (grade.passed) {
        return;
    }
    const Console details = out.indented();
    for (const Violation& violation : grade.violations) {
        details.line({cross(), describe(violation)});
    }
    if (!grade.tests.empty() && !grade.isCompileError) {
        printTests(details, grade.tests);
    }
    for (const std::string& error : submission.errors) {
        details.line({cross(), error});
    }
    if (grade.chosenReference) {
        const ReferenceResult& result = grade.references[*grade.chosenReference];
        details.line({result.satisfied ? tick() : cross(), "Reference ", result.displayName});
        print(details.indented(), explanation);
        for (const Message& message : result.messages) {
            if (!message.isSuccess) {
                details.indented().line({{"The student reads: ", Tone::Faint}, message.text});
            }
        }
    }
}

} // namespace

ExitStatus gradeCommand(const GradeOptions& options, PythonOptions python) {
    for (const QString& path : options.submissions + QStringList{options.task}) {
        python.sandbox.hiddenPaths << QFileInfo(path).absoluteFilePath();
    }
    const Grader grader(loadTask(options.task), python);

    std::vector<Explanation> explanations(options.submissions.size());
    qsizetype done = 0;
    const auto onGraded = [&](qsizetype position, const GradedSubmission& submission, const Footprint& footprint,
                              std::span<const Reference> references) {
        Console::err().progress(u"Graded %1 of %2"_s.arg(++done).arg(options.submissions.size()));
        const Grade& grade = submission.grade;
        // Where the program did not get to run, that no value was seen explains nothing.
        if (const auto chosen = grade.chosenReference;
            chosen && !options.json && !grade.passed && !grade.isCompileError) {
            const FootprintIndex index(footprint);
            Evaluator evaluator(index);
            explanations[position] = explainUnmet(references[*chosen], grade.references[*chosen], evaluator);
        }
    };
    const std::vector<GradedSubmission> submissions = grader.grade(options.submissions, onGraded).value();
    Console::err().progress({});

    const Console out = Console::out();
    if (options.json) {
        QJsonArray list;
        for (qsizetype index = 0; index < options.submissions.size(); ++index) {
            list << toJson(submissions[index], options.submissions[index]);
        }
        out.json(QJsonDocument(QJsonObject{{u"submissions"_s, list}}));
        return ExitStatus::Success;
    }
    for (std::size_t index = 0; index < submissions.size(); ++index) {
        if (index > 0 && !(submissions[index - 1].grade.passed && submissions[index].grade.passed)) {
            out.line();
        }
        print(out, submissions[index], explanations[index]);
    }
    if (submissions.size() > 1) {
        const auto passed = std::ranges::count_if(submissions, [](const auto& each) { return each.grade.passed; });
        out.line({{u"\n%1 of %2 submissions passed."_s.arg(passed).arg(submissions.size()), Tone::Strong}});
    }
    return ExitStatus::Success;
}

} // namespace waymark::cli
