#include "core/footprint/footprint.h"

#include <array>

namespace waymark {

TestId Footprint::testAt(Step step) const {
    const auto next = std::ranges::upper_bound(phases, step, {}, &Phase::begin);
    return next == phases.begin() ? noTest : std::prev(next)->test;
}

std::optional<TestId> Footprint::findTest(std::string_view name) const {
    const auto found = std::ranges::find(tests, name, &TestResult::name);
    return found == tests.end() ? std::nullopt : std::optional(static_cast<TestId>(found - tests.begin()));
}

std::string_view name(ObservationKind kind) {
    static constexpr std::array names{"input",    "computed", "read",     "assigned", "changed",
                                      "returned", "called",   "imported", "pass"};
    return names.at(static_cast<std::size_t>(kind));
}

std::string_view name(Status status) {
    static constexpr std::array names{"ok", "error", "timeout", "limit"};
    return names.at(static_cast<std::size_t>(status));
}

std::string_view name(Outcome outcome) {
    static constexpr std::array names{"not-run", "passed", "failed", "error", "timeout", "limit", "skipped"};
    return names.at(static_cast<std::size_t>(outcome));
}

} // namespace waymark
