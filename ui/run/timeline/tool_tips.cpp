#include "ui/run/timeline/hit_test.h"

#include "core/footprint/variables.h"
#include "ui/common/text.h"
#include "ui/run/variables/parts.h"
#include "ui/run/wording.h"

namespace waymark::ui {

namespace {

QString valueTip(const Scene& scene, const Hit& hit, const PointedValue& pointed) {
    const Footprint& footprint = hit.subject.run->footprint();
    QStringList lines{Wording::observation(footprint, pointed.step, 400), Wording::type(pointed.value),
                      Wording::place(footprint, pointed.step)};
    if (const auto part = firstChange(valueBefore(hit.subject.run->lanes(), pointed.step), pointed.value)) {
        lines.insert(1, Wording::tr("Changed at %1, to %2").arg(part->path, Wording::value(part->value)));
    }
    if (hit.row->isCompared) {
        lines.prepend(Wording::tr("In the solution"));
    }
    if (hit.folded) {
        const Lane& lane = scene.laneOf(*hit.row);
        const QString count = Wording::number(hit.folded->count);
        const Bounds bounds =
            lane.numbers ? lane.numbers->between(footprint, lane.steps, hit.folded->first, hit.folded->last() + 1)
                         : Bounds();
        lines << (bounds.empty()
                      ? Wording::tr("One of %1 values here. Double-click to zoom in.").arg(count)
                      : Wording::tr("One of %1 values here, from %2 to %3. Double-click to zoom in.")
                            .arg(count, QString::number(bounds.min, 'g', 15), QString::number(bounds.max, 'g', 15)));
    }
    return lines.join(u'\n');
}

QString callTip(const Scene& scene, const Hit& hit, CallId id) {
    const Call& call = scene.run()->footprint().calls[id];
    QStringList lines{
        Wording::call(*scene.run(), id, 80),
        Wording::tr("Steps %1 to %2, depth %3")
            .arg(Wording::number(call.begin), Wording::number(call.end - 1), Wording::number(call.depth + 1))};
    if (call.thread != 0) {
        lines << Wording::tr("In thread %1").arg(call.thread);
    }
    if (hit.folded) {
        lines << Wording::tr("One of %1 calls here. Double-click to zoom in.").arg(Wording::number(hit.folded->count));
    }
    return lines.join(u'\n');
}

QString testTip(const Footprint& footprint, TestId test) {
    QStringList lines{Wording::test(footprint, test)};
    if (test < footprint.tests.size()) {
        lines.front() += u' ' + Wording::outcome(footprint.tests[test].outcome);
        lines << toQString(footprint.tests[test].message);
    } else if (test == whileLoading) {
        lines << Wording::tr("What files do while they load counts for no annotation, imports aside.");
    }
    for (const Failure& failure : footprint.failures) {
        if (failure.test == test) {
            lines << toQString(failure.message);
        }
    }
    if (const auto gap = std::ranges::find(footprint.gaps, test, &Gap::test); gap != footprint.gaps.end()) {
        lines << Wording::tr("From step %1 on, values went unrecorded: it ran over its budget, or it used no_tracing.")
                     .arg(Wording::number(gap->step));
    }
    lines.removeAll(QString());
    lines.removeDuplicates();
    return lines.join(u'\n');
}

/// Also names the tests that observed nothing, and so have no place in the row.
QString allTestsTip(const Footprint& footprint) {
    QStringList lines;
    for (const TestResult& test : footprint.tests) {
        lines << toQString(test.name) + u' ' + Wording::outcome(test.outcome);
    }
    return lines.join(u'\n');
}

QString marksTip(const Scene& scene, const MarkGroup& group) {
    const Mark& mark = *group.leader;
    QStringList lines{mark.label, mark.detail, Wording::place(scene.run()->footprint(), mark.step)};
    if (std::ranges::any_of(scene.marks.arrows, [&](const OrderArrow& arrow) {
            return arrow.broken && (arrow.from == mark.step || arrow.to == mark.step);
        })) {
        lines << Wording::tr("Out of order: the dashed arrow points to what came too early.");
    }
    if (group.marks.size() > 1) {
        lines << Wording::tr("One of %1 marks here. Double-click to zoom in.").arg(group.marks.size());
    }
    lines.removeAll(QString());
    return lines.join(u'\n');
}

QString rulerTip(const Scene& scene, const Hit& hit) {
    if (const RunComparison* comparison = scene.cursor->comparison()) {
        for (const Divergence& divergence : comparison->divergences) {
            const double distance = scene.scale.x(divergence.own) - scene.scale.x(hit.step);
            if (distance >= 0 && distance < 3 * scene.metrics.line) {
                return describe(*scene.cursor, divergence);
            }
        }
    }
    return Wording::tr("Drag here to move the playhead.\nShift and drag anywhere to select steps.");
}

QString gutterTip(const Scene& scene, const Hit& hit) {
    const Row& row = *hit.row;
    if (row.kind == Row::Kind::Lane && hit.area == Hit::Area::Button) {
        return row.isPinned ? Wording::tr("Unpin this lane (P)") : Wording::tr("Pin this lane to the top (P)");
    }
    if (row.kind == Row::Kind::Lane) {
        return Wording::tr("%1\nValues: %2")
            .arg(Wording::subject(hit.subject), Wording::number(scene.laneOf(row).steps.size()));
    }
    if (row.kind == Row::Kind::Calls && row.canFold) {
        return row.isFolded ? Wording::tr("Show every depth in full") : Wording::tr("Fold the calls");
    }
    return row.kind == Row::Kind::Tests ? allTestsTip(scene.run()->footprint()) : QString();
}

} // namespace

QString toolTipAt(const Scene& scene, QPoint position) {
    const Hit hit = hitTest(scene, position);
    if (hit.row == nullptr) {
        return {};
    }
    if (hit.area != Hit::Area::Track) {
        return gutterTip(scene, hit);
    }
    if (hit.marks) {
        return marksTip(scene, *hit.marks);
    }
    if (const auto* pointed = std::get_if<PointedValue>(&hit.subject.what)) {
        return valueTip(scene, hit, *pointed);
    }
    if (const auto* pointed = std::get_if<PointedCall>(&hit.subject.what)) {
        return callTip(scene, hit, pointed->call);
    }
    const Footprint& footprint = scene.run()->footprint();
    switch (hit.row->kind) {
    case Row::Kind::Overview: return Wording::tr("The whole run. Drag to choose the part in view.");
    case Row::Kind::Ruler: return rulerTip(scene, hit);
    case Row::Kind::Tests: return testTip(footprint, footprint.testAt(hit.step));
    default: return {};
    }
}

QString describe(const RunCursor& cursor, const Divergence& divergence) {
    const QString own = Wording::value(cursor.run()->footprint().valueAt(divergence.own));
    const QString solution = Wording::value(cursor.comparedRun()->footprint().valueAt(divergence.solution));
    return divergence.cause == Divergence::Cause::ExtraState
               ? Wording::tr("This run reaches %1, which the solution never has. The solution has %2.")
                     .arg(own, solution)
               : Wording::tr("The solution reaches %1, which this run never has. This run has %2.").arg(solution, own);
}

} // namespace waymark::ui
