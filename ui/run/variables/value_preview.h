#pragma once

#include "ui/run/variables/variables_model.h"

#include <QWidget>

class QStackedLayout;
class QTableView;
class QToolButton;

namespace waymark::ui {

class GridModel;
class Label;
class ValuePlot;

/// A captioned picture of one value: bars, a heat map or a table. It hides while it has none.
class ValuePreview : public QWidget {
    Q_OBJECT

public:
    enum class Form { None, Bars, HeatMap, Table };

    explicit ValuePreview(QWidget* parent = nullptr);

    [[nodiscard]] static Form formOf(Value value);
    /// `run` has the state's values.
    void setState(SharedRun run, const VariablesModel::State& state);

    [[nodiscard]] Form form() const { return m_form; }
    [[nodiscard]] QTableView* table() const { return m_table; }

private:
    void refresh();

    SharedRun m_run;
    VariablesModel::State m_state;
    Form m_form = Form::None;
    Label* m_caption;
    QToolButton* m_asTable;
    ValuePlot* m_plot;
    GridModel* m_cells;
    QTableView* m_table;
    QStackedLayout* m_pages;
};

} // namespace waymark::ui
