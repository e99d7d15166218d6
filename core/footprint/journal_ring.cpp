#include "core/footprint/journal_ring.h"

namespace waymark {

std::string JournalRing::unsent(std::uint64_t received) const {
    const std::uint64_t end = written.load();
    const std::size_t start = received % capacity;
    // The process sends everything before it wraps around, so what is left is in one piece.
    if (end <= received || end - received > capacity - start) {
        return {};
    }
    return {&bytes[start], end - received};
}

} // namespace waymark
