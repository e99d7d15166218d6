#pragma once

#include "core/grading/grader.h"

namespace waymark {

// The files that take a class's grades elsewhere. Each flags tampering, and keeps names and output as text. Save them
// with writeWholeFile().

/// A platform's own table with the grades filled in.
struct FilledSheet {
    QByteArray content;
    /// How many of its rows got a grade.
    qsizetype filledRows = 0;
    /// For the instructor: the students who have no row in it, the rows that are locked, and those who tampered.
    QStringList warnings;
};

/// A row for each student, with the verdict, the score, and the points for each test and for the reference.
[[nodiscard]] QByteArray plainCsv(std::span<const GradedSubmission> rows);

/// A file for Canvas's gradebook import. Given the path of a gradebook export, it takes the students and the
/// assignment's column from there, and scales scores to the points possible. `assignment` is that column's title or
/// id, or the title of a new one: the task's name, unless the user chooses. Throws Error.
[[nodiscard]] FilledSheet canvasCsv(std::span<const GradedSubmission> rows, const QString& assignment,
                                    const QString& gradebookPath = {});

/// The headings of the assignments in a Canvas gradebook export, each of which canvasCsv() takes. Throws Error.
[[nodiscard]] QStringList canvasAssignments(const QString& gradebookPath);

/// The grading worksheet at that path, with grades scaled to its maximum, and with feedback if it has a column for
/// that. The rows of students without a submission stay as they are. Throws Error.
[[nodiscard]] FilledSheet moodleWorksheet(std::span<const GradedSubmission> rows, const QString& worksheetPath);

/// A test suite for each student, with a case for each test, the reference and the protected regions. It holds the
/// messages of hidden tests, so it is for the instructor.
[[nodiscard]] QByteArray junitXml(std::span<const GradedSubmission> rows, const QString& taskName);

/// One student's feedback as an HTML page that needs no other file.
[[nodiscard]] QByteArray feedbackPage(const GradedSubmission& row, const QString& taskName);

/// Writes each student's page as NAME.html in a folder, which it makes if need be. Throws Error.
void writeFeedbackPages(std::span<const GradedSubmission> rows, const QString& taskName, const QString& folder);

} // namespace waymark
