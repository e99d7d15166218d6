#include "ui/run/variables/value_preview.h"

#include "ui/common/labels.h"
#include "ui/run/numbers.h"
#include "ui/run/variables/grid_model.h"
#include "ui/run/variables/value_plot.h"
#include "ui/run/wording.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QStackedLayout>
#include <QTableView>
#include <QToolButton>

namespace waymark::ui {

ValuePreview::ValuePreview(QWidget* parent)
    : QWidget(parent), m_caption(new Label({}, Tone::Muted)), m_asTable(new QToolButton), m_plot(new ValuePlot),
      m_cells(new GridModel(this)), m_table(new QTableView), m_pages(new QStackedLayout) {
    const int gap = spacing(this);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setMinimumHeight(9 * gap);
    m_caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_asTable->setText(tr("Table"));
    m_asTable->setToolTip(tr("Show the cells as a table"));
    m_asTable->setCheckable(true);
    m_asTable->setAutoRaise(true);
    m_table->setAccessibleName(tr("Cells"));
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->setTabKeyNavigation(false);
    m_table->setModel(m_cells);
    m_table->verticalHeader()->setMinimumSectionSize(2 * gap);
    m_table->verticalHeader()->setDefaultSectionSize(2 * gap + 4);
    m_table->horizontalHeader()->setDefaultSectionSize(9 * gap);

    auto* heading = new QHBoxLayout;
    heading->setContentsMargins(gap, gap / 3, gap / 2, gap / 3);
    heading->addWidget(m_caption, 1);
    heading->addWidget(m_asTable);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(heading);
    layout->addLayout(m_pages, 1);
    m_pages->addWidget(m_plot);
    m_pages->addWidget(m_table);

    connect(m_asTable, &QToolButton::toggled, this, &ValuePreview::refresh);
}

ValuePreview::Form ValuePreview::formOf(Value value) {
    if (!value) {
        return Form::None;
    }
    if (const auto grid = Grid::of(value)) {
        return grid->isNumeric() ? Form::HeatMap : Form::Table;
    }
    return numberList(value) ? Form::Bars : Form::None;
}

void ValuePreview::setState(SharedRun run, const VariablesModel::State& state) {
    const SharedRun earlier = std::exchange(m_run, std::move(run)); // The plot and the table still view its values.
    m_state = state;
    refresh();
}

void ValuePreview::refresh() {
    const auto& [value, before, name] = m_state;
    const Form natural = formOf(value);
    m_form = natural == Form::HeatMap && m_asTable->isChecked() ? Form::Table : natural;
    const auto gridBefore = before ? Grid::of(before) : std::nullopt;
    m_cells->setGrid(m_form == Form::Table ? Grid::of(value) : std::nullopt, gridBefore);
    if (m_form == Form::Bars) {
        m_plot->showBars(numberList(value), before ? numberList(before) : Value());
    } else if (m_form == Form::HeatMap) {
        m_plot->showHeatMap(*Grid::of(value), gridBefore);
    } else {
        m_plot->clear();
    }

    setVisible(m_form != Form::None);
    if (m_form == Form::None) {
        return;
    }
    QStringList caption{name, Wording::type(value)};
    if (const Bounds bounds = m_plot->bounds(); m_form != Form::Table && !bounds.empty()) {
        const QString range = tr("%1 to %2").arg(bounds.min).arg(bounds.max);
        caption << (m_plot->isSampled() ? tr("a sample, %1").arg(range) : range);
    }
    m_caption->setText(caption.join(QStringLiteral("  ·  ")));
    m_plot->setAccessibleDescription(m_caption->text());
    m_asTable->setVisible(natural == Form::HeatMap);
    m_pages->setCurrentWidget(m_form == Form::Table ? static_cast<QWidget*>(m_table) : m_plot);
}

} // namespace waymark::ui
