#include "core/value/difference.h"
#include "core/value/family.h"
#include "core/value/matcher.h"

#include <absl/strings/ascii.h>

#include <cmath>

namespace waymark {
namespace {

/// The distances between values of one sort that do not match lie between these.
constexpr double nearestMiss = 1e-300;
constexpr double farthestMiss = 0.999;

double numberDistance(Value expected, Value observed) {
    const double gap = std::abs(observed.complex() - expected.complex());
    const double share = gap / (gap + std::abs(expected.complex()) + 1);
    return std::isfinite(share) ? share : 1;
}

/// The share of the longer text that is outside their common start and end. Letter case counts for little.
double textDistance(Value expected, Value observed) {
    const std::string first = absl::AsciiStrToLower(expected.bytes(Node::maxBytes));
    const std::string second = absl::AsciiStrToLower(observed.bytes(Node::maxBytes));
    const auto [rest, otherRest] = std::ranges::mismatch(first, second);
    const auto ending = std::mismatch(first.rbegin(), std::make_reverse_iterator(rest), second.rbegin(),
                                      std::make_reverse_iterator(otherRest));
    const auto common = static_cast<double>((rest - first.begin()) + (ending.first - first.rbegin()));
    return 1 - common / static_cast<double>(std::max(expected.size(), observed.size()) + 1);
}

/// Measures to a limited depth, and in long lists by a sample of the elements.
class Ruler {
public:
    Ruler(Value expected, Value observed, const MatchOptions& options) : m_matcher(expected, observed, options) {}

    double measureWhole(Value expected, Value observed, double bound) {
        if (!areAlike(familyOf(expected.kind()), familyOf(observed.kind()))) {
            return 1;
        }
        if (m_matcher.matches(expected, observed)) {
            return m_matcher.matchesWhole() ? 0 : nearestMiss;
        }
        constexpr std::size_t sampleSize = 4096;
        return std::max(nearestMiss, farthestMiss * miss(expected, observed, {sampleSize}, bound / farthestMiss));
    }

private:
    /// How closely a part may still be looked at.
    struct Effort {
        std::size_t elements = 0;
        int depth = 6;

        [[nodiscard]] Effort sharedBy(std::size_t parts) const {
            return {std::max<std::size_t>(elements / std::max<std::size_t>(parts, 1), 1), depth - 1};
        }
    };

    /// What one part adds to its container's distance. A wrong scalar is at least half wrong, however near it is.
    double cost(Value expected, Value observed, Effort effort) {
        if (m_matcher.matches(expected, observed)) {
            return 0;
        }
        std::tie(expected, observed) = m_matcher.resolved(expected, observed);
        const Family family = familyOf(expected.kind());
        if (!areAlike(family, familyOf(observed.kind())) || effort.depth <= 0) {
            return 1;
        }
        const double share = miss(expected, observed, effort, 1);
        return isContainer(family) ? std::max(share, 0.01) : (1 + share) / 2;
    }

    /// From 0 to 1, for alike values that do not match.
    double miss(Value expected, Value observed, Effort effort, double bound) {
        const Family family = familyOf(expected.kind());
        switch (family) {
        case Family::Number: return numberDistance(expected, observed);
        case Family::List:
        case Family::Array: return cellsMiss(expected, observed, effort, bound);
        case Family::Set:
        case Family::Dict:
        case Family::Object: return membersMiss(expected, observed, effort);
        case Family::Series:
            return (labelsMiss(expected, observed) + 3 * listMiss(expected[1], observed[1], effort, 1)) / 4;
        case Family::Frame:
            return (labelsMiss(expected, observed) + listMiss(expected[1], observed[1], effort, 1) +
                    2 * listMiss(expected[2], observed[2], effort, 1)) /
                   4;
        default: return isTextual(family) ? textDistance(expected, observed) : 1;
        }
    }

    double labelsMiss(Value expected, Value observed) {
        return m_matcher.options().ignoreIndex || m_matcher.matches(expected[0], observed[0], Matcher::Role::Label) ? 0
                                                                                                                    : 1;
    }

    double cellsMiss(Value expected, Value observed, Effort effort, double bound) {
        const auto cells = [](Value value) { return value.kind() == Kind::Array ? value[1] : value; };
        const bool isArray = expected.kind() == Kind::Array;
        const bool haveSameShape = isArray == (observed.kind() == Kind::Array) &&
                                   (!isArray || m_matcher.matches(expected[0], observed[0], Matcher::Role::Label));
        const double penalty = haveSameShape ? 0 : 0.05;
        return penalty + (1 - penalty) * listMiss(cells(expected), cells(observed), effort, bound / (1 - penalty));
    }

    double listMiss(Value expected, Value observed, Effort effort, double bound) {
        const std::size_t common = std::min(expected.size(), observed.size());
        const auto longest = static_cast<double>(std::max({expected.size(), observed.size(), std::size_t{1}}));
        double sum = static_cast<double>(std::max(expected.size(), observed.size()) - common);
        const Effort each = effort.sharedBy(common);
        if (common <= effort.elements) {
            for (auto wanted = expected.begin(), seen = observed.begin();
                 wanted != Value::end() && seen != Value::end() && sum < bound * longest; ++wanted, ++seen) {
                sum += cost(*wanted, *seen, each);
            }
            return sum / longest;
        }
        const double weight = static_cast<double>(common) / static_cast<double>(effort.elements);
        for (std::size_t i = 0; i < effort.elements && sum < bound * longest; ++i) {
            const std::size_t index = i * common / effort.elements;
            sum += weight * cost(expected[index], observed[index], each);
        }
        return std::min(sum / longest, 1.0);
    }

    double membersMiss(Value expected, Value observed, Effort effort) {
        constexpr std::size_t membersPerElement = 16;
        const auto [fewest, most] = std::minmax({expected.size(), observed.size()});
        if (most > membersPerElement * effort.elements) {
            return 1 - static_cast<double>(fewest) / static_cast<double>(2 * most);
        }
        const std::vector<Matcher::Couple> couples = m_matcher.coupleMembers(expected, observed);
        double sum = 0;
        for (const auto& [wanted, seen] : couples) {
            if (!wanted || !seen) {
                sum += 1;
            } else if (expected.kind() != Kind::Set) {
                sum += 0.75 * cost(wanted[1], seen[1], effort.sharedBy(couples.size()));
            }
        }
        const double share = sum / static_cast<double>(std::max<std::size_t>(couples.size(), 1));
        return expected.kind() == Kind::Object && expected.typeName() != observed.typeName() ? (1 + share) / 2 : share;
    }

    Matcher m_matcher;
};

} // namespace

double distance(Value expected, Value observed, const MatchOptions& options, double bound) {
    return Ruler(expected, observed, options).measureWhole(expected, observed, bound);
}

} // namespace waymark
