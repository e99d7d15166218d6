// The projection of a list is the sum of z^i * x_i for a root of unity z, so a piece's sum only needs turning to its
// place. Every map that a projection passes through on its way up shrinks distances or keeps them. Numbers that are
// within tolerance of each other therefore give projections that are within the sum of those tolerances.

#include "core/value/summary.h"

#include "core/value/family.h"
#include "core/value/value_store.h"

#include <absl/container/flat_hash_map.h>

#include <array>
#include <cmath>
#include <numbers>

namespace waymark {
namespace {

using Point = std::complex<double>;

/// Larger numbers count by their logarithm, so that a sentinel such as sys.maxsize does not drown its neighbours.
constexpr double linearLimit = 0x1p20;
/// Scalars other than numbers enter the projection as a number below this.
constexpr std::uint32_t pseudoNumberLimit = 1024;
constexpr std::size_t turnCount = 4096;

const std::array<Point, turnCount>& turns() {
    static const auto table = [] {
        constexpr std::size_t goldenStride = 1565;
        std::array<Point, turnCount> powers;
        for (std::size_t i = 0; i < turnCount; ++i) {
            const auto share = static_cast<double>(i * goldenStride % turnCount) / turnCount;
            powers[i] = std::polar(1.0, 2 * std::numbers::pi * share);
        }
        return powers;
    }();
    return table;
}

Projection projectionOf(Point point) {
    return {point.real(), point.imag()};
}

constexpr std::uint32_t scramble(std::uint32_t bits) {
    const std::uint64_t product = (bits + std::uint64_t{1}) * 0x9e3779b97f4a7c15U;
    return static_cast<std::uint32_t>(((product ^ (product >> 32)) * 0x9e3779b97f4a7c15U) >> 32);
}

constexpr std::uint32_t saltOf(Family family) {
    return scramble(static_cast<std::uint32_t>(family));
}

/// For a scalar that matches only its equal.
Summary tokenSummary(std::uint32_t shape) {
    return {shape, {scramble(shape) * 0x1p-32 * pseudoNumberLimit}, 0, 1};
}

Summary numberSummary(Value number) {
    Point point = number.complex();
    if (!std::isfinite(point.real()) || !std::isfinite(point.imag())) {
        const bool isNan = std::isnan(point.real()) || std::isnan(point.imag());
        if (number.kind() == Kind::Real || number.kind() == Kind::Complex) {
            return tokenSummary(saltOf(Family::Number) + (isNan ? 1 : 2 + (point.real() > 0 ? 1 : 0)));
        }
        point = std::copysign(std::numeric_limits<double>::max(), point.real());
    }
    const double half = point.imag() == 0 ? std::abs(point.real()) / 2 : std::abs(point / 2.0);
    if (half <= linearLimit / 2) {
        return {saltOf(Family::Number), projectionOf(point), 2 * half, 1};
    }
    const double size = linearLimit * (1 + std::log(half / (linearLimit / 2)));
    return {saltOf(Family::Number), projectionOf(point / half * (size / 2)), size, 1};
}

/// That of NaN, which the other missing values match in a table.
Summary missingSummary() {
    return tokenSummary(saltOf(Family::Number) + 1);
}

Summary scalarSummary(Value scalar) {
    const Family family = familyOf(scalar.kind());
    if (family == Family::Number) {
        return numberSummary(scalar);
    }
    if (family == Family::None) {
        return missingSummary();
    }
    return tokenSummary(saltOf(family) + (family == Family::Boolean && scalar.boolean() ? 1 : 0));
}

/// Summarizes a node from the summaries of its children, which `Lookup` gives by id.
template <typename Lookup>
class NodeSummarizer {
public:
    NodeSummarizer(const ValueStore& store, Lookup lookup) : m_store(store), m_lookup(lookup) {}

    Summary operator()(ValueId id) const {
        const Node& node = m_store.node(id);
        const Family family = familyOf(node.kind);
        if (isTextual(family)) {
            return family != Family::Text && isMissing(m_store[id]) ? missingSummary() : tokenSummary(textHash(node));
        }
        if (!isContainer(family)) {
            return scalarSummary(m_store[id]);
        }
        if (node.size == 0) {
            return tokenSummary(saltOf(family));
        }
        if (node.height > 0) {
            return ofPieces(node);
        }
        const auto parts = node.payload();
        switch (node.kind) {
        case Kind::Range: return ofRange(m_store[id]);
        case Kind::Packed: return ofScalars(m_store[id]);
        case Kind::Sequence: return ofSequence(node);
        case Kind::Entry: return ofEntry(node);
        case Kind::Frame: return ofColumns(node, m_store[parts.back()]);
        case Kind::Array:
        case Kind::Series: {
            Summary cells = part(node, parts.back());
            cells.shape = scramble(cells.shape + saltOf(family));
            return cells;
        }
        default: return ofMembers(node);
        }
    }

private:
    /// A cyclic part may be spelled out or be a Cycle, so all of them count the same.
    [[nodiscard]] Summary part(const Node& parent, ValueId id) const {
        return parent.cyclic != 0 && m_store.node(id).cyclic != 0 ? Summary{} : m_lookup(id);
    }

    void add(Summary& sum, std::uint32_t shape, const Summary& term, std::size_t turn) const {
        const Point& by = m_turns[turn % turnCount];
        sum.projection.x += term.projection.x * by.real() - term.projection.y * by.imag();
        sum.projection.y += term.projection.x * by.imag() + term.projection.y * by.real();
        sum.shape += shape;
        sum.magnitude += term.magnitude;
        sum.scalars += term.scalars;
    }

    void addElement(Summary& sum, Summary element, std::size_t index) const {
        // Turns commute, so without this squeeze all cells on a diagonal of a grid would weigh the same.
        element.projection.y *= 0.75;
        add(sum, scramble(element.shape), element, index);
    }

    [[nodiscard]] std::uint32_t textHash(const Node& node) const {
        constexpr std::uint32_t base = 0x01000193;
        std::uint32_t hash = 0;
        if (node.height == 0) {
            const std::uint32_t salt = saltOf(familyOf(node.kind));
            for (const char byte : node.bytes()) {
                hash = hash * base + (static_cast<unsigned char>(byte) ^ salt);
            }
            return hash;
        }
        for (const ValueId piece : node.payload()) {
            std::uint32_t power = base;
            for (std::uint32_t exponent = m_store.node(piece).size; exponent != 0; exponent /= 2, power *= power) {
                hash *= exponent % 2 != 0 ? power : 1;
            }
            hash += m_lookup(piece).shape;
        }
        return hash;
    }

    [[nodiscard]] Summary ofPieces(const Node& node) const {
        Summary sum;
        std::size_t offset = 0;
        for (const ValueId id : node.payload()) {
            const Summary piece = m_lookup(id);
            add(sum, piece.shape, piece, offset);
            if (node.kind == Kind::Sequence) {
                offset += m_store.node(id).size;
            } else if (node.kind == Kind::Packed) {
                offset += m_store[id].size();
            }
        }
        return sum;
    }

    [[nodiscard]] Summary ofSequence(const Node& node) const {
        Summary sum;
        for (std::size_t index = 0; const ValueId id : node.payload()) {
            addElement(sum, part(node, id), index++);
        }
        return sum;
    }

    [[nodiscard]] Summary ofScalars(Value list) const {
        Summary sum;
        for (std::size_t index = 0; const Value element : list) {
            addElement(sum, scalarSummary(element), index++);
        }
        return sum;
    }

    [[nodiscard]] Summary ofRange(Value range) const {
        constexpr std::size_t shortRange = 32;
        const std::size_t size = range.size();
        if (size <= shortRange) {
            return ofScalars(range);
        }
        const auto count = static_cast<double>(size);
        const auto start = static_cast<double>(range.startAndStep().first);
        const auto step = static_cast<double>(range.startAndStep().second);
        const double largest = std::max(std::abs(start), std::abs(start + step * (count - 1)));
        const Point z = m_turns[1];
        const Point last = m_turns[size % turnCount];
        const Point sum = (start * (1.0 - last) + step * (z * (1.0 - last) / (1.0 - z) - count * last)) / (1.0 - z);
        return {static_cast<std::uint32_t>(size) * scramble(saltOf(Family::Number)),
                projectionOf(largest <= linearLimit ? sum : Point(std::nan(""))), largest * count, count};
    }

    [[nodiscard]] Summary ofEntry(const Node& node) const {
        Summary sum = part(node, node.payload()[0]);
        const Summary value = part(node, node.payload()[1]);
        sum.shape = scramble(sum.shape);
        add(sum, value.shape, value, sum.shape);
        return sum;
    }

    [[nodiscard]] Summary ofMembers(const Node& node) const {
        Summary sum;
        for (const ValueId id : node.payload()) {
            Summary member = node.kind == Kind::Set ? part(node, id) : m_lookup(id);
            if (node.kind != Kind::Object) {
                // A plain sum would not tell {1, 4} from {2, 3}.
                const double along = 0.8 * member.projection.x + 0.6 * member.projection.y;
                member.projection = {(member.projection.x + std::sin(along)) / 2,
                                     (member.projection.y + std::cos(along)) / 2};
            }
            add(sum, scramble(member.shape + saltOf(familyOf(node.kind))), member, 0);
        }
        return sum;
    }

    [[nodiscard]] Summary ofColumns(const Node& frame, Value columns) const {
        constexpr std::size_t fewColumns = 64;
        Summary sum{scramble(part(frame, columns.id()).shape + saltOf(Family::Frame))};
        if (columns.size() <= fewColumns && !columns.isCyclic()) {
            for (const Value column : columns) {
                add(sum, 0, column.id() == noValue ? scalarSummary(column) : m_lookup(column.id()), 0);
            }
        }
        return sum;
    }

    const ValueStore& m_store;
    Lookup m_lookup;
    const std::array<Point, turnCount>& m_turns = turns();
};

bool holdsSinglePrecision(const ValueStore& store, ValueId id) {
    return store.node(id).detail != 0 && store[id].isSinglePrecision();
}

} // namespace

Locus Summary::locus() const {
    const double position = 0.8 * projection.x + 0.6 * projection.y;
    const double across = 0.8 * projection.y - 0.6 * projection.x;
    return std::isfinite(position + across) ? Locus{shape, position, across} : Locus{shape, Locus::anywhere};
}

Window Summary::window(Tolerance tolerance) const {
    // Past the linear limit, a relative change of up to a half moves a number by at most twice that share.
    const double rounding = 1e-10 * (magnitude + pseudoNumberLimit * scalars);
    const double radius = (tolerance.absolute * scalars + 2 * tolerance.relative * magnitude) * 1.001 + rounding;
    const Locus centre = locus();
    if (tolerance.relative > 0.5 || !std::isfinite(centre.position + radius)) {
        constexpr double farthest = std::numeric_limits<double>::max();
        return {{shape, -farthest, -farthest}, {shape, farthest, farthest}};
    }
    return {{shape, centre.position - radius, centre.across - radius},
            {shape, centre.position + radius, centre.across + radius}};
}

struct Summarizer::Known {
    absl::flat_hash_map<ValueId, Summary> summaries;
    std::vector<ValueId> pending;
};

Summarizer::Summarizer(const ValueStore& store) : m_store(store) {}

Summarizer::~Summarizer() = default;

Summary Summarizer::operator()(Value value) {
    // Most parts are plain scalars, which take less time to summarize again than to remember.
    const auto isPlain = [this](ValueId id) { return m_store.node(id).kind <= Kind::Complex; };
    const auto plainSummary = [this](Value scalar) {
        m_sawSinglePrecision |= scalar.isSinglePrecision();
        return scalarSummary(scalar);
    };
    if (value.id() == noValue || isPlain(value.id())) {
        return plainSummary(value);
    }
    if (!m_known) {
        m_known = std::make_unique<Known>();
    }
    auto& summaries = m_known->summaries;
    const NodeSummarizer summarize(
        m_store, [&](ValueId id) { return isPlain(id) ? plainSummary(m_store[id]) : summaries.find(id)->second; });

    auto& pending = m_known->pending;
    pending.push_back(value.id());
    while (!pending.empty()) {
        const ValueId id = pending.back();
        if (summaries.contains(id)) {
            pending.pop_back();
            continue;
        }
        if (const Node& node = m_store.node(id); node.hasChildren()) {
            std::ranges::copy_if(node.payload(), std::back_inserter(pending),
                                 [&](ValueId child) { return !isPlain(child) && !summaries.contains(child); });
        }
        if (pending.back() == id) {
            m_sawSinglePrecision |= holdsSinglePrecision(m_store, id);
            summaries.emplace(id, summarize(id));
            pending.pop_back();
        }
    }
    return summaries.find(value.id())->second;
}

// Inlining all of it keeps the sums in registers, and drops those that a locus does not need.
[[gnu::flatten]] StoreLoci::StoreLoci(const ValueStore& store) {
    m_shapes.reserve(store.size());
    m_projections.reserve(store.size());
    const NodeSummarizer summarize(store, [this](ValueId id) { return Summary{m_shapes[id], m_projections[id]}; });
    for (ValueId id = 0; id < store.size(); ++id) {
        const Summary summary = summarize(id);
        m_shapes.push_back(summary.shape);
        m_projections.push_back(summary.projection);
        m_sawSinglePrecision |= holdsSinglePrecision(store, id);
    }
}

} // namespace waymark
