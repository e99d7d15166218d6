#pragma once

#include "core/footprint/footprint.h"

#include <cmath>
#include <span>

namespace waymark {

/// The least and the greatest of some numbers. Infinities and NaNs do not count.
struct Bounds {
    double min = std::numeric_limits<double>::infinity();
    double max = -std::numeric_limits<double>::infinity();

    [[nodiscard]] bool empty() const { return min > max; }
    void add(double number) {
        if (std::isfinite(number)) {
            add(Bounds{number, number});
        }
    }
    void add(Bounds other) {
        min = std::min(min, other.min);
        max = std::max(max, other.max);
    }
    bool operator==(const Bounds&) const = default;
};

/// Gives the exact bounds of any stretch of the numbers at some steps in logarithmic time, for two bytes a number.
class Extremes {
public:
    /// There are none unless each of the values is a real number.
    [[nodiscard]] static std::optional<Extremes> of(const Footprint& footprint, std::span<const Step> steps);

    /// Of the numbers at steps[first] to steps[last - 1]. Pass the footprint and the steps that it was made of.
    [[nodiscard]] Bounds between(const Footprint& footprint, std::span<const Step> steps, std::size_t first,
                                 std::size_t last) const;

private:
    /// Level 0 has the bounds of each group of numbers, and each further level those of the groups of the one before.
    std::vector<std::vector<Bounds>> m_levels;
};

} // namespace waymark
