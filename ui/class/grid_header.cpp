#include "ui/class/grid_header.h"

#include "ui/class/class_model.h"
#include "ui/common/icons.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>
#include <QtMath>

namespace waymark::ui {
namespace {

constexpr double slantDegrees = 40;
/// The room for a title, in average characters.
constexpr int longestTitle = 20;

double slope() {
    return std::tan(qDegreesToRadians(slantDegrees));
}

QFont smallFont(QFont font) {
    font.setPointSizeF(font.pointSizeF() * 0.9);
    return font;
}

} // namespace

GridHeader::GridHeader(const ClassModel& results, QWidget* parent)
    : QHeaderView(Qt::Horizontal, parent), m_results(results) {
    setSectionResizeMode(Fixed);
    setStretchLastSection(true);
    setMinimumSectionSize(spacing(this));
    // Titles lean over their neighbours.
    connect(&results, &ClassModel::resultsChanged, viewport(), qOverload<>(&QWidget::update));
    connect(this, &QHeaderView::sortIndicatorChanged, viewport(), qOverload<>(&QWidget::update));
}

int GridHeader::slantHeight() const {
    int widest = 0;
    for (int column = ClassModel::FirstCriterionColumn; column < m_results.notesColumn(); ++column) {
        widest = std::max(widest, fontMetrics().horizontalAdvance(m_results.heading(column)->title));
    }
    widest = std::min(widest, longestTitle * fontMetrics().averageCharWidth());
    return widest == 0 ? 0 : qCeil(widest * std::sin(qDegreesToRadians(slantDegrees))) + (9 * spacing(this) / 2);
}

QSize GridHeader::sizeHint() const {
    return {length(), slantHeight() + (spacing(this) * 7 / 2)};
}

QRect GridHeader::footOf(int column) const {
    const int footHeight = spacing(this) * 7 / 2;
    return {sectionViewportPosition(column), height() - footHeight, sectionSize(column), footHeight};
}

int GridHeader::columnAt(const QPoint& point) const {
    if (point.x() < sectionSize(ClassModel::NameColumn)) {
        return ClassModel::NameColumn;
    }
    const int rise = std::max(footOf(0).top() - point.y(), 0);
    const int slanted = logicalIndexAt(point.x() - qRound(rise / slope()));
    return rise == 0 || m_results.heading(slanted) != nullptr ? slanted : -1;
}

void GridHeader::paintCriterion(QPainter& painter, int column) const {
    const QRect foot = footOf(column);
    const int gap = spacing(this);
    const bool isSorted = sortIndicatorSection() == column;
    const double rise = foot.top() - (2.5 * gap);
    painter.setPen(color(Tone::Line, palette()));
    for (const double x : {foot.left(), foot.right() + 1}) {
        painter.drawLine(QPointF(x, foot.top()), QPointF(x + (rise / slope()), foot.top() - rise));
    }

    painter.save();
    painter.translate(foot.center().x(), foot.top());
    painter.rotate(-slantDegrees);
    painter.setFont(font());
    painter.setPen(color(isSorted ? Tone::Accent : Tone::Text, palette()));
    const int room = (longestTitle * fontMetrics().averageCharWidth()) + 1;
    painter.drawText(QRect(gap * 3 / 2, -gap, room, 2 * gap), Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip,
                     fontMetrics().elidedText(m_results.heading(column)->title, Qt::ElideRight, room));
    painter.restore();

    // Neither 0 nor 100 stands for a rate that only rounds to it.
    const double rate = m_results.passRate(column);
    const int percent = rate > 0 && rate < 1 ? std::clamp(qRound(100 * rate), 1, 99) : qRound(100 * rate);
    painter.setFont(smallFont(font()));
    painter.setPen(color(isSorted ? Tone::Accent : Tone::Muted, palette()));
    painter.drawText(foot.adjusted(0, 0, 0, -gap * 2 / 3), Qt::AlignCenter, tr("%1%").arg(percent));
    QRectF bar(foot.left() + 4, foot.bottom() - (gap * 0.8), foot.width() - 8, gap / 3.0);
    painter.fillRect(bar, wash(color(Tone::Unmet, palette()), palette(), 0.45F));
    bar.setWidth(bar.width() * rate);
    painter.fillRect(bar, color(Tone::Met, palette()));
}

void GridHeader::paintSections(QPainter& painter) const {
    const int gap = spacing(this);
    const int lean = qRound((footOf(0).top() - (2.5 * gap)) / slope());
    painter.setFont(smallFont(font()));
    for (int first = ClassModel::FirstCriterionColumn, end = first; first < m_results.notesColumn(); first = end) {
        const ClassModel::Heading& heading = *m_results.heading(first);
        while (end < m_results.notesColumn() &&
               m_results.heading(end)->criterion.reference == heading.criterion.reference) {
            ++end;
        }
        const QRect band(QPoint(footOf(first).left() + lean + 1, gap / 2),
                         QPoint(footOf(end - 1).right() + lean - 1, gap * 5 / 2));
        const QColor tint = color(heading.criterion.reference ? Tone::Accent : Tone::Muted, palette());
        painter.setPen(Qt::NoPen);
        painter.setBrush(wash(tint, palette(), 0.12F));
        painter.drawRoundedRect(band, 3, 3);
        painter.setPen(tint);
        painter.drawText(band, Qt::AlignCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(heading.section, Qt::ElideRight, band.width() - 2));
    }
}

void GridHeader::paintPlain(QPainter& painter, int column, const QRect& foot) const {
    const int gap = spacing(this);
    const QString title = m_results.headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
    const QRect text = foot.adjusted(gap * 3 / 2, 0, 0, 0);
    painter.setFont(font());
    painter.setPen(color(Tone::Muted, palette()));
    painter.drawText(text, Qt::AlignVCenter, title);
    if (sortIndicatorSection() == column) {
        const QRect arrow(text.left() + fontMetrics().horizontalAdvance(title) + 2, text.top(), gap * 3 / 2,
                          text.height());
        icon(sortIndicatorOrder() == Qt::AscendingOrder ? "chevron-up" : "chevron-down", Tone::Accent)
            .paint(&painter, arrow);
    }
}

void GridHeader::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(rect(), palette().base());
    painter.setRenderHint(QPainter::Antialiasing);
    for (int column = 1; column < count(); ++column) {
        const QRect foot = footOf(column);
        if (m_results.heading(column) == nullptr) {
            paintPlain(painter, column, foot);
        } else if (foot.left() < width() && foot.right() > 0) {
            paintCriterion(painter, column);
        }
    }
    paintSections(painter);
    QRect names = footOf(ClassModel::NameColumn);
    names.moveLeft(0);
    painter.fillRect(0, 0, names.width(), height(), palette().base());
    paintPlain(painter, ClassModel::NameColumn, names);
    painter.fillRect(0, height() - 1, width(), 1, color(Tone::Line, palette()));
}

void GridHeader::mousePressEvent(QMouseEvent* event) {
    if (const int column = columnAt(event->pos()); column >= 0 && event->button() == Qt::LeftButton) {
        const bool reverses = column == sortIndicatorSection() && sortIndicatorOrder() == Qt::AscendingOrder;
        setSortIndicator(column, reverses ? Qt::DescendingOrder : Qt::AscendingOrder);
    }
}

bool GridHeader::viewportEvent(QEvent* event) {
    if (const auto* help = dynamic_cast<QHelpEvent*>(event); help != nullptr && event->type() == QEvent::ToolTip) {
        const QVariant text = m_results.headerData(columnAt(help->pos()), Qt::Horizontal, Qt::ToolTipRole);
        QToolTip::showText(help->globalPos(), text.toString(), this);
        return true;
    }
    return QHeaderView::viewportEvent(event);
}

} // namespace waymark::ui
