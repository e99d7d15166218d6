#include "ui/class/class_filter.h"

#include "ui/class/looks.h"

#include <algorithm>

namespace waymark::ui {
namespace {

QString searchable(const QString& text) {
    return text.normalized(QString::NormalizationForm_KD)
        .removeIf([](QChar each) { return each.isMark(); })
        .toCaseFolded();
}

} // namespace

ClassFilter::ClassFilter(ClassModel& results, QObject* parent) : QSortFilterProxyModel(parent), m_results(results) {
    setSortRole(ClassModel::sortRole);
    setSourceModel(&results);
    // A subset may name criteria by their places.
    connect(&results, &ClassModel::headingsChanged, this, [this] { setSubset({}); });
}

void ClassFilter::setSearch(const QString& words) {
    m_words = searchable(words).split(' ', Qt::SkipEmptyParts);
    invalidateRowsFilter();
}

void ClassFilter::setShow(Show show) {
    m_show = show;
    invalidateRowsFilter();
}

void ClassFilter::setSubset(Subset subset) {
    if (subset.holds || m_subset.holds) {
        m_subset = std::move(subset);
        invalidateRowsFilter();
        Q_EMIT subsetChanged();
    }
}

bool ClassFilter::isShown(int row) const {
    const Grade* grade = m_results.grade(row);
    switch (m_show) {
    case Show::All: break;
    case Show::Passing: return grade != nullptr && grade->passed;
    case Show::Failing: return grade != nullptr && !grade->passed;
    case Show::FitsNoReference: return grade != nullptr && resultOf(*grade) == GradeResult::FitsNoReference;
    case Show::Tampered: return grade != nullptr && !grade->violations.empty();
    case Show::Marked: return m_results.mark(row) != ClassModel::Mark::None;
    }
    return true;
}

bool ClassFilter::filterAcceptsRow(int row, const QModelIndex& /*parent*/) const {
    const Grade* grade = m_results.grade(row);
    if (!isShown(row) || (m_subset.holds && (grade == nullptr || !m_subset.holds(*grade)))) {
        return false;
    }
    const Student& student = m_results.student(row);
    const QString text =
        m_words.isEmpty() ? QString() : searchable(student.name + ' ' + student.id + ' ' + student.email);
    return std::ranges::all_of(m_words, [&](const QString& word) { return text.contains(word); });
}

} // namespace waymark::ui
