#include "core/footprint/worst_cases.h"

#include <algorithm>
#include <bit>

namespace waymark {

bool WorstCases::admits(std::uint64_t function, std::span<const InputSize> sizes, std::uint64_t work) {
    constexpr std::size_t maxCases = 20'000;
    constexpr std::uint64_t multiplier = 0x9E37'79B9'7F4A'7C15;
    std::uint64_t key = function;
    for (const InputSize& input : sizes) {
        // Exact up to 31, then 16 classes for each power of two.
        const int dropped = std::max(static_cast<int>(std::bit_width(input.size)) - 5, 0);
        key = key * multiplier + (input.size >> dropped << dropped);
    }
    if (const auto known = m_work.find(key); known != m_work.end()) {
        const bool isWorse = work > known->second + known->second / 64;
        known->second = isWorse ? work : known->second;
        return isWorse;
    }
    return m_work.size() < maxCases && m_work.emplace(key, work).second;
}

} // namespace waymark
