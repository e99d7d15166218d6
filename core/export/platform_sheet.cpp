#include "core/export/platform_sheet.h"

namespace waymark {
namespace {

/// Canvas writes "Lovelace, Ada".
QString comparable(const QString& cell) {
    const QString text = cell.count(',') == 1 ? cell.section(',', 1) + ' ' + cell.section(',', 0, 0) : cell;
    return text.simplified().normalized(QString::NormalizationForm_C).toCaseFolded();
}

} // namespace

SheetMatcher::SheetMatcher(std::span<const GradedSubmission> graded, Platform platform, const QList<QStringList>& table)
    : m_graded(graded), m_isTaken(graded.size()) {
    QHash<QString, int> rowsWith;
    for (QStringList row : table) {
        std::ranges::transform(row, row.begin(), comparable);
        row.removeDuplicates();
        std::ranges::for_each(row, [&](const QString& cell) { ++rowsWith[cell]; });
    }
    for (std::size_t index = 0; index < graded.size(); ++index) {
        const Student& student = graded[index].student;
        if (student.platform == platform) {
            m_byId.insert(student.id, index);
            continue;
        }
        for (const QString& text : {comparable(student.email), comparable(student.name)}) {
            // A folder called 10 is not the student who has 10 points.
            if (rowsWith.value(text) == 1 && std::ranges::any_of(text, [](QChar c) { return c.isLetter(); })) {
                m_byCell.insert(text, m_byCell.contains(text) ? graded.size() : index);
                break;
            }
        }
    }
}

const GradedSubmission* SheetMatcher::take(const QString& id, const QStringList& row) {
    std::size_t index = m_byId.value(id, m_graded.size());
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

QString scaledScore(const Grade& grade, double maximum, bool hasDecimalComma) {
    const double share = grade.maxScore > 0 ? grade.score / grade.maxScore : (grade.passed ? 1 : 0);
    return QString::number(share * maximum, 'f', 2).replace('.', hasDecimalComma ? ',' : '.');
}

} // namespace waymark
