#pragma once

#include <QTableView>

namespace waymark::ui {

class ClassFilter;
enum class GradeResult : std::uint8_t;

/// Students against tests and annotations. The names stay in sight however far it scrolls sideways, and the work for a
/// frame follows the cells on screen, not the size of the class.
class ClassGrid : public QTableView {
    Q_OBJECT

public:
    /// The filter must outlive the grid.
    explicit ClassGrid(ClassFilter& filter, QWidget* parent = nullptr);

    /// Rows of the ClassModel. The first is -1 if there is none.
    [[nodiscard]] int currentStudent() const;
    [[nodiscard]] QList<int> selectedStudents() const;
    /// Takes the colour out of results that no longer hold.
    void setOutdated(bool isOutdated);

    [[nodiscard]] QModelIndex indexAt(const QPoint& point) const override;
    void scrollTo(const QModelIndex& index, ScrollHint hint = EnsureVisible) override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    class Cells;

    [[nodiscard]] int widthFor(GradeResult result) const;
    void widenResults();
    void sizeColumns();

    ClassFilter& m_filter;
    Cells* m_cells;
};

} // namespace waymark::ui
