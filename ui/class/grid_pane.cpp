#include "ui/class/grid_pane.h"

#include "ui/class/class_filter.h"
#include "ui/class/class_grid.h"
#include "ui/class/student_actions.h"
#include "ui/common/icons.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/common/text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QShortcut>
#include <QToolButton>

namespace waymark::ui {

GridPane::GridPane(ClassFilter& filter, ClassGrid* grid, const StudentActions& actions, QWidget* parent)
    : QWidget(parent), m_filter(filter), m_grid(grid), m_actions(actions) {
    QVBoxLayout* column = tightColumn(this);
    column->addWidget(headerStrip({createSearch(), createShowBox(), createSubsetButton(), createCount(), nullptr,
                                   toolButton(actions.markGood, Qt::ToolButtonTextBesideIcon),
                                   toolButton(actions.markBad, Qt::ToolButtonTextBesideIcon)}));
    column->addWidget(grid, 1);
    grid->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(grid, &QWidget::customContextMenuRequested, this, &GridPane::showMenu);
}

QWidget* GridPane::createSearch() {
    auto* search = new QLineEdit;
    search->setPlaceholderText(tr("Find a student"));
    search->setAccessibleName(search->placeholderText());
    search->setClearButtonEnabled(true);
    search->addAction(icon("search", Tone::Muted), QLineEdit::LeadingPosition)->setText(search->placeholderText());
    search->setFixedWidth(22 * spacing(this));
    connect(search, &QLineEdit::textChanged, &m_filter, &ClassFilter::setSearch);
    connect(search, &QLineEdit::returnPressed, this, [this] {
        m_grid->setCurrentIndex(m_filter.index(0, 0));
        m_grid->setFocus();
    });
    new QShortcut(QKeySequence::Find, this, search, [search] {
        search->setFocus();
        search->selectAll();
    });
    return search;
}

QWidget* GridPane::createShowBox() {
    auto* box = new QComboBox;
    box->setAccessibleName(tr("Show"));
    // In the order of ClassFilter::Show.
    box->addItems({tr("All students"), tr("Passing"), tr("Not passing"), tr("Fits no reference"),
                   tr("Changes protected code"), tr("Marked")});
    connect(box, &QComboBox::currentIndexChanged, this,
            [this](int index) { m_filter.setShow(static_cast<ClassFilter::Show>(index)); });
    return box;
}

QWidget* GridPane::createSubsetButton() {
    auto* button = new QToolButton;
    button->setIcon(icon("close", Tone::Accent));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setAccessibleName(tr("Remove the filter"));
    button->setToolTip(button->accessibleName());
    button->hide();
    connect(button, &QToolButton::clicked, this, [this] { m_filter.setSubset({}); });
    connect(&m_filter, &ClassFilter::subsetChanged, button, [this, button] {
        button->setText(
            plainMenuText(fontMetrics().elidedText(m_filter.subset().title, Qt::ElideRight, 20 * spacing(this))));
        button->setVisible(m_filter.subset().holds != nullptr);
    });
    return button;
}

QWidget* GridPane::createCount() {
    auto* count = new Label({}, Tone::Muted);
    count->setIndent(spacing(this) / 2);
    const auto update = [this, count] {
        const int total = m_filter.results().rowCount();
        count->setText(m_filter.rowCount() == total ? QString() : tr("%1 of %2").arg(m_filter.rowCount()).arg(total));
    };
    connect(&m_filter, &ClassFilter::rowsInserted, count, update);
    connect(&m_filter, &ClassFilter::rowsRemoved, count, update);
    connect(&m_filter, &ClassFilter::modelReset, count, update);
    return count;
}

void GridPane::showMenu(const QPoint& position) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addActions({m_actions.openRun, m_actions.runAgain});
    menu->addSeparator();
    menu->addActions({m_actions.markGood, m_actions.markBad, m_actions.keepAsPassing, m_actions.keepAsFailing,
                      m_actions.startReference});
    menu->addSeparator();
    const int column = std::max(m_grid->currentIndex().column(), 0);
    menu->addAction(tr("&Sort by This Column"), this, [this, column] {
        const bool reverses = m_filter.sortColumn() == column && m_filter.sortOrder() == Qt::AscendingOrder;
        m_grid->sortByColumn(column, reverses ? Qt::DescendingOrder : Qt::AscendingOrder);
    });
    if (const ClassModel::Heading* heading = m_filter.results().heading(column)) {
        menu->addAction(icon("filter"), tr("Show Only &Who Misses This"), this, [this, missed = *heading] {
            m_filter.setSubset({tr("Misses %1").arg(missed.title),
                                [missed](const Grade& grade) { return !meets(grade, missed.criterion); }});
        });
    }
    menu->popup(m_grid->viewport()->mapToGlobal(position));
}

} // namespace waymark::ui
