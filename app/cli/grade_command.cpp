#include "app/cli/class_output.h"
#include "app/cli/commands.h"
#include "app/cli/explanation.h"
#include "app/cli/interruption.h"
#include "core/conversions.h"
#include "core/grading/batch.h"
#include "core/task/task_folder.h"

#include <QFileInfo>
#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace waymark::cli {
namespace {

QJsonObject toJson(const TestGrade& test) {
    return {{u"name"_s, toQString(test.name)}, {u"status"_s, toQString(name(test.outcome))},
            {u"score"_s, test.points},         {u"maxScore"_s, test.maxPoints},
            {u"public"_s, test.isPublic},      {u"message"_s, toQString(test.message)}};
}

QJsonObject toJson(const ReferenceResult& result, bool isChosen) {
    QJsonArray messages;
    for (const Message& message : result.messages) {
        messages << toQString(message.text);
    }
    return {{u"name"_s, toQString(result.name)},
            {u"satisfied"_s, result.satisfied},
            {u"chosen"_s, isChosen},
            {u"messages"_s, messages}};
}

QJsonObject toJson(const GradedSubmission& submission) {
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
        violations << QJsonObject{{u"path"_s, toQString(violation.path)},
                                  {u"element"_s, toQString(violation.element)},
                                  {u"line"_s, qint64{violation.line}},
                                  {u"message"_s, toQString(violation.message)}};
    }
    return {{u"name"_s, submission.student.name},
            {u"path"_s, submission.student.location},
            {u"id"_s, submission.student.id},
            {u"email"_s, submission.student.email},
            {u"late"_s, submission.student.isLate},
            {u"reused"_s, submission.isReused},
            {u"notes"_s, QJsonArray::fromStringList(submission.notes)},
            {u"status"_s, toQString(grade.statusName())},
            {u"passed"_s, grade.passed},
            {u"score"_s, grade.score},
            {u"maxScore"_s, grade.maxScore},
            {u"tests"_s, tests},
            {u"references"_s, references},
            {u"violations"_s, violations},
            {u"errors"_s, jsonTexts(submission.errors)},
            {u"report"_s, toQString(submission.report)}};
}

/// Tests that raised or were stopped are left to the run's errors, which give the place too.
void printTests(const Console& out, std::span<const TestGrade> tests) {
    const auto passed = std::ranges::count(tests, Outcome::Passed, &TestGrade::outcome);
    out.line({passed == std::ssize(tests) ? tick() : cross(),
              u"%1 of %2 passed"_s.arg(passed).arg(counted(std::ssize(tests), u"test"_s))});
    for (const TestGrade& test : tests) {
        if (test.outcome == Outcome::Failed) {
            const QString summary = toQString(test.message).trimmed().section(u'\n', 0, 0).left(200);
            out.indented().line({cross(), test.name, ": ", summary});
        } else if (test.outcome == Outcome::Skipped || test.outcome == Outcome::NotRun) {
            out.indented().line({cross(), test.name, ": ", name(test.outcome)});
        }
    }
}

void print(const Console& out, const GradedSubmission& submission, const Explanation& explanation) {
    const Grade& grade = submission.grade;
    const Console::Span verdict =
        grade.passed ? Console::Span("passed", Tone::Good) : Console::Span("failed", Tone::Bad);
    const QString score = u"  %1 of %2 points"_s.arg(pointsText(grade.score), pointsText(grade.maxScore));
    const std::string status = grade.status == Status::Ok ? "" : "  " + std::string(grade.statusName());
    out.line({{submission.student.name, Tone::Strong}, "  ", verdict, score, {status, Tone::Bad}});
    const Console details = out.indented();
    for (const QString& note : submission.notes) {
        details.line({{note, Tone::Faint}});
    }
    if (grade.passed) {
        return;
    }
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

void printJson(const Roster& roster, std::span<const GradedSubmission> rows) {
    QJsonArray list;
    for (const GradedSubmission& row : rows) {
        list << toJson(row);
    }
    Console::out().json(QJsonDocument(QJsonObject{{u"platform"_s, platformName(roster.platform).toLower()},
                                                  {u"skipped"_s, QJsonArray::fromStringList(roster.skipped)},
                                                  {u"submissions"_s, list}}));
}

void printExplained(std::span<const GradedSubmission> rows, std::span<const Explanation> explanations) {
    const Console out = Console::out();
    for (std::size_t index = 0; index < rows.size(); ++index) {
        if (index > 0 && !(rows[index - 1].grade.passed && rows[index].grade.passed)) {
            out.line();
        }
        print(out, rows[index], explanations[index]);
    }
    if (rows.size() > 1) {
        const auto passed = std::ranges::count_if(rows, [](const auto& each) { return each.grade.passed; });
        out.line({{u"\n%1 of %2 submissions passed."_s.arg(passed).arg(rows.size()), Tone::Strong}});
    }
}

/// Throws if it is interrupted, since grade files of half a class must not replace whole ones.
std::vector<GradedSubmission> gradeAll(const Batch& batch, const Scoring& scoring, bool isCached,
                                       const Batch::Progress& onGraded) {
    std::vector<GradedSubmission> rows(batch.roster().students.size());
    qsizetype done = 0;
    const auto keep = [&](qsizetype student, const GradedSubmission& row, const Footprint& footprint) {
        Console::err().progress(u"Graded %1 of %2"_s.arg(++done).arg(rows.size()));
        onGraded(student, row, footprint);
        rows[student] = row;
    };
    const Interruption interruption;
    if (!batch.grade(scoring, keep, interruption.token())) {
        throw Error(u"Stopped after %1 of %2."_s.arg(done).arg(rows.size()).toStdString() +
                    (isCached ? " Their runs are kept, so the same command goes on from there." : ""));
    }
    Console::err().progress({});
    return rows;
}

} // namespace

ExitStatus gradeCommand(const GradeOptions& options, RunOptions runOptions) {
    const bool isClass = !options.download.isEmpty();
    if (!isClass && options.submissions.isEmpty()) {
        throw Error("A SUBMISSION or --class is required\nSee `waymark grade --help`.");
    }
    const Task task = loadTask(options.task);
    checkGradeFiles(options, task);
    const Roster roster = isClass ? readDownload(options.download, task) : rosterOf(options.submissions, task);
    runOptions.sandbox.hiddenPaths << roster.paths << QFileInfo(options.task).absoluteFilePath();
    const Grader grader(task, runOptions);
    const Scoring scoring{task, grader.references().value()};
    const Batch batch(grader, roster,
                      {.cacheFolder = isClass ? defaultRunCacheFolder() : QString(), .reusesRuns = !options.rerun});

    std::vector<Explanation> explanations(roster.students.size());
    const auto explain = [&](qsizetype student, const GradedSubmission& row, const Footprint& footprint) {
        const Grade& grade = row.grade;
        // Where the program did not get to run, that no value was seen explains nothing.
        if (const auto chosen = grade.chosenReference;
            chosen && !isClass && !options.json && !grade.passed && !grade.isCompileError) {
            const FootprintIndex index(footprint);
            Evaluator evaluator(index, grader.codeRunner());
            explanations[student] = explainUnmet(scoring.references[*chosen], grade.references[*chosen], evaluator);
        }
    };
    const std::vector<GradedSubmission> rows = gradeAll(batch, scoring, isClass, explain);

    if (options.json) {
        printJson(roster, rows);
    } else if (isClass) {
        printClass(roster, rows, scoring.references);
    } else {
        printExplained(rows, explanations);
    }
    writeGradeFiles(options, task, rows);
    return ExitStatus::Success;
}

} // namespace waymark::cli
