#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <limits>
#include <stdexcept>

namespace waymark::python {

class OverBudget : public std::runtime_error {
public:
    OverBudget() : std::runtime_error("The value is too large to record.") {}
};

/// The work that snapshots may still do, in units of about a nanosecond. It is counted and not timed, so that the same
/// program always leaves the same footprint. Only heavy work ends at a deadline, since one large snapshot could
/// otherwise outlast its test.
class Allowance {
public:
    using Clock = std::chrono::steady_clock;

    static constexpr std::size_t maxElements = std::size_t{1} << 23;
    static constexpr std::size_t maxBytes = std::size_t{1} << 27;

    void reset(std::uint64_t units, Clock::time_point deadline = Clock::time_point::max()) {
        m_undrawn = m_granted = units;
        m_left = 0;
        m_deadline = deadline;
    }
    /// A program that is slow by itself, and has given snapshots less work than this, gains nothing from a gap.
    [[nodiscard]] bool isHeavy() const { return m_granted - m_undrawn - m_left > heavyUnits; }

    /// Each of these throws OverBudget.
    void spend(std::uint64_t units) {
        if (units > m_left) {
            draw(units);
        }
        m_left -= units;
    }
    void spendOnElements(std::size_t count, std::uint64_t unitsEach) {
        spend(count > maxElements ? never : count * unitsEach);
    }
    void spendOnBytes(std::size_t count) { spend(count > maxBytes ? never : count / 8); }

private:
    static constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();
    static constexpr std::uint64_t heavyUnits = 50'000'000;
    static constexpr std::uint64_t unitsBetweenClockReadings = 4'000'000;

    [[gnu::noinline]] void draw(std::uint64_t units) {
        if (units > m_left + m_undrawn || (isHeavy() && Clock::now() > m_deadline)) {
            throw OverBudget();
        }
        const std::uint64_t drawn = std::min(m_undrawn, std::max(units, unitsBetweenClockReadings));
        m_undrawn -= drawn;
        m_left += drawn;
    }

    std::uint64_t m_granted = never - 1;
    std::uint64_t m_undrawn = m_granted;
    std::uint64_t m_left = 0;
    Clock::time_point m_deadline = Clock::time_point::max();
};

} // namespace waymark::python
