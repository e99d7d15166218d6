#include "core/footprint/navigation.h"

namespace waymark {

namespace {

template <typename Predicate>
std::optional<Step> scanSteps(const Footprint& footprint, Step from, Direction direction, Predicate isWanted) {
    // Going back from step 0 wraps round to a number past the end.
    const Step stride = direction == Direction::Forward ? Step{1} : ~Step{0};
    for (Step step = from + stride; step < footprint.stepCount(); step += stride) {
        if (isWanted(step)) {
            return step;
        }
    }
    return std::nullopt;
}

/// Says whether a step's site starts on the line, without reading the site.
auto lineFilter(const Footprint& footprint, std::uint32_t file, std::uint32_t line) {
    std::vector<char> isOnLine;
    isOnLine.reserve(footprint.sites.size());
    for (const Site& site : footprint.sites) {
        isOnLine.push_back(static_cast<char>(site.file == file && site.line == line));
    }
    return [&footprint, isOnLine = std::move(isOnLine)](Step step) {
        return isOnLine[footprint.observations[step].site] != 0;
    };
}

} // namespace

std::optional<Step> neighbour(std::span<const Step> steps, Step from, Direction direction) {
    if (direction == Direction::Forward) {
        const auto next = std::ranges::upper_bound(steps, from);
        return next == steps.end() ? std::nullopt : std::optional(*next);
    }
    const auto next = std::ranges::lower_bound(steps, from);
    return next == steps.begin() ? std::nullopt : std::optional(*std::prev(next));
}

std::optional<Step> nextStep(const Footprint& footprint, Step from, Direction direction) {
    return scanSteps(footprint, from, direction,
                     [&](Step step) { return footprint.siteAt(step).kind != ObservationKind::Pass; });
}

std::optional<Step> nextChange(const Lanes& lanes, std::optional<LaneId> lane, Step from, Direction direction) {
    if (lane) {
        return neighbour(lanes[*lane].steps, from, direction);
    }
    std::optional<Step> nearest;
    for (const Lane& each : lanes.all()) {
        const auto step = each.role == Lane::Role::Variable ? neighbour(each.steps, from, direction) : std::nullopt;
        if (step && (!nearest || (*step < *nearest) == (direction == Direction::Forward))) {
            nearest = step;
        }
    }
    return nearest;
}

std::vector<Step> stepsOfLine(const Footprint& footprint, std::uint32_t file, std::uint32_t line) {
    const auto isOnLine = lineFilter(footprint, file, line);
    std::vector<Step> steps;
    for (Step step = 0; step < footprint.stepCount(); ++step) {
        if (isOnLine(step)) {
            steps.push_back(step);
        }
    }
    return steps;
}

std::optional<Step> nextVisit(const Footprint& footprint, std::uint32_t file, std::uint32_t line, Step from,
                              Direction direction) {
    const auto isOnLine = lineFilter(footprint, file, line);
    const auto endsVisit = [&](Step step) {
        if (!isOnLine(step)) {
            return false;
        }
        const bool goesOn = step + 1 < footprint.stepCount() && isOnLine(step + 1) &&
                            footprint.siteAt(step + 1).kind != ObservationKind::Pass;
        return !goesOn;
    };
    if (const auto step = scanSteps(footprint, from, direction, endsVisit)) {
        return step;
    }
    return scanSteps(footprint, direction == Direction::Forward ? ~Step{0} : footprint.stepCount(), direction,
                     endsVisit);
}

StepRange stepsOfPhase(const Footprint& footprint, std::size_t phase) {
    const bool isLast = phase + 1 == footprint.phases.size();
    return {footprint.phases[phase].begin, isLast ? footprint.stepCount() : footprint.phases[phase + 1].begin};
}

} // namespace waymark
