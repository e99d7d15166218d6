#include "ui/builder/growth_plot.h"

#include "ui/common/text.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace waymark::ui {
namespace {

constexpr double pointRadius = 3;

/// `250`, `1.5k`, `20M`.
QString tickText(double number) {
    for (const auto& [unit, letter] : {std::pair{1e9, 'G'}, std::pair{1e6, 'M'}, std::pair{1e3, 'k'}}) {
        if (number >= unit) {
            return QLocale().toString(number / unit, 'g', 3) + letter;
        }
    }
    return QLocale().toString(number, 'g', 3);
}

} // namespace

GrowthPlot::Axis GrowthPlot::Axis::reaching(double largest, int mostTicks) {
    const double least = std::max(largest / mostTicks, 1.0);
    const double power = std::pow(10, std::floor(std::log10(least)));
    const double tick = power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    return {tick, std::max(static_cast<int>(std::ceil(largest / tick)), 1)};
}

GrowthPlot::GrowthPlot(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Steps against size"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void GrowthPlot::setFit(const GrowthFit& fit, Tone tone) {
    m_fit = fit;
    m_tone = tone;
    GrowthPoint largest;
    QStringList points;
    for (const GrowthPoint& point : fit.measured) {
        largest = {std::max(largest.size, point.size), std::max(largest.work, point.work)};
        points << textOf(point);
    }
    m_sizes = Axis::reaching(largest.size, 5);
    m_steps = Axis::reaching(largest.work, 4);
    setAccessibleDescription(points.join("; "));
    update();
}

QSize GrowthPlot::sizeHint() const {
    return {fontMetrics().height() * 14, fontMetrics().height() * 8};
}

QRectF GrowthPlot::area() const {
    const double line = fontMetrics().height();
    return QRectF(rect()).adjusted(fontMetrics().horizontalAdvance("888M") + line / 3, line * 0.6, -line, -line * 1.2);
}

QPointF GrowthPlot::placeOf(GrowthPoint point) const {
    const QRectF inner = area();
    return {inner.left() + point.size / m_sizes.end() * inner.width(),
            inner.bottom() - point.work / m_steps.end() * inner.height()};
}

QString GrowthPlot::textOf(GrowthPoint point) const {
    return tr("%1 steps at size %2").arg(locale().toString(point.work, 'f', 0), locale().toString(point.size, 'f', 0));
}

bool GrowthPlot::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || m_fit.measured.empty()) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto distance = [&](GrowthPoint point) { return QLineF(placeOf(point), help->pos()).length(); };
    QToolTip::showText(help->globalPos(), textOf(std::ranges::min(m_fit.measured, {}, distance)), this);
    return true;
}

void GrowthPlot::paintAxes(QPainter& painter) const {
    const QRectF inner = area();
    const double line = fontMetrics().height();
    for (int i = 0; i <= m_steps.ticks; ++i) {
        const double y = std::round(placeOf({0, i * m_steps.tick}).y());
        painter.fillRect(QRectF(inner.left(), y, inner.width(), 1), color(Tone::Line, palette()));
        painter.drawText(QRectF(0, y - line / 2, inner.left() - line / 3, line), Qt::AlignRight | Qt::AlignVCenter,
                         tickText(i * m_steps.tick));
    }
    for (int i = 0; i <= m_sizes.ticks; ++i) {
        const double x = placeOf({i * m_sizes.tick, 0}).x();
        painter.drawText(QRectF(x - 2 * line, inner.bottom() + line / 5, 4 * line, line), Qt::AlignCenter,
                         i == 0 ? tr("size") : tickText(i * m_sizes.tick));
    }
}

void GrowthPlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(color(Tone::Muted, palette()));
    paintAxes(painter);
    QString caption = tr("steps");
    if (m_fit.growth) {
        caption = tr("steps, %1").arg(toQString(m_fit.custom ? m_fit.description : bigO(*m_fit.growth)));
    }
    painter.drawText(area().adjusted(pointRadius, 1, 0, 0), Qt::AlignLeft | Qt::AlignTop, caption);

    painter.setRenderHint(QPainter::Antialiasing);
    QPolygonF curve;
    for (const GrowthPoint& point : m_fit.curve) {
        curve << placeOf({point.size, std::clamp(point.work, 0.0, m_steps.end() * 1.05)});
    }
    painter.setPen(QPen(color(m_tone, palette()), 2, Qt::SolidLine, Qt::RoundCap));
    painter.drawPolyline(curve);

    painter.setPen(QPen(palette().text(), 1));
    for (const GrowthPoint& point : m_fit.measured) {
        const bool isUsed = std::ranges::binary_search(m_fit.used, point.size, {}, &GrowthPoint::size);
        painter.setBrush(isUsed ? palette().text() : QBrush());
        painter.drawEllipse(placeOf(point), pointRadius - 0.5, pointRadius - 0.5);
    }
}

} // namespace waymark::ui
