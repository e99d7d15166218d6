#pragma once

#include "core/running/session.h"

#include <functional>

namespace waymark {

/// Gives a test that ran out of time a second run, unrecorded and with all of its time, since its probes may have been
/// the cause. One of these serves one submission.
class SecondRuns {
public:
    using Attempt = std::function<std::optional<SessionEnd>()>;

    SecondRuns(Footprint& footprint, RunBudget& budget) : m_footprint(footprint), m_budget(budget) {}

    /// Whether a session that ended so earns its test a second run.
    [[nodiscard]] bool isDue(const SessionEnd& first) const;

    /// How the session ends after all, which may be in a later test, or nothing if it was stopped. The footprint keeps
    /// the observations of both runs, and the output and failures of the one that counts.
    [[nodiscard]] std::optional<SessionEnd> after(const std::optional<SessionEnd>& first, const Attempt& unrecorded);

private:
    Footprint& m_footprint;
    RunBudget& m_budget;
    /// Endless loops must not double the time of the whole run.
    int m_vainRunsLeft = 2;
};

} // namespace waymark
