#pragma once

#include "core/task/limits.h"

#include <QByteArray>
#include <QList>
#include <QMap>
#include <QString>

#include <array>

namespace waymark {

/// The contents of files by relative path, with `/` between folders.
using FileMap = QMap<QString, QByteArray>;

/// The role of a file in a task.
enum class FileType : std::uint8_t { Template, Solution, Test, AcceptanceTest, Include, Misc };

inline constexpr std::array allFileTypes{FileType::Template,       FileType::Solution, FileType::Test,
                                         FileType::AcceptanceTest, FileType::Include,  FileType::Misc};

/// The name in meta.xml, which is also that of the type's folder: "template", "acceptanceTest".
[[nodiscard]] QString fileTypeName(FileType type);

/// A file that meta.xml lists. A template and its solution share a path, so the key is type and path.
struct TaskFile {
    FileType type = FileType::Misc;
    /// Relative to the type's folder, and the path that the file has in a run.
    QString path;
    QByteArray content;
    /// Whether students may see it. A test that is not public is hidden.
    bool isPublic = false;

    bool operator==(const TaskFile&) const = default;
};

/// Reference JSON, or a PyBryt script, notebook or pickle.
enum class ReferenceFormat : std::uint8_t { Json, Script, Notebook, Pickle };

inline constexpr std::array allReferenceFormats{ReferenceFormat::Json, ReferenceFormat::Script,
                                                ReferenceFormat::Notebook, ReferenceFormat::Pickle};

/// A file in references/, unparsed.
struct TaskReference {
    /// The file's name without its suffix.
    QString name;
    QByteArray content;
    ReferenceFormat format = ReferenceFormat::Json;

    /// Within the task: "references/NAME.json".
    [[nodiscard]] QString location() const;

    bool operator==(const TaskReference&) const = default;
};

/// A submission that the instructor expects to pass or to fail.
struct Sample {
    QString name;
    bool shouldPass = true;
    FileMap files;

    /// Within the task: "samples/fail/NAME".
    [[nodiscard]] QString location() const;

    bool operator==(const Sample&) const = default;
};

/// What students read.
struct Statement {
    enum class Format : std::uint8_t { Markdown, Html };

    /// UTF-8, as stored.
    QByteArray content;
    Format format = Format::Markdown;
    /// The other files in text/, such as images.
    FileMap attachments;

    /// Within the task: "text/text.md".
    [[nodiscard]] QString location() const;

    bool operator==(const Statement&) const = default;
};

/// Waymark's own settings, kept in meta.xml's <custom>.
struct TaskSettings {
    /// Empty for the default. A task from someone else can name any program here, so run it only in the sandbox.
    QString interpreter;
    Limits limits;
    /// By the name of a test. One that is not here is worth 1.
    QMap<QString, double> testPoints;
    /// The file that NAME.in and NAME.out pairs run. Empty if the submission leaves no choice.
    QString mainProgram;
    /// The folder for a type of file in a STEF package, where that is not the type's name. Empty is the root.
    QMap<FileType, QString> stefFolders;

    bool operator==(const TaskSettings&) const = default;
};

/// Which parts of a Java template students may not change.
enum class RegionsMode : std::uint8_t {
    Off,
    Enabled, ///< Those that are annotated.
    Auto,    ///< Those that are annotated, and those that the tests use.
};

/// The value of `protectedRegions` in meta.xml: empty, "enabled" or "auto".
[[nodiscard]] QString regionsModeName(RegionsMode mode);

/// A whole task in memory. Copies share their contents, so they are cheap.
struct Task {
    /// A UUID that never changes.
    QString trackingId;
    /// "python" or "java". Subato knows others, which load but do not run.
    QString language;
    QString name;
    QString description;
    /// Subato's limit on submissions, or 0 for none.
    int attempts = 0;
    /// Subato's evaluator, such as "java8", and its parameters.
    QString evaluator;
    QMap<QString, QString> evaluatorParams;
    RegionsMode regionsMode = RegionsMode::Off;
    TaskSettings settings;
    Statement statement;
    /// In the order of meta.xml.
    QList<TaskFile> files;
    /// What meta.xml lists but the folder lacks, if the task was loaded with MissingFiles::Keep. They stay listed on
    /// saving. One that is also in `files` is no longer missing.
    QList<TaskFile> missingFiles;
    /// Loaded in order of name.
    QList<TaskReference> references;
    /// Loaded with the passing ones first, then in order of name.
    QList<Sample> samples;

    /// meta.xml as it was loaded, which supplies all that the members above do not. Editing leaves it alone.
    QByteArray loadedMeta;
    /// Where a listed file was found, if not in its type's folder, by the place where it was expected.
    QMap<QString, QString> foundElsewhere;

    /// Null if there is none. Valid until `files` changes.
    [[nodiscard]] const TaskFile* file(FileType type, const QString& path) const;
    [[nodiscard]] TaskFile* file(FileType type, const QString& path);
    /// The files of one type by their paths. Those of FileType::Solution are a submission.
    [[nodiscard]] FileMap contents(FileType type) const;
    /// Within the task: "solution/sort.py".
    [[nodiscard]] QString location(const TaskFile& file) const;

    bool operator==(const Task&) const = default;
};

} // namespace waymark
