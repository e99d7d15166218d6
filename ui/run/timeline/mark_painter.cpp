#include "ui/run/timeline/painting.h"

#include "ui/run/timeline/mark_groups.h"
#include "ui/run/wording.h"

#include <set>

namespace waymark::ui {

namespace {

/// The height in the row at which marks and arrows lie, under the labels.
int markLevel(const Canvas& canvas, const QRect& band) {
    return band.bottom() - canvas.glyphSize() / 2 - 3;
}

void paintArrowHead(QPainter& painter, QPointF tip, double direction, const QColor& color) {
    const std::array<QPointF, 3> corners{tip, tip + QPointF(-7 * direction, -3.5), tip + QPointF(-7 * direction, 3.5)};
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawConvexPolygon(corners.data(), corners.size());
    painter.setRenderHint(QPainter::Antialiasing, false);
}

/// An order that holds runs straight from mark to mark. A broken one is dashed, and returns underneath them.
void paintArrow(const Canvas& canvas, const OrderArrow& arrow, int from, int to, const QRect& band) {
    const int direction = to >= from ? 1 : -1;
    const int clearance = canvas.glyphSize() / 2 + 1;
    const int level = markLevel(canvas, band);
    const QColor color = canvas.color(arrow.broken ? Tone::Unmet : arrow.selected ? Tone::Accent : Tone::Muted);
    const int tip = to - direction * clearance;
    QPainter& painter = canvas.painter();
    painter.setPen(QPen(color, arrow.selected || arrow.broken ? 2 : 1, arrow.broken ? Qt::DashLine : Qt::SolidLine));
    if (arrow.broken) {
        const int under = band.bottom() - 3;
        painter.drawLine(from, under, tip - direction * 6, under);
        paintArrowHead(painter, QPointF(tip, under), direction, color);
        const QString words = Wording::tr("out of order");
        const int width = QFontMetrics(canvas.metrics().font).horizontalAdvance(words) + canvas.metrics().gap;
        if (std::abs(to - from) > width + 3 * canvas.glyphSize()) {
            const QRect label((from + to - width) / 2, level - clearance + 2, width,
                              band.bottom() - level + clearance - 1);
            canvas.fill(label, canvas.base());
            canvas.text(label, words, color, Qt::AlignHCenter);
        }
    } else {
        painter.drawLine(from + direction * clearance, level, tip - direction * 4, level);
        paintArrowHead(painter, QPointF(tip, level + 0.5), direction, color);
    }
}

void paintArrows(const Canvas& canvas, const QRect& band) {
    const Scene& scene = canvas.scene();
    const int size = canvas.glyphSize();
    const auto pixel = [&](Step step) {
        return static_cast<int>(std::clamp(scene.scale.centreOf(step), -2.0 * size, scene.scale.width() + 2.0 * size));
    };
    // Arrows lie on top of each other, so one that ends where another of its sort does adds nothing.
    std::set<std::tuple<bool, bool, int>> drawn;
    for (const OrderArrow& arrow : scene.marks.arrows) {
        const int from = pixel(arrow.from);
        const int to = pixel(arrow.to);
        const bool hasRoom = std::abs(to - from) >= (arrow.broken ? size : 2 * size);
        if (hasRoom && drawn.emplace(arrow.broken, arrow.selected, to / size).second) {
            paintArrow(canvas, arrow, from, to, band);
        }
    }
}

/// The states differ in shape too: a disc with a tick, a ring with a cross, and a square with a bar.
void paintGlyph(const Canvas& canvas, const Mark& mark, QPointF centre) {
    QPainter& painter = canvas.painter();
    const double radius = canvas.glyphSize() / 2.0 - 0.5;
    const double arm = radius * 0.42;
    const QColor color = canvas.color(mark.state == Mark::State::Met ? Tone::Met : Tone::Unmet);
    painter.setRenderHint(QPainter::Antialiasing);
    if (mark.selected) {
        painter.setPen(QPen(canvas.color(Tone::Accent), 1.5));
        painter.setBrush(canvas.base());
        painter.drawEllipse(centre, radius + 2.5, radius + 2.5);
    }
    painter.setPen(QPen(color, 1.5));
    painter.setBrush(mark.state == Mark::State::Missed ? canvas.base() : color);
    const QPen stroke(mark.state == Mark::State::Missed ? color : canvas.base(), 1.6, Qt::SolidLine, Qt::RoundCap);
    const QRectF bounds(centre - QPointF(radius - 0.5, radius - 0.5), centre + QPointF(radius - 0.5, radius - 0.5));
    const double roundness = mark.state == Mark::State::Forbidden ? 2 : radius;
    painter.drawRoundedRect(bounds, roundness, roundness);
    painter.setPen(stroke);
    switch (mark.state) {
    case Mark::State::Met:
        painter.drawLine(centre + QPointF(-arm * 1.1, 0), centre + QPointF(-arm * 0.3, arm * 0.9));
        painter.drawLine(centre + QPointF(-arm * 0.3, arm * 0.9), centre + QPointF(arm * 1.1, -arm * 0.8));
        break;
    case Mark::State::Missed:
        painter.drawLine(centre + QPointF(-arm, -arm), centre + QPointF(arm, arm));
        painter.drawLine(centre + QPointF(-arm, arm), centre + QPointF(arm, -arm));
        break;
    case Mark::State::Forbidden:
        painter.drawLine(centre - QPointF(arm * 1.2, 0), centre + QPointF(arm * 1.2, 0));
        break;
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
}

} // namespace

void paintMarks(const Canvas& canvas, const QRect& band) {
    const Scene& scene = canvas.scene();
    if (scene.marks.marks.empty()) {
        canvas.text(band.adjusted(2 * scene.metrics.gap, 0, 0, 0),
                    Wording::tr("Matches show here. Right-click a value below to require it."),
                    canvas.color(Tone::Muted));
        return;
    }
    paintArrows(canvas, band);

    const std::vector<MarkGroup> groups = groupMarks(scene);
    const int half = canvas.glyphSize() / 2;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const MarkGroup& group = groups[i];
        const Mark& mark = *group.leader;
        paintGlyph(canvas, mark, QPointF(group.x, markLevel(canvas, band) + 0.5));

        const int end = i + 1 < groups.size() ? groups[i + 1].x - half - scene.metrics.gap : band.width();
        const QRect label(group.x - half, band.top(), end - group.x + half, scene.metrics.line - 3);
        const QString more = group.marks.size() > 1 ? QStringLiteral(" (+%1)").arg(group.marks.size() - 1) : QString();
        const QString count = group.marks.size() > 1 ? QStringLiteral("×%1").arg(group.marks.size()) : QString();
        const Tone tone = mark.state != Mark::State::Met ? Tone::Unmet : mark.selected ? Tone::Accent : Tone::Muted;
        canvas.text(label, label.width() > 2 * scene.metrics.line ? mark.label + more : count, canvas.color(tone));
    }
}

} // namespace waymark::ui
