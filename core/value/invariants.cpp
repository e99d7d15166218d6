#include "core/value/invariants.h"

#include "core/value/family.h"
#include "core/value/java_types.h"
#include "core/value/literal.h"

#include <absl/hash/hash.h>
#include <absl/strings/ascii.h>
#include <absl/strings/match.h>

#include <algorithm>
#include <clocale>
#include <cmath>
#include <codecvt>
#include <compare>
#include <cwctype>
#include <locale>

namespace waymark {
namespace {

/// Thrown where an invariant does not fit a value.
struct Misfit {};

void requireFit(bool fits) {
    if (!fits) {
        throw Misfit();
    }
}

std::string lowerCase(const std::string& text) {
    static const locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    std::wstring_convert<std::codecvt_utf8<wchar_t>> utf8("", L"");
#pragma GCC diagnostic pop
    std::wstring letters = utf8.from_bytes(text);
    requireFit(utf8.converted() == text.size());
    for (wchar_t& letter : letters) {
        letter = static_cast<wchar_t>(unicode != nullptr ? towlower_l(letter, unicode) : std::towlower(letter));
    }
    return utf8.to_bytes(letters);
}

/// Makes values of the parts of others. Shared pieces can spell out any amount, so it has an allowance.
class Reshaper {
public:
    explicit Reshaper(ValueStore& store) : m_store(store) {}

    Value lowered(Value text) {
        requireFit(text.kind() == Kind::Text);
        spend(text.size());
        return m_store[m_store.fromBytes(Kind::Text, typeOf(text), lowerCase(text.bytes()))];
    }

    Value asArray(Value value) {
        if (value.kind() == Kind::Array) {
            return value;
        }
        std::vector<std::size_t> shape;
        std::vector<Value> level{value};
        while (!level.empty() && isList(level.front().kind())) {
            spend(shape.size());
            shape.push_back(level.front().size());
            std::vector<Value> below;
            for (const Value row : level) {
                requireFit(isList(row.kind()) && row.size() == shape.back());
                std::ranges::copy(elementsOf(row), std::back_inserter(below));
            }
            level = std::move(below);
        }
        requireFit(!shape.empty());
        return array(shape, level);
    }

    Value transposed(Value original) {
        std::vector<std::size_t> shape = shapeOf(original);
        const std::vector<Value> cells = elementsOf(original[1]);
        std::vector<Value> moved(cells.size());
        for (std::size_t from = 0; from < cells.size(); ++from) {
            std::size_t to = 0;
            for (std::size_t axis = shape.size(), rest = from; axis-- > 0; rest /= shape[axis]) {
                to = to * shape[axis] + rest % shape[axis];
            }
            moved[to] = cells[from];
        }
        std::ranges::reverse(shape);
        return array(shape, moved);
    }

    Value sorted(Value value) {
        const bool isArray = value.kind() == Kind::Array;
        requireFit(isArray || isList(value.kind()) || value.kind() == Kind::Set);
        const std::vector<std::size_t> shape = isArray ? shapeOf(value) : std::vector{value.size()};
        requireFit(!shape.empty());
        std::vector<Value> cells = elementsOf(isArray ? value[1] : value);
        for (std::size_t row = 0; row < cells.size(); row += shape.back()) {
            std::ranges::stable_sort(std::span(cells).subspan(row, shape.back()),
                                     [this](Value a, Value b) { return std::is_lt(order(a, b, 0)); });
        }
        return isArray ? array(shape, cells) : m_store[list(cells)];
    }

private:
    static constexpr std::size_t maxDepth = 200;
    static constexpr std::size_t maxAxes = 64;

    void spend(std::size_t work) {
        requireFit(work <= m_allowance);
        m_allowance -= work;
    }

    ValueId typeOf(Value value) {
        return value.typeName().empty() ? noValue : m_store.name(std::string(value.typeName()));
    }

    std::vector<Value> elementsOf(Value container) {
        spend(container.size() * 8);
        std::vector<Value> elements;
        std::ranges::copy(container, std::back_inserter(elements));
        return elements;
    }

    std::vector<std::size_t> shapeOf(Value original) {
        requireFit(original[0].size() <= maxAxes);
        std::vector<std::size_t> shape;
        double cells = 1;
        for (const Value extent : original[0]) {
            requireFit(extent.kind() == Kind::Integer && extent.integer() >= 0);
            cells *= static_cast<double>(shape.emplace_back(extent.integer()));
        }
        requireFit(cells == static_cast<double>(original[1].size()));
        return shape;
    }

    /// As Python sorts, so it fits only numbers, texts and lists of these.
    std::weak_ordering order(Value a, Value b, std::size_t depth) {
        const Family family = familyOf(a.kind());
        requireFit(family == familyOf(b.kind()) && depth < maxDepth);
        spend(1);
        if (family == Family::Boolean) {
            return a.boolean() <=> b.boolean();
        }
        if (family == Family::Number) {
            const auto key = [](Value number) {
                const double real = number.real();
                return std::tuple(std::isnan(real), std::isnan(real) ? 0 : real,
                                  number.kind() == Kind::Integer && std::abs(real) > 0x1p52 ? number.integer() : 0);
            };
            return key(a) < key(b)   ? std::weak_ordering::less
                   : key(b) < key(a) ? std::weak_ordering::greater
                                     : std::weak_ordering::equivalent;
        }
        if (isTextual(family)) {
            spend((a.size() + b.size()) / 64);
            return a.bytes() <=> b.bytes();
        }
        requireFit(family == Family::List);
        for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
            if (const std::weak_ordering found = order(a[i], b[i], depth + 1); std::is_neq(found)) {
                return found;
            }
        }
        return a.size() <=> b.size();
    }

    ValueId copy(Value value, std::size_t depth) {
        requireFit(depth < maxDepth);
        const Kind kind = value.kind();
        const ValueId type = typeOf(value);
        switch (kind) {
        case Kind::None: return m_store.none(type);
        case Kind::Boolean: return m_store.boolean(type, value.boolean());
        case Kind::Integer: return m_store.integer(type, value.integer());
        case Kind::Real: return m_store.real(type, value.real(), value.isSinglePrecision());
        case Kind::Complex: return m_store.complex(type, value.complex(), value.isSinglePrecision());
        case Kind::Opaque:
        case Kind::Cycle: throw Misfit();
        default: break;
        }
        if (isList(kind)) {
            return list(elementsOf(value), depth + 1);
        }
        if (isMadeOfBytes(kind)) {
            spend(value.size());
            return m_store.fromBytes(kind, type, value.bytes());
        }
        return m_store.fromValues(kind, type, copies(elementsOf(value), depth + 1));
    }

    std::vector<ValueId> copies(const std::vector<Value>& values, std::size_t depth) {
        std::vector<ValueId> ids(values.size());
        std::ranges::transform(values, ids.begin(), [&](Value value) { return copy(value, depth); });
        return ids;
    }

    ValueId list(const std::vector<Value>& elements, std::size_t depth = 0) {
        const std::vector<ValueId> ids = copies(elements, depth);
        return m_store.fromValues(Kind::Sequence, m_store.name("list"), ids);
    }

    Value array(const std::vector<std::size_t>& shape, const std::vector<Value>& cells) {
        std::vector<Value> extents;
        extents.reserve(shape.size());
        for (const std::size_t extent : shape) {
            extents.push_back(m_store[m_store.integer(m_store.name("int"), static_cast<std::int64_t>(extent))]);
        }
        const std::vector parts{list(extents), list(cells)};
        return m_store[m_store.fromValues(Kind::Array, m_store.name("ndarray"), parts)];
    }

    ValueStore& m_store;
    std::size_t m_allowance = std::size_t{1} << 26;
};

std::vector<Value> applyInvariant(Invariant invariant, Value value, ValueStore& scratch) {
    Reshaper reshaper(scratch);
    try {
        if (invariant == Invariant::Transposition) {
            const Value array = reshaper.asArray(value);
            return {array, reshaper.transposed(array)};
        }
        return {invariant == Invariant::LetterCase ? reshaper.lowered(value) : reshaper.sorted(value)};
    } catch (const Misfit&) {
        return {value};
    }
}

/// The count of cells, if the value is an array or a rectangular list.
std::size_t cellCount(Value value) {
    if (value.kind() == Kind::Array) {
        return value[1].size();
    }
    std::size_t cells = 1;
    for (; isList(value.kind()) && value.size() > 0; value = value[0]) {
        cells *= value.size();
    }
    return isList(value.kind()) ? 0 : cells;
}

bool canBeReshaped(Value value) {
    return isList(value.kind()) || value.kind() == Kind::Array || value.kind() == Kind::Set;
}

} // namespace

std::vector<Value> variantsOf(Value value, const Invariants& invariants, ValueStore& scratch) {
    std::vector<Value> variants{value};
    for (const Invariant invariant : invariants) {
        for (const Value variant : std::exchange(variants, {})) {
            std::ranges::copy(applyInvariant(invariant, variant, scratch), std::back_inserter(variants));
        }
    }
    return variants;
}

Value transposed(Value array, ValueStore& scratch) {
    const std::vector<Value> variants = applyInvariant(Invariant::Transposition, array, scratch);
    return variants.size() == 2 ? variants.back() : Value();
}

InvariantMatcher::InvariantMatcher(Value expected, Invariants invariants, const MatchOptions& options)
    : m_expected(expected), m_invariants(std::move(invariants)), m_options(options),
      m_variants(variantsOf(expected, m_invariants, m_expectedScratch)) {
    const auto isPlain = [](Value element) {
        return (element.kind() == Kind::Integer || element.kind() == Kind::Real) && std::isfinite(element.real());
    };
    if (m_variants.front() != expected && isList(expected.kind()) && std::ranges::all_of(expected, isPlain)) {
        std::ranges::transform(expected, std::back_inserter(m_numbers), &Value::real);
        std::ranges::sort(m_numbers);
    }
}

bool InvariantMatcher::startsLikeExpected(Value observed) const {
    constexpr std::size_t few = 4;
    if (observed.kind() == Kind::Text) {
        const std::string own = m_expected.bytes(few);
        const std::string other = observed.bytes(few);
        const auto isAscii = [](char byte) { return absl::ascii_isascii(static_cast<unsigned char>(byte)); };
        return !std::ranges::all_of(own + other, isAscii) || absl::EqualsIgnoreCase(own, other);
    }
    for (std::size_t i = 0; !m_numbers.empty() && isList(observed.kind()) && i < std::min(few, observed.size()); ++i) {
        const double number = isNumber(observed[i].kind()) ? observed[i].real() : NAN;
        const double largest = std::max(-m_numbers.front(), m_numbers.back());
        const double slack = m_options.atol.value_or(0) + (m_options.rtol.value_or(0) + 1e-4) * largest + 1e-9;
        const auto near = std::ranges::lower_bound(m_numbers, number - slack);
        if (near == m_numbers.end() || !(*near <= number + slack)) {
            return false;
        }
    }
    return true;
}

bool InvariantMatcher::matches(Value observed) {
    if (m_options.enforceType && commonTypeName(observed) != commonTypeName(m_expected)) {
        return false;
    }
    if (!canBeReshaped(m_expected) || !canBeReshaped(observed)) {
        const bool areTexts = m_expected.kind() == Kind::Text && observed.kind() == Kind::Text;
        return areTexts ? startsLikeExpected(observed) && variantsMatch(observed)
                        : waymark::matches(m_expected, observed, m_options);
    }
    if ((observed.size() != m_expected.size() && cellCount(observed) != cellCount(m_expected)) ||
        !startsLikeExpected(observed)) {
        return false;
    }
    if (observed.linkTable()) {
        try {
            return variantsMatch(Literal::of(observed).value());
        } catch (const Error&) {
            return false; // It has a part that matches nothing.
        }
    }
    const bool ignoresOrder =
        m_invariants.contains(Invariant::Permutation) && !m_invariants.contains(Invariant::Transposition);
    if (!ignoresOrder || observed.kind() != Kind::Sequence || m_variants.front() == m_expected) {
        return variantsMatch(observed);
    }
    // The states of a list that is being sorted are many, and all alike.
    const auto [known, isNew] = m_verdictsByBag.try_emplace(bagOf(observed.store(), observed.id()));
    if (isNew) {
        known->second = variantsMatch(observed);
    }
    return known->second;
}

bool InvariantMatcher::variantsMatch(Value observed) {
    constexpr std::size_t maxScratchBytes = std::size_t{16} << 20;
    if (m_scratch.byteSize() > maxScratchBytes) {
        m_scratch = ValueStore();
    }
    MatchOptions options = m_options;
    options.enforceType = false;
    return std::ranges::any_of(variantsOf(observed, m_invariants, m_scratch), [&](Value variant) {
        return std::ranges::any_of(m_variants, [&](Value own) { return waymark::matches(own, variant, options); });
    });
}

std::uint64_t InvariantMatcher::bagOf(const ValueStore& store, ValueId sequence) {
    if (const auto known = m_bags.find(sequence); known != m_bags.end()) {
        return known->second;
    }
    // A sum of hashes needs them to be far from linear, which one round of this hash is not.
    const auto scrambled = [](ValueId element) { return absl::HashOf(absl::HashOf(element), element); };
    const Node& node = store.node(sequence);
    std::uint64_t bag = 0;
    for (const ValueId child : node.payload()) {
        bag += node.height > 0 ? bagOf(store, child) : scrambled(child);
    }
    return m_bags[sequence] = bag;
}

} // namespace waymark
