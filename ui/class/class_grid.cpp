#include "ui/class/class_grid.h"

#include "ui/class/class_filter.h"
#include "ui/class/grid_header.h"
#include "ui/class/looks.h"
#include "ui/common/icons.h"

#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include <set>

namespace waymark::ui {

/// Paints each kind of cell.
class ClassGrid::Cells : public QStyledItemDelegate {
public:
    Cells(const ClassFilter& filter, QWidget* grid) : QStyledItemDelegate(grid), m_filter(filter), m_grid(grid) {}

    void setOutdated(bool isOutdated) { m_isOutdated = isOutdated; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const bool isSelected = option.state.testFlag(QStyle::State_Selected);
        painter->save();
        painter->fillRect(option.rect, isSelected            ? option.palette.highlight()
                                       : index.row() % 2 > 0 ? option.palette.alternateBase()
                                                             : option.palette.base());
        painter->setRenderHint(QPainter::Antialiasing);
        paintContent(*painter, option.rect, index);
        if (option.state.testFlag(QStyle::State_HasFocus)) {
            painter->setPen(QPen(tint(Tone::Accent), 1.5));
            painter->setBrush(Qt::NoBrush);
            painter->drawRoundedRect(QRectF(option.rect).adjusted(1, 1, -1, -1), 4, 4);
        }
        painter->restore();
    }

private:
    [[nodiscard]] QColor tint(Tone tone) const { return color(tone, m_grid->palette()); }

    [[nodiscard]] Look faded(Look look) const {
        look.tone = m_isOutdated ? Tone::Muted : look.tone;
        return look;
    }

    void paintText(QPainter& painter, const QRect& rect, const QString& text, Tone tone) const {
        painter.setPen(tint(tone));
        painter.drawText(rect, Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(text, Qt::ElideRight, rect.width()));
    }

    void paintIcon(QPainter& painter, const QRect& rect, const QIcon& picture, Qt::Alignment side) const {
        const int size = spacing(m_grid) * 7 / 4;
        picture.paint(&painter, QStyle::alignedRect(Qt::LeftToRight, side | Qt::AlignVCenter, {size, size}, rect));
    }

    void paintContent(QPainter& painter, const QRect& cell, const QModelIndex& index) const {
        const ClassModel& results = m_filter.results();
        const int student = m_filter.studentAt(index);
        const Grade* grade = results.grade(student);
        const int gap = spacing(m_grid);
        const QRect inner = cell.adjusted(gap * 3 / 2, 0, -gap / 2, 0);
        if (index.column() == ClassModel::NameColumn) {
            const ClassModel::Mark mark = results.mark(student);
            const bool isMarked = mark != ClassModel::Mark::None;
            paintText(painter, inner.adjusted(0, 0, isMarked ? -2 * gap : 0, 0), index.data().toString(), Tone::Text);
            if (isMarked) {
                paintIcon(painter, inner,
                          mark == ClassModel::Mark::Good ? icon("good", Tone::Met) : icon("bad", Tone::Unmet),
                          Qt::AlignRight);
            }
        } else if (grade == nullptr || index.column() == results.notesColumn()) {
            paintText(painter, inner, index.data().toString(), Tone::Muted);
        } else if (const ClassModel::Heading* heading = results.heading(index.column())) {
            paintTile(painter, cell, faded(lookOf(*grade, heading->criterion)));
        } else if (index.column() == ClassModel::ResultColumn) {
            const Look look = faded(lookOf(resultOf(*grade)));
            paintIcon(painter, inner, look.icon(), Qt::AlignLeft);
            paintText(painter, inner.adjusted(gap * 5 / 2, 0, 0, 0), look.text(),
                      look.tone == Tone::Met ? Tone::Text : look.tone);
        } else {
            paintScore(painter, inner, *grade);
        }
    }

    /// What went wrong is what the eye should find, so success is the fainter.
    void paintTile(QPainter& painter, const QRect& cell, const Look& look) const {
        const bool isQuiet = look.tone == Tone::Met || look.tone == Tone::Muted;
        painter.setPen(Qt::NoPen);
        painter.setBrush(wash(tint(look.tone), m_grid->palette(), isQuiet ? 0.1F : 0.24F));
        painter.drawRoundedRect(cell.adjusted(2, 2, -2, -2), 3, 3);
        paintIcon(painter, cell, look.icon(), Qt::AlignHCenter);
    }

    void paintScore(QPainter& painter, const QRect& rect, const Grade& grade) const {
        const int gap = spacing(m_grid);
        const QRect number(rect.left(), rect.top(), gap * 3, rect.height());
        painter.setPen(tint(m_isOutdated ? Tone::Muted : Tone::Text));
        painter.drawText(number, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, pointsText(grade.score));
        QRectF bar(number.right() + gap, rect.center().y() - (gap / 4.0) + 1, rect.width() - (5 * gap), gap / 2.0);
        painter.setPen(Qt::NoPen);
        painter.setBrush(tint(Tone::Line));
        painter.drawRoundedRect(bar, 2, 2);
        bar.setWidth(grade.maxScore > 0 ? bar.width() * grade.score / grade.maxScore : 0);
        painter.setBrush(tint(m_isOutdated ? Tone::Muted : Tone::Accent));
        painter.drawRoundedRect(bar, 2, 2);
    }

    const ClassFilter& m_filter;
    const QWidget* m_grid;
    bool m_isOutdated = false;
};

ClassGrid::ClassGrid(ClassFilter& filter, QWidget* parent)
    : QTableView(parent), m_filter(filter), m_cells(new Cells(filter, this)) {
    setAccessibleName(tr("Students"));
    setHorizontalHeader(new GridHeader(filter.results()));
    setModel(&filter);
    setItemDelegate(m_cells);
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(3 * spacing(this));
    horizontalHeader()->setSortIndicator(ClassModel::NameColumn, Qt::AscendingOrder);
    setSortingEnabled(true);
    connect(&filter.results(), &ClassModel::headingsChanged, this, &ClassGrid::sizeColumns);
    connect(&filter.results(), &ClassModel::resultsChanged, this, &ClassGrid::widenResults);
    sizeColumns();
}

int ClassGrid::widthFor(GradeResult result) const {
    return fontMetrics().horizontalAdvance(lookOf(result).text()) + (5 * spacing(this));
}

/// The longest results are rare, and the grid has no room to spare for them.
void ClassGrid::widenResults() {
    const ClassModel& results = m_filter.results();
    std::set<GradeResult> present;
    for (int student = 0; student < results.rowCount(); ++student) {
        if (const Grade* grade = results.grade(student)) {
            present.insert(resultOf(*grade));
        }
    }
    for (const GradeResult result : present) {
        setColumnWidth(ClassModel::ResultColumn, std::max(columnWidth(ClassModel::ResultColumn), widthFor(result)));
    }
}

void ClassGrid::sizeColumns() {
    const ClassModel& results = m_filter.results();
    const int gap = spacing(this);
    int names = 10 * gap;
    for (int student = 0; student < results.rowCount() && names < 17 * gap; ++student) {
        names = std::max(names, fontMetrics().horizontalAdvance(results.student(student).name));
    }
    setColumnWidth(ClassModel::NameColumn, std::min(names, 17 * gap) + (4 * gap));
    setColumnWidth(ClassModel::ResultColumn, widthFor(GradeResult::FitsNoReference));
    setColumnWidth(ClassModel::ScoreColumn, 10 * gap);
    for (int column = ClassModel::FirstCriterionColumn; column < results.notesColumn(); ++column) {
        setColumnWidth(column, gap * 9 / 2);
    }
    // The last titles lean over it.
    setColumnWidth(results.notesColumn(), 13 * gap);
    widenResults();
    updateGeometries();
}

int ClassGrid::currentStudent() const {
    return selectionModel()->hasSelection() ? m_filter.studentAt(currentIndex()) : -1;
}

QList<int> ClassGrid::selectedStudents() const {
    QList<int> students;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            students << m_filter.studentAt(m_filter.index(row, 0));
        }
    }
    std::ranges::sort(students);
    students.erase(std::unique(students.begin(), students.end()), students.end());
    return students;
}

void ClassGrid::setOutdated(bool isOutdated) {
    m_cells->setOutdated(isOutdated);
    viewport()->update();
}

QModelIndex ClassGrid::indexAt(const QPoint& point) const {
    const QModelIndex index = QTableView::indexAt(point);
    return point.x() < columnWidth(ClassModel::NameColumn) ? index.siblingAtColumn(ClassModel::NameColumn) : index;
}

void ClassGrid::scrollTo(const QModelIndex& index, ScrollHint hint) {
    QTableView::scrollTo(index, hint);
    const int covered = columnWidth(ClassModel::NameColumn) - columnViewportPosition(index.column());
    if (index.column() > ClassModel::NameColumn && covered > 0) {
        horizontalScrollBar()->setValue(horizontalScrollBar()->value() - covered);
    }
}

void ClassGrid::scrollContentsBy(int dx, int dy) {
    QTableView::scrollContentsBy(dx, dy);
    if (dx != 0) {
        viewport()->update();
        horizontalHeader()->viewport()->update();
    }
}

void ClassGrid::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    QPainter painter(viewport());
    if (m_filter.rowCount() == 0) {
        painter.setPen(color(Tone::Muted, palette()));
        painter.drawText(viewport()->rect(), Qt::AlignCenter, tr("No student fits the search and the filters."));
    } else if (horizontalOffset() > 0) {
        QStyleOptionViewItem option;
        initViewItemOption(&option);
        const int width = columnWidth(ClassModel::NameColumn);
        for (int row = rowAt(0); row < m_filter.rowCount() && rowViewportPosition(row) < viewport()->height(); ++row) {
            const QModelIndex index = m_filter.index(row, ClassModel::NameColumn);
            option.rect = {0, rowViewportPosition(row), width, rowHeight(row)};
            option.state.setFlag(QStyle::State_Selected, selectionModel()->isSelected(index));
            m_cells->paint(&painter, option, index);
        }
        painter.fillRect(width - 1, 0, 1, viewport()->height(), color(Tone::Line, palette()));
    }
}

} // namespace waymark::ui
