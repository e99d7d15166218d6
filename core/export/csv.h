#pragma once

#include <QStringList>

#include <optional>

namespace waymark {

/// A table of text, and how its file was written, so that it can be written the same way again.
struct CsvTable {
    /// Without empty rows.
    QList<QStringList> rows;
    QChar separator = u',';
    bool hasByteOrderMark = false;
};

/// Reads a file with commas, semicolons or tabs, in UTF-8 or, by its byte order mark, UTF-16. Throws Error.
[[nodiscard]] CsvTable readCsv(const QString& path);

/// In UTF-8, with CRLF line ends.
[[nodiscard]] QByteArray csvBytes(const CsvTable& table);

/// With an apostrophe in front if a spreadsheet would take it for a formula.
[[nodiscard]] QString inertCell(const QString& text);
[[nodiscard]] CsvTable inertTable(CsvTable table);

/// Whether a cell is that heading, apart from letter case and white space.
[[nodiscard]] bool isHeading(const QString& cell, QStringView heading);
/// The first column with that heading, or -1.
[[nodiscard]] qsizetype columnOf(const QStringList& headings, QStringView heading);

/// A number of points with a decimal point or comma. Nothing if it is no number, or may have a thousands separator.
[[nodiscard]] std::optional<double> pointsIn(const QString& cell);

} // namespace waymark
