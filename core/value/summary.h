#pragma once

#include "core/value/tolerance.h"

#include <compare>
#include <memory>

namespace waymark {

/// Where a value lies among others, in an order in which all that match an expected value are close together.
struct Locus {
    /// Stands for a position that would take too long to work out, or that overflows.
    static constexpr double anywhere = std::numeric_limits<double>::infinity();

    std::uint32_t shape = 0;
    double position = 0;
    /// A second coordinate, at right angles to the position.
    double across = 0;

    auto operator<=>(const Locus&) const = default;
};

/// Where the matches for a value lie, apart from those whose position is `anywhere`.
struct Window {
    Locus first;
    Locus last;

    [[nodiscard]] bool spans(double across) const { return across >= first.across && across <= last.across; }
};

/// A point in the plane. Sums of std::complex go through memory, and take several times as long.
struct Projection {
    double x = 0;
    double y = 0;
};

/// What is left of a value without its concrete types, the order of unordered members, the labels of a Series or
/// Frame, and the way it is cut into pieces.
struct Summary {
    /// A hash of everything but the order of elements and the values of finite numbers. Matching values share it.
    std::uint32_t shape = 0;
    /// A weighted sum of the scalars, which moves no further than they do together.
    Projection projection;
    /// The sum of the numbers' sizes, and the count of scalars.
    double magnitude = 0;
    double scalars = 0;

    [[nodiscard]] Locus locus() const;
    [[nodiscard]] Window window(Tolerance tolerance) const;
};

/// Summarizes values of one store on demand, and each of their parts only once.
class Summarizer {
public:
    explicit Summarizer(const ValueStore& store);
    Summarizer(const Summarizer&) = delete;
    Summarizer& operator=(const Summarizer&) = delete;
    ~Summarizer();

    [[nodiscard]] Summary operator()(Value value);
    /// Whether any value so far had a number of single precision in it.
    [[nodiscard]] bool sawSinglePrecision() const { return m_sawSinglePrecision; }

private:
    struct Known;

    const ValueStore& m_store;
    std::unique_ptr<Known> m_known;
    bool m_sawSinglePrecision = false;
};

/// The loci of all values in a store, found in one pass.
class StoreLoci {
public:
    explicit StoreLoci(const ValueStore& store);

    [[nodiscard]] Locus operator[](ValueId id) const { return Summary{m_shapes[id], m_projections[id]}.locus(); }
    [[nodiscard]] bool sawSinglePrecision() const { return m_sawSinglePrecision; }

private:
    std::vector<std::uint32_t> m_shapes;
    std::vector<Projection> m_projections;
    bool m_sawSinglePrecision = false;
};

} // namespace waymark
