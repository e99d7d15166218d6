#include "app/cli/class_output.h"

#include "app/cli/console.h"
#include "core/conversions.h"
#include "core/export/grade_files.h"
#include "core/grading/class_results.h"
#include "core/task/files.h"

#include <QDir>

using namespace Qt::StringLiterals;

namespace waymark::cli {
namespace {

constexpr qsizetype maxNameColumns = 40;
constexpr std::size_t shownGroups = 5;
constexpr std::size_t shownFailedCriteria = 4;

void printStudent(const Console& out, const GradedSubmission& row, qsizetype nameColumns) {
    const Grade& grade = row.grade;
    const QString maximum = pointsText(grade.maxScore);
    const QString score = pointsText(grade.score).rightJustified(maximum.size() + 2) + u" of "_s + maximum;
    const QString status = grade.status == Status::Ok ? QString() : u"  "_s + toQString(grade.statusName());
    out.line({grade.passed ? tick() : cross(),
              row.student.name.leftJustified(nameColumns),
              score,
              {status, Tone::Bad},
              {grade.violations.empty() ? "" : "  changed protected code", Tone::Bad},
              {row.student.isLate ? "  late" : "", Tone::Doubtful}});
    const Console details = out.indented().indented();
    if (grade.status != Status::Ok && !row.errors.empty()) {
        details.line({{toQString(row.errors.front()).simplified().left(200), Tone::Faint}});
    }
    for (const QString& note : row.notes) {
        details.line({{note, Tone::Faint}});
    }
}

QString describeGroup(const FailureGroup& group, const Grade& grade, std::span<const Reference> references) {
    QStringList parts;
    if (group.hasTampered) {
        parts << u"changed protected code"_s;
    }
    if (grade.status != Status::Ok) {
        parts << toQString(group.status);
    }
    for (const Criterion& criterion :
         std::span(group.failed).first(std::min(group.failed.size(), shownFailedCriteria))) {
        parts << toQString(titleOf(criterion, grade, references));
    }
    if (group.failed.size() > shownFailedCriteria) {
        parts << u"and %1 more"_s.arg(group.failed.size() - shownFailedCriteria);
    }
    return parts.join(u"; "_s);
}

void printGroups(const Console& out, std::span<const GradedSubmission> rows, std::span<const Reference> references) {
    std::vector<const Grade*> grades;
    std::ranges::transform(rows, std::back_inserter(grades), [](const GradedSubmission& row) { return &row.grade; });
    std::vector<FailureGroup> groups = groupByFailure(grades);
    std::erase_if(groups, [](const FailureGroup& group) { return group.students.size() < 2; });
    groups.resize(std::min(groups.size(), shownGroups));
    if (!groups.empty()) {
        out.line({{"\nStudents who fail alike", Tone::Strong}});
    }
    for (const FailureGroup& group : groups) {
        out.indented().line({QString::number(group.students.size()).rightJustified(4), "  ",
                             describeGroup(group, *grades[group.students.front()], references)});
    }
}

QString titleOfTask(const GradeOptions& options, const Task& task) {
    return task.name.isEmpty() ? submissionName(options.task) : task.name;
}

QString assignmentOf(const GradeOptions& options, const Task& task) {
    return options.canvasAssignment.isEmpty() ? titleOfTask(options, task) : options.canvasAssignment;
}

void writeSheet(const QString& path, const FilledSheet& sheet) {
    writeWholeFile(path, sheet.content);
    for (const QString& warning : sheet.warnings) {
        Console::err().line({{path + u": "_s, Tone::Doubtful}, warning});
    }
}

} // namespace

void printClass(const Roster& roster, std::span<const GradedSubmission> rows, std::span<const Reference> references) {
    const Console out = Console::out();
    qsizetype nameColumns = 0;
    for (const Student& student : roster.students) {
        nameColumns = std::clamp(student.name.size(), nameColumns, maxNameColumns);
    }
    for (const GradedSubmission& row : rows) {
        printStudent(out, row, nameColumns);
    }
    if (!roster.skipped.isEmpty()) {
        out.line({{"\nSkipped", Tone::Strong}});
        out.indented().line({roster.skipped.join(u'\n')});
    }
    printGroups(out, rows, references);

    const auto passed = std::ranges::count_if(rows, [](const auto& row) { return row.grade.passed; });
    const auto reused = std::ranges::count(rows, true, &GradedSubmission::isReused);
    out.line({{u"\n%1 of %2 passed."_s.arg(passed).arg(counted(std::ssize(rows), u"student"_s)), Tone::Strong},
              reused == 0 ? QString() : u" Runs reused: %1."_s.arg(reused)});
}

void checkGradeFiles(const GradeOptions& options, const Task& task) {
    QStringList taken;
    for (const QString& input : options.submissions + QStringList{options.download, options.canvasGradebook}) {
        taken << QFileInfo(input).canonicalFilePath();
    }
    for (const QString& path : {options.csv, options.canvas, options.moodle, options.junit}) {
        const QFileInfo file(path);
        if (path.isEmpty()) {
            continue;
        }
        if (file.isDir() || !file.dir().exists()) {
            failAt(path, file.isDir() ? u"this is a folder. Name a file."_s : u"its folder does not exist."_s);
        }
        const QString place = QDir(file.dir().canonicalPath()).filePath(file.fileName());
        if (taken.contains(place)) {
            failAt(path, u"this file is named twice, and would be lost. Choose another name."_s);
        }
        taken << place;
    }
    if (!options.canvas.isEmpty()) {
        std::ignore = canvasCsv({}, assignmentOf(options, task), options.canvasGradebook);
    }
    if (!options.moodle.isEmpty()) {
        std::ignore = moodleWorksheet({}, options.moodleWorksheet);
    }
}

void writeGradeFiles(const GradeOptions& options, const Task& task, std::span<const GradedSubmission> rows) {
    QStringList failures;
    const auto write = [&](const QString& path, const std::function<void(const QString&)>& writeTo) {
        try {
            if (!path.isEmpty()) {
                writeTo(path);
                Console::err().line({"Wrote ", path});
            }
        } catch (const Error& error) {
            failures << error.what();
        }
    };
    const QString title = titleOfTask(options, task);
    write(options.csv, [&](const QString& path) { writeWholeFile(path, plainCsv(rows)); });
    write(options.canvas, [&](const QString& path) {
        writeSheet(path, canvasCsv(rows, assignmentOf(options, task), options.canvasGradebook));
    });
    write(options.moodle,
          [&](const QString& path) { writeSheet(path, moodleWorksheet(rows, options.moodleWorksheet)); });
    write(options.junit, [&](const QString& path) { writeWholeFile(path, junitXml(rows, title)); });
    write(options.feedback, [&](const QString& path) { writeFeedbackPages(rows, title, path); });
    if (!failures.isEmpty()) {
        throw Error(failures.join(u'\n').toStdString());
    }
}

} // namespace waymark::cli
