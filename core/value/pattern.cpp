#include "core/value/pattern.h"

#include "core/value/difference.h"
#include "core/value/family.h"
#include "core/value/literal.h"
#include "core/value/matcher.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

namespace waymark {
namespace {

constexpr std::size_t maxPatternDepth = 200;
/// Shared pieces can spell out any number of elements.
constexpr std::size_t maxSearchedElements = std::size_t{1} << 24;

Value fieldOf(Value object, std::string_view name) {
    for (const Value entry : object) {
        if (entry[0].size() == name.size() && entry[0].bytes() == name) {
            return entry[1];
        }
    }
    return {};
}

/// What numpy and pandas offer as attributes, as far as a snapshot tells.
Value libraryAttribute(Value value, std::string_view name, ValueStore& scratch) {
    const auto integer = [&](std::size_t number) {
        return scratch.integer(scratch.name("int"), static_cast<std::int64_t>(number));
    };
    const Kind kind = value.kind();
    std::vector<ValueId> shape;
    std::size_t cells = value[1].size();
    if (kind == Kind::Array) {
        for (std::size_t axis = 0; axis < std::min<std::size_t>(value[0].size(), 64); ++axis) {
            shape.push_back(integer(value[0][axis].kind() == Kind::Integer ? value[0][axis].integer() : 0));
        }
    } else {
        shape.push_back(integer(value[0].size()));
    }
    if (kind == Kind::Frame) {
        shape.push_back(integer(cells));
        cells *= value[0].size();
    }
    if (name == "shape") {
        return scratch[scratch.fromValues(Kind::Sequence, scratch.name("tuple"), shape)];
    }
    if (name == "ndim" || name == "size") {
        return scratch[integer(name == "ndim" ? shape.size() : cells)];
    }
    if (kind == Kind::Array) {
        return name == "T" ? transposed(value, scratch) : Value();
    }
    if (name == "index") {
        return value[0];
    }
    return name == (kind == Kind::Frame ? "columns" : "values") ? value[1] : Value();
}

/// A property is not run, so the private field of its name stands for it.
Value attributeOf(Value value, const std::string& name, ValueStore& scratch) {
    if (value.kind() >= Kind::Array) {
        return libraryAttribute(value, name, scratch);
    }
    if (value.kind() != Kind::Object) {
        return {};
    }
    for (const std::string& field : {name, "_" + name, absl::StrCat("_", std::string(value.typeName()), "__", name)}) {
        if (const Value found = fieldOf(value, field)) {
            return found;
        }
    }
    return {};
}

bool isWrappedValue(Value expected) {
    return expected.kind() == Kind::Object && expected.typeName() == "Value" && fieldOf(expected, "value");
}

/// The text of a value's type may go on after its name, with a line for each of its bases.
bool hasBase(Value value, std::string_view base) {
    const ValueId type = value.id() == noValue ? noValue : value.store().node(value.id()).type;
    std::string_view rest = type == noValue ? std::string_view() : value.store().node(type).bytes();
    for (std::size_t end = rest.find('\n'); end != std::string_view::npos;) {
        rest.remove_prefix(end + 1);
        end = rest.find('\n');
        if (rest.substr(0, end) == base) {
            return true;
        }
    }
    return false;
}

} // namespace

/// Of the expected object with one outermost value.
class PatternMatcher::Comparison {
public:
    Comparison(PatternMatcher& owner, Value observed, bool describes)
        : m_owner(owner), m_observed(observed), m_describes(describes) {}

    Resemblance run() {
        const Value expected = m_owner.m_expected;
        if (m_owner.m_likeness == Likeness::Pattern && expected.kind() != Kind::Object) {
            return fits(expected, m_observed, 0) ? Resemblance{0U} : Resemblance{};
        }
        if (expected.kind() != Kind::Object || !isCandidate()) {
            return {};
        }
        Resemblance found{0U};
        for (const Value part : expected) {
            if (!hasPart(part, m_observed, 0) && ++*found.misses == 1) {
                if (!m_describes) {
                    break;
                }
                found.difference = describeMiss(part);
            }
        }
        return found;
    }

private:
    static bool isOfClass(Value pattern, Value observed) {
        return pattern.typeName() == "Any" || isOfType(observed, pattern.typeName());
    }

    bool isCandidate() {
        const Value expected = m_owner.m_expected;
        if (m_owner.m_likeness == Likeness::Pattern) {
            return isOfClass(expected, m_observed);
        }
        if (m_owner.m_options.enforceType) {
            return expected.typeName() == "Any" || expected.typeName() == m_observed.typeName();
        }
        return std::ranges::any_of(expected, [&](Value part) {
            return static_cast<bool>(attributeOf(m_observed, part[0].bytes(), m_owner.m_scratch));
        });
    }

    std::string describeMiss(Value part) {
        const std::string name = part[0].bytes();
        if (name == "contains_" || name == "has_") {
            return (name == "has_" ? "has no attributes with all of " : "does not contain all of ") + display(part[1]);
        }
        const Value found = attributeOf(m_observed, name, m_owner.m_scratch);
        const Value wanted = isWrappedValue(part[1]) ? fieldOf(part[1], "value") : part[1];
        return found ? absl::StrCat(".", name, " is ", display(found), ", expected ", display(wanted))
                     : "has no attribute " + name;
    }

    bool hasPart(Value part, Value observed, std::size_t depth) {
        const std::string name = part[0].bytes();
        if (m_owner.m_likeness == Likeness::Pattern && isList(part[1].kind())) {
            if (name == "contains_") {
                return std::ranges::all_of(part[1], [&](Value one) { return contains(observed, one, depth); });
            }
            if (name == "has_") {
                return std::ranges::all_of(part[1], [&](Value one) { return holds(observed, one, depth); });
            }
        }
        Value found = attributeOf(observed, name, m_owner.m_scratch);
        Value wanted = part[1];
        // Labels and cells are lists in a snapshot, where pandas hands out arrays.
        if (found && observed.kind() > Kind::Array && wanted.kind() == Kind::Array && wanted[0].size() == 1) {
            wanted = wanted[1];
        }
        return found && fits(wanted, found, depth + 1);
    }

    bool holds(Value object, Value wanted, std::size_t depth) {
        return object.kind() == Kind::Object &&
               std::ranges::any_of(object, [&](Value entry) { return fits(wanted, entry[1], depth + 1); });
    }

    /// As Python's `in`. An object contains what the containers among its fields do.
    bool contains(Value container, Value wanted, std::size_t depth) {
        const Kind kind = container.kind();
        if (container.size() > maxSearchedElements) {
            return false;
        }
        if (kind == Kind::Text) {
            return wanted.kind() == Kind::Text && container.bytes().find(wanted.bytes()) != std::string::npos;
        }
        if (kind >= Kind::Array) {
            return contains(container[kind == Kind::Series ? 0 : 1], wanted, depth);
        }
        return std::ranges::any_of(container, [&](Value element) {
            if (kind == Kind::Object) {
                const Kind inner = element[1].kind();
                return inner != Kind::Object && inner != Kind::Text && contains(element[1], wanted, depth);
            }
            return fits(wanted, kind == Kind::Dict ? element[0] : element, depth + 1);
        });
    }

    bool fits(Value expected, Value observed, std::size_t depth) {
        MatchOptions options = m_owner.m_options;
        options.enforceType = false;
        if (m_owner.m_likeness == Likeness::Attributes || depth > maxPatternDepth) {
            return isSame(expected, observed, m_owner.m_invariants, options);
        }
        if (observed.kind() == Kind::Cycle) {
            observed = Matcher(m_owner.m_expected, m_observed, options).resolved(expected, observed).second;
        }
        if (isWrappedValue(expected)) {
            return fitsWrapped(expected, observed, options);
        }
        if (expected.kind() == Kind::Object) {
            return isOfClass(expected, observed) &&
                   std::ranges::all_of(expected, [&](Value part) { return hasPart(part, observed, depth); });
        }
        const auto isPattern = [](Value element) { return element.kind() == Kind::Object; };
        if (expected.kind() != Kind::Sequence || std::ranges::none_of(expected, isPattern)) {
            return isSame(expected, observed, m_owner.m_invariants, options);
        }
        std::size_t index = 0;
        return isList(observed.kind()) && observed.size() == expected.size() &&
               std::ranges::all_of(expected, [&](Value one) { return fits(one, observed[index++], depth + 1); });
    }

    bool fitsWrapped(Value wrapped, Value observed, MatchOptions options) {
        for (const auto& [name, tolerance] : {std::pair{"atol", &options.atol}, std::pair{"rtol", &options.rtol}}) {
            if (const Value given = fieldOf(wrapped, name); given && isNumber(given.kind())) {
                *tolerance = given.real();
            }
        }
        Invariants invariants;
        if (const Value listed = fieldOf(wrapped, "invariants")) {
            const std::vector<std::string_view> names = invariantNames();
            for (const Value word : listed) {
                const auto known = std::ranges::find(names, word.kind() == Kind::Text ? word.bytes() : "");
                if (known != names.end()) {
                    invariants.insert(static_cast<Invariant>(known - names.begin()));
                }
            }
        }
        return isSame(fieldOf(wrapped, "value"), observed, invariants, options);
    }

    [[nodiscard]] bool isSame(Value expected, Value observed, const Invariants& invariants,
                              const MatchOptions& options) const {
        if (expected.isCyclic() || observed.isCyclic()) {
            return Matcher(m_owner.m_expected, m_observed, options).matches(expected, observed);
        }
        return invariants.empty() ? waymark::matches(expected, observed, options)
                                  : InvariantMatcher(expected, invariants, options).matches(observed);
    }

    PatternMatcher& m_owner;
    Value m_observed;
    bool m_describes;
};

PatternMatcher::PatternMatcher(Value expected, Likeness likeness, Invariants invariants, const MatchOptions& options)
    : m_expected(expected), m_likeness(likeness), m_invariants(std::move(invariants)), m_options(options) {}

Resemblance PatternMatcher::compare(Value observed, bool describes) {
    return Comparison(*this, observed, describes).run();
}

bool isOfType(Value value, std::string_view type) {
    type.remove_prefix(type.rfind('.') + 1);
    const std::string_view own = value.typeName();
    if (own == type || hasBase(value, type)) {
        return true;
    }
    switch (value.kind()) {
    case Kind::Boolean: return type == "int" && own == "bool";
    case Kind::Real: return type == "float" && own == "float64";
    case Kind::Text: return type == "str";
    case Kind::Dict: return type == "dict" || type == "Map";
    case Kind::Set: return (type == "set" && own != "frozenset") || type == "Set";
    case Kind::Sequence: return type == "List" && own.ends_with("List");
    case Kind::Array: return type == "ndarray" && !own.ends_with("Index");
    case Kind::Series: return type == "Series";
    case Kind::Frame: return type == "DataFrame";
    default: return false;
    }
}

std::vector<std::string_view> invariantNames() {
    return {"string_capitalization", "matrix_transpose", "list_permutation"};
}

} // namespace waymark
