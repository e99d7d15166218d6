#pragma once

#include "core/footprint/footprint.h"

namespace waymark {

/// The steps [begin, end).
struct StepRange {
    Step begin = 0;
    Step end = 0;

    [[nodiscard]] bool empty() const { return end <= begin; }
    [[nodiscard]] Step size() const { return empty() ? 0 : end - begin; }
    [[nodiscard]] bool contains(Step step) const { return begin <= step && step < end; }
    bool operator==(const StepRange&) const = default;
};

enum class Direction : std::uint8_t { Backward, Forward };

} // namespace waymark
