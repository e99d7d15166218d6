#include "core/footprint/level_of_detail.h"

#include "core/footprint/variables.h"

#include <bit>

namespace waymark {

namespace {

/// The first index from `from` on whose item begins at or after `position`. It gallops, since the answer is usually
/// near and a search of the whole would miss the cache at every turn.
template <typename BeginOf>
std::size_t firstBeginningAt(double position, std::size_t from, std::size_t count, BeginOf beginOf) {
    std::size_t to = from;
    for (std::size_t stride = 1; to < count && beginOf(to) < position; stride *= 2) {
        from = to + 1;
        to += stride;
    }
    for (to = std::min(to, count); from < to;) {
        const std::size_t middle = from + (to - from) / 2;
        if (beginOf(middle) < position) {
            from = middle + 1;
        } else {
            to = middle;
        }
    }
    return from;
}

/// Items are in order and do not overlap. `endOf` may be slow, so it is asked only where an item could be wide.
template <typename BeginOf, typename EndOf>
std::vector<Block> foldItems(std::size_t count, BeginOf beginOf, EndOf endOf, StepRange range, Detail detail) {
    const auto stepsOf = [&](std::size_t index) {
        const Step begin = beginOf(index);
        const bool isCrowded = index + 1 < count && beginOf(index + 1) - begin < detail.narrowest;
        return StepRange{begin, isCrowded ? beginOf(index + 1) : endOf(index)};
    };
    const auto cellOf = [&](Step step) { return step / detail.cell; };
    if (detail.cell != 0) {
        range.begin -= range.begin % detail.cell;
    }

    std::vector<Block> blocks;
    bool canJoin = false;
    std::size_t index = firstBeginningAt(range.begin, 0, count, beginOf);
    if (index > 0 && stepsOf(index - 1).end > range.begin) {
        --index;
    }
    while (index < count && beginOf(index) < range.end) {
        Block block{stepsOf(index), index};
        const bool isNarrow = block.steps.size() < detail.narrowest;
        if (isNarrow) {
            const double reach = std::min<double>(block.steps.begin + detail.narrowest, range.end);
            block.count = firstBeginningAt(reach, index + 1, count, beginOf) - index;
            StepRange last = stepsOf(block.last());
            if (last.size() >= detail.narrowest) {
                --block.count;
                last = stepsOf(block.last());
            }
            block.steps.end = last.end;
        }
        index += block.count;

        if (isNarrow && canJoin && cellOf(blocks.back().steps.begin) == cellOf(block.steps.begin) &&
            block.steps.begin - blocks.back().steps.end < detail.narrowest) {
            blocks.back().count += block.count;
            blocks.back().steps.end = block.steps.end;
        } else {
            blocks.push_back(block);
        }
        canJoin = isNarrow && detail.cell != 0;
    }
    return blocks;
}

/// Without what was only read so that the first cell is whole.
std::vector<Block> trimmedTo(StepRange range, std::vector<Block> blocks) {
    std::erase_if(blocks, [&](const Block& block) { return block.steps.end <= range.begin; });
    return blocks;
}

/// Adds the values that calls have again in `gap`, once a recursive call has returned.
void appendResumed(const Lanes& lanes, const Lane& lane, StepRange gap, Detail detail, std::vector<Block>& blocks) {
    const CallIndex& calls = lanes.calls();
    for (Step at = gap.begin; at + detail.narrowest <= gap.end && at < gap.end;) {
        const std::optional<CallId> call = calls.callAt(at);
        if (!call) {
            return;
        }
        const Step end = std::min(calls.steps(*call).end, gap.end);
        if (const auto step = latestIn(lanes, lane, call, at)) {
            blocks.push_back({{at, end}, lane.stepsIn({0, *step}).size()});
        }
        at = std::max(end, at + static_cast<Step>(detail.narrowest));
    }
}

} // namespace

Detail Detail::ofBlocks(double stepsPerPixel) {
    constexpr double largestCell = 1U << 31U;
    return {3 * stepsPerPixel, std::bit_ceil(static_cast<Step>(std::clamp(64 * stepsPerPixel, 1.0, largestCell)))};
}

Detail Detail::ofLine(double stepsPerPixel) {
    return {stepsPerPixel, 0};
}

std::vector<Block> blocksOf(const Lanes& lanes, const Lane& lane, StepRange range, Detail detail) {
    const auto beginOf = [&](std::size_t index) { return lane.steps[index]; };
    const auto endOf = [&](std::size_t index) { return lanes.lifetime(lane, index).end; };
    std::vector<Block> set = trimmedTo(range, foldItems(lane.steps.size(), beginOf, endOf, range, detail));
    if (lane.stepsByCall.empty()) {
        return set;
    }
    std::vector<Block> blocks;
    Step covered = range.begin;
    for (const Block& block : set) {
        appendResumed(lanes, lane, {covered, block.steps.begin}, detail, blocks);
        blocks.push_back(block);
        covered = block.steps.end;
    }
    appendResumed(lanes, lane, {covered, std::min(range.end, lanes.footprint().stepCount())}, detail, blocks);
    return blocks;
}

std::vector<Block> blocksOf(const CallIndex& calls, const CallRow& row, StepRange range, Detail detail) {
    const Column<Call>& all = calls.footprint().calls;
    const auto beginOf = [&](std::size_t index) { return all[row.calls[index]].begin; };
    const auto endOf = [&](std::size_t index) { return calls.steps(row.calls[index]).end; };
    return trimmedTo(range, foldItems(row.calls.size(), beginOf, endOf, range, detail));
}

std::vector<Block> blocksOf(std::span<const Step> steps, StepRange range, Detail detail) {
    const auto beginOf = [&](std::size_t index) { return steps[index]; };
    const auto endOf = [&](std::size_t index) { return steps[index] + 1; };
    return trimmedTo(range, foldItems(steps.size(), beginOf, endOf, range, detail));
}

} // namespace waymark
