#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace waymark {

/// How work grows with the size of the input, from the slowest growth to the fastest.
enum class Growth : std::uint8_t {
    Constant,
    Logarithmic,
    SquareRoot,
    Linear,
    Linearithmic,
    Quadratic,
    Cubic,
    Quartic,
    Exponential,
};

/// The words for the classes in order, as in reference files: `linearithmic`.
[[nodiscard]] std::vector<std::string_view> growthNames();
/// `O(n log n)`.
[[nodiscard]] std::string_view bigO(Growth growth);

/// The steps that an input of one size took.
struct GrowthPoint {
    double size = 0;
    double work = 0;
    bool operator==(const GrowthPoint&) const = default;
};

/// An instructor's own class, as its values at the points that are to be fitted.
struct GrowthModel {
    std::string name;
    /// For each point, the terms whose weighted sum is to give its target. The last term grows fastest.
    std::vector<std::vector<double>> terms;
    std::vector<double> targets;
    /// How far each target moves with the logarithm of the work.
    std::vector<double> scales;
};

/// The class that explains a set of measurements best.
struct GrowthFit {
    /// The worst case for each size that was measured, by ascending size.
    std::vector<GrowthPoint> measured;
    /// Those of them that the fit went by.
    std::vector<GrowthPoint> used;
    /// Nothing if there is not enough data. For a custom class, the fastest-growing built-in one that is no worse.
    std::optional<Growth> growth;
    /// An index into the custom classes, if one of them fits best.
    std::optional<std::size_t> custom;
    /// Of the class or, without one, what the data lacks.
    std::string description;
    /// The fitted curve, by ascending size.
    std::vector<GrowthPoint> curve;
    bool operator==(const GrowthFit&) const = default;
};

/// Picks the points to go by from measurements in any order, and leaves the rest to fitGrowth().
[[nodiscard]] GrowthFit chooseGrowthPoints(std::vector<GrowthPoint> measurements);
/// Whether the points that were chosen can tell the classes apart. If not, the description says why.
[[nodiscard]] inline bool hasEnoughData(const GrowthFit& chosen) {
    return !chosen.used.empty();
}
[[nodiscard]] GrowthFit fitGrowth(GrowthFit chosen, std::span<const GrowthModel> custom = {});

/// The fastest-growing built-in class that is no worse than a custom one over these points.
[[nodiscard]] Growth growthBelow(const GrowthModel& model, std::span<const GrowthPoint> points);

} // namespace waymark
