#include "core/footprint/call_index.h"

#include <numeric>

namespace waymark {

namespace {

/// Threads that never run together share a strand, so a program that starts thousands in turn has only a few.
std::map<std::uint32_t, std::uint32_t> assignStrands(const Column<Call>& calls) {
    std::map<std::uint32_t, Step> lastEnds;
    for (const Call& call : calls) {
        if (call.depth == 0) {
            Step& end = lastEnds[call.thread];
            end = std::max(end, call.end);
        }
    }
    std::map<std::uint32_t, std::uint32_t> strands;
    std::vector<Step> busyUntil;
    for (const Call& call : calls) {
        if (call.depth == 0 && !strands.contains(call.thread)) {
            const auto free = std::ranges::find_if(busyUntil, [&](Step end) { return end <= call.begin; });
            const auto strand = static_cast<std::uint32_t>(free - busyUntil.begin());
            busyUntil.resize(std::max<std::size_t>(busyUntil.size(), strand + 1));
            busyUntil[strand] = lastEnds[call.thread];
            strands[call.thread] = strand;
        }
    }
    return strands;
}

} // namespace

CallIndex::CallIndex(const Footprint& footprint)
    : m_footprint(&footprint), m_strandOfThread(assignStrands(footprint.calls)) {
    std::map<std::pair<std::uint32_t, std::string_view>, FunctionId> functions;
    for (const Site& site : footprint.sites) {
        const auto fresh = static_cast<FunctionId>(functions.size());
        m_functions.push_back(functions.try_emplace({site.file, site.function}, fresh).first->second);
    }
    m_isReentered.resize(functions.size());
    fillRows();
    followReentries();
}

void CallIndex::fillRows() {
    const Column<Call>& calls = m_footprint->calls;
    std::vector<std::vector<CallRow>> strands(m_strandOfThread.size());
    for (CallId id = 0; id < calls.size(); ++id) {
        const Call& call = calls[id];
        const auto strand = m_strandOfThread.find(call.thread);
        // Searches rely on rows without holes or overlaps, which a damaged file need not have.
        if (strand == m_strandOfThread.end() || steps(id).empty() || call.depth > strands[strand->second].size()) {
            continue;
        }
        std::vector<CallRow>& rows = strands[strand->second];
        if (call.depth == rows.size()) {
            rows.push_back({.strand = strand->second, .depth = call.depth});
        }
        std::vector<CallId>& row = rows[call.depth].calls;
        if (row.empty() || calls[row.back()].end <= call.begin) {
            row.push_back(id);
        }
    }
    for (std::vector<CallRow>& rows : strands) {
        std::ranges::move(rows, std::back_inserter(m_rows));
    }
}

void CallIndex::followReentries() {
    const Column<Call>& calls = m_footprint->calls;
    std::vector<Step> lastEnds(functionCount());
    for (CallId id = 0; id < calls.size(); ++id) {
        const Call& call = calls[id];
        const FunctionId function = functionOf(call.site);
        const bool resumes = call.resumes < id;
        if (std::exchange(lastEnds[function], call.end) > call.begin || resumes) {
            m_isReentered[function] = true;
        }
        if (resumes) {
            if (m_origins.empty()) {
                m_origins.resize(calls.size());
                std::iota(m_origins.begin(), m_origins.end(), CallId{0});
            }
            m_origins[id] = m_origins[call.resumes];
        }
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
        const auto rows = rowsOf(rest.front().strand);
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
        for (const CallRow& row : rowsOf(m_strandOfThread.at(call.thread)).first(call.depth + 1)) {
            if (const auto id = callAt(row, step)) {
                stack.push_back(*id);
            }
        }
    }
    return stack;
}

std::span<const CallRow> CallIndex::rowsOf(std::uint32_t strand) const {
    const auto found = std::ranges::equal_range(m_rows, strand, {}, &CallRow::strand);
    return {found.begin(), found.end()};
}

std::optional<CallId> CallIndex::innermost(std::span<const CallRow> rows, Step step) const {
    const auto below =
        std::ranges::partition_point(rows, [&](const CallRow& row) { return callAt(row, step).has_value(); });
    return below == rows.begin() ? std::nullopt : callAt(*std::prev(below), step);
}

} // namespace waymark
