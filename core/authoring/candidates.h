#pragma once

#include "core/annotation/evaluator.h"

#include <stop_token>

namespace waymark {

/// An annotation that may be worth suggesting.
struct Candidate {
    /// From the likeliest to be fair to other correct code, and to say something of a method, to the least.
    enum class Sort : std::uint8_t { PassStates, States, Recursion, ForbiddenCall, Numbers, Value, RequiredCall };

    Annotation annotation;
    Sort sort = Sort::Value;
    std::string place;
    /// Candidates with the same source are variants of one idea, of which only the best is suggested.
    std::string source;
    /// It comes from the workings of an inner loop, in which correct solutions differ most.
    bool isDetail = false;
};

/// The orders, values and calls that pointing at a run would require without a caution. `submission` is as in Origin.
[[nodiscard]] std::vector<Candidate> requirementsFrom(const FootprintIndex& index, const std::string& submission,
                                                      const std::stop_token& stop);

/// The calls of a run that could be forbidden.
[[nodiscard]] std::vector<Candidate> prohibitionsFrom(const FootprintIndex& index);

} // namespace waymark
