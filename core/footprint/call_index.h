#pragma once

#include "core/footprint/step_range.h"

#include <map>
#include <span>

namespace waymark {

/// An index into Footprint::calls.
using CallId = std::uint32_t;
/// Stands for a function, or for the top level, of one file. They count from 0 in the order of their first sites.
using FunctionId = std::uint32_t;

/// The calls at one depth of one strand. They are in order and do not overlap.
struct CallRow {
    /// Stands for a thread, and for later ones that start once it has ended.
    std::uint32_t strand = 0;
    std::uint32_t depth = 0;
    std::vector<CallId> calls;
};

/// Finds the calls that were under way at a step. The footprint must outlive the index, and neither change nor move.
class CallIndex {
public:
    explicit CallIndex(const Footprint& footprint);
    explicit CallIndex(Footprint&&) = delete;

    [[nodiscard]] const Footprint& footprint() const { return *m_footprint; }
    /// By strand, then depth. A call in which nothing was observed is in none.
    [[nodiscard]] std::span<const CallRow> rows() const { return m_rows; }
    [[nodiscard]] StepRange steps(CallId call) const;

    [[nodiscard]] std::size_t functionCount() const { return m_isReentered.size(); }
    [[nodiscard]] FunctionId functionOf(SiteId site) const { return m_functions[site]; }

    /// The call that made the observation at `step`. There is none at the top level.
    [[nodiscard]] std::optional<CallId> callAt(Step step) const;
    /// That call and those around it, outermost first.
    [[nodiscard]] std::vector<CallId> stackAt(Step step) const;
    /// The call of `row` that spans `step`.
    [[nodiscard]] std::optional<CallId> callAt(const CallRow& row, Step step) const;
    /// The call whose variables `call` has: itself or, if it resumes a generator, that generator's first stretch.
    [[nodiscard]] CallId originOf(CallId call) const { return m_origins.empty() ? call : m_origins[call]; }
    /// Whether a call of the function ever began before another had ended for good, as in recursion and generators.
    [[nodiscard]] bool isReentered(FunctionId function) const { return m_isReentered[function]; }

private:
    void fillRows();
    void followReentries();
    [[nodiscard]] std::span<const CallRow> rowsOf(std::uint32_t strand) const;
    [[nodiscard]] std::optional<CallId> innermost(std::span<const CallRow> rows, Step step) const;

    const Footprint* m_footprint;
    std::vector<CallRow> m_rows;
    std::vector<FunctionId> m_functions;
    std::vector<bool> m_isReentered;
    std::vector<CallId> m_origins; ///< Empty in a run without generators.
    std::map<std::uint32_t, std::uint32_t> m_strandOfThread;
};

} // namespace waymark
