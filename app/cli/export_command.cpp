#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/inputs.h"
#include "app/cli/problem_output.h"
#include "core/export/gradescope.h"
#include "core/export/import.h"
#include "core/grading/grader.h"
#include "core/grading/validation.h"
#include "core/task/files.h"
#include "core/task/task_folder.h"

#include <QDir>
#include <QJsonObject>

#include <unistd.h>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace waymark::cli {
namespace {

void printNotes(const QStringList& notes) {
    for (const QString& note : notes) {
        Console::out().line({{"Note: ", Tone::Doubtful}, note});
    }
}

void printPackage(const Package& package, const QString& path) {
    const Console out = Console::out();
    out.line({"Wrote ", {path, Tone::Strong}, " with ", counted(package.entries.size(), u"file"_s), ":"});
    for (const PackageEntry& entry : package.entries) {
        if (!entry.isRuntime) {
            out.indented().line({entry.path, {entry.visibleToStudents ? "  (students see this)" : "", Tone::Doubtful}});
        }
    }
    if (const auto count = std::ranges::count(package.entries, true, &PackageEntry::isRuntime); count > 0) {
        out.indented().line({"waymark/", {u"  (%1 of Waymark itself)"_s.arg(counted(count, u"file"_s)), Tone::Faint}});
    }
    printNotes(package.notes);
}

QJsonDocument packageJson(const Package& package, const QList<Problem>& problems, bool isWritten) {
    QJsonArray files;
    for (const PackageEntry& entry : package.entries) {
        files << QJsonObject{{u"path"_s, entry.path}, {u"visible"_s, entry.visibleToStudents}};
    }
    return QJsonDocument(QJsonObject{{u"written"_s, isWritten},
                                     {u"files"_s, files},
                                     {u"notes"_s, QJsonArray::fromStringList(package.notes)},
                                     {u"problems"_s, problemsJson(problems)}});
}

} // namespace

ExitStatus exportCommand(const ExportOptions& options, RunOptions runOptions) {
    const Task task = loadTask(options.task, MissingFiles::Keep);
    const QDir folder(QDir(options.task).canonicalPath());
    runOptions.sandbox.hiddenPaths << folder.path();
    QStringList inputs;
    for (const QString& path : taskToFiles(task).keys()) {
        inputs << folder.filePath(path);
    }
    requireNoInput(options.output, inputs);

    const QList<Problem> problems = options.skipsValidation ? QList<Problem>() : validateTask(task, runOptions).value();
    printProblems(Console::err(), problems);
    const bool isFit = !hasErrors(problems);
    Package package;
    if (isFit) {
        PackageOptions choices = options.package;
        choices.taskId = folder.dirName();
        choices.runOptions = runOptions;
        package = makePackage(task, choices).value();
        writePackage(package, options.output);
    } else {
        Console::err().line({{"Nothing was written.", Tone::Bad}, " Mend the errors, or pass --no-validate."});
    }
    if (options.json) {
        Console::out().json(packageJson(package, problems, isFit));
    } else if (isFit) {
        printPackage(package, options.output);
    }
    return isFit ? ExitStatus::Success : ExitStatus::Negative;
}

ExitStatus importCommand(const ImportOptions& options) {
    const ImportedTask imported = importPackage(options.package, options.folder);
    if (options.json) {
        Console::out().json(QJsonDocument(QJsonObject{{u"name"_s, imported.task.name},
                                                      {u"format"_s, imported.format},
                                                      {u"notes"_s, QJsonArray::fromStringList(imported.notes)}}));
        return ExitStatus::Success;
    }
    Console::out().line(
        {"Imported “", imported.task.name, "” from ", imported.format, " into ", {options.folder, Tone::Strong}, "."});
    printNotes(imported.notes);
    return ExitStatus::Success;
}

ExitStatus gradescopeCommand(const GradescopeOptions& options, RunOptions runOptions) {
    if (geteuid() != 0) {
        throw Error("An autograder must run as root, so that it can run students' code as another user.");
    }
    runOptions.sandbox = {.isEnabled = false, .runsAsGuest = true};
    Task task = loadTask(options.task);
    task.settings.limits = limitsInContainer(task.settings.limits);
    const GradedSubmission graded = Grader(task, runOptions).grade({options.submission}).value().front();
    writeWholeFile(options.output, gradescopeResults(graded.feedback));
    // Gradescope shows these to the instructor alone.
    for (const std::string& error : graded.errors) {
        Console::err().line({error});
    }
    return graded.grade.passed ? ExitStatus::Success : ExitStatus::Negative;
}

} // namespace waymark::cli
