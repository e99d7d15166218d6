#pragma once

#include "core/task/task.h"

#include <QStringList>

#include <functional>

namespace waymark {

/// Where a class's submissions came from.
enum class Platform : std::uint8_t { Plain, Moodle, Canvas, Gradescope };

/// `plain`, `Moodle`, `Canvas` or `Gradescope`.
[[nodiscard]] QString platformName(Platform platform);

/// Who handed something in, as far as a download tells.
struct Student {
    /// No two in a roster have the same: namesakes get their id or a number, as in "Kim Lee (204)".
    QString name;
    /// The one that the id belongs to.
    Platform platform = Platform::Plain;
    /// Moodle's participant number, Canvas's user id or Gradescope's student id. Empty in a plain folder.
    QString id;
    QString email;
    bool isLate = false;
    /// The file or folder that holds the work, within the download.
    QString location;

    bool operator==(const Student&) const = default;
};

/// A student's files as they were handed in, with zips unpacked.
struct HandIn {
    FileMap files;
    /// For the instructor: what was left out or replaced, and why.
    QStringList notes;
};

/// The students of a class, and the way to their files, which stay on the disk until they are asked for. Copies are
/// cheap.
struct Roster {
    Platform platform = Platform::Plain;
    QList<Student> students;
    /// For the instructor: the entries of the download that are nobody's work or were refused, each with the cause.
    QStringList skipped;
    /// The files and folders that it reads, which no run may see.
    QStringList paths;
    /// Reads the work of one of `students`. Several threads may call it at once. Throws Error if the work is
    /// unreadable or past the limits of readSubmission().
    std::function<HandIn(qsizetype student)> read;
};

/// Lists the students in a folder or zip, by name: one for each file, folder or zip in it, or as Moodle, Canvas or
/// Gradescope lay them out. The task tells a student's folder from one that wraps the class. Throws Error if the
/// download as a whole is unreadable or has no student in it.
[[nodiscard]] Roster readDownload(const QString& path, const Task& task);

/// One student for each file, folder or zip, in the order given.
[[nodiscard]] Roster rosterOf(const QStringList& submissions, const Task& task = {});

} // namespace waymark
