#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <vector>

namespace waymark {

/// Gives items on the left each their own partner on the right: a maximum bipartite matching, grown one item at a time.
/// Whether two items fit is asked as late and as seldom as possible.
class Pairing {
public:
    static constexpr std::size_t nobody = std::numeric_limits<std::size_t>::max();

    /// The items on the right, [begin, end), among which one on the left may find its partner.
    struct Candidates {
        std::size_t begin = 0;
        std::size_t end = 0;
    };
    using Fits = std::function<bool(std::size_t left, std::size_t right)>;

    Pairing(std::vector<Candidates> candidates, std::size_t rightCount);

    [[nodiscard]] Candidates candidates(std::size_t left) const { return m_candidates[left]; }
    [[nodiscard]] std::size_t partnerOfLeft(std::size_t left) const { return m_partnerOfLeft[left]; }

    /// Pairs two items for good, without asking. False if the one on the right is taken. Comes before any place().
    bool force(std::size_t left, std::size_t right);
    /// Finds `left` a partner, moving others if need be. It gives up once `allowance`, which it lowers, is used up.
    bool place(std::size_t left, const Fits& fits, std::ptrdiff_t& allowance);

private:
    /// The first item from `right` on that has no partner.
    std::size_t nextFree(std::size_t right);

    std::vector<Candidates> m_candidates;
    std::vector<std::size_t> m_partnerOfLeft;
    std::vector<std::size_t> m_partnerOfRight;
    /// Points at itself for a free item, else further on, but not past a free one.
    std::vector<std::size_t> m_towardsFree;
    /// The item on the left from which a search came to each on the right. One that can lead to no free item keeps it.
    std::vector<std::size_t> m_reachedFrom;
};

} // namespace waymark
