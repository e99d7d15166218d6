#include "ui/run/timeline/hit_test.h"

#include "core/footprint/navigation.h"

namespace waymark::ui {

namespace {

/// The block under `x`, or one within a few pixels, since some are a single pixel wide.
std::optional<Block> blockNear(const std::vector<Block>& blocks, const StepScale& scale, double x) {
    const auto distance = [&](const Block& block) {
        return std::max({scale.x(block.steps.begin) - x, x - scale.x(block.steps.end), 0.0});
    };
    const auto nearest = std::ranges::min_element(blocks, {}, distance);
    return nearest != blocks.end() && distance(*nearest) <= 3 ? std::optional(*nearest) : std::nullopt;
}

void hitLane(const Scene& scene, double x, Hit& hit) {
    const Row& row = *hit.row;
    const SharedRun& run = scene.runOf(row);
    const Lane& lane = scene.laneOf(row);
    for (const Track& track : scene.tracksOf(row)) {
        if (x < track.scale.x(track.steps.begin) || x >= track.scale.x(track.steps.end)) {
            continue;
        }
        const double stepsPerPixel = track.scale.stepsPerPixel();
        const Detail detail = lane.numbers ? Detail::ofLine(stepsPerPixel) : Detail::ofBlocks(stepsPerPixel);
        const auto block = blockNear(blocksOf(run->lanes(), lane, track.steps, detail), track.scale, x);
        if (!block) {
            return;
        }
        const std::size_t passed = lane.stepsIn({0, track.scale.stepAt(x) + 1}).size();
        const Step step = lane.steps[std::clamp(passed, block->first + 1, block->last() + 1) - 1];
        hit.subject = Subject::valueAt(run, step);
        hit.folded = block->count > 1 ? block : std::nullopt;
        if (!row.isCompared) {
            hit.extent = block->steps;
        }
        // Going to a step that is out of view would pull the timeline away from under the pointer.
        const auto own = row.isCompared ? scene.cursor->comparison()->ownStep(step) : step;
        if (own && scene.scale.visible().contains(*own)) {
            hit.step = *own;
        }
    }
}

void hitCalls(const Scene& scene, double x, int y, Hit& hit) {
    const CallIndex& calls = scene.run()->calls();
    const CallRow& row = calls.rows()[scene.callsAt(*hit.row, y + 1)];
    const Detail detail = Detail::ofBlocks(scene.scale.stepsPerPixel());
    if (const auto block = blockNear(blocksOf(calls, row, scene.scale.visible(), detail), scene.scale, x)) {
        const CallId call =
            block->count > 1 ? calls.callAt(row, hit.step).value_or(row.calls[block->first]) : row.calls[block->first];
        const StepRange steps = calls.steps(call);
        hit.subject = {scene.run(), PointedCall{call}};
        hit.step = std::clamp(hit.step, steps.begin, steps.end - 1);
        hit.extent = block->steps;
        hit.folded = block->count > 1 ? block : std::nullopt;
    }
}

void hitTests(const Scene& scene, Hit& hit) {
    const Footprint& footprint = scene.run()->footprint();
    const auto next = std::ranges::upper_bound(footprint.phases, hit.step, {}, &Phase::begin);
    if (next != footprint.phases.begin()) {
        hit.extent = stepsOfPhase(footprint, next - footprint.phases.begin() - 1);
    }
}

void hitMarks(const Scene& scene, double x, Hit& hit) {
    const std::vector<MarkGroup> groups = groupMarks(scene);
    const auto distance = [&](const MarkGroup& group) { return std::abs(group.x - x); };
    const auto nearest = std::ranges::min_element(groups, {}, distance);
    if (nearest != groups.end() && distance(*nearest) <= scene.metrics.line * 0.6) {
        hit.marks = *nearest;
        hit.step = nearest->leader->step;
        hit.subject = Subject::valueAt(scene.run(), hit.step);
        hit.extent = {nearest->marks.front().step, nearest->marks.back().step + 1};
    }
}

} // namespace

Hit hitTest(const Scene& scene, QPoint position) {
    const double x = position.x() - scene.metrics.gutter + 0.5;
    Hit hit{.row = scene.rowAt(position.y()), .step = scene.scale.stepAt(x)};
    if (x < 0) {
        hit.area = position.x() < scene.metrics.line + scene.metrics.gap ? Hit::Area::Button : Hit::Area::Gutter;
        if (hit.row != nullptr && hit.row->kind == Row::Kind::Lane) {
            hit.subject = {scene.runOf(*hit.row), PointedLane{hit.row->lane}};
        }
        return hit;
    }
    switch (hit.row != nullptr ? hit.row->kind : Row::Kind::Ruler) {
    case Row::Kind::Overview: hit.step = scene.wholeScale().stepAt(x); break;
    case Row::Kind::Tests: hitTests(scene, hit); break;
    case Row::Kind::Calls: hitCalls(scene, x, position.y(), hit); break;
    case Row::Kind::Annotations: hitMarks(scene, x, hit); break;
    case Row::Kind::Lane: hitLane(scene, x, hit); break;
    case Row::Kind::Ruler:
    case Row::Kind::Group: break;
    }
    return hit;
}

Subject subjectOf(const Scene& scene, const Hit& hit) {
    const auto brush = scene.cursor->brush();
    if (!brush || hit.area != Hit::Area::Track || !brush->contains(hit.step) ||
        (hit.row != nullptr && hit.row->isCompared)) {
        return hit.subject;
    }
    const bool isLane = hit.row != nullptr && hit.row->kind == Row::Kind::Lane;
    return {scene.run(), PointedRange{*brush, isLane ? std::optional(hit.row->lane) : scene.cursor->lane()}};
}

} // namespace waymark::ui
