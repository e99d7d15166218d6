#include "ui/run/variables/variables_view.h"

#include "ui/common/empty_state.h"
#include "ui/common/theme.h"
#include "ui/run/run_cursor.h"
#include "ui/run/variables/value_preview.h"

#include <QHeaderView>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSplitter>
#include <QStackedLayout>
#include <QTreeView>

namespace waymark::ui {

namespace {

QString keyOf(const QModelIndex& index) {
    return index.data(VariablesModel::KeyRole).toString();
}

/// Where a value was observed, or where a call began.
std::optional<Step> originOf(const Subject& subject) {
    if (const auto* pointed = std::get_if<PointedCall>(&subject.what)) {
        return subject.run->calls().steps(pointed->call).begin;
    }
    const auto* pointed = std::get_if<PointedValue>(&subject.what);
    return pointed != nullptr ? std::optional(pointed->step) : std::nullopt;
}

} // namespace

VariablesView::VariablesView(RunCursor* cursor, QWidget* parent)
    : QWidget(parent), m_cursor(cursor), m_model(new VariablesModel(this)), m_tree(new QTreeView),
      m_preview(new ValuePreview), m_pages(new QStackedLayout(this)) {
    m_tree->setAccessibleName(tr("Variables"));
    m_tree->setAccessibleDescription(tr("Enter moves the playhead to where a variable got its value."));
    m_tree->setModel(m_model);
    m_tree->setFrameShape(QFrame::NoFrame);
    m_tree->setUniformRowHeights(true);
    m_tree->setAllColumnsShowFocus(true);
    m_tree->setExpandsOnDoubleClick(false);
    m_tree->setIndentation(3 * spacing(this) / 2);
    m_tree->setDragDropMode(QAbstractItemView::DragOnly);
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    m_tree->header()->resizeSection(VariablesModel::NameColumn, 15 * spacing(this));
    setFocusProxy(m_tree);

    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(m_tree);
    splitter->addWidget(m_preview);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({2000, 1100});
    m_preview->hide();
    m_pages->addWidget(new EmptyState(QStringLiteral("eye"), tr("No variables yet"),
                                      tr("Choose a run, then a step on its timeline.")));
    m_pages->addWidget(splitter);

    connect(m_tree, &QTreeView::expanded, this, [this](const QModelIndex& index) {
        if (!m_refreshing) {
            m_expanded[keyOf(index)] = true;
        }
    });
    connect(m_tree, &QTreeView::collapsed, this,
            [this](const QModelIndex& index) { m_expanded[keyOf(index)] = false; });
    connect(m_tree, &QTreeView::pressed, this, &VariablesView::choose);
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &VariablesView::choose);
    connect(m_tree, &QTreeView::activated, this, [this](const QModelIndex& index) {
        // Later, since the tree is still using the index.
        if (const auto step = originOf(m_model->subjectAt(index))) {
            QMetaObject::invokeMethod(this, [this, step] { m_cursor->setPlayhead(*step); }, Qt::QueuedConnection);
        }
    });
    connect(m_tree, &QTreeView::customContextMenuRequested, this, &VariablesView::showMenu);
    connect(cursor, &RunCursor::runChanged, this, &VariablesView::refresh);
    connect(cursor, &RunCursor::playheadMoved, this, &VariablesView::refresh);
}

void VariablesView::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    refresh();
}

void VariablesView::refresh() {
    const QScopedValueRollback refreshing(m_refreshing, true);
    const int scrolled = m_tree->verticalScrollBar()->value();
    m_pages->setCurrentIndex(m_cursor->playhead() ? 1 : 0);
    // While hidden it does no work, and holds on to no earlier run.
    m_model->setStep(isVisible() ? m_cursor->run() : nullptr, isVisible() ? m_cursor->playhead() : std::nullopt);
    restore({});
    m_tree->doItemsLayout();
    m_tree->verticalScrollBar()->setValue(scrolled);
    updatePreview();
}

void VariablesView::restore(const QModelIndex& parent) {
    for (int row = 0; row < m_model->rowCount(parent); ++row) {
        const QModelIndex index = m_model->index(row, 0, parent);
        const QString key = keyOf(index);
        if (!parent.isValid()) {
            m_tree->setFirstColumnSpanned(row, parent, true);
        }
        if (key == m_chosen) {
            m_tree->setAutoScroll(false);
            m_tree->setCurrentIndex(index);
            m_tree->setAutoScroll(true);
        }
        if (m_expanded.value(key, !parent.isValid() && row == 0)) {
            m_tree->expand(index);
            restore(index);
        }
    }
}

void VariablesView::choose(const QModelIndex& index) {
    if (m_refreshing || !index.isValid()) {
        return;
    }
    m_chosen = keyOf(index);
    const Subject subject = m_model->subjectAt(index);
    if (const auto* pointed = std::get_if<PointedValue>(&subject.what)) {
        m_cursor->setLane(subject.run->lanes().laneAt(pointed->step));
    }
    m_cursor->setSubject(subject);
    updatePreview();
}

void VariablesView::updatePreview() {
    const auto hasPicture = [this](const QModelIndex& index) {
        return ValuePreview::formOf(m_model->stateAt(index).value) != ValuePreview::Form::None;
    };
    QModelIndex shown = m_tree->currentIndex();
    while (shown.isValid() && !hasPicture(shown)) {
        shown = shown.parent();
    }
    // Without a choice, the innermost call's variable that changed last.
    if (const QModelIndex call = m_model->index(0, 0); !shown.isValid() && call.isValid()) {
        std::optional<Step> newest;
        for (int row = 0; row < m_model->rowCount(call); ++row) {
            const QModelIndex index = m_model->index(row, 0, call);
            const auto step = originOf(m_model->subjectAt(index));
            const Lanes& lanes = m_cursor->run()->lanes();
            if (step > newest && lanes[*lanes.laneAt(*step)].role == Lane::Role::Variable && hasPicture(index)) {
                newest = step;
                shown = index;
            }
        }
    }
    m_preview->setState(shown.isValid() ? m_cursor->run() : nullptr, m_model->stateAt(shown));
}

void VariablesView::showMenu(const QPoint& position) {
    // A right click has made its row the current one, and the Menu key means that one too.
    const QModelIndex index = m_tree->currentIndex();
    const Subject subject = m_model->subjectAt(index);
    if (!subject) {
        return;
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    m_cursor->populateMenu(menu, subject);
    const bool isCall = std::holds_alternative<PointedCall>(subject.what);
    menu->addAction(isCall ? tr("&Go to the Start of This Call") : tr("&Go to Where It Got This Value"), this,
                    [this, step = *originOf(subject)] { m_cursor->setPlayhead(step); });
    const QRect row = m_tree->visualRect(index);
    const bool isOnRow = position.y() >= row.top() && position.y() <= row.bottom();
    menu->popup(m_tree->viewport()->mapToGlobal(isOnRow ? position : row.bottomLeft()));
}

} // namespace waymark::ui
