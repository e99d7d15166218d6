#pragma once

#include <QWidget>

namespace waymark::ui {

class ClassFilter;
class ClassGrid;
class StudentActions;

/// The grid with the search, the filters and the marks above it, and its context menu.
class GridPane : public QWidget {
    Q_OBJECT

public:
    /// It takes the grid over. The others must outlive the pane.
    GridPane(ClassFilter& filter, ClassGrid* grid, const StudentActions& actions, QWidget* parent = nullptr);

private:
    [[nodiscard]] QWidget* createSearch();
    [[nodiscard]] QWidget* createShowBox();
    [[nodiscard]] QWidget* createSubsetButton();
    [[nodiscard]] QWidget* createCount();
    void showMenu(const QPoint& position);

    ClassFilter& m_filter;
    ClassGrid* m_grid;
    const StudentActions& m_actions;
};

} // namespace waymark::ui
