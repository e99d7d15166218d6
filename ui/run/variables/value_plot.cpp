#include "ui/run/variables/value_plot.h"

#include "ui/common/text.h"
#include "ui/run/numbers.h"
#include "ui/run/wording.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace waymark::ui {

namespace {

// As many as can be read for each move of the playhead.
constexpr std::size_t mostBarNumbers = 20'000;
constexpr std::size_t mostHeatCells = 128;

std::size_t indexAt(double share, std::size_t count) {
    return std::min(static_cast<std::size_t>(std::max(share, 0.0) * static_cast<double>(count)), count - 1);
}

} // namespace

ValuePlot::ValuePlot(QWidget* parent) : QWidget(parent) {
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
}

void ValuePlot::clear() {
    m_list = m_listBefore = {};
    m_grid = m_gridBefore = std::nullopt;
    m_numbers.clear();
    update();
}

void ValuePlot::showBars(Value list, Value before) {
    clear();
    m_list = list;
    m_listBefore = before;
    m_numbers = sampleNumbers(list, std::min(list.size(), mostBarNumbers));
    m_isSampled = m_numbers.size() < list.size();
    setAccessibleName(tr("Bars"));
    takeBounds();
}

void ValuePlot::showHeatMap(const Grid& grid, std::optional<Grid> before) {
    clear();
    m_grid = grid;
    m_gridBefore = before;
    const std::size_t rows = std::min(grid.rowCount(), mostHeatCells);
    m_columns = std::min(grid.columnCount(), mostHeatCells);
    for (std::size_t i = 0; i < rows * m_columns; ++i) {
        const Value cell =
            grid.at(i / m_columns * grid.rowCount() / rows, i % m_columns * grid.columnCount() / m_columns);
        m_numbers.push_back(cell ? plotted(cell) : std::numeric_limits<double>::quiet_NaN());
    }
    m_isSampled = rows < grid.rowCount() || m_columns < grid.columnCount();
    setAccessibleName(tr("Heat map"));
    takeBounds();
}

void ValuePlot::takeBounds() {
    m_bounds = {};
    std::ranges::for_each(m_numbers, [&](double number) { m_bounds.add(number); });
}

QRectF ValuePlot::plotArea() const {
    const int margin = spacing(this);
    QRectF area = rect().adjusted(margin, 0, -margin, -margin / 2);
    const auto columns = static_cast<double>(m_grid ? m_columns : m_numbers.size());
    area.setWidth(std::min(area.width(), columns * 6 * margin));
    if (m_grid) {
        area.setHeight(std::min(area.height(), static_cast<double>(m_grid->rowCount()) * 4 * margin));
    }
    return area;
}

void ValuePlot::paintEvent(QPaintEvent* /*event*/) {
    if (m_numbers.empty() || plotArea().width() < 1) {
        return;
    }
    QPainter painter(this);
    if (m_grid) {
        paintHeatMap(painter);
    } else {
        paintBars(painter);
    }
}

void ValuePlot::writeNumber(QPainter& painter, const QRectF& box, Value number, bool isChanged) const {
    if (!number) {
        return;
    }
    QFont small = font();
    small.setPointSizeF(fontInfo().pointSizeF() * 0.85);
    small.setBold(isChanged);
    const QString text =
        number.kind() == Kind::Real ? QString::number(number.real(), 'g', 3) : Wording::value(number, 12);
    if (QFontMetricsF(small).horizontalAdvance(text) <= box.width()) {
        painter.setFont(small);
        painter.setPen(color(Tone::Text, palette()));
        painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
    }
}

void ValuePlot::paintBars(QPainter& painter) const {
    const int line = fontMetrics().height();
    QRectF area = plotArea();
    const std::size_t count = std::min(m_numbers.size(), static_cast<std::size_t>(area.width()));
    const double pitch = area.width() / static_cast<double>(count);
    const bool isOneEach = count == m_list.size();
    const bool hasLabels = isOneEach && pitch >= 0.7 * line;
    area.adjust(0, 2, 0, hasLabels ? -line : -4);

    Bounds scale = m_bounds;
    scale.add(0.0);
    const auto levelOf = [&](double number) {
        return std::round(area.bottom() - shareOf(number, scale) * area.height());
    };
    const QColor plain = wash(seriesColor(0, palette()), palette(), 0.55F);
    const QColor changed = color(Tone::Undecided, palette());
    const auto firstChanged = firstChangedPart(m_listBefore, m_list);
    for (std::size_t bar = 0; bar < count; ++bar) {
        const std::size_t first = bar * m_numbers.size() / count;
        const std::size_t last = (bar + 1) * m_numbers.size() / count;
        double top = levelOf(0);
        double bottom = top;
        for (std::size_t i = first; i < last; ++i) {
            const double level = levelOf(std::isnan(m_numbers[i]) ? 0 : m_numbers[i]);
            top = std::min(top, level);
            bottom = std::max(bottom, level);
        }
        const bool isChanged = isOneEach
                                   ? m_listBefore && !isUnchanged(earlierPart(m_listBefore, m_list, bar), m_list[bar])
                                   : firstChanged && *firstChanged * count / m_list.size() == bar;
        const double left = std::floor(area.left() + static_cast<double>(bar) * pitch);
        const double width =
            std::floor(area.left() + static_cast<double>(bar + 1) * pitch) - left - std::floor(pitch / 6 + 0.4);
        painter.fillRect(QRectF(left, top, width, bottom - top + 1), isChanged ? changed : plain);
        if (hasLabels) {
            writeNumber(painter, {left - 1, area.bottom() + 2, width + 2, line - 1.0}, m_list[bar], isChanged);
        } else if (isChanged) {
            painter.fillRect(QRectF(left - 1, area.bottom() + 2, width + 2, 3), changed);
        }
    }
}

void ValuePlot::paintHeatMap(QPainter& painter) const {
    const QRectF area = plotArea();
    const std::size_t rows = m_numbers.size() / m_columns;
    std::array<QRgb, 64> shades{};
    for (std::size_t i = 0; i < shades.size(); ++i) {
        shades.at(i) =
            wash(seriesColor(0, palette()), palette(), 0.06F + 0.62F * static_cast<float>(i) / shades.size()).rgb();
    }
    QImage image(static_cast<int>(m_columns), static_cast<int>(rows), QImage::Format_RGB32);
    const QRgb absent = palette().color(QPalette::Base).rgb();
    for (std::size_t i = 0; i < m_numbers.size(); ++i) {
        const double number = m_numbers[i];
        image.setPixel(static_cast<int>(i % m_columns), static_cast<int>(i / m_columns),
                       std::isnan(number) ? absent : shades.at(indexAt(shareOf(number, m_bounds), shades.size())));
    }
    painter.drawImage(area, image);

    const QSizeF size(area.width() / static_cast<double>(m_columns), area.height() / static_cast<double>(rows));
    const bool hasLabels =
        size.height() >= 0.7 * fontMetrics().height() && size.width() >= 0.7 * fontMetrics().height();
    if (m_isSampled || size.width() < 3 || size.height() < 3 || (!hasLabels && !m_gridBefore)) {
        return;
    }
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < m_columns; ++column) {
            const QRectF box(area.topLeft() + QPointF(static_cast<double>(column) * size.width(),
                                                      static_cast<double>(row) * size.height()),
                             size);
            const Value cell = m_grid->at(row, column);
            const bool isChanged = m_gridBefore && !isUnchanged(m_gridBefore->at(row, column), cell);
            if (isChanged) {
                painter.setPen(QPen(color(Tone::Undecided, palette()), hasLabels ? 2 : 1));
                painter.drawRect(box.adjusted(1, 1, -1, -1));
            }
            if (hasLabels) {
                writeNumber(painter, box, cell, isChanged);
            }
        }
    }
}

QString ValuePlot::toolTipAt(QPointF position) const {
    const QRectF area = plotArea();
    if (m_numbers.empty() || !area.contains(position)) {
        return {};
    }
    const double across = (position.x() - area.left()) / area.width();
    if (!m_grid) {
        const std::size_t index = indexAt(across, m_list.size());
        return QStringLiteral("[%1] = %2").arg(index).arg(Wording::value(m_list[index]));
    }
    const std::size_t row = indexAt((position.y() - area.top()) / area.height(), m_grid->rowCount());
    const std::size_t column = indexAt(across, m_grid->columnCount());
    const Value cell = m_grid->at(row, column);
    return cell ? QStringLiteral("[%1, %2] = %3").arg(row).arg(column).arg(Wording::value(cell)) : QString();
}

bool ValuePlot::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const QString text = toolTipAt(help->pos());
    QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plainToolTip(text), this);
    return true;
}

} // namespace waymark::ui
