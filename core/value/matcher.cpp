#include "core/value/matcher.h"

#include "core/value/exact_number.h"
#include "core/value/family.h"
#include "core/value/java_types.h"

#include <tuple>

namespace waymark {
namespace {

/// Sharing lets small stores spell out any amount of work. Values without it stay far below the part that grows.
constexpr std::size_t baseAllowance = std::size_t{1} << 25;
constexpr std::size_t allowancePerStoredByte = 4;
constexpr std::size_t claimCost = 16;
/// Small values are quicker to compare than to remember.
constexpr std::size_t expansionsBeforeRemembering = 256;
/// Of trials within trials, the only recursion here.
constexpr std::size_t maxNesting = 400;

/// Whether two nodes are the same small scalar, bit for bit.
bool areSameScalar(const Node& first, const Node& second) {
    if (first.kind != second.kind || first.size != second.size || first.words != second.words) {
        return false;
    }
    if (first.kind <= Kind::Complex) {
        return std::ranges::equal(first.payload(), second.payload(), std::equal_to{});
    }
    return first.kind == Kind::Text && first.height == 0 && second.height == 0 && first.bytes() == second.bytes();
}

Value keyOf(Value member) {
    return member.kind() == Kind::Entry ? member[0] : member;
}

/// Whether two Dicts or Objects of one size have the same texts as keys, in the same order, as they mostly do.
bool haveSameNames(Value expected, Value observed) {
    auto other = observed.begin();
    for (const Value entry : expected) {
        const Node& key = expected.store().node(entry[0].id());
        if (key.kind != Kind::Text || !areSameScalar(key, observed.store().node((*other)[0].id()))) {
            return false;
        }
        ++other;
    }
    return true;
}

} // namespace

bool matches(Value expected, Value observed, const MatchOptions& options) {
    return Matcher(expected, observed, options).matchesWhole();
}

Matcher::Matcher(Value expected, Value observed, const MatchOptions& options)
    : m_expected(expected), m_observed(observed), m_options(options),
      m_isEitherLinked(expected.linkTable() || observed.linkTable()),
      m_allowance(static_cast<std::ptrdiff_t>(
          baseAllowance + allowancePerStoredByte * (expected.store().byteSize() + observed.store().byteSize()))) {}

Value Matcher::Side::resolve(Value part) {
    if (part.kind() != Kind::Cycle) {
        return part;
    }
    if (!targets) {
        targets.emplace(outermost);
    }
    return targets->resolve(part);
}

Matcher::Couple Matcher::resolved(Value expected, Value observed) {
    return {m_expected.resolve(expected), m_observed.resolve(observed)};
}

bool Matcher::spend(std::size_t work) {
    m_allowance -= static_cast<std::ptrdiff_t>(work);
    return m_allowance > 0;
}

template <typename MakeClaims>
bool Matcher::prove(const MakeClaims& makeClaims) {
    const std::size_t firstGoal = m_goals.size();
    const std::size_t firstAssumed = m_assumedInOrder.size();
    bool holds = ++m_nesting <= maxNesting && makeClaims();
    while (holds && m_goals.size() > firstGoal) {
        const auto [next, isExpanded] = m_goals.back();
        const bool remember = ++m_expansions > expansionsBeforeRemembering || m_expected.outermost.isCyclic();
        if (isExpanded || (remember && !m_assumed.insert(next).second)) {
            m_goals.pop_back();
            continue;
        }
        if (remember) {
            m_assumedInOrder.push_back(next);
        }
        m_goals.back().isExpanded = true;
        holds = spend(claimCost) && !m_refuted.contains(next) && expand(next);
    }
    --m_nesting;
    if (holds) {
        return true;
    }
    // The expanded goals are those that led to the wrong claim. Assumptions only help, so these are wrong for good.
    for (; m_goals.size() > firstGoal; m_goals.pop_back()) {
        if (m_goals.back().isExpanded && m_expansions > expansionsBeforeRemembering) {
            m_refuted.insert(m_goals.back().claim);
        }
    }
    for (; m_assumedInOrder.size() > firstAssumed; m_assumedInOrder.pop_back()) {
        m_assumed.erase(m_assumedInOrder.back());
    }
    return false;
}

bool Matcher::matchesWhole() {
    return (!m_options.enforceType || commonTypeName(m_expected.outermost) == commonTypeName(m_observed.outermost)) &&
           matches(m_expected.outermost, m_observed.outermost);
}

bool Matcher::matches(Value expected, Value observed, Role role) {
    if (expected.id() != noValue && observed.id() != noValue &&
        areSameScalar(m_expected.store.node(expected.id()), m_observed.store.node(observed.id()))) {
        return true;
    }
    if (expected.kind() <= Kind::Complex) {
        return claim(expected, observed, role);
    }
    return prove([&] { return claim(expected, observed, role); });
}

bool Matcher::claim(Value expected, Value observed, Role role) {
    const Kind kind = expected.kind();
    const Kind observedKind = observed.kind();
    if (kind == Kind::Cycle || observedKind == Kind::Cycle) {
        const auto [target, observedTarget] = resolved(expected, observed);
        return target.kind() != Kind::Cycle && observedTarget.kind() != Kind::Cycle &&
               claim(target, observedTarget, role);
    }
    const Family family = familyOf(kind);
    if (family != familyOf(observedKind)) {
        return role == Role::Cell && isMissing(expected) && isMissing(observed);
    }
    switch (family) {
    case Family::Unmatchable: return false;
    case Family::None: return true;
    case Family::Boolean: return expected.boolean() == observed.boolean();
    case Family::Number: {
        const MatchOptions& options = role == Role::Label ? MatchOptions{} : m_options;
        if (kind <= Kind::Complex && observedKind <= Kind::Complex) {
            return numbersMatch(expected, observed, options);
        }
        const std::size_t digits = std::max(digitCount(expected), digitCount(observed));
        if (kind == Kind::BigInteger && kind == observedKind &&
            (digits > maxArithmeticDigits || !(options.atol || options.rtol))) {
            break;
        }
        return spend(claimCost + std::min(digits, maxArithmeticDigits)) && numbersMatch(expected, observed, options);
    }
    case Family::Entry: return postpone({expected.id(), observed.id(), 0, role});
    case Family::Object:
        if (expected.typeName() != observed.typeName()) {
            return false;
        }
        break;
    default: break;
    }
    return expected.size() == observed.size() && (expected.isCyclic() == observed.isCyclic() || m_isEitherLinked) &&
           postpone({expected.id(), observed.id(), 0, role});
}

bool Matcher::postpone(const Claim& claim) {
    const Node& node = m_expected.store.node(claim.expected);
    const bool isShared =
        &m_expected.store == &m_observed.store && claim.expected == claim.observed && claim.shift == 0;
    if (isShared && node.cyclic == 0 && node.opaque == 0) {
        return true;
    }
    if (isMadeOfBytes(node.kind) && node.kind != Kind::Packed && node.height == 0 &&
        m_observed.store.node(claim.observed).height == 0) {
        return expandLeaves(claim);
    }
    m_goals.push_back({claim});
    return spend(1);
}

bool Matcher::expand(const Claim& claim) {
    const Value expected = m_expected.store[claim.expected];
    const Value observed = m_observed.store[claim.observed];
    const auto claimPart = [&](std::size_t index, Role role) {
        return this->claim(expected[index], observed[index], role);
    };
    switch (expected.kind()) {
    case Kind::Set:
    case Kind::Dict:
    case Kind::Object: return expandMembers(expected, observed, claim.role);
    case Kind::Entry: return claimPart(1, claim.role) && claimPart(0, claim.role);
    case Kind::Array: return claimPart(1, claim.role) && claimPart(0, Role::Label);
    case Kind::Series: return claimPart(1, Role::Cell) && (m_options.ignoreIndex || claimPart(0, Role::Label));
    case Kind::Frame: return expandFrames(expected, observed, Role::Cell);
    default: return expandPieces(claim);
    }
}

bool Matcher::expandPieces(const Claim& claim) {
    const Node& expected = m_expected.store.node(claim.expected);
    const Node& observed = m_observed.store.node(claim.observed);
    if (expected.height == 0 && observed.height == 0) {
        return expandLeaves(claim);
    }
    // Cuts the taller one. Its pieces go on the stack from last to first, to be compared from first to last.
    const bool cutExpected = expected.height >= observed.height;
    const ValueStore& store = cutExpected ? m_expected.store : m_observed.store;
    const Value uncut = cutExpected ? m_observed.store[claim.observed] : m_expected.store[claim.expected];
    const std::int64_t uncutBegin = cutExpected ? claim.shift : -claim.shift;
    const std::int64_t uncutEnd = uncutBegin + std::ssize(uncut);
    const auto pieces = (cutExpected ? expected : observed).payload();
    std::int64_t end = std::ssize(store[cutExpected ? claim.expected : claim.observed]);
    for (auto piece = pieces.rbegin(); piece != pieces.rend() && end > uncutBegin; ++piece) {
        const std::int64_t begin = end - std::ssize(store[*piece]);
        if (begin < uncutEnd &&
            !postpone(cutExpected ? Claim{*piece, claim.observed, claim.shift - begin, claim.role}
                                  : Claim{claim.expected, *piece, claim.shift + begin, claim.role})) {
            return false;
        }
        end = begin;
    }
    return true;
}

bool Matcher::expandLeaves(const Claim& claim) {
    const Value expected = m_expected.store[claim.expected];
    const Value observed = m_observed.store[claim.observed];
    const Node& node = m_expected.store.node(claim.expected);
    const Node& observedNode = m_observed.store.node(claim.observed);
    const auto first = static_cast<std::size_t>(std::max<std::int64_t>(claim.shift, 0));
    const auto observedFirst = static_cast<std::size_t>(std::max<std::int64_t>(-claim.shift, 0));
    const std::size_t count = std::min(expected.size() - first, observed.size() - observedFirst);

    const auto haveSameBytes = [&](std::size_t unit) {
        return node.bytes().substr(first * unit, count * unit) ==
               observedNode.bytes().substr(observedFirst * unit, count * unit);
    };
    if (!isList(node.kind)) {
        return spend(1) && haveSameBytes(1);
    }
    if (node.kind == observedNode.kind) {
        if (node.kind == Kind::Packed && node.detail == observedNode.detail &&
            haveSameBytes(byteSize(expected.elementType()))) {
            return true;
        }
        if (node.kind == Kind::Range && expected.startAndStep() == observed.startAndStep()) {
            return true;
        }
    }
    const bool haveIds = node.kind == Kind::Sequence && observedNode.kind == Kind::Sequence;
    for (std::size_t i = 0; i < count; ++i) {
        if (haveIds && areSameScalar(m_expected.store.node(node.payload()[first + i]),
                                     m_observed.store.node(observedNode.payload()[observedFirst + i]))) {
            continue;
        }
        if (!spend(1) || !this->claim(expected[first + i], observed[observedFirst + i], claim.role)) {
            return false;
        }
    }
    return true;
}

bool Matcher::expandMembers(Value expected, Value observed, Role role) {
    if (!affordsLineup(expected, observed)) {
        return false;
    }
    // An Entry's parts are claimed at once, so that a wrong scalar ends a trial before it goes any deeper.
    const auto claimMembers = [&](std::size_t index, std::size_t observedIndex) {
        const Value member = expected[index];
        const Value other = observed[observedIndex];
        return expected.kind() == Kind::Set ? claim(member, other, role)
                                            : claim(member[1], other[1], role) && claim(member[0], other[0], role);
    };
    if (expected.kind() == Kind::Set || !haveSameNames(expected, observed)) {
        return claimPairing(lineUp(expected, observed, role), claimMembers);
    }
    for (std::size_t index = 0; index < expected.size(); ++index) {
        if (!claim(expected[index][1], observed[index][1], role)) {
            return false;
        }
    }
    return true;
}

bool Matcher::expandFrames(Value expected, Value observed, Role role) {
    const Value labels = expected[1];
    const Value columns = expected[2];
    const Value observedLabels = observed[1];
    const Value observedColumns = observed[2];
    if (m_options.ignoreIndex ? expected[0].size() != observed[0].size()
                              : !claim(expected[0], observed[0], Role::Label)) {
        return false;
    }
    if (!m_options.ignoreColumnOrder) {
        return claim(columns, observedColumns, role) && claim(labels, observedLabels, Role::Label);
    }
    const std::size_t count = labels.size();
    return columns.size() == count && observedLabels.size() == count && observedColumns.size() == count &&
           affordsLineup(labels, observedLabels) &&
           claimPairing(lineUp(labels, observedLabels, Role::Label), [&](std::size_t index, std::size_t other) {
               return claim(columns[index], observedColumns[other], role) &&
                      claim(labels[index], observedLabels[other], Role::Label);
           });
}

bool Matcher::claimPairing(Lineup lineup, const MemberClaim& claimMembers) {
    Pairing& pairing = lineup.pairing;
    const auto claimPair = [&](std::size_t left, std::size_t right) {
        return claimMembers(lineup.expected[left], lineup.observed[right]);
    };
    for (std::size_t left = 0; left < lineup.expected.size(); ++left) {
        const auto [begin, end] = pairing.candidates(left);
        if (begin == end || (begin + 1 == end && !(pairing.force(left, begin) && claimPair(left, begin)))) {
            return false;
        }
    }
    const Pairing::Fits fits = [&](std::size_t left, std::size_t right) {
        return prove([&] { return claimPair(left, right); });
    };
    for (std::size_t left = 0; left < lineup.expected.size(); ++left) {
        if (pairing.partnerOfLeft(left) == Pairing::nobody && !pairing.place(left, fits, m_allowance)) {
            return false;
        }
    }
    return true;
}

bool Matcher::affordsLineup(Value expected, Value observed) {
    return spend(claimCost * std::max(expected.size(), observed.size()));
}

Matcher::Lineup Matcher::lineUp(Value expected, Value observed, Role role) {
    struct Member {
        Locus locus;
        std::size_t index;
        Summary summary;
    };
    const auto sortedMembers = [](Value container, Side& side) {
        std::vector<Member> members;
        members.reserve(container.size());
        for (const Value member : container) {
            const Summary summary = side.summarizer(side.resolve(keyOf(member)));
            members.push_back({summary.locus(), members.size(), summary});
        }
        std::ranges::sort(members, {}, [](const Member& member) { return std::tie(member.locus, member.index); });
        return members;
    };
    const std::vector<Member> left = sortedMembers(expected, m_expected);
    const std::vector<Member> right = sortedMembers(observed, m_observed);
    const Tolerance tolerance =
        Tolerance::forFloats(role == Role::Label ? MatchOptions{} : m_options,
                             m_expected.summarizer.sawSinglePrecision() || m_observed.summarizer.sawSinglePrecision());
    const bool anyUnplaced =
        std::ranges::any_of(right, [](const Member& member) { return member.locus.position == Locus::anywhere; });

    std::vector<Pairing::Candidates> candidates;
    candidates.reserve(left.size());
    for (const Member& member : left) {
        auto [first, last] = member.summary.window(tolerance);
        if (anyUnplaced) {
            last = {last.shape, Locus::anywhere};
        }
        candidates.push_back(
            {static_cast<std::size_t>(std::ranges::lower_bound(right, first, {}, &Member::locus) - right.begin()),
             static_cast<std::size_t>(std::ranges::upper_bound(right, last, {}, &Member::locus) - right.begin())});
    }
    const auto indexes = [](const std::vector<Member>& members) {
        std::vector<std::size_t> result(members.size());
        std::ranges::transform(members, result.begin(), &Member::index);
        return result;
    };
    return {indexes(left), indexes(right), Pairing(std::move(candidates), right.size())};
}

std::vector<std::size_t> Matcher::couple(Value expected, Value observed, Role role) {
    if (!affordsLineup(expected, observed)) {
        return {};
    }
    Lineup lineup = lineUp(expected, observed, role);
    const Pairing::Fits fits = [&](std::size_t left, std::size_t right) {
        return matches(keyOf(expected[lineup.expected[left]]), keyOf(observed[lineup.observed[right]]), role);
    };
    std::vector<std::size_t> partners(expected.size(), Pairing::nobody);
    for (std::size_t left = 0; left < partners.size(); ++left) {
        lineup.pairing.place(left, fits, m_allowance);
    }
    for (std::size_t left = 0; left < partners.size(); ++left) {
        if (const std::size_t right = lineup.pairing.partnerOfLeft(left); right != Pairing::nobody) {
            partners[lineup.expected[left]] = lineup.observed[right];
        }
    }
    return partners;
}

std::vector<Matcher::Couple> Matcher::coupleMembers(Value expected, Value observed, Role role) {
    const std::vector<std::size_t> partners = couple(expected, observed, role);
    if (m_allowance <= 0) {
        return {};
    }
    std::vector<Couple> couples;
    std::vector<bool> isTaken(observed.size());
    for (const std::size_t partner : partners) {
        couples.emplace_back(expected[couples.size()], partner == Pairing::nobody ? Value() : observed[partner]);
        if (partner != Pairing::nobody) {
            isTaken[partner] = true;
        }
    }
    for (std::size_t index = 0; index < isTaken.size(); ++index) {
        if (!isTaken[index]) {
            couples.emplace_back(Value(), observed[index]);
        }
    }
    return couples;
}

std::vector<std::size_t> Matcher::coupleColumns(Value expected, Value observed) {
    return couple(expected[1], observed[1], Role::Label);
}

} // namespace waymark
