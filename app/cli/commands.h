#pragma once

#include "core/export/package.h"
#include "core/running/run_options.h"

#include <optional>

/// The commands of `waymark`. Each throws Error if it cannot do its work.
namespace waymark::cli {

enum class ExitStatus : std::uint8_t {
    Success,
    Negative, ///< The work was done, and the answer is no.
    Failure,
};

struct NewOptions {
    QString folder;
    QString language = QStringLiteral("python");
    QString name;
    QStringList solutionFiles;
    QStringList testFiles;
};
ExitStatus newCommand(const NewOptions& options);

struct ExecuteOptions {
    QStringList programs;
    QString destination;
    bool parallel = false;
    std::optional<double> timeoutSeconds;
    bool json = false;
};
ExitStatus executeCommand(const ExecuteOptions& options, const RunOptions& runOptions);

struct CompileOptions {
    QString source;
    QString destination;
    QString name;
    bool json = false;
};
ExitStatus compileCommand(const CompileOptions& options, const RunOptions& runOptions);

struct CheckOptions {
    QString reference;
    QString run;
    QString destination;
    QString group;
    std::optional<double> timeoutSeconds;
    bool json = false;
};
ExitStatus checkCommand(const CheckOptions& options, RunOptions runOptions);

struct GradeOptions {
    QString task;
    QStringList submissions;
    /// A whole class, in place of the submissions.
    QString download;
    bool rerun = false;
    QString csv;
    QString canvas;
    QString canvasGradebook;
    QString canvasAssignment;
    QString moodle;
    QString moodleWorksheet;
    QString junit;
    QString feedback;
    bool json = false;
};
ExitStatus gradeCommand(const GradeOptions& options, RunOptions runOptions);

struct ValidateOptions {
    QString task;
    bool json = false;
};
ExitStatus validateCommand(const ValidateOptions& options, RunOptions runOptions);

struct RegionsOptions {
    QString task;
    bool json = false;
};
ExitStatus regionsCommand(const RegionsOptions& options, const SandboxOptions& sandbox);

struct ExportOptions {
    QString task;
    QString output;
    PackageOptions package;
    bool skipsValidation = false;
    bool json = false;
};
ExitStatus exportCommand(const ExportOptions& options, RunOptions runOptions);

struct ImportOptions {
    QString package;
    QString folder;
    bool json = false;
};
ExitStatus importCommand(const ImportOptions& options);

struct GradescopeOptions {
    QString task;
    QString submission;
    QString output;
};
ExitStatus gradescopeCommand(const GradescopeOptions& options, RunOptions runOptions);

/// For the `pybryt` package: passes a request from standard input to a CodeRunner, and prints the reply.
ExitStatus runCodeCommand(std::chrono::seconds limit, const RunOptions& runOptions);

ExitStatus doctorCommand(bool json, const RunOptions& runOptions);

} // namespace waymark::cli
