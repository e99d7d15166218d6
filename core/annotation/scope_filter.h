#pragma once

#include "core/annotation/scope.h"

namespace waymark {

/// What a leaf looks at, whatever its scope.
enum class Subject : std::uint8_t { Values, ReturnedValues, Calls, Imports };

/// A scope, resolved against one footprint: which steps are in it, and how far their record can be trusted.
class ScopeFilter {
public:
    /// The steps [begin, end).
    struct Stretch {
        Step begin;
        Step end;
    };

    ScopeFilter(const Footprint& footprint, Scope scope, Subject subject);

    /// The first stretch of the scope's tests that ends after `step`.
    [[nodiscard]] std::optional<Stretch> stretchFrom(Step step) const;
    [[nodiscard]] bool admitsAnySite() const { return m_admitsAnySite; }
    [[nodiscard]] bool admitsSiteAt(Step step) const { return m_sites[m_footprint->observations[step].site]; }
    [[nodiscard]] bool admits(Step step) const;
    [[nodiscard]] bool coversTest(TestId test) const;

    /// Whether everything in the scope was recorded.
    [[nodiscard]] bool isWhole() const { return m_ranToEnd && !m_hasGap; }
    /// Whether what was not seen did not happen. A gap hides when calls and imports were made, but not which.
    [[nodiscard]] bool provesAbsence() const { return m_ranToEnd && (!m_hasGap || m_subject >= Subject::Calls); }

private:
    const Footprint* m_footprint;
    Subject m_subject;
    std::string m_test;
    std::vector<bool> m_sites;
    std::vector<Stretch> m_stretches;
    bool m_admitsAnySite = false;
    bool m_ranToEnd = true;
    bool m_hasGap = false;
};

/// Whether an exception or a crash ended the program or a test. One that was raised while a file loaded is left out if
/// every test still passed.
[[nodiscard]] bool raisedException(const Footprint& footprint);

} // namespace waymark
