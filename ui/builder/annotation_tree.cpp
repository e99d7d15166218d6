#include "ui/builder/annotation_tree.h"

#include "ui/builder/annotation_model.h"
#include "ui/common/empty_state.h"
#include "ui/common/theme.h"

#include <QBoxLayout>
#include <QDragEnterEvent>
#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace waymark::ui {
namespace {

/// Draws a row's detail after its sentence, and verdicts in the middle of their columns.
class SentenceDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyleOptionViewItem item = option;
        initStyleOption(&item, index);
        item.state.setFlag(QStyle::State_HasFocus, false);
        const QStyle* style = item.widget->style();
        if (index.column() != AnnotationModel::SentenceColumn) {
            style->drawPrimitive(QStyle::PE_PanelItemViewItem, &item, painter, item.widget);
            item.icon.paint(painter,
                            QStyle::alignedRect(item.direction, Qt::AlignCenter, item.decorationSize, item.rect));
            return;
        }
        style->drawControl(QStyle::CE_ItemViewItem, &item, painter, item.widget);

        const int gap = spacing(item.widget);
        QRect rest = style->subElementRect(QStyle::SE_ItemViewItemText, &item, item.widget);
        rest.setLeft(rest.left() + item.fontMetrics.horizontalAdvance(item.text) + gap * 3 / 2);
        if (rest.width() > 4 * gap) {
            const QString detail = index.data(AnnotationModel::DetailRole).toString();
            painter->save();
            painter->setFont(option.font);
            painter->setPen(color(Tone::Muted, item.palette));
            painter->drawText(rest, Qt::AlignVCenter | Qt::TextSingleLine,
                              option.fontMetrics.elidedText(detail, Qt::ElideRight, rest.width()));
            painter->restore();
        }
    }
};

} // namespace

AnnotationTree::AnnotationTree(AnnotationModel* model, QWidget* parent)
    : QTreeView(parent), m_model(model), m_placeholder(new EmptyState("reference", {}, {}, viewport())) {
    setAccessibleName(tr("Annotations"));
    setFrameShape(QFrame::NoFrame);
    setItemDelegate(new SentenceDelegate(this));
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    setExpandsOnDoubleClick(false);
    setSelectionMode(ExtendedSelection);
    setDragDropMode(DragDrop);
    setDefaultDropAction(Qt::MoveAction);
    setAutoExpandDelay(600);
    setModel(model);

    header()->setStretchLastSection(false);
    header()->setSectionsMovable(false);
    header()->setSectionResizeMode(QHeaderView::Fixed);
    header()->setSectionResizeMode(AnnotationModel::SentenceColumn, QHeaderView::Stretch);
    fitColumns();

    m_placeholder->setAttribute(Qt::WA_TransparentForMouseEvents);
    (new QVBoxLayout(viewport()))->addWidget(m_placeholder);

    connect(this, &QTreeView::collapsed, this,
            [this](const auto& index) { m_folded.insert(AnnotationModel::idOf(index)); });
    connect(this, &QTreeView::expanded, this,
            [this](const auto& index) { m_folded.remove(AnnotationModel::idOf(index)); });
    // A row's detail also depends on its parent and siblings.
    connect(model, &QAbstractItemModel::dataChanged, viewport(), qOverload<>(&QWidget::update));
    connect(model, &QAbstractItemModel::rowsRemoved, this, &AnnotationTree::updatePlaceholder);
}

AnnotationIds AnnotationTree::selectedIds() const {
    // selectedRows() takes time by the square of a scattered selection.
    AnnotationIds ids;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); range.isValid() && range.left() == 0 && row <= range.bottom(); ++row) {
            ids.push_back(AnnotationModel::idOf(m_model->index(row, 0, range.parent())));
        }
    }
    return ids;
}

AnnotationId AnnotationTree::currentId() const {
    if (selectionModel()->isSelected(currentIndex())) {
        return AnnotationModel::idOf(currentIndex());
    }
    const AnnotationIds ids = selectedIds();
    return ids.empty() ? 0 : ids.front();
}

void AnnotationTree::select(const AnnotationIds& ids) {
    QItemSelection selection;
    for (const AnnotationId id : ids) {
        const QModelIndex index = m_model->indexOf(id);
        if (!index.isValid()) {
            continue;
        }
        const QModelIndex end = index.siblingAtColumn(AnnotationModel::ColumnCount - 1);
        if (!selection.isEmpty() && selection.last().parent() == index.parent() &&
            selection.last().bottom() + 1 == index.row()) {
            selection.last() = {selection.last().topLeft(), end};
        } else {
            selection.select(index, end);
        }
    }
    if (!selection.isEmpty()) {
        selectionModel()->setCurrentIndex(selection.first().topLeft(), QItemSelectionModel::NoUpdate);
        scrollTo(selection.first().topLeft());
    }
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
}

void AnnotationTree::setPlaceholder(const QString& title, const QString& hint) {
    m_placeholder->setText(title, hint);
}

void AnnotationTree::reset() {
    QTreeView::reset();
    unfold({}, 0, m_model->rowCount() - 1);
    updatePlaceholder();
}

void AnnotationTree::rowsInserted(const QModelIndex& parent, int first, int last) {
    QTreeView::rowsInserted(parent, first, last);
    unfold(parent, first, last);
    updatePlaceholder();
}

void AnnotationTree::unfold(const QModelIndex& parent, int first, int last) {
    // While a layout is pending, expanding a row only notes it.
    scheduleDelayedItemsLayout();
    for (int row = first; row <= last; ++row) {
        const QModelIndex index = m_model->index(row, 0, parent);
        if (m_model->flags(index).testFlag(Qt::ItemIsDropEnabled) && !m_folded.contains(AnnotationModel::idOf(index))) {
            expand(index);
        }
        if (const int children = m_model->rowCount(index); children > 0) {
            unfold(index, 0, children - 1);
        }
    }
}

void AnnotationTree::fitColumns() {
    setIndentation(fontMetrics().height());
    for (const int column : {AnnotationModel::SolutionColumn, AnnotationModel::RunColumn}) {
        header()->resizeSection(column, std::max(header()->sectionSizeHint(column), 5 * spacing(this)));
    }
}

void AnnotationTree::updatePlaceholder() {
    m_placeholder->setVisible(m_model->rowCount() == 0);
    setHeaderHidden(m_model->rowCount() == 0);
}

void AnnotationTree::changeEvent(QEvent* event) {
    QTreeView::changeEvent(event);
    if (event->type() == QEvent::FontChange) {
        fitColumns();
    }
}

void AnnotationTree::dragEnterEvent(QDragEnterEvent* event) {
    QTreeView::dragEnterEvent(event);
    if (const QString reason = event->source() == this ? QString() : m_model->refusalOf(event->mimeData());
        !reason.isEmpty()) {
        Q_EMIT dragRefused(reason);
    }
}

void AnnotationTree::keyPressEvent(QKeyEvent* event) {
    const QModelIndex before = currentIndex();
    QTreeView::keyPressEvent(event);
    if (currentIndex() != before) {
        Q_EMIT picked();
    }
}

void AnnotationTree::mousePressEvent(QMouseEvent* event) {
    QTreeView::mousePressEvent(event);
    if (event->button() == Qt::LeftButton) {
        Q_EMIT picked();
    }
}

} // namespace waymark::ui
