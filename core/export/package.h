#pragma once

#include "core/running/run_options.h"
#include "core/task/task.h"

#include <optional>
#include <stop_token>

namespace waymark {

/// Whom a package is for.
enum class PackageFormat : std::uint8_t {
    Student,    ///< The statement, the templates and the public files, with nothing that gives the answer away.
    Stef,       ///< The whole task, for Subato.
    Proforma,   ///< The whole task, for Moodle's graders and others.
    Gradescope, ///< An autograder that holds the task and Waymark itself.
};

inline constexpr std::array allPackageFormats{PackageFormat::Student, PackageFormat::Stef, PackageFormat::Proforma,
                                              PackageFormat::Gradescope};

/// The name on the command line: "student", "stef", "proforma", "gradescope".
[[nodiscard]] QString packageFormatName(PackageFormat format);

/// Moodle's Praktomat grader takes only 2.0, and MooPT only 2.1.
enum class ProformaVersion : std::uint8_t { V20, V21 };

/// The choices that go with an export.
struct PackageOptions {
    PackageFormat format = PackageFormat::Student;
    /// The name of the task's own folder. Student and STEF packages hold one folder of this name.
    QString taskId;
    ProformaVersion proformaVersion = ProformaVersion::V21;
    /// For STEF: write the detected regions into the templates as annotations. A student package always has them.
    bool writeRegions = false;
    /// The interpreter whose libraries an autograder installs, and the sandbox in which regions are detected.
    RunOptions runOptions;

    bool operator==(const PackageOptions&) const = default;
};

/// One file of a package.
struct PackageEntry {
    /// In the archive.
    QString path;
    QByteArray content;
    bool visibleToStudents = false;
    bool isExecutable = false;
    /// One of the many files of Waymark itself in an autograder, which a list may fold into one row.
    bool isRuntime = false;

    bool operator==(const PackageEntry&) const = default;
};

/// Exactly what an export writes.
struct Package {
    /// In order of path.
    QList<PackageEntry> entries;
    /// Sentences for the instructor, such as which public file was left out and why.
    QStringList notes;

    bool operator==(const Package&) const = default;
};

/// Gathers a package in memory. It does not validate the task. It may take a second, and gives nothing if it was
/// stopped. Throws Error if the format cannot hold the task, or would show students the answer.
[[nodiscard]] std::optional<Package> makePackage(const Task& task, const PackageOptions& options,
                                                 const std::stop_token& stop = {});

/// Writes a zip, whole or not at all. The same package always gives the same bytes. Throws Error, and replaces no file
/// that is not a zip.
void writePackage(const Package& package, const QString& zipPath);

} // namespace waymark
