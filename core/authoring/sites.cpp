#include "core/authoring/sites.h"

#include "core/footprint/cells.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <cmath>

namespace waymark {
namespace {

std::string_view lineOf(const Footprint& footprint, const Site& site) {
    if (site.line == 0 || site.file >= footprint.files.size()) {
        return {};
    }
    std::string_view rest = footprint.files[site.file].text;
    for (std::uint32_t line = 1; line < site.line; ++line) {
        const std::size_t end = rest.find('\n');
        if (end == std::string_view::npos) {
            return {};
        }
        rest.remove_prefix(end + 1);
    }
    return rest.substr(0, rest.find('\n'));
}

std::string trimmedText(std::string_view text) {
    return std::string(absl::StripAsciiWhitespace({text.data(), text.size()}));
}

std::vector<std::string_view> sortedPairs(std::string_view text) {
    std::vector<std::string_view> pairs;
    for (std::size_t i = 0; i + 1 < text.size(); ++i) {
        pairs.push_back(text.substr(i, 2));
    }
    std::ranges::sort(pairs);
    return pairs;
}

/// From 0 to 1: the share of neighbouring characters that two texts have in common (Dice's coefficient).
double likeness(std::string_view a, std::string_view b) {
    if (a == b) {
        return 1;
    }
    const auto left = sortedPairs(a);
    const auto right = sortedPairs(b);
    std::vector<std::string_view> common;
    std::ranges::set_intersection(left, right, std::back_inserter(common));
    return common.empty() ? 0 : 2.0 * double(common.size()) / double(left.size() + right.size());
}

/// How well a site fits an origin. It does not fit at all unless its names or its line are still recognisable.
std::optional<double> fitOf(const Origin& wanted, const Origin& site) {
    const bool sameFunction = wanted.function == site.function;
    const bool sameVariable = !wanted.variable.empty() && wanted.variable == site.variable;
    const double lineLikeness = likeness(wanted.lineText, site.lineText);
    const bool keptItsNames = sameFunction && sameVariable;
    const bool keptItsRole = wanted.kind == site.kind && lineLikeness >= 0.5;
    // A lane is the variable wherever it is set, so the names alone decide if they still exist.
    if (keptItsNames && wanted.pointing == Origin::Pointing::States) {
        return std::numeric_limits<double>::max();
    }
    if (!keptItsRole && !(keptItsNames && wanted.kind == site.kind)) {
        return std::nullopt;
    }
    const double nearness = 1 / (1 + std::abs(double(wanted.line) - double(site.line)));
    return 2 * lineLikeness + likeness(wanted.expression, site.expression) + (sameVariable ? 1 : 0) +
           (sameFunction ? 0.5 : 0) + (wanted.file == site.file ? 0.25 : 0) + 0.01 * nearness;
}

} // namespace

std::vector<std::optional<Step>> firstSteps(const Footprint& footprint) {
    std::vector<std::optional<Step>> first(footprint.sites.size());
    for (Step step = 0; step < footprint.stepCount(); ++step) {
        auto& known = first[footprint.observations[step].site];
        if (!known && footprint.testAt(step) != whileLoading) {
            known = step;
        }
    }
    return first;
}

std::string expressionAt(const Footprint& footprint, const Site& site) {
    std::string_view line = lineOf(footprint, site);
    if (site.endLine == site.line) {
        line = line.substr(0, site.endColumn);
    }
    return trimmedText(line.substr(std::min<std::size_t>(site.column, line.size())));
}

Origin originAt(const Footprint& footprint, const Site& site) {
    const bool hasSource = site.line > 0 && site.file < footprint.files.size();
    const auto place = hasSource ? cellLine(footprint.files[site.file].text, site.line) : std::nullopt;
    return {.file = hasSource ? footprint.files[site.file].path : std::string(),
            .function = site.function,
            .variable = site.variable,
            .line = site.line,
            .cellPlace = place ? describeLine(*place) : std::string(),
            .lineText = trimmedText(lineOf(footprint, site)),
            .expression = expressionAt(footprint, site),
            .kind = site.kind};
}

std::optional<Step> findSite(const Footprint& footprint, std::span<const std::optional<Step>> first,
                             const Origin& origin) {
    std::optional<Step> best;
    std::optional<double> bestFit;
    for (SiteId id = 0; id < first.size(); ++id) {
        const Site& site = footprint.sites[id];
        if (!first[id] || (site.kind != origin.kind && site.variable != origin.variable)) {
            continue;
        }
        if (const auto fit = fitOf(origin, originAt(footprint, site)); fit > bestFit) {
            best = first[id];
            bestFit = fit;
        }
    }
    return best;
}

} // namespace waymark
