#pragma once

#include "core/footprint/lanes.h"

namespace waymark {

/// One item of a lane or of a row of calls, or neighbours that are each too narrow to draw.
struct Block {
    StepRange steps;
    std::size_t first = 0; ///< An index into the lane's steps or the row's calls.
    std::size_t count = 1;

    [[nodiscard]] std::size_t last() const { return first + count - 1; }
    bool operator==(const Block&) const = default;
};

/// How finely to cut, in steps.
struct Detail {
    /// A shorter item is folded with those that begin within this distance.
    double narrowest = 1;
    /// Folded items that lie side by side are joined within cells of this size. Cells are counted from step 0, so
    /// panning does not change them. 0 joins none.
    Step cell = 0;

    /// For blocks: those under 3 pixels are folded, into stretches that have room for their count.
    [[nodiscard]] static Detail ofBlocks(double stepsPerPixel);
    /// For a line: about one block for each pixel.
    [[nodiscard]] static Detail ofLine(double stepsPerPixel);
};

/// The blocks that overlap `range`. Their number, and the time taken, follow `range.size() / detail.narrowest` and only
/// the logarithm of the number of items. A lane's value has another block where its call goes on after a recursive one.
[[nodiscard]] std::vector<Block> blocksOf(const Lanes& lanes, const Lane& lane, StepRange range, Detail detail);
[[nodiscard]] std::vector<Block> blocksOf(const CallIndex& calls, const CallRow& row, StepRange range, Detail detail);
/// The same for ascending steps that each last for one step, such as the results of a search.
[[nodiscard]] std::vector<Block> blocksOf(std::span<const Step> steps, StepRange range, Detail detail);

} // namespace waymark
