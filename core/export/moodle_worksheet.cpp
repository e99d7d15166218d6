#include "core/export/csv.h"
#include "core/export/platform_sheet.h"
#include "core/task/files.h"

#include <QRegularExpression>

namespace waymark {
namespace {

/// The headings in one of Moodle's languages.
struct Language {
    QStringView grade;
    QStringView maximum;
    QStringView canChange;
    QStringView no;
    QStringView feedback;
    QStringView group;
    bool hasDecimalComma = true;
};

constexpr std::array languages{
    Language{u"Grade", u"Maximum grade", u"Grade can be changed", u"No", u"Feedback comments", u"Group", false},
    Language{u"Bewertung", u"Bestwertung", u"Bewertung kann geändert werden", u"Nein", u"Feedback als Kommentar",
             u"Gruppe"},
    Language{u"Note", u"Note maximale", u"La note peut être modifiée", u"Non", u"Feedback par commentaires", u"Groupe"},
    Language{u"Calificación", u"Calificación máxima", u"La calificación puede ser cambiada", u"No",
             u"Comentarios de retroalimentación", u"Grupo"},
    Language{u"Valutazione", u"Valutazione massima", u"La valutazione può essere cambiata", u"No", u"Commenti",
             u"Gruppo"},
};

/// The number in `Participant 123` or `Teilnehmer/in123`.
QString participantIn(const QString& cell) {
    static const QRegularExpression participant(R"(\A\D*(\d+)\s*\z)");
    return participant.match(cell).captured(1);
}

/// Where things are in a worksheet. A column that it lacks is -1.
struct WorksheetLayout {
    qsizetype headingRow = 0;
    qsizetype id = 0;
    qsizetype grade = -1;
    qsizetype maximum = -1;
    qsizetype canChange = -1;
    qsizetype feedback = -1;
    qsizetype group = -1;
    Language language = languages[0];
};

/// In every language the grade comes just before the maximum, which has two decimals, and the comments come just after
/// “Last modified (grade)”.
void findColumnsByOrder(const QList<QStringList>& rows, WorksheetLayout& layout) {
    static const QRegularExpression twoDecimals(R"(\A\d+[.,]\d\d\z)");
    const QStringList& headings = rows[layout.headingRow];
    const QList<QStringList> students = rows.mid(layout.headingRow + 1);
    for (qsizetype column = layout.id + 2; column < headings.size() && !students.isEmpty(); ++column) {
        const QString first = students[0].value(column);
        if (first.contains(twoDecimals) &&
            std::ranges::all_of(students, [&](const QStringList& row) { return row.value(column) == first; })) {
            layout.maximum = column;
            layout.grade = column - 1;
        }
    }
    if (layout.grade >= 0 && headings[headings.size() - 2].endsWith(')') && !headings.last().endsWith(')')) {
        layout.feedback = headings.size() - 1;
    }
}

WorksheetLayout layoutOf(const QList<QStringList>& rows, const QString& path) {
    WorksheetLayout layout;
    for (qsizetype row = 0; row < rows.size() && layout.grade < 0; ++row) {
        for (const Language& language : languages) {
            const QStringList& headings = rows[row];
            if (layout.grade < 0 && columnOf(headings, language.grade) > 0) {
                layout = {.headingRow = row,
                          .grade = columnOf(headings, language.grade),
                          .maximum = columnOf(headings, language.maximum),
                          .canChange = columnOf(headings, language.canChange),
                          .feedback = columnOf(headings, language.feedback),
                          .group = columnOf(headings, language.group),
                          .language = language};
            }
        }
    }
    if (layout.headingRow + 1 >= rows.size()) {
        failAt(path, "there are no students in it.");
    }
    const QStringList& headings = rows[layout.headingRow];
    for (const QStringView heading : {u"ID", u"Identifier"}) {
        // A site may add a column of student numbers that is called ID too.
        layout.id = columnOf(headings, heading) < 0 ? layout.id : columnOf(headings, heading);
    }
    if (layout.grade < 0) {
        findColumnsByOrder(rows, layout);
    }
    if (layout.grade < 0) {
        failAt(path, "it has no column for grades. In the Moodle assignment, choose “Download grading worksheet”.");
    }
    if (layout.maximum < 0 && (columnOf(headings, u"Scale") >= 0 || columnOf(headings, u"Skala") >= 0)) {
        failAt(path, "this assignment is graded on a scale. Set it to points in Moodle, and download the file again.");
    }
    return layout;
}

/// Moodle takes comments as HTML. What the instructor has written stays, and an earlier report gives way.
QString withReport(QString comments, const std::string& report) {
    static const QRegularExpression earlier(R"((<pre>)?(NOT )?PASSED: [\d.]+ of [\d.]+ points(?:.*?</pre>|.*))",
                                            QRegularExpression::DotMatchesEverythingOption);
    const QString lines = QString::fromStdString(report).trimmed().toHtmlEscaped().replace('\n', "<br>");
    return comments.remove(earlier).trimmed() + "<pre>" + lines + "</pre>";
}

/// Fills in the rows of one worksheet.
class WorksheetFiller {
public:
    WorksheetFiller(const QString& path, const WorksheetLayout& layout, FilledSheet& sheet)
        : m_path(path), m_layout(layout), m_sheet(sheet) {}

    void fill(QStringList& row, const GradedSubmission& graded) {
        const QString& name = graded.student.name;
        if (isHeading(row.value(m_layout.canChange), m_layout.language.no)) {
            m_sheet.warnings << name + "'s grade is locked in Moodle, and stays as it is.";
            return;
        }
        const QString grade = gradeFor(row, graded);
        m_sheet.warnings << replacementWarning(name, row[m_layout.grade], grade);
        row[m_layout.grade] = grade;
        if (m_layout.feedback >= 0) {
            row[m_layout.feedback] = withReport(row[m_layout.feedback], graded.report);
        }
        ++m_sheet.filledRows;
    }

private:
    [[nodiscard]] QString gradeFor(const QStringList& row, const GradedSubmission& graded) const {
        if (m_layout.maximum < 0) {
            return scaledScore(graded.grade, graded.grade.maxScore, m_layout.language.hasDecimalComma);
        }
        const QString& cell = row[m_layout.maximum];
        const std::optional<double> maximum = pointsIn(cell);
        if (!maximum) {
            failAt(m_path, "the maximum grade for " + row[m_layout.id] + " is “" + cell +
                               "”. It must be a plain number, such as 100.00.");
        }
        const bool hasComma = cell.contains(',') || (!cell.contains('.') && m_layout.language.hasDecimalComma);
        return scaledScore(graded.grade, *maximum, hasComma);
    }

    const QString& m_path;
    const WorksheetLayout& m_layout;
    FilledSheet& m_sheet;
};

} // namespace

FilledSheet moodleWorksheet(std::span<const GradedSubmission> rows, const QString& worksheetPath) {
    CsvTable table = readCsv(worksheetPath);
    const WorksheetLayout layout = layoutOf(table.rows, worksheetPath);
    // Moodle takes the first row for the headings.
    QStringList headings = table.rows[layout.headingRow];
    table.rows.remove(0, layout.headingRow + 1);
    const qsizetype width = headings.size();
    // Moodle ignores a column that it does not know.
    const bool needsFlagColumn =
        layout.feedback < 0 && std::ranges::any_of(rows, [](const auto& row) { return !row.grade.violations.empty(); });

    FilledSheet sheet;
    SheetMatcher matcher(rows, Platform::Moodle, table.rows, layout.group);
    WorksheetFiller filler(worksheetPath, layout, sheet);
    for (QStringList& row : table.rows) {
        if (!row.mid(width).join(QString()).trimmed().isEmpty()) {
            failAt(worksheetPath, "the row of " + row[0] + " has more cells than there are headings.");
        }
        row.resize(width);
        const GradedSubmission* graded = matcher.take(participantIn(row[layout.id]), row);
        if (graded != nullptr) {
            filler.fill(row, *graded);
        }
        for (qsizetype column = 0; column < width; ++column) {
            // The instructor's comments go back to Moodle, which would show the apostrophe.
            row[column] = column == layout.feedback ? row[column] : inertCell(row[column]);
        }
        if (needsFlagColumn) {
            row << (graded != nullptr && !graded->grade.violations.empty() ? tamperingFlag.toString() : QString());
        }
    }
    if (sheet.filledRows == 0 && sheet.warnings.isEmpty() && !rows.empty()) {
        failAt(worksheetPath, "none of the students is in it. Download the worksheet of the same Moodle assignment.");
    }
    sheet.warnings << matcher.warnings();
    if (layout.maximum < 0) {
        sheet.warnings << "The worksheet gives no maximum grade, so the scores are not scaled.";
    }
    table.rows.prepend(needsFlagColumn ? headings << "Waymark" : headings);
    sheet.content = csvBytes(table);
    return sheet;
}

} // namespace waymark
