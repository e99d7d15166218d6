#include "core/footprint/call_index.h"

#include <map>

namespace waymark {

CallIndex::CallIndex(const Footprint& footprint) : m_footprint(&footprint) {
    std::map<std::pair<std::uint32_t, std::string_view>, FunctionId> functions;
    for (const Site& site : footprint.sites) {
        const auto fresh = static_cast<FunctionId>(functions.size());
        m_functions.push_back(functions.try_emplace({site.file, site.function}, fresh).first->second);
    }
    m_functionCount = functions.size();

    std::map<std::uint32_t, std::vector<CallRow>> threads;
    for (CallId id = 0; id < footprint.calls.size(); ++id) {
        const Call& call = footprint.calls[id];
        std::vector<CallRow>& rows = threads[call.thread];
        // Searches rely on rows without holes or overlaps, which a damaged file need not have.
        if (steps(id).empty() || call.depth > rows.size()) {
            continue;
        }
        if (call.depth == rows.size()) {
            rows.push_back({.thread = call.thread, .depth = call.depth});
        }
        std::vector<CallId>& row = rows[call.depth].calls;
        if (row.empty() || footprint.calls[row.back()].end <= call.begin) {
            row.push_back(id);
        }
    }
    for (auto& [thread, rows] : threads) {
        std::ranges::move(rows, std::back_inserter(m_rows));
    }
}

StepRange CallIndex::steps(CallId call) const {
    const Call& found = m_footprint->calls[call];
    return {found.begin, std::min(found.end, m_footprint->stepCount())};
}

std::optional<CallId> CallIndex::callAt(const CallRow& row, Step step) const {
    const auto next = std::ranges::upper_bound(row.calls, step, {}, [&](CallId id) { return steps(id).begin; });
    if (next == row.calls.begin() || !steps(*std::prev(next)).contains(step)) {
        return std::nullopt;
    }
    return *std::prev(next);
}

std::optional<CallId> CallIndex::callAt(Step step) const {
    if (m_footprint->siteAt(step).function.empty()) {
        return std::nullopt;
    }
    // Observations do not name their thread. It is the one that is in the site's function, or the latest to enter it.
    const FunctionId function = functionOf(m_footprint->observations[step].site);
    const auto likelihood = [&](CallId id) {
        return std::pair(functionOf(m_footprint->calls[id].site) == function, id);
    };
    std::optional<CallId> best;
    for (std::span<const CallRow> rest = m_rows; !rest.empty();) {
        const auto rows = rowsOf(rest.front().thread);
        const auto call = innermost(rows, step);
        if (call && (!best || likelihood(*call) > likelihood(*best))) {
            best = call;
        }
        rest = rest.subspan(rows.size());
    }
    return best;
}

std::vector<CallId> CallIndex::stackAt(Step step) const {
    std::vector<CallId> stack;
    if (const auto top = callAt(step)) {
        const Call& call = m_footprint->calls[*top];
        for (const CallRow& row : rowsOf(call.thread).first(call.depth + 1)) {
            if (const auto id = callAt(row, step)) {
                stack.push_back(*id);
            }
        }
    }
    return stack;
}

std::optional<CallId> CallIndex::calleeAt(CallId caller, Step step) const {
    const Call& call = m_footprint->calls[caller];
    const auto rows = rowsOf(call.thread);
    const std::size_t depth = std::size_t{call.depth} + 1;
    return depth < rows.size() ? callAt(rows[depth], step) : std::nullopt;
}

std::optional<CallId> CallIndex::resumedBy(CallId call) const {
    const CallId earlier = m_footprint->calls[call].resumes;
    return earlier < call ? std::optional(earlier) : std::nullopt;
}

std::span<const CallRow> CallIndex::rowsOf(std::uint32_t thread) const {
    const auto found = std::ranges::equal_range(m_rows, thread, {}, &CallRow::thread);
    return {found.begin(), found.end()};
}

std::optional<CallId> CallIndex::innermost(std::span<const CallRow> rows, Step step) const {
    const auto below =
        std::ranges::partition_point(rows, [&](const CallRow& row) { return callAt(row, step).has_value(); });
    return below == rows.begin() ? std::nullopt : callAt(*std::prev(below), step);
}

} // namespace waymark
