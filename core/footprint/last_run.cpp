#include "core/footprint/last_run.h"

#include "core/footprint/journal_reader.h"

#include <array>
#include <span>

namespace waymark {
namespace {

template <typename Item>
void keepFrom(std::vector<Item>& items, std::size_t first, Step begin) {
    items.erase(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(first));
    for (Item& item : items) {
        item.step -= begin;
    }
}

} // namespace

Footprint lastRunOf(std::string_view journal, std::size_t start) {
    Footprint footprint;
    JournalReader reader(footprint);
    reader.read(journal.substr(0, start));
    const Step begin = footprint.stepCount();
    const auto firstCall = static_cast<std::uint32_t>(footprint.calls.size());
    const std::array firsts{footprint.gaps.size(), footprint.failures.size(), footprint.measurements.size(),
                            footprint.conditions.size()};
    reader.read(journal.substr(start));
    reader.close();

    Column<Observation> observations;
    for (Step step = begin; step < footprint.stepCount(); ++step) {
        observations.append(footprint.observations[step]);
    }
    Column<Call> calls;
    for (Call call : std::span(footprint.calls.begin(), footprint.calls.end()).subspan(firstCall)) {
        call.begin -= begin;
        call.end -= begin;
        call.resumes = call.resumes == noCall || call.resumes < firstCall ? noCall : call.resumes - firstCall;
        calls.append(call);
    }
    footprint.observations = std::move(observations);
    footprint.calls = std::move(calls);
    footprint.phases = {{0, noTest}};
    keepFrom(footprint.gaps, firsts[0], begin);
    keepFrom(footprint.failures, firsts[1], begin);
    keepFrom(footprint.measurements, firsts[2], begin);
    keepFrom(footprint.conditions, firsts[3], begin);
    return footprint;
}

} // namespace waymark
