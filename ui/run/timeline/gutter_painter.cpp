#include "ui/run/timeline/painting.h"

#include "core/footprint/variables.h"
#include "ui/run/wording.h"

namespace waymark::ui {

namespace {

/// What a row other than a lane has to say about the playhead or the run.
QString summaryOf(const Scene& scene, const Row& row, const Stacks& stacks) {
    const Footprint& footprint = scene.run()->footprint();
    switch (row.kind) {
    case Row::Kind::Overview: {
        const auto brush = scene.cursor->brush();
        return brush ? Wording::tr("%1 steps selected").arg(Wording::number(brush->size())) : QString();
    }
    case Row::Kind::Ruler:
        return Wording::tr("%1 of %2")
            .arg(Wording::number(scene.playhead()), Wording::number(footprint.stepCount() - 1));
    case Row::Kind::Tests: {
        const auto passed = std::ranges::count(footprint.tests, Outcome::Passed, &TestResult::outcome);
        return footprint.tests.empty() ? QString()
                                       : Wording::tr("%1 of %2 passed").arg(passed).arg(footprint.tests.size());
    }
    case Row::Kind::Calls: return stacks.own.size() > 1 ? Wording::tr("depth %1").arg(stacks.own.size()) : QString();
    default: return {};
    }
}

void paintLaneValue(const Canvas& canvas, const Row& row, const QRect& box, const Stacks& stacks) {
    const Scene& scene = canvas.scene();
    const Lanes& lanes = scene.runOf(row)->lanes();
    const auto step = row.isCompared ? stacks.comparedStep : scene.playhead();
    const auto current =
        step ? currentValue(lanes, lanes[row.lane], row.isCompared ? stacks.compared : stacks.own, *step)
             : std::nullopt;
    if (const std::size_t room = canvas.codeRoom(box.width()); current && room > 0) {
        canvas.code(box, Wording::tightValue(lanes.footprint().valueAt(*current), room),
                    canvas.color(current == step ? Tone::Accent : Tone::Text), Qt::AlignRight);
    }
}

} // namespace

void paintGutter(const Canvas& canvas, const Row& row, const QRect& box, const Stacks& stacks) {
    const Scene& scene = canvas.scene();
    const Metrics& metrics = scene.metrics;
    if (row.key == scene.currentRow) {
        canvas.fill(box, canvas.wash(canvas.color(Tone::Accent), scene.hasFocus ? 0.18F : 0.09F));
        canvas.fill({box.topLeft(), QSize(2, box.height())}, canvas.color(scene.hasFocus ? Tone::Accent : Tone::Muted));
    }

    // A tall row of calls keeps its name in view.
    QRect line = box;
    if (row.kind == Row::Kind::Calls) {
        line.setTop(std::max(box.top(), row.isSticky ? 0 : scene.stickyHeight()));
        line.setHeight(metrics.line + 1);
    }
    const QPoint button(line.left() + metrics.line * 2 / 3, line.center().y() + 1);
    const bool isHovered =
        scene.pointer && scene.pointer->x() < metrics.gutter && scene.rowAt(scene.pointer->y()) == &row;
    if (row.canFold) {
        canvas.icon(row.isFolded ? QStringLiteral("chevron-right") : QStringLiteral("chevron-down"), Tone::Muted,
                    button);
    } else if (row.isPinned || (isHovered && row.kind == Row::Kind::Lane)) {
        canvas.icon(QStringLiteral("pin"), row.isPinned ? Tone::Accent : Tone::Muted, button);
    }
    line.adjust(metrics.line + metrics.gap, 0, -2 * metrics.gap, 0);

    if (row.kind == Row::Kind::Group) {
        canvas.text(line, row.title, canvas.functionColor(scene.laneOf(row).functionId), Qt::AlignLeft,
                    &metrics.boldFont);
    } else if (row.kind == Row::Kind::Lane) {
        const bool isNamed = scene.laneOf(row).role == Lane::Role::Variable;
        const int taken = canvas.text(line.adjusted(0, 0, -line.width() / 3, 0), row.title,
                                      canvas.color(isNamed ? Tone::Text : Tone::Muted));
        paintLaneValue(canvas, row, line.adjusted(taken + 2 * metrics.gap, 0, 0, 0), stacks);
    } else {
        const int taken = canvas.text(line, row.title, canvas.color(Tone::Muted));
        canvas.text(line.adjusted(taken + metrics.gap, 0, 0, 0), summaryOf(scene, row, stacks),
                    canvas.color(Tone::Muted), Qt::AlignRight);
    }
}

} // namespace waymark::ui
