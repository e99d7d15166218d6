#pragma once

#include "core/annotation/annotation.h"
#include "core/annotation/code_runner.h"

#include <functional>
#include <memory>
#include <stop_token>

namespace waymark {

/// A run that the instructor holds to be good or bad.
struct MarkedRun {
    std::string name;
    bool isGood = true;
    /// As in Origin. A run from outside the task has none, so what is taken from it cannot be refreshed.
    std::optional<std::string> submission;
    /// Called whenever the run is needed, so that few are in memory at a time. Gives null if it was stopped.
    std::function<std::shared_ptr<const Footprint>(const std::stop_token&)> load;
};

/// An annotation that tells good runs from bad ones.
struct Suggestion {
    Annotation annotation;
    /// Where it was found: `items after each pass of the loop on line 2, in test_small`. Empty for a call.
    std::string place;
    /// The names of the good runs that do not meet it, and of the bad ones.
    std::vector<std::string> goodFailing;
    std::vector<std::string> badFailing;
    /// How many of those bad runs pass as things are.
    std::size_t newlyCaught = 0;
};

struct Suggestions {
    /// The best first.
    std::vector<Suggestion> ranked;
    std::size_t goodRuns = 0;
    std::size_t badRuns = 0;
    /// The bad runs that pass their tests, break no region and satisfy the reference as it is.
    std::size_t uncaughtRuns = 0;
};

/// Proposes values, orders and calls for `references[*target]`, or for a new reference if there is no target.
///
/// They are made as by pointing at the first good run, or forbid a call that a bad run makes. None is met by the
/// tests' inputs alone or is in the reference already and, if there are bad runs, each fails at least one. A good run
/// that satisfies only other references is left out, since it is good by another method. Gives nothing if stopped.
[[nodiscard]] std::optional<Suggestions> suggest(std::span<const MarkedRun> runs, std::span<const Reference> references,
                                                 std::optional<std::size_t> target, const CodeRunner& runner = {},
                                                 const std::stop_token& stop = {});

} // namespace waymark
