#include "ui/run/timeline/painting.h"

#include "ui/run/timeline/hit_test.h"
#include "ui/run/wording.h"

namespace waymark::ui {

namespace {

Stacks stacksAtPlayhead(const Scene& scene) {
    Stacks stacks{.own = scene.run()->calls().stackAt(scene.playhead())};
    if (const RunComparison* comparison = scene.cursor->comparison()) {
        stacks.comparedStep = comparison->solutionStep(scene.playhead());
    }
    if (stacks.comparedStep) {
        stacks.compared = scene.cursor->comparedRun()->calls().stackAt(*stacks.comparedStep);
    }
    return stacks;
}

QColor translucent(QColor color, int alpha) {
    color.setAlpha(alpha);
    return color;
}

void paintTrack(const Canvas& canvas, const Row& row, const QRect& band) {
    switch (row.kind) {
    case Row::Kind::Overview: paintOverview(canvas, band); break;
    case Row::Kind::Ruler: paintRuler(canvas, band); break;
    case Row::Kind::Tests: paintTests(canvas, band); break;
    case Row::Kind::Calls: paintCalls(canvas, row, band); break;
    case Row::Kind::Annotations: paintMarks(canvas, band); break;
    case Row::Kind::Lane: paintLane(canvas, row, band); break;
    case Row::Kind::Group: break;
    }
}

void paintRow(const Canvas& canvas, const Row& row, const Stacks& stacks) {
    const Scene& scene = canvas.scene();
    const int gutter = scene.metrics.gutter;
    const QRect whole(-gutter, scene.topOf(row), scene.size.width(), row.height);
    const QRect shown = whole & QRect(QPoint(-gutter, row.isSticky ? 0 : scene.stickyHeight()), scene.size);
    if (shown.isEmpty() || shown.top() >= scene.size.height()) {
        return;
    }

    QPainter& painter = canvas.painter();
    painter.setClipRect(shown);
    const QColor window = scene.palette.color(QPalette::Window);
    if (!row.canBeCurrent() || row.kind == Row::Kind::Group) {
        canvas.fill(whole, window);
    }
    if (row.kind != Row::Kind::Overview) {
        canvas.fill({whole.left(), whole.bottom(), whole.width(), 1},
                    mix(canvas.base(), canvas.color(Tone::Line), 0.7F));
    }
    paintGutter(canvas, row, {whole.topLeft(), QSize(gutter, row.height - 1)}, stacks);
    painter.setClipRect(shown.adjusted(gutter, 0, 0, 0));
    const QRect band = whole.adjusted(gutter, 0, 0, -1);
    paintTrack(canvas, row, band);
    if (row.kind == Row::Kind::Lane && scene.pointer && scene.rowAt(scene.pointer->y()) == &row) {
        if (const StepRange hovered = hitTest(scene, *scene.pointer).extent; !hovered.empty()) {
            canvas.fill(Canvas::box(scene.scale, hovered, band), translucent(canvas.color(Tone::Text), 22));
        }
    }
}

void paintDivergences(const Canvas& canvas, const QRect& area) {
    const Scene& scene = canvas.scene();
    const RunComparison* comparison = scene.cursor->comparison();
    if (comparison == nullptr) {
        return;
    }
    const QColor color = canvas.color(Tone::Undecided);
    int freeFrom = -area.width();
    for (const Divergence& divergence : comparison->divergences) {
        const int x = Canvas::box(scene.scale, {divergence.own, divergence.own}, area).left();
        if (!scene.scale.visible().contains(divergence.own) || x < freeFrom) {
            continue;
        }
        const bool isFirst = &divergence == comparison->divergences.data();
        const QString label = isFirst ? Wording::tr("≠ first difference") : QStringLiteral("≠");
        const int width = QFontMetrics(scene.metrics.font).horizontalAdvance(label) + 2 * scene.metrics.gap;
        // The playhead's label stands right of its line, so this one stands left unless that would hide it.
        const double playhead = scene.scale.x(scene.playhead());
        const bool isCovered = scene.playhead() < divergence.own && playhead > x - width - 2 * scene.metrics.line;
        const QRect flag(x >= width && !isCovered ? x - width + 1 : x, area.top() + 1, width, scene.metrics.line - 3);
        canvas.fill(flag, canvas.wash(color, 0.25F));
        canvas.text(flag, label, canvas.color(Tone::Text), Qt::AlignHCenter);
        canvas.painter().setPen(QPen(color, 1, Qt::DashLine));
        canvas.painter().drawLine(x, flag.top(), x, area.bottom());
        freeFrom = flag.right() + scene.metrics.line;
    }
}

void paintBrush(const Canvas& canvas, const QRect& area) {
    if (const auto brush = canvas.scene().cursor->brush()) {
        const QRect box = Canvas::box(canvas.scene().scale, *brush, area);
        const QColor accent = canvas.color(Tone::Accent);
        canvas.fill(box, translucent(accent, 36));
        canvas.outline(box.adjusted(0, 0, 0, 1), translucent(accent, 150));
    }
}

void paintPlayhead(const Canvas& canvas, const QRect& area) {
    const Scene& scene = canvas.scene();
    if (!scene.scale.visible().contains(scene.playhead())) {
        return;
    }
    const QColor accent = canvas.color(Tone::Accent);
    const QRect cell = Canvas::box(scene.scale, {scene.playhead(), scene.playhead() + 1}, area);
    canvas.fill(cell, translucent(accent, 26));
    canvas.fill({cell.left(), area.top(), 1, area.height()}, accent);

    const QString label = Wording::number(scene.playhead());
    const int width = QFontMetrics(scene.metrics.font).horizontalAdvance(label) + 2 * scene.metrics.gap;
    const QRect flag(std::max(std::min(cell.left(), area.width() - width), 0), area.top() + 1, width,
                     scene.metrics.line - 3);
    canvas.fill(flag, accent);
    canvas.text(flag, label, canvas.base(), Qt::AlignHCenter);
}

} // namespace

void paintScene(QPainter& painter, const Scene& scene, const std::optional<QRect>& exposed) {
    const Canvas canvas(painter, scene);
    const int gutter = scene.metrics.gutter;
    canvas.fill({{}, scene.size}, canvas.base());
    if (scene.rows.empty()) {
        return;
    }

    painter.save();
    painter.translate(gutter, 0);
    const Stacks stacks = stacksAtPlayhead(scene);
    for (const Row& row : scene.rows) {
        if (!exposed || exposed->intersects({0, scene.topOf(row), scene.size.width(), row.height})) {
            paintRow(canvas, row, stacks);
        }
    }

    painter.setClipping(false);
    const QColor line = canvas.color(Tone::Line);
    canvas.fill({-1, 0, 1, scene.size.height()}, line);
    if (scene.scrollY > 0) {
        canvas.fill({-gutter, scene.stickyHeight(), scene.size.width(), 2}, translucent(canvas.color(Tone::Text), 40));
    }

    const int top = scene.rows.front().height;
    const QRect area(0, top, scene.size.width() - gutter, scene.size.height() - top);
    painter.setClipRect(area);
    if (const int spare = area.bottom() - scene.contentHeight();
        spare >= scene.metrics.line && scene.rows.back().kind < Row::Kind::Group) {
        canvas.text({0, scene.contentHeight(), area.width(), spare}, Wording::tr("No lanes to show"),
                    canvas.color(Tone::Muted), Qt::AlignHCenter);
    }
    paintBrush(canvas, area);
    paintDivergences(canvas, area);
    paintPlayhead(canvas, area);
    painter.restore();
}

} // namespace waymark::ui
