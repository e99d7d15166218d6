#include "core/value/difference.h"

#include "core/value/family.h"
#include "core/value/literal.h"
#include "core/value/matcher.h"

#include <deque>
#include <set>

namespace waymark {
namespace {

using Role = Matcher::Role;

std::string brief(Value value) {
    constexpr std::size_t maxCharacters = 40;
    return display(value, maxCharacters);
}

/// A name from the student's program, made safe to show.
std::string bare(Value name) {
    std::string text = brief(name);
    std::erase(text, '\'');
    return text;
}

std::string typeOf(Value value) {
    const ValueId type = value.id() == noValue ? noValue : value.store().node(value.id()).type;
    if (type == noValue) {
        return std::string(value.typeName());
    }
    ValueStore scratch;
    return bare(scratch[scratch.name(value.typeName())]);
}

std::string withArticle(const std::string& noun) {
    const bool startsWithVowel =
        !noun.empty() && std::string_view("aeioAEIOU").find(noun.front()) != std::string_view::npos;
    return (startsWithVowel || noun == "ndarray" ? "an " : "a ") + noun;
}

std::string sortOf(Value value) {
    return value.kind() == Kind::None ? "None" : withArticle(typeOf(value));
}

std::string counted(std::size_t count, const std::string& noun) {
    return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string contrast(const std::string& seen, const std::string& wanted) {
    return seen + ", expected " + wanted;
}

std::string shapeOf(Value array) {
    constexpr std::size_t maxShown = 8;
    std::string text;
    for (std::size_t axis = 0; axis < std::min(array[0].size(), maxShown); ++axis) {
        text += (axis == 0 ? "" : ", ") + brief(array[0][axis]);
    }
    return "(" + text + (array[0].size() == 1 ? ",)" : ")");
}

/// `[1, 0]` for the cell with that row-major index.
std::string cellName(Value dimensions, std::size_t index) {
    constexpr std::size_t maxShown = 64;
    std::string text;
    for (std::size_t axis = std::min(dimensions.size(), maxShown); axis-- > 0;) {
        const Value dimension = dimensions[axis];
        const auto size = static_cast<std::size_t>(
            dimension.kind() == Kind::Integer ? std::max<std::int64_t>(dimension.integer(), 1) : 1);
        text.insert(0, (axis == 0 ? "" : ", ") + std::to_string(index % size));
        index /= size;
    }
    return "[" + text + "]";
}

std::string labelAt(Value labels, std::size_t index) {
    return index < labels.size() ? brief(labels[index]) : std::to_string(index);
}

/// Follows parts that do not match, down to a difference that can be put in a few words.
class Describer {
public:
    Describer(Value expected, Value observed, const MatchOptions& options)
        : m_matcher(expected, observed, options), m_places{{expected, observed}} {}

    std::string describe() {
        const Place whole = m_places.front();
        if (m_matcher.matches(whole.expected, whole.observed)) {
            return m_matcher.matchesWhole() ? "" : contrast("is " + sortOf(whole.observed), sortOf(whole.expected));
        }
        // Breadth first, since in a cyclic value a part may differ only in that it leads back to where we were.
        constexpr std::size_t maxPlaces = 200'000;
        for (; m_current < std::min(m_places.size(), maxPlaces); ++m_current) {
            const auto [expected, observed] =
                m_matcher.resolved(m_places[m_current].expected, m_places[m_current].observed);
            if (expected.isCyclic() && !m_visited.emplace(expected.id(), observed.id()).second) {
                continue;
            }
            if (const std::string remark = compare(expected, observed); !remark.empty()) {
                std::string text = pathTo(m_current);
                return text.append(text.empty() ? "" : " ").append(remark).append(m_tally);
            }
        }
        return contrast("is " + brief(whole.observed), brief(whole.expected));
    }

private:
    struct Place {
        Value expected;
        Value observed;
        std::size_t parent = 0;
        /// How to get here from the parent: `[2]`, `.next`.
        std::string step;
    };

    [[nodiscard]] std::string pathTo(std::size_t place) const {
        constexpr std::size_t shownAtEachEnd = 4;
        std::deque<std::string_view> steps;
        for (; place != 0; place = m_places[place].parent) {
            steps.push_front(m_places[place].step);
        }
        std::string path;
        for (std::size_t i = 0; i < steps.size(); ++i) {
            const bool isShown = i < shownAtEachEnd || i + shownAtEachEnd >= steps.size();
            path += isShown ? steps[i] : i == shownAtEachEnd ? "…" : "";
        }
        return path;
    }

    /// Whether two parts differ. If so they are looked into later, unless an earlier sibling is sure to explain enough.
    template <typename Name>
    bool differs(Value expected, Value observed, const Name& name) {
        if (m_matcher.matches(expected, observed)) {
            return false;
        }
        const Place& last = m_places.back();
        if (m_places.size() == 1 || last.parent != m_current || last.expected.isCyclic()) {
            m_places.push_back({expected, observed, m_current, name()});
        }
        return true;
    }

    void tally(std::size_t wrong, std::size_t total, const std::string& noun) {
        if (m_current == 0 && wrong > 1 && !m_places.front().expected.isCyclic()) {
            m_tally = "; " + std::to_string(wrong) + " of " + counted(total, noun) + " differ";
        }
    }

    // Each of these says how two values differ, or gives nothing and leaves it to their parts.

    std::string compare(Value expected, Value observed) {
        const Family family = familyOf(expected.kind());
        if (family == Family::Unmatchable) {
            return "cannot be compared with " + brief(expected);
        }
        if (family != familyOf(observed.kind()) ||
            (family == Family::Object && expected.typeName() != observed.typeName())) {
            return contrast("is " + sortOf(observed), family == Family::Number ? "a number" : sortOf(expected));
        }
        switch (family) {
        case Family::Text: return compareTexts(expected, observed);
        case Family::List:
            return compareLists(expected, observed, "element",
                                [](std::size_t i) { return "[" + std::to_string(i) + "]"; });
        case Family::Set:
        case Family::Dict:
        case Family::Object: return compareMembers(expected, observed);
        case Family::Array:
            if (!m_matcher.matches(expected[0], observed[0], Role::Label)) {
                return contrast("has shape " + shapeOf(observed), shapeOf(expected));
            }
            return compareLists(expected[1], observed[1], "element",
                                [&](std::size_t i) { return cellName(expected[0], i); });
        case Family::Series:
            if (std::string remark = compareIndexes(expected[0], observed[0]); !remark.empty()) {
                return remark;
            }
            return compareLists(expected[1], observed[1], "row",
                                [&](std::size_t i) { return "[" + labelAt(observed[0], i) + "]"; });
        case Family::Frame: return compareFrames(expected, observed);
        default: return contrast("is " + brief(observed), brief(expected));
        }
    }

    static std::string compareTexts(Value expected, Value observed) {
        constexpr std::size_t maxSearched = std::size_t{1} << 20;
        std::string remark = contrast("is " + brief(observed), brief(expected));
        if (!brief(observed).ends_with("…") && !brief(expected).ends_with("…")) {
            return remark;
        }
        const std::string wanted = expected.bytes(maxSearched);
        const std::string seen = observed.bytes(maxSearched);
        const auto continues = [](char byte) { return (byte & 0xc0) == 0x80; };
        auto place = static_cast<std::size_t>(std::ranges::mismatch(wanted, seen).in1 - wanted.begin());
        if (place == maxSearched) {
            return remark;
        }
        while (place > 0 && continues(wanted[place])) {
            --place;
        }
        ValueStore store;
        const auto rest = [&](const std::string& text) {
            return place == text.size() ? "nothing" : brief(store[store.name(text.substr(place, Node::maxBytes))]);
        };
        const auto characters = std::ranges::count_if(wanted.substr(0, place), std::not_fn(continues));
        return contrast("has " + rest(seen) + " at [" + std::to_string(characters) + "]", rest(wanted));
    }

    template <typename Name>
    std::string compareLists(Value expected, Value observed, const std::string& noun, const Name& name) {
        if (expected.size() != observed.size()) {
            return contrast("has " + counted(observed.size(), noun), std::to_string(expected.size()));
        }
        std::size_t wrong = 0;
        std::size_t index = 0;
        // Only the outermost list is counted to its end.
        for (; index < expected.size() && m_allowance > 0 && (wrong == 0 || m_current == 0 || expected.isCyclic());
             ++index, --m_allowance) {
            const bool areBothMissing = noun == "row" && isMissing(expected[index]) && isMissing(observed[index]);
            wrong += !areBothMissing && differs(expected[index], observed[index], [&] { return name(index); }) ? 1 : 0;
        }
        if (index == expected.size()) {
            tally(wrong, index, noun);
        }
        return {};
    }

    std::string compareMembers(Value expected, Value observed) {
        const Kind kind = expected.kind();
        const std::string noun = kind == Kind::Set ? "member" : kind == Kind::Dict ? "key" : "field";
        std::vector<Value> missing;
        std::vector<Value> extra;
        std::size_t wrong = 0;
        for (const auto& [wanted, seen] : m_matcher.coupleMembers(expected, observed)) {
            if (!wanted || !seen) {
                const Value member = wanted ? wanted : seen;
                (wanted ? missing : extra).push_back(kind == Kind::Set ? member : member[0]);
            } else if (kind != Kind::Set) {
                const auto step = [kind, key = seen[0]] {
                    return kind == Kind::Dict ? "[" + brief(key) + "]" : "." + bare(key);
                };
                wrong += differs(wanted[1], seen[1], step) ? 1 : 0;
            }
        }
        if (missing.empty() && extra.empty()) {
            tally(wrong, expected.size(), kind == Kind::Dict ? "value" : noun);
        }
        return listStrays(noun, missing, extra);
    }

    [[nodiscard]] std::string listStrays(const std::string& noun, const std::vector<Value>& missing,
                                         const std::vector<Value>& extra) const {
        const auto named = [&noun](const std::vector<Value>& members) {
            return noun + " " + brief(members.front()) +
                   (members.size() == 1 ? "" : " and " + std::to_string(members.size() - 1) + " more");
        };
        const auto verb = [](const std::vector<Value>& members) { return members.size() == 1 ? " is" : " are"; };
        std::string remark;
        if (!missing.empty()) {
            remark = m_current == 0 ? named(missing) + verb(missing) + " missing" : "lacks " + named(missing);
        }
        if (!extra.empty()) {
            remark += remark.empty() ? "" : "; ";
            remark += m_current == 0 ? named(extra) + verb(extra) + " not expected" : "has unexpected " + named(extra);
        }
        return remark;
    }

    std::string compareIndexes(Value expected, Value observed) {
        if (expected.size() != observed.size()) {
            return contrast("has " + counted(observed.size(), "row"), std::to_string(expected.size()));
        }
        if (m_matcher.options().ignoreIndex || m_matcher.matches(expected, observed, Role::Label)) {
            return {};
        }
        for (std::size_t row = 0; row < expected.size() && m_allowance > 0; ++row, --m_allowance) {
            if (!m_matcher.matches(expected[row], observed[row], Role::Label)) {
                return contrast("has the label " + brief(observed[row]) + " in row " + std::to_string(row),
                                brief(expected[row]));
            }
        }
        return "has other row labels";
    }

    std::string compareFrames(Value expected, Value observed) {
        const std::vector<std::size_t> partners = m_matcher.coupleColumns(expected, observed);
        if (partners.size() != expected[2].size() || observed[1].size() != observed[2].size()) {
            return contrast("has " + counted(observed[2].size(), "column"), std::to_string(expected[2].size()));
        }
        std::vector<Value> missing;
        std::vector<Value> extra;
        for (const auto& [wanted, seen] : m_matcher.coupleMembers(expected[1], observed[1], Role::Label)) {
            if (!wanted || !seen) {
                (wanted ? missing : extra).push_back(wanted ? wanted : seen);
            }
        }
        std::string remark = listStrays("column", missing, extra);
        if (remark.empty() && !m_matcher.options().ignoreColumnOrder && !std::ranges::is_sorted(partners)) {
            remark = contrast("has the columns in the order " + brief(observed[1]), brief(expected[1]));
        }
        if (remark.empty()) {
            remark = compareIndexes(expected[0], observed[0]);
        }
        for (std::size_t column = 0; remark.empty() && column < partners.size(); ++column) {
            const Value wanted = expected[2][column];
            const Value seen = partners[column] == Pairing::nobody ? Value() : observed[2][partners[column]];
            if (seen && isList(wanted.kind()) && isList(seen.kind()) && !m_matcher.matches(wanted, seen, Role::Cell)) {
                return compareLists(wanted, seen, "row", [&](std::size_t row) {
                    return "[" + brief(expected[1][column]) + "][" + labelAt(observed[0], row) + "]";
                });
            }
        }
        return remark;
    }

    Matcher m_matcher;
    std::vector<Place> m_places;
    std::size_t m_current = 0;
    std::set<std::pair<ValueId, ValueId>> m_visited;
    std::string m_tally;
    /// How many more elements may be looked at.
    std::size_t m_allowance = std::size_t{1} << 22;
};

} // namespace

std::string describeDifference(Value expected, Value observed, const MatchOptions& options) {
    return Describer(expected, observed, options).describe();
}

} // namespace waymark
