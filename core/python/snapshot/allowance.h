#pragma once

#include <cstdint>
#include <limits>
#include <stdexcept>

namespace waymark::python {

class OverBudget : public std::runtime_error {
public:
    OverBudget() : std::runtime_error("The value is too large to record.") {}
};

/// The work that snapshots may still do, in units of about a nanosecond. It is counted and not timed, so that the same
/// program always leaves the same footprint.
class Allowance {
public:
    static constexpr std::size_t maxElements = std::size_t{1} << 23;
    static constexpr std::size_t maxBytes = std::size_t{1} << 27;

    void reset(std::uint64_t units) { m_left = m_granted = units; }
    [[nodiscard]] std::uint64_t spent() const { return m_granted - m_left; }

    /// Each of these throws OverBudget.
    void spend(std::uint64_t units) {
        if (units > m_left) {
            throw OverBudget();
        }
        m_left -= units;
    }
    void spendOnElements(std::size_t count, std::uint64_t unitsEach) {
        spend(count > maxElements ? never : count * unitsEach);
    }
    void spendOnBytes(std::size_t count) { spend(count > maxBytes ? never : count / 8); }

private:
    static constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();

    std::uint64_t m_granted = never - 1;
    std::uint64_t m_left = m_granted;
};

} // namespace waymark::python
