#pragma once

#include <chrono>
#include <cstdint>

namespace waymark {

/// What one run of a submission may use. A run that hits a limit keeps its partial footprint and names the limit.
struct Limits {
    std::chrono::milliseconds testTime = std::chrono::seconds(10);
    std::chrono::milliseconds runTime = std::chrono::seconds(60);
    std::int64_t memoryBytes = std::int64_t{2} << 30;
    /// Processes and threads together.
    std::int64_t processes = 64;
    /// The printed output that is kept.
    std::int64_t outputBytes = std::int64_t{1} << 20;
    /// Shared out among the tests.
    std::int64_t observations = 20'000'000;

    bool operator==(const Limits&) const = default;
};

} // namespace waymark
