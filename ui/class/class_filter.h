#pragma once

#include "ui/class/class_model.h"

#include <QSortFilterProxyModel>

namespace waymark::ui {

/// Sorts a class's rows, and lets through those that fit a search, a choice of results and a subset, all at once.
class ClassFilter : public QSortFilterProxyModel {
    Q_OBJECT

public:
    enum class Show : std::uint8_t { All, Passing, Failing, FitsNoReference, Tampered, Marked };

    /// Students who have something in common, such as a score.
    struct Subset {
        QString title;
        /// Null for everyone.
        std::function<bool(const Grade&)> holds;
    };

    /// The model must outlive the filter.
    explicit ClassFilter(ClassModel& results, QObject* parent = nullptr);

    [[nodiscard]] const ClassModel& results() const { return m_results; }
    /// The row in results(), or -1.
    [[nodiscard]] int studentAt(const QModelIndex& index) const { return mapToSource(index).row(); }

    /// Each word must be part of a name, an id or an address, whatever its case and accents.
    void setSearch(const QString& words);
    void setShow(Show show);
    [[nodiscard]] const Subset& subset() const { return m_subset; }
    void setSubset(Subset subset);

Q_SIGNALS:
    void subsetChanged();

protected:
    [[nodiscard]] bool filterAcceptsRow(int row, const QModelIndex& parent) const override;

private:
    [[nodiscard]] bool isShown(int row) const;

    const ClassModel& m_results;
    QStringList m_words;
    Show m_show = Show::All;
    Subset m_subset;
};

} // namespace waymark::ui
