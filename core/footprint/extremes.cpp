#include "core/footprint/extremes.h"

namespace waymark {

namespace {

constexpr std::size_t extremesGroup = 8;

} // namespace

std::optional<Extremes> Extremes::of(const Footprint& footprint, std::span<const Step> steps) {
    std::vector<Bounds> level;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        const Value value = footprint.valueAt(steps[i]);
        const Kind kind = value.kind();
        if (!isNumber(kind) || kind == Kind::Complex) {
            return std::nullopt;
        }
        if (i % extremesGroup == 0) {
            level.emplace_back();
        }
        level.back().add(value.real());
    }
    level.shrink_to_fit();

    Extremes extremes;
    while (level.size() > 1) {
        std::vector<Bounds> above((level.size() + extremesGroup - 1) / extremesGroup);
        for (std::size_t i = 0; i < level.size(); ++i) {
            above[i / extremesGroup].add(level[i]);
        }
        extremes.m_levels.push_back(std::exchange(level, std::move(above)));
    }
    return extremes;
}

Bounds Extremes::between(const Footprint& footprint, std::span<const Step> steps, std::size_t first,
                         std::size_t last) const {
    Bounds bounds;
    const auto take = [&](std::size_t level, std::size_t from, std::size_t to) {
        for (std::size_t index = from; index < to; ++index) {
            if (level == 0) {
                bounds.add(footprint.valueAt(steps[index]).real());
            } else {
                bounds.add(m_levels[level - 1][index]);
            }
        }
    };
    // The whole groups go first. They mostly span all that the groups at the ends hold, which then need not be read.
    const auto visit = [&](const auto& self, std::size_t level, std::size_t from, std::size_t to) -> void {
        const std::size_t firstWhole = (from + extremesGroup - 1) / extremesGroup;
        const std::size_t lastWhole = to / extremesGroup;
        if (level == m_levels.size() || firstWhole >= lastWhole) {
            take(level, from, to);
            return;
        }
        self(self, level + 1, firstWhole, lastWhole);
        for (const auto& [begin, end] :
             {std::pair(from, firstWhole * extremesGroup), {lastWhole * extremesGroup, to}}) {
            if (const Bounds group = begin < end ? m_levels[level][begin / extremesGroup] : Bounds();
                group.min < bounds.min || group.max > bounds.max) {
                take(level, begin, end);
            }
        }
    };
    visit(visit, 0, first, last);
    return bounds;
}

} // namespace waymark
