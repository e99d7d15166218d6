#pragma once

#include "core/export/grade_files.h"

#include <QHash>

namespace waymark {

/// How grade files flag a student who changed a protected region.
inline constexpr QStringView tamperingFlag = u"PROTECTED CODE WAS CHANGED";

/// Finds whose grade belongs in each row of a platform's table: by the platform's id or, for a student who has none,
/// by an email address or a name that only one row has. A group's grade belongs in the row of each member.
class SheetMatcher {
public:
    SheetMatcher(std::span<const GradedSubmission> graded, Platform platform, const QList<QStringList>& table,
                 qsizetype groupColumn = -1);

    /// Null if the row is no student's who handed something in.
    [[nodiscard]] const GradedSubmission* take(const QString& id, const QStringList& row);
    /// One for each student who was not taken, and one for each who tampered.
    [[nodiscard]] QStringList warnings() const;

private:
    void findGroups(const QList<QStringList>& table);
    [[nodiscard]] std::size_t findById(const QString& id, const QStringList& row) const;

    std::span<const GradedSubmission> m_graded;
    qsizetype m_groupColumn;
    QHash<QString, int> m_rowsWith;
    QHash<QString, std::size_t> m_byGroup;
    QHash<QString, std::size_t> m_byId;
    QHash<QString, std::size_t> m_byCell;
    std::vector<bool> m_isTaken;
};

/// One line if a cell's grade gives way to another, and otherwise none.
[[nodiscard]] QStringList replacementWarning(const QString& name, const QString& cell, const QString& grade);

/// The score as a share of `maximum`, to two decimals.
[[nodiscard]] QString scaledScore(const Grade& grade, double maximum, bool hasDecimalComma);

} // namespace waymark
