#include "core/value/pairing.h"

#include <numeric>
#include <utility>

namespace waymark {

Pairing::Pairing(std::vector<Candidates> candidates, std::size_t rightCount)
    : m_candidates(std::move(candidates)), m_partnerOfLeft(m_candidates.size(), nobody),
      m_partnerOfRight(rightCount, nobody), m_towardsFree(rightCount + 1), m_reachedFrom(rightCount, nobody) {
    std::iota(m_towardsFree.begin(), m_towardsFree.end(), 0);
}

std::size_t Pairing::nextFree(std::size_t right) {
    while (m_towardsFree[right] != right) {
        right = m_towardsFree[right] = m_towardsFree[m_towardsFree[right]];
    }
    return right;
}

bool Pairing::force(std::size_t left, std::size_t right) {
    if (m_partnerOfRight[right] != nobody) {
        return false;
    }
    m_partnerOfLeft[left] = right;
    m_partnerOfRight[right] = left;
    m_towardsFree[right] = right + 1;
    m_reachedFrom[right] = left;
    return true;
}

bool Pairing::place(std::size_t left, const Fits& fits, std::ptrdiff_t& allowance) {
    // A breadth-first search for a chain of moves that ends at a free item.
    std::vector<std::size_t> reached;
    for (std::size_t next = 0, seeker = left;; seeker = m_partnerOfRight[reached[next++]]) {
        const auto [begin, end] = m_candidates[seeker];
        for (std::size_t right = nextFree(begin); right < end && --allowance > 0; right = nextFree(right + 1)) {
            if (!fits(seeker, right)) {
                continue;
            }
            m_towardsFree[right] = right + 1;
            while (right != nobody) {
                m_partnerOfRight[right] = seeker;
                right = std::exchange(m_partnerOfLeft[seeker], right);
                seeker = right == nobody ? nobody : m_reachedFrom[right];
            }
            for (const std::size_t item : reached) {
                m_reachedFrom[item] = nobody;
            }
            return true;
        }
        for (std::size_t right = begin; right < end && --allowance > 0; ++right) {
            if (m_reachedFrom[right] == nobody && m_partnerOfRight[right] != nobody && fits(seeker, right)) {
                m_reachedFrom[right] = seeker;
                reached.push_back(right);
            }
        }
        if (next == reached.size()) {
            return false;
        }
    }
}

} // namespace waymark
