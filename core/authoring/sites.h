#pragma once

#include "core/annotation/origin.h"

namespace waymark {

/// For each site, the first step at which it observed anything while a test or the script ran.
[[nodiscard]] std::vector<std::optional<Step>> firstSteps(const Footprint& footprint);

/// The site's source text, as far as it lies on its first line: `items[mid]`.
[[nodiscard]] std::string expressionAt(const Footprint& footprint, const Site& site);

/// An origin that says where the site is, and nothing else.
[[nodiscard]] Origin originAt(const Footprint& footprint, const Site& site);

/// A step at the site that an origin stands for, in a run whose lines may have moved and whose names may have changed.
/// `first` is from firstSteps().
[[nodiscard]] std::optional<Step> findSite(const Footprint& footprint, std::span<const std::optional<Step>> first,
                                           const Origin& origin);

} // namespace waymark
