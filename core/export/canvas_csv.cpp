#include "core/export/csv.h"
#include "core/export/platform_sheet.h"
#include "core/task/files.h"

#include <QRegularExpression>

namespace waymark {
namespace {

const QStringList studentHeadings{"Student", "ID", "SIS User ID", "SIS Login ID", "Section"};
constexpr QStringView pointsPossible = u"Points Possible";

/// `Sorting (4711)`. Totals and custom columns have no id.
QRegularExpressionMatch matchAssignment(const QString& heading) {
    static const QRegularExpression pattern(R"(\A(.*) \((\d+)\)\z)");
    return pattern.match(heading.simplified());
}

/// An export of the gradebook.
class Gradebook {
public:
    explicit Gradebook(QString path) : table(readCsv(path)), m_path(std::move(path)) {
        while (!table.rows.isEmpty() && (column(u"Student") < 0 || column(u"ID") < 0)) {
            headings = table.rows.takeFirst();
        }
        if (column(u"Student") < 0 || column(u"ID") < 0 || table.rows.isEmpty()) {
            failAt(m_path,
                   "it has no students under the headings Student and ID. In Canvas's gradebook, choose Export.");
        }
    }

    [[nodiscard]] qsizetype column(QStringView heading) const { return columnOf(headings, heading); }

    /// By its whole heading, its title or its id; or -1.
    [[nodiscard]] qsizetype assignmentColumn(const QString& assignment) const {
        const QString wanted = assignment.simplified();
        QStringList found = headings;
        found.removeIf([&](const QString& heading) {
            const QRegularExpressionMatch match = matchAssignment(heading);
            return !match.hasMatch() || std::ranges::none_of(match.capturedTexts(), [&](const QString& part) {
                return isHeading(part, wanted);
            });
        });
        if (found.size() > 1) {
            failAt(m_path, "“" + wanted + "” may be " + found.join(" or ") + ". Name the assignment by its number.");
        }
        return found.isEmpty() ? -1 : headings.indexOf(found.first());
    }

    /// Its label may be translated, but it is the one row with numbers that is nobody's.
    [[nodiscard]] bool isPointsRow(const QStringList& row) const {
        const auto isNumber = [](const QString& cell) { return pointsIn(cell).has_value(); };
        return isHeading(row.value(column(u"Student")), pointsPossible) ||
               (row.value(column(u"ID")).trimmed().isEmpty() && std::ranges::any_of(row, isNumber));
    }

    /// Nothing if the gradebook does not say.
    [[nodiscard]] std::optional<double> maximumOf(qsizetype assignment) const {
        const auto row = std::ranges::find_if(table.rows, [&](const QStringList& each) { return isPointsRow(each); });
        const QString cell = row == table.rows.end() ? QString() : row->value(assignment).trimmed();
        if (!cell.isEmpty() && !pointsIn(cell)) {
            failAt(m_path, "the points possible for " + headings[assignment] + " are “" + cell +
                               "”. They must be a plain number, such as 10.00.");
        }
        return pointsIn(cell);
    }

    [[nodiscard]] bool hasDecimalComma() const {
        return std::ranges::any_of(
            table.rows, [&](const QStringList& row) { return isPointsRow(row) && row.join(' ').contains(','); });
    }

    CsvTable table; ///< The rows below the headings.
    QStringList headings;

private:
    QString m_path;
};

/// Canvas would take a further column for an assignment, and it goes by the id, so the flag goes with the name.
QString flaggedName(const QString& name, const GradedSubmission* graded) {
    return graded == nullptr || graded->grade.violations.empty() ? name : name + " [" + tamperingFlag.toString() + ']';
}

double maxScoreOf(std::span<const GradedSubmission> rows) {
    return rows.empty() ? 0 : rows.front().grade.maxScore;
}

FilledSheet newCanvasSheet(std::span<const GradedSubmission> rows, const QString& assignment) {
    FilledSheet sheet{.filledRows = std::ssize(rows)};
    CsvTable table{.rows = {studentHeadings + QStringList{assignment},
                            {pointsPossible.toString(), {}, {}, {}, {}, pointsText(maxScoreOf(rows))}}};
    for (const GradedSubmission& row : rows) {
        const Student& student = row.student;
        const QString id = student.platform == Platform::Canvas ? student.id : QString();
        table.rows << QStringList{flaggedName(student.name, &row), id, {}, {}, {}, pointsText(row.grade.score)};
        if (id.isEmpty()) {
            sheet.warnings << student.name + " has no Canvas id, so Canvas may not find the student.";
        }
        if (!row.grade.violations.empty()) {
            sheet.warnings << student.name + " changed protected code. The score stands, and is flagged.";
        }
    }
    sheet.content = csvBytes(inertTable(table));
    return sheet;
}

} // namespace

FilledSheet canvasCsv(std::span<const GradedSubmission> rows, const QString& assignment, const QString& gradebookPath) {
    if (gradebookPath.isEmpty()) {
        return newCanvasSheet(rows, assignment);
    }
    const Gradebook book(gradebookPath);
    const qsizetype column = book.assignmentColumn(assignment);
    const double maximum = book.maximumOf(column).value_or(maxScoreOf(rows));
    const bool hasComma = book.hasDecimalComma();
    FilledSheet sheet;
    if (column < 0) {
        sheet.warnings << "The gradebook has no assignment “" + assignment + "”, so the file adds one.";
    } else if (!book.maximumOf(column)) {
        sheet.warnings << "The gradebook gives no points possible, so the scores are not scaled.";
    }

    // The other assignments are left out, so that importing cannot undo what was graded since the export.
    CsvTable table = book.table;
    table.rows = {studentHeadings + QStringList{column < 0 ? assignment : book.headings[column]},
                  {pointsPossible.toString(), {}, {}, {}, {}, pointsText(maximum).replace('.', hasComma ? ',' : '.')}};
    QList<qsizetype> studentColumns;
    std::ranges::transform(studentHeadings, std::back_inserter(studentColumns),
                           [&](const QString& heading) { return book.column(heading); });
    SheetMatcher matcher(rows, Platform::Canvas, book.table.rows);
    for (const QStringList& source : book.table.rows) {
        QStringList row;
        std::ranges::transform(studentColumns, std::back_inserter(row), [&](qsizetype at) { return source.value(at); });
        const QString id = row[1].trimmed();
        if (const GradedSubmission* graded = id.isEmpty() ? nullptr : matcher.take(id, row)) {
            const QString grade = scaledScore(graded->grade, maximum, hasComma);
            sheet.warnings << replacementWarning(graded->student.name, source.value(column), grade);
            row[0] = flaggedName(row[0], graded);
            table.rows << (row << grade);
            ++sheet.filledRows;
        } else if (!id.isEmpty()) {
            table.rows << (row << source.value(column));
        }
    }
    if (sheet.filledRows == 0 && !rows.empty()) {
        failAt(gradebookPath, "none of the students is in it. Export the gradebook of the same Canvas course.");
    }
    sheet.warnings << matcher.warnings();
    sheet.content = csvBytes(inertTable(table));
    return sheet;
}

QStringList canvasAssignments(const QString& gradebookPath) {
    QStringList headings = Gradebook(gradebookPath).headings;
    headings.removeIf([](const QString& heading) { return !matchAssignment(heading).hasMatch(); });
    return headings;
}

} // namespace waymark
