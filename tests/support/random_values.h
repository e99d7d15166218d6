#pragma once

#include "core/value/literal.h"
#include "core/value/value_store.h"

#include <random>
#include <string>
#include <vector>

namespace waymark::test {

/// Seeded literals of every kind, in families whose members are equal, within some tolerance, or just beyond it.
class RandomLiterals {
public:
    explicit RandomLiterals(unsigned seed) : m_variation(seed) {}

    /// Literals of one `family` have the same outline. `noise` is the chance that a part is swapped for a near one.
    std::string next(unsigned family, double noise) {
        m_outline.seed(family + 1);
        m_outline.discard(4);
        m_noise = noise;
        return value(3);
    }

private:
    using Choices = std::vector<std::string>;

    std::size_t below(std::size_t count) { return m_outline() % count; }

    std::string oneOf(const Choices& near) {
        const std::size_t usual = below(near.size());
        return near[std::bernoulli_distribution(m_noise)(m_variation) ? m_variation() % near.size() : usual];
    }

    std::string scalar() {
        static const std::vector<Choices> groups{
            {"1", "1.0", "1.0000000001", "1.05", "0.96", "2", "True", "int64(1)", "float32(1.000001)", "1+0.01j"},
            {"0", "0.0", "-0.0", "1e-13", "0.09", "False", "None", "Decimal('0')"},
            {"0.5", "Fraction(1, 2)", "Decimal('0.55')", "Fraction(1, 3)", "float16(0.5)", "complex64(0.5+0j)"},
            {"100", "91", "109.5", "111", "-100", "30", "250"},
            {"9007199254740993", "9007199254740992", "9007199254740992.0", "8500000000000000"},
            {"100000000000000000000", "100000000000000000001", "1e20", "1.05e20", "1e20+1e15j"},
            {"1.7e308", "1.6e308", "1.7e308+1e307j", "0x1" + std::string(256, '0'), "inf", "-inf", "nan"},
            {"'a'", "'A'", "b'a'", "''", "Path('a')", "'it\\'s \"\\n\\ud800é'", "Name('a')"},
            {"'" + std::string(700, 'x') + "'", "'" + std::string(699, 'x') + "y'"},
            {"date(2024, 5, 1)", "datetime(2024, 5, 1)", "timedelta(seconds=-1.5)", "NaT", "pd.NA", "Size.SMALL"},
            {"range(3)", "[0, 1, 2]", "(0, 1, 2.05)", "range(0, 6, 2)", "array([0, 1, 2])"},
            {"range(5, 305, 3)", "list(range(5, 305, 3))", "range(6, 306, 3)", "deque(range(5, 305, 3))"},
            {"range(9000000, 9000050)", "list(range(9000000, 9000050))", "tuple(range(9000001, 9000051))"},
            {"[]", "()", "range(0)", "set()", "{}", "array([])", "Box()"},
        };
        return oneOf(groups[below(groups.size())]);
    }

    template <typename Make>
    std::string joined(std::size_t count, bool shuffles, const Make& make) {
        Choices parts;
        for (std::size_t i = 0; i < count; ++i) {
            parts.push_back(make(i));
        }
        if (shuffles && m_noise > 0) {
            std::ranges::shuffle(parts, m_variation);
        }
        std::string text;
        for (const std::string& part : parts) {
            text += part + ", ";
        }
        return text;
    }

    std::string cells(std::size_t count) {
        return "[" + joined(count, false, [&](std::size_t) { return oneOf({"1", "2", "2.0", "7"}); }) + "]";
    }

    std::string value(int depth) {
        const std::size_t count = 1 + below(4);
        const auto part = [&](std::size_t) { return value(depth - 1); };
        const auto name = [](std::size_t i) { return std::string(1, static_cast<char>('a' + i)); };
        const auto dtype = [&] { return oneOf({"'int8'", "'float32'", "'float64'", "'object'", "'complex128'"}); };
        switch (depth == 0 ? 0 : below(10)) {
        case 1: return oneOf({"list", "tuple", "deque", "Stack"}).append("([" + joined(count, false, part) + "])");
        case 2: return "[" + joined(10 + below(40), false, [&](std::size_t) { return scalar(); }) + "]";
        case 3: return "{" + joined(count, true, part) + "}";
        case 4:
            return "{" +
                   joined(count, true, [&](std::size_t i) { return "(" + part(i).append(",): ").append(part(i)); }) +
                   "}";
        case 5: return "{" + joined(count, true, [&](std::size_t i) { return "'" + name(i) + "': " + part(i); }) + "}";
        case 6: return "Box(" + joined(count, true, [&](std::size_t i) { return name(i) + "=" + part(i); }) + ")";
        case 7:
            return "array([" +
                   joined(count, false, [&](std::size_t) { return cells(20); }).append("], ").append(dtype()) + ")";
        case 8: return "Series(" + cells(2).append(", ").append(oneOf({"[0, 1]", "range(2)", "['a', 'b']"})) + ")";
        case 9:
            return "DataFrame({" +
                   joined(count, true, [&](std::size_t i) { return "'" + name(i) + "': " + cells(2); })
                       .append("}, ")
                       .append(oneOf({"[0, 1]", "[1, 2]"})) +
                   ")";
        default: return scalar();
        }
    }

    std::minstd_rand m_outline;
    std::mt19937 m_variation;
    double m_noise = 0;
};

/// An equal value whose long lists, sets and texts are cut into other pieces, as after many changes.
inline ValueId recut(ValueStore& store, ValueId id, std::mt19937& random) {
    const Value value = store[id];
    const std::size_t place = random() % (value.size() + 1);
    const std::size_t count = random() % (value.size() - place + 1);
    if (value.kind() == Kind::Text) {
        const ValueId shorter = store.spliced(id, place, count, std::string_view());
        return store.spliced(shorter, place, 0, value.bytes().substr(place, count));
    }
    if (!isMadeOfValues(value.kind())) {
        return id;
    }
    std::vector<ValueId> parts;
    for (const Value part : value) {
        parts.push_back(recut(store, part.id(), random));
    }
    const ValueId whole = store.fromValues(value.kind(), store.node(id).type, parts);
    if (value.kind() > Kind::Object) {
        return whole;
    }
    const ValueId shorter = store.spliced(whole, place, count, std::span<const ValueId>());
    return store.spliced(shorter, place, 0, std::span(parts).subspan(place, count));
}

/// `levels` containers, one inside the other, that each hold the next `copies` times.
inline ValueId nested(ValueStore& store, Kind kind, ValueId innermost, std::size_t levels, std::size_t copies = 1) {
    const ValueId type = store.name(kind == Kind::Set ? "set" : "list");
    for (std::size_t level = 0; level < levels; ++level) {
        innermost = store.fromValues(kind, type, std::vector(copies, innermost));
    }
    return innermost;
}

} // namespace waymark::test
