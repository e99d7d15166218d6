#pragma once

#include "core/footprint/step_range.h"

#include <span>

namespace waymark {

/// An index into Footprint::calls.
using CallId = std::uint32_t;
/// Stands for a function, or for the top level, of one file. They count from 0 in the order of their first sites.
using FunctionId = std::uint32_t;

/// The calls at one depth of one thread. They are in order and do not overlap.
struct CallRow {
    std::uint32_t thread = 0;
    std::uint32_t depth = 0;
    std::vector<CallId> calls;
};

/// Finds the calls that were under way at a step. The footprint must outlive the index, and neither change nor move.
class CallIndex {
public:
    explicit CallIndex(const Footprint& footprint);
    explicit CallIndex(Footprint&&) = delete;

    [[nodiscard]] const Footprint& footprint() const { return *m_footprint; }
    /// By thread, then depth. A call in which nothing was observed is in none.
    [[nodiscard]] std::span<const CallRow> rows() const { return m_rows; }
    [[nodiscard]] StepRange steps(CallId call) const;

    [[nodiscard]] std::size_t functionCount() const { return m_functionCount; }
    [[nodiscard]] FunctionId functionOf(SiteId site) const { return m_functions[site]; }

    /// The call that made the observation at `step`. There is none at the top level.
    [[nodiscard]] std::optional<CallId> callAt(Step step) const;
    /// That call and those around it, outermost first.
    [[nodiscard]] std::vector<CallId> stackAt(Step step) const;
    /// The call of `row` that spans `step`.
    [[nodiscard]] std::optional<CallId> callAt(const CallRow& row, Step step) const;
    /// The call that `caller` made itself and that spans `step`.
    [[nodiscard]] std::optional<CallId> calleeAt(CallId caller, Step step) const;
    /// The earlier stretch of the generator that `call` resumes.
    [[nodiscard]] std::optional<CallId> resumedBy(CallId call) const;

private:
    [[nodiscard]] std::span<const CallRow> rowsOf(std::uint32_t thread) const;
    [[nodiscard]] std::optional<CallId> innermost(std::span<const CallRow> rows, Step step) const;

    const Footprint* m_footprint;
    std::vector<CallRow> m_rows;
    std::vector<FunctionId> m_functions;
    std::size_t m_functionCount = 0;
};

} // namespace waymark
