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
    for (std::size_t level = 0; first < last; ++level, first /= extremesGroup, last /= extremesGroup) {
        const auto take = [&](std::size_t index) {
            if (level == 0) {
                bounds.add(footprint.valueAt(steps[index]).real());
            } else {
                bounds.add(m_levels[level - 1][index]);
            }
        };
        const bool isTop = level == m_levels.size();
        while (first < last && (isTop || first % extremesGroup != 0)) {
            take(first++);
        }
        while (first < last && last % extremesGroup != 0) {
            take(--last);
        }
    }
    return bounds;
}

} // namespace waymark
