#include "core/annotation/leaf_search.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <cmath>

namespace waymark {
namespace {

using Measurements = std::vector<const Measurement*>;

/// Blocks of that name or, if there are none, calls of that function.
Measurements measurementsFor(const TimeComplexityAnnotation& wanted, const Footprint& footprint,
                             const ScopeFilter& filter) {
    Measurements blocks;
    Measurements calls;
    const Scope function{.function = wanted.measured};
    for (const Measurement& measurement : footprint.measurements) {
        if (!filter.coversTest(measurement.test) || wanted.measured.empty()) {
            continue;
        }
        if (!measurement.isCall && measurement.name == wanted.measured) {
            blocks.push_back(&measurement);
        } else if (measurement.isCall &&
                   siteMatches(function, {.kind = ObservationKind::Returned, .function = measurement.name})) {
            calls.push_back(&measurement);
        }
    }
    return blocks.empty() ? calls : blocks;
}

/// By the argument at `position` or, without one, by the longest.
std::vector<GrowthPoint> pointsBy(const Measurements& measurements, std::optional<std::size_t> position) {
    std::vector<GrowthPoint> points;
    for (const Measurement* measurement : measurements) {
        std::optional<std::uint64_t> size;
        for (std::size_t i = 0; i < measurement->sizes.size(); ++i) {
            const InputSize& input = measurement->sizes[i];
            if (position ? i == *position && input.unit != InputSize::Unit::None
                         : input.unit == InputSize::Unit::Items) {
                size = std::max(size.value_or(0), input.size);
            }
        }
        if (size) {
            points.push_back({static_cast<double>(*size), static_cast<double>(measurement->work)});
        }
    }
    return points;
}

/// By how many pairs of points the work rises with the size rather than falls.
int steadiness(std::span<const GrowthPoint> points) {
    constexpr std::size_t enough = 256;
    points = points.first(std::min(points.size(), enough));
    int pairs = 0;
    for (const GrowthPoint& smaller : points) {
        for (const GrowthPoint& larger : points) {
            if (smaller.size < larger.size && smaller.work != larger.work) {
                pairs += smaller.work < larger.work ? 1 : -1;
            }
        }
    }
    return pairs;
}

/// Unless an argument is named, the size is the length of the longest. Where that does not vary enough, it is the
/// number with which the work rises most steadily.
GrowthFit choosePoints(const TimeComplexityAnnotation& wanted, const Measurements& measurements) {
    if (wanted.argument && measurements.front()->isCall) {
        return chooseGrowthPoints(pointsBy(measurements, *wanted.argument - 1));
    }
    GrowthFit best = chooseGrowthPoints(pointsBy(measurements, std::nullopt));
    if (best.measured.size() > 2) {
        return best;
    }
    auto bestMerit = std::tuple(0, false, best.measured.size());
    for (std::size_t position = 0; position < measurements.front()->sizes.size(); ++position) {
        const std::vector<GrowthPoint> points = pointsBy(measurements, position);
        GrowthFit other = chooseGrowthPoints(points);
        const auto merit = std::tuple(std::max(steadiness(points), 0), hasEnoughData(other), other.measured.size());
        if (merit > bestMerit) {
            bestMerit = merit;
            best = std::move(other);
        }
    }
    return best;
}

/// The work is given twice, the second time this much larger, to learn how a class's own scale of work runs.
constexpr double workNudge = 1.01;

std::vector<double> numbersIn(Value list) {
    std::vector<double> numbers;
    for (const Value number : list) {
        numbers.push_back(isNumber(number.kind()) ? number.real() : NAN);
    }
    return numbers;
}

/// From `[terms for each size, targets]`.
std::optional<GrowthModel> modelFrom(Value result, std::size_t count) {
    if (!isList(result.kind()) || result.size() != 2 || result[0].size() != count || result[1].size() != 2 * count) {
        return std::nullopt;
    }
    GrowthModel model{.targets = numbersIn(result[1])};
    for (const Value row : result[0]) {
        model.terms.push_back(numbersIn(row));
    }
    const auto isRagged = [&](const auto& row) { return row.empty() || row.size() != model.terms.front().size(); };
    if (model.terms.size() != count || model.targets.size() != 2 * count ||
        std::ranges::any_of(model.terms, isRagged)) {
        return std::nullopt;
    }
    for (std::size_t i = 0; i < count; ++i) {
        model.scales.push_back((model.targets[count + i] - model.targets[i]) / (workNudge - 1));
    }
    model.targets.resize(count);
    return model;
}

bool isAccepted(const TimeComplexityAnnotation& wanted, const GrowthFit& fit, std::span<const GrowthModel> models) {
    const Growth found = fit.growth.value_or(Growth::Exponential);
    if (fit.custom ? !wanted.customClasses[*fit.custom].isRival : wanted.classes.contains(found)) {
        return true;
    }
    std::set<Growth> bounds = wanted.classes;
    for (std::size_t i = 0; i < models.size(); ++i) {
        if (!wanted.customClasses[i].isRival) {
            bounds.insert(growthBelow(models[i], fit.used));
        }
    }
    // A custom class lies above the built-in one that stands for it.
    return wanted.atMost && !bounds.empty() && (fit.custom ? found < *bounds.rbegin() : found <= *bounds.rbegin());
}

} // namespace

void measureGrowth(const TimeComplexityAnnotation& wanted, const Footprint& footprint, CodeBatch& batch,
                   LeafMatches& matches) {
    LeafNotes& notes = matches.notes;
    const Measurements measurements = measurementsFor(wanted, footprint, matches.filter());
    if (measurements.empty()) {
        notes.fit = GrowthFit{.description = wanted.measured.empty()
                                                 ? "it names no function or block to measure"
                                                 : "no test called or measured " + wanted.measured + " to its end"};
        return;
    }
    const GrowthFit& chosen = notes.fit.emplace(choosePoints(wanted, measurements));
    const auto models = std::make_shared<std::vector<GrowthModel>>();
    const auto decide = [&wanted, &notes, &chosen, models] {
        if (models->size() == wanted.customClasses.size()) {
            notes.isAccepted = isAccepted(wanted, notes.fit.emplace(fitGrowth(chosen, *models)), *models);
        }
    };
    if (!hasEnoughData(chosen)) {
        return;
    }
    decide();

    const auto listOf = [&](double GrowthPoint::* member, double factor) {
        return absl::StrJoin(chosen.used, ", ", [&](std::string* text, const GrowthPoint& point) {
            absl::StrAppend(text, std::to_string(point.*member * factor));
        });
    };
    for (const CustomGrowth& custom : wanted.customClasses) {
        const std::vector arguments{"[" + listOf(&GrowthPoint::size, 1) + "]",
                                    "[" + listOf(&GrowthPoint::work, 1) + ", " + listOf(&GrowthPoint::work, workNudge) +
                                        "]"};
        const std::string what = "the class " + custom.name;
        batch.call(what, custom.code, arguments, [=, &custom, &notes, &chosen](const CodeOutcome& outcome) {
            std::optional<GrowthModel> model =
                outcome.result ? modelFrom(outcome.result->value(), chosen.used.size()) : std::nullopt;
            if (!model) {
                notes.problem = outcome.result ? what + " does not give a row of terms for each size" : outcome.problem;
                return;
            }
            model->name = custom.name;
            models->push_back(std::move(*model));
            decide();
        });
    }
}

} // namespace waymark
