#include "core/annotation/growth.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

// Each class is fitted by least squares on relative errors, alone and with up to two terms of lower order. A fit's
// score is its error, times a penalty for each thing that makes a good fit less surprising. The lowest score wins.

namespace waymark {
namespace {

using Numbers = std::vector<double>;

constexpr double termPenalty = 1.7;
/// A mix of two growing terms can follow any noise, so it must fit this many times more closely.
constexpr double mixPenalty = 8;
/// Counts such as n(n - 1)/2 do have negative terms, but then they fit exactly.
constexpr double negativeTermPenalty = 3;
constexpr double classPenalty = 1.08;
constexpr double rareClassPenalty = 2.5;
/// No fit counts as better than this, nor than the rounding of whole steps allows.
constexpr double leastError = 0.002;
constexpr double roundingSteps = 0.15;
/// Chance in the inputs seldom makes a larger error.
constexpr double poorError = 0.15;
/// The leading term must account for this much of the work at the largest size, and for more than a stray step.
constexpr double leastShare = 0.1;
constexpr double leastRise = 1.5;

constexpr std::size_t leastSizes = 3;
constexpr double smallSize = 8;

double termOf(Growth growth, double n) {
    switch (growth) {
    case Growth::Constant: return 1;
    case Growth::Logarithmic: return std::log2(n);
    case Growth::SquareRoot: return std::sqrt(n);
    case Growth::Linear: return n;
    case Growth::Linearithmic: return n * std::log2(n);
    case Growth::Quadratic: return n * n;
    case Growth::Cubic: return n * n * n;
    case Growth::Quartic: return n * n * n * n;
    case Growth::Exponential: break;
    }
    return std::exp2(n);
}

double dotProduct(const Numbers& a, const Numbers& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

struct Solution {
    Numbers weights;
    /// For each point, the share of its work by which the fit falls short.
    Numbers residuals;
};

/// By modified Gram-Schmidt. Nothing if the terms are not finite or not independent.
std::optional<Solution> leastSquares(const GrowthModel& model) {
    const std::size_t count = model.terms.front().size();
    std::vector<Numbers> columns(count + 1);
    for (std::size_t point = 0; point < model.terms.size(); ++point) {
        for (std::size_t term = 0; term <= count; ++term) {
            columns[term].push_back((term < count ? model.terms[point][term] : model.targets[point]) /
                                    model.scales[point]);
        }
    }
    std::vector<Numbers> shares(count, Numbers(count + 1));
    for (std::size_t term = 0; term < count; ++term) {
        const double square = dotProduct(columns[term], columns[term]);
        for (std::size_t later = term + 1; later <= count; ++later) {
            const double share = shares[term][later] = dotProduct(columns[term], columns[later]) / square;
            std::ranges::transform(columns[later], columns[term], columns[later].begin(),
                                   [share](double own, double other) { return own - share * other; });
        }
    }
    Numbers weights(count);
    for (std::size_t term = count; term-- > 0;) {
        weights[term] = shares[term][count];
        for (std::size_t later = term + 1; later < count; ++later) {
            weights[term] -= shares[term][later] * weights[later];
        }
    }
    const bool isSound = std::isfinite(dotProduct(columns[count], columns[count]) + dotProduct(weights, weights));
    return isSound ? std::optional(Solution{std::move(weights), std::move(columns[count])}) : std::nullopt;
}

class Contest {
public:
    explicit Contest(GrowthFit& fit) : m_fit(fit), m_points(fit.used) {
        for (const GrowthPoint& point : m_points) {
            m_leastError += roundingSteps / point.work / static_cast<double>(m_points.size());
        }
    }

    [[nodiscard]] bool fitsWell() const { return m_bestError <= poorError + 4 * m_leastError; }

    void enter(Growth growth) {
        if (growth == Growth::Exponential) {
            enterSum(growth, {Growth::Constant, Growth::Linear});
            enterSum(growth, {Growth::Constant, Growth::Logarithmic, Growth::Linear});
            enterSum(growth, {Growth::Constant, Growth::Linear, Growth::Linearithmic}); // A factorial.
            return;
        }
        enterSum(growth, {growth});
        // Beside a square root or n log n, a logarithm could imitate the class below or above.
        constexpr std::array lower{Growth::Constant, Growth::Linear, Growth::Linearithmic, Growth::Quadratic};
        for (std::size_t first = 0; first < lower.size() && lower.at(first) < growth; ++first) {
            enterSum(growth, {lower.at(first), growth});
            for (std::size_t second = first + 1; second < lower.size() && lower.at(second) < growth; ++second) {
                enterSum(growth, {lower.at(first), lower.at(second), growth});
            }
        }
    }

    void enter(const GrowthModel& model, std::size_t index) {
        const std::optional<Solution> solution = solve(model);
        if (!solution || !leadsClearly(model, *solution)) {
            return;
        }
        // It has only the terms that its author gave it, so it is spared the penalty for one of them.
        const Growth below = growthBelow(model, m_points);
        if (takeLead(*solution, std::pow(classPenalty, static_cast<int>(below) + 0.5) / termPenalty)) {
            m_fit.growth = below;
            m_fit.custom = index;
            m_fit.description = model.name;
            for (std::size_t i = 0; i < m_points.size(); ++i) {
                m_fit.curve.push_back({m_points[i].size, m_points[i].work * (1 - solution->residuals[i])});
            }
        }
    }

private:
    [[nodiscard]] std::optional<Solution> solve(const GrowthModel& model) const {
        return model.terms.front().size() < m_points.size() ? leastSquares(model) : std::nullopt;
    }

    [[nodiscard]] bool leadsClearly(const GrowthModel& model, const Solution& solution) const {
        const double rise = solution.weights.back() * (model.terms.back().back() - model.terms.front().back());
        const double share = rise / model.scales.back();
        return share >= leastShare && share * m_points.back().work >= leastRise;
    }

    /// Half the work is as far off as twice the work, though its residual is smaller.
    [[nodiscard]] static double errorOf(const Solution& solution) {
        double squares = 0;
        for (const double residual : solution.residuals) {
            squares += std::pow(std::log(std::max(1 - residual, 1e-9)), 2);
        }
        return std::sqrt(squares / static_cast<double>(solution.residuals.size() - solution.weights.size()));
    }

    /// `doubt` multiplies the error, so it spares an exact fit. `penalty` multiplies the whole score.
    bool takeLead(const Solution& solution, double penalty, double doubt = 1) {
        const auto terms = static_cast<double>(solution.weights.size());
        const double freedom = static_cast<double>(m_points.size()) - terms;
        // With one point to spare, a close fit may well be luck.
        const double score =
            (errorOf(solution) * doubt + m_leastError) * std::pow(termPenalty, terms) * (1 + 1 / freedom) * penalty;
        if (score >= m_bestScore) {
            return false;
        }
        m_bestScore = score;
        m_bestError = errorOf(solution);
        m_fit.custom.reset();
        m_fit.curve.clear();
        return true;
    }

    /// For an exponential class, the sum is the logarithm of the work.
    void enterSum(Growth growth, const std::vector<Growth>& terms) {
        const bool isExponent = growth == Growth::Exponential;
        const auto termsAt = [&](double size) {
            Numbers values(terms.size());
            std::ranges::transform(terms, values.begin(), [size](Growth term) { return termOf(term, size); });
            return values;
        };
        GrowthModel model;
        for (const auto& [size, work] : m_points) {
            model.terms.push_back(termsAt(size));
            model.targets.push_back(isExponent ? std::log(work) : work);
            model.scales.push_back(isExponent ? 1 : work);
        }
        const std::optional<Solution> solution = solve(model);
        if (!solution || (growth != Growth::Constant && !leadsClearly(model, *solution)) ||
            (isExponent && !multipliesClearly(model, *solution))) {
            return;
        }
        const bool hasNegative = !isExponent && std::ranges::min(solution->weights) < 0;
        const bool isRare =
            growth == Growth::SquareRoot || growth == Growth::Quartic || (isExponent && terms.size() > 2);
        double doubt = 1;
        if (!isExponent && growth > Growth::Linear) {
            // So must a leading term that accounts for little of the work.
            const double share = solution->weights.back() * model.terms.back().back() / m_points.back().work;
            const bool isMix = terms.size() > 1 && terms[terms.size() - 2] != Growth::Constant;
            doubt = (isMix ? mixPenalty : 1) / std::pow(std::min(share, 1.0), 2);
        }
        if (!takeLead(*solution,
                      std::pow(classPenalty, static_cast<int>(growth)) * (hasNegative ? negativeTermPenalty : 1) *
                          (isRare ? rareClassPenalty : 1),
                      doubt)) {
            return;
        }
        m_fit.growth = growth;
        m_fit.description = growthNames()[static_cast<std::size_t>(growth)];
        constexpr int samples = 64;
        for (int i = 0; i <= samples; ++i) {
            const double size = m_points.front().size * std::pow(m_points.back().size / m_points.front().size,
                                                                 static_cast<double>(i) / samples);
            const double sum = dotProduct(termsAt(size), solution->weights);
            m_fit.curve.push_back({size, isExponent ? std::exp(sum) : sum});
        }
    }

    /// Any curve looks exponential over a short stretch, so the leading term must multiply the work several times,
    /// and by a fair factor for each unit of size.
    [[nodiscard]] bool multipliesClearly(const GrowthModel& model, const Solution& solution) const {
        const double rise = solution.weights.back() * (model.terms.back().back() - model.terms.front().back());
        return rise >= std::log(4) && rise / (m_points.back().size - m_points.front().size) >= std::log(1.1);
    }

    GrowthFit& m_fit;
    const std::vector<GrowthPoint>& m_points;
    double m_leastError = leastError;
    double m_bestScore = HUGE_VAL;
    double m_bestError = 0;
};

/// Leaves out the points that `isOdd`, if at least `least` remain.
bool dropWhileEnough(std::vector<GrowthPoint>& points, std::size_t least, auto isOdd) {
    std::vector<GrowthPoint> kept;
    for (const GrowthPoint& point : points) {
        if (!isOdd(point)) {
            kept.push_back(point);
        }
    }
    if (kept.size() >= least) {
        points = kept;
    }
    return kept.size() >= least;
}

std::string whatIsLacking(const std::vector<GrowthPoint>& points) {
    if (points.size() < leastSizes) {
        return absl::StrCat(points.size(), points.size() == 1 ? " size" : " sizes", " above 0 ",
                            points.size() == 1 ? "was" : "were", " measured, and it takes at least ", leastSizes);
    }
    const auto [smallest, leastWork] = points.front();
    const auto [largest, mostWork] = points.back();
    const bool isSteep = mostWork >= (largest < smallSize ? 100 : 10) * leastWork;
    if (largest < 2 * smallSize && !isSteep && (largest < smallSize || points.size() < 2 * leastSizes)) {
        return absl::StrCat("the largest size is ", largest, ", which is too small to show how the steps grow");
    }
    if (largest < 2 * smallest && mostWork < 4 * leastWork) {
        return absl::StrCat("the sizes reach only from ", smallest, " to ", largest,
                            ", and the largest should be at least twice the smallest");
    }
    return {};
}

} // namespace

std::vector<std::string_view> growthNames() {
    return {"constant",  "logarithmic", "square-root", "linear",     "linearithmic",
            "quadratic", "cubic",       "quartic",     "exponential"};
}

std::string_view bigO(Growth growth) {
    constexpr std::array formulas{"O(1)",  "O(log n)", "O(√n)", "O(n)", "O(n log n)",
                                  "O(n²)", "O(n³)",    "O(n⁴)", "O(cⁿ)"};
    return formulas.at(static_cast<std::size_t>(growth));
}

GrowthFit chooseGrowthPoints(std::vector<GrowthPoint> measurements) {
    std::ranges::sort(measurements, {}, [](GrowthPoint point) { return std::pair(point.size, -point.work); });
    const auto repeats = std::ranges::unique(measurements, {}, &GrowthPoint::size);
    measurements.erase(repeats.begin(), repeats.end());

    std::vector<GrowthPoint> points = measurements;
    std::erase_if(points, [](GrowthPoint point) { return point.size < 1; });
    for (GrowthPoint& point : points) {
        point.work = std::max(point.work, 1.0);
    }
    // Edge cases say nothing about growth.
    const double largest = points.empty() ? 0 : points.back().size;
    dropWhileEnough(points, largest < 16 * smallSize ? leastSizes + 1 : leastSizes,
                    [&](GrowthPoint point) { return point.size < std::min(smallSize, largest / 4); });
    // Nor does an easy input that took far fewer steps than a smaller one.
    double most = 0;
    if (!dropWhileEnough(points, leastSizes, [&](GrowthPoint point) {
            most = std::max(most, point.work);
            return point.work < 0.7 * most;
        })) {
        for (std::size_t i = 1; i < points.size(); ++i) {
            points[i].work = std::max(points[i].work, points[i - 1].work);
        }
    }
    std::string lack = whatIsLacking(points);
    return {.measured = std::move(measurements),
            .used = lack.empty() ? std::move(points) : std::vector<GrowthPoint>(),
            .description = std::move(lack)};
}

GrowthFit fitGrowth(GrowthFit chosen, std::span<const GrowthModel> custom) {
    std::vector<GrowthModel> models(custom.begin(), custom.end());
    while (hasEnoughData(chosen)) {
        Contest contest(chosen);
        for (int growth = 0; growth <= static_cast<int>(Growth::Exponential); ++growth) {
            contest.enter(static_cast<Growth>(growth));
        }
        for (std::size_t index = 0; index < models.size(); ++index) {
            contest.enter(models[index], index);
        }
        // Where tests of different kinds follow no one curve, it is the large sizes that tell.
        const auto dropped = std::max<std::ptrdiff_t>(std::ssize(chosen.used) / 8, 1);
        if (contest.fitsWell() || !whatIsLacking({chosen.used.begin() + dropped, chosen.used.end()}).empty()) {
            break;
        }
        const auto shorten = [dropped](auto& items) { items.erase(items.begin(), items.begin() + dropped); };
        shorten(chosen.used);
        for (GrowthModel& model : models) {
            shorten(model.terms);
            shorten(model.targets);
            shorten(model.scales);
        }
    }
    return chosen;
}

Growth growthBelow(const GrowthModel& model, std::span<const GrowthPoint> points) {
    // A class that does not go by the work itself is taken to go by its logarithm.
    if (model.targets.back() != points.back().work) {
        return Growth::Exponential;
    }
    const std::size_t last = points.size() - 1;
    const double ratio = model.terms.back().back() / model.terms[model.terms.size() - 2].back();
    auto growth = Growth::Exponential;
    while (growth > Growth::Constant &&
           !(termOf(growth, points[last].size) / termOf(growth, points[last - 1].size) <= ratio * 1.001)) {
        growth = static_cast<Growth>(static_cast<int>(growth) - 1);
    }
    return growth;
}

} // namespace waymark
