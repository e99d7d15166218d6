#include "core/export/platform_sheet.h"

#include "core/export/csv.h"

#include <QRegularExpression>
#include <QSet>

namespace waymark {
namespace {

/// Canvas writes "Lovelace, Ada".
QString comparable(const QString& cell) {
    const QString text = cell.count(',') == 1 ? cell.section(',', 1) + ' ' + cell.section(',', 0, 0) : cell;
    return text.simplified().normalized(QString::NormalizationForm_C).toCaseFolded();
}

/// As Moodle spells it in a folder's name.
QString groupName(QString name) {
    static const QRegularExpression dropped(R"([&<>"`|':\\/])");
    return comparable(name.remove(dropped).replace('_', ' '));
}

} // namespace

SheetMatcher::SheetMatcher(std::span<const GradedSubmission> graded, Platform platform, const QList<QStringList>& table,
                           qsizetype groupColumn)
    : m_graded(graded), m_groupColumn(groupColumn), m_isTaken(graded.size()) {
    for (QStringList row : table) {
        std::ranges::transform(row, row.begin(), comparable);
        row.removeDuplicates();
        std::ranges::for_each(row, [&](const QString& cell) { ++m_rowsWith[cell]; });
    }
    for (std::size_t index = 0; index < graded.size(); ++index) {
        const Student& student = graded[index].student;
        if (student.platform == platform) {
            m_byId.insert(student.id, index);
            continue;
        }
        for (const QString& text : {comparable(student.email), comparable(student.name)}) {
            // A folder called 10 is not the student who has 10 points.
            if (m_rowsWith.value(text) == 1 && std::ranges::any_of(text, [](QChar c) { return c.isLetter(); })) {
                m_byCell.insert(text, m_byCell.contains(text) ? graded.size() : index);
                break;
            }
        }
    }
    findGroups(table);
}

/// The number in a group's folder is the group's own, and may well be some participant's too.
void SheetMatcher::findGroups(const QList<QStringList>& table) {
    QSet<QString> groups;
    for (const QStringList& row : table) {
        groups << groupName(row.value(m_groupColumn));
    }
    groups.remove({});
    for (const std::size_t index : std::as_const(m_byId)) {
        if (const QString name = groupName(m_graded[index].student.name); groups.contains(name)) {
            m_byGroup.insert(name, m_byGroup.contains(name) ? m_graded.size() : index);
        }
    }
    if (!m_byGroup.isEmpty()) {
        m_byId.clear();
    }
}

/// An id is not believed where only other rows have the name that goes with it.
std::size_t SheetMatcher::findById(const QString& id, const QStringList& row) const {
    const auto found = m_byId.constFind(id);
    if (found == m_byId.constEnd()) {
        return m_graded.size();
    }
    const QString name = comparable(m_graded[*found].student.name);
    const bool isAnothers = m_rowsWith.contains(name) && std::ranges::find(row, name, comparable) == row.end();
    return isAnothers ? m_graded.size() : *found;
}

const GradedSubmission* SheetMatcher::take(const QString& id, const QStringList& row) {
    std::size_t index = m_byGroup.value(groupName(row.value(m_groupColumn)), findById(id, row));
    for (qsizetype column = 0; index == m_graded.size() && column < row.size() && !m_byCell.isEmpty(); ++column) {
        index = m_byCell.value(comparable(row[column]), index);
    }
    if (index == m_graded.size()) {
        return nullptr;
    }
    m_isTaken[index] = true;
    return &m_graded[index];
}

QStringList SheetMatcher::warnings() const {
    QStringList lines;
    for (std::size_t index = 0; index < m_graded.size(); ++index) {
        const GradedSubmission& row = m_graded[index];
        if (!m_isTaken[index]) {
            lines << row.student.name + " has no row of their own, and gets no grade in this file.";
        } else if (!row.grade.violations.empty()) {
            lines << row.student.name + " changed protected code. The score stands, and is flagged.";
        }
    }
    return lines;
}

QStringList replacementWarning(const QString& name, const QString& cell, const QString& grade) {
    if (cell.trimmed().isEmpty() || pointsIn(cell) == pointsIn(grade)) {
        return {};
    }
    return {name + "'s grade of " + cell.trimmed() + " is replaced by " + grade + '.'};
}

QString scaledScore(const Grade& grade, double maximum, bool hasDecimalComma) {
    const double share = grade.maxScore > 0 ? grade.score / grade.maxScore : (grade.passed ? 1 : 0);
    return QString::number(share * maximum, 'f', 2).replace('.', hasDecimalComma ? ',' : '.');
}

} // namespace waymark
