#include "core/footprint/footprint_index.h"

#include "core/value/difference.h"
#include "core/value/family.h"
#include "core/value/summary.h"

#include <array>
#include <bit>
#include <map>
#include <numeric>

namespace waymark {
namespace {

/// An observed value, and its place in the order of the index.
struct Listing {
    double position = 0;
    double across = 0;
    /// From the highest bits down: the value's family, its rough size, and part of its shape. So the values that may
    /// match are neighbours, and those around them are the likeliest near misses.
    std::uint32_t key = 0;
    ValueId id = noValue;

    [[nodiscard]] Family family() const { return static_cast<Family>(key >> familyShift); }
    bool operator<(const Listing& other) const {
        return key != other.key ? key < other.key : position < other.position;
    }

    static constexpr int shapeBits = 18;
    static constexpr int familyShift = 27;
};

Listing listingOf(Value value, Locus locus) {
    const Family family = familyOf(value.kind());
    const bool hasCells = family == Family::Array || family == Family::Series;
    const std::size_t size = family == Family::Number ? 0 : (hasCells ? value[1] : value).size();
    // Exact up to 31, then 16 classes for each power of two.
    const int dropped = std::max(static_cast<int>(std::bit_width(size)) - 5, 0);
    const auto sizeClass = static_cast<std::uint32_t>(16 * dropped + (size >> dropped));
    return {locus.position, locus.across,
            static_cast<std::uint32_t>(family) << Listing::familyShift | sizeClass << Listing::shapeBits |
                locus.shape >> (32 - Listing::shapeBits),
            value.id()};
}

/// Agrees with the order of listings, but for positions that round to the same float.
std::uint64_t roughRank(const Listing& listing) {
    constexpr std::uint32_t sign = 1U << 31;
    const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(listing.position));
    return std::uint64_t{listing.key} << 32 | ((bits & sign) != 0 ? -bits : bits | sign);
}

/// A radix sort, since positions are as good as random and a comparison sort would mispredict every other branch.
void sortListings(std::vector<Listing>& listings) {
    constexpr int digitBits = 11;
    constexpr std::size_t radix = std::size_t{1} << digitBits;
    std::uint64_t varying = 0;
    for (const Listing& listing : listings) {
        varying |= roughRank(listing) ^ roughRank(listings.front());
    }
    std::vector<Listing> sorted(listings.size());
    while (varying != 0) {
        const int shift = std::countr_zero(varying);
        varying &= ~(std::uint64_t{radix - 1} << shift);
        const auto digit = [shift](const Listing& listing) { return (roughRank(listing) >> shift) % radix; };
        std::array<std::uint32_t, radix> starts{};
        for (const Listing& listing : listings) {
            ++starts[digit(listing)];
        }
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const Listing& listing : listings) {
            sorted[starts[digit(listing)]++] = listing;
        }
        listings.swap(sorted);
    }
    for (auto begin = listings.begin(); begin != listings.end();) {
        const auto end = std::find_if(begin, listings.end(), [rank = roughRank(*begin)](const Listing& listing) {
            return roughRank(listing) != rank;
        });
        std::sort(std::exchange(begin, end), end);
    }
}

/// The steps of the few names that calls or imports have.
class NameSteps {
public:
    void add(ValueId name, Step step) { m_steps[name].push_back(step); }
    void finish() {
        for (const auto& [name, steps] : m_steps) {
            m_names.push_back(name);
        }
    }

    [[nodiscard]] std::span<const ValueId> names() const { return m_names; }
    [[nodiscard]] std::span<const Step> steps(ValueId name) const {
        const auto found = m_steps.find(name);
        return found == m_steps.end() ? std::span<const Step>() : found->second;
    }

private:
    std::map<ValueId, std::vector<Step>> m_steps;
    std::vector<ValueId> m_names;
};

/// Counts no further than `most`.
double containersIn(Value value, double most) {
    std::vector<ValueId> pending{value.id()};
    double count = 0;
    while (!pending.empty() && count < most) {
        const ValueId id = pending.back();
        pending.pop_back();
        if (id != noValue && value.store().node(id).hasChildren()) {
            ++count;
            std::ranges::copy(value.store().node(id).payload(), std::back_inserter(pending));
        }
    }
    return count;
}

/// Keeps the nearest of the values that it is shown, and counts what looking at them costs.
class NearestSearch {
public:
    NearestSearch(const FootprintIndex& index, Value expected, const MatchOptions& options,
                  const FootprintIndex::StepFilter& filter, double scalars)
        : m_index(index), m_footprint(index.footprint()), m_expected(expected), m_options(options), m_filter(filter),
          m_family(familyOf(expected.kind())) {
        constexpr double sampledScalars = 20'000;
        const double weight = isUnordered(m_family) ? 16 : 3;
        // A deep value may have few scalars, and still take long to compare.
        const double parts =
            scalars < sampledScalars ? std::max(scalars, containersIn(expected, sampledScalars)) : sampledScalars;
        m_measureCost = static_cast<std::ptrdiff_t>(24 + weight * parts);
    }

    /// Tries the values of one family, from `middle` outwards.
    void tryNeighbours(std::span<const Listing> listings, std::span<const Listing>::iterator middle) {
        m_allowance = allowancePerStage;
        // Numbers lie in the order of their size, so past the first few on either side they only get further away.
        const int wanted = m_family == Family::Number ? 16 : std::numeric_limits<int>::max();
        auto below = middle;
        auto above = middle;
        for (int foundBelow = 0, foundAbove = 0; m_allowance > 0;) {
            const bool goesUp = above != listings.end() && foundAbove < wanted;
            const bool goesDown = below != listings.begin() && foundBelow < wanted;
            if (!goesUp && !goesDown) {
                break;
            }
            foundAbove += goesUp && tryValue((above++)->id) ? 1 : 0;
            foundBelow += goesDown && tryValue((--below)->id) ? 1 : 0;
        }
        m_triedAll &= m_allowance > 0;
    }

    /// A program's states change little from step to step, so this samples the run and closes in on the best place.
    void tryOverTime() {
        if (m_triedAll) {
            return;
        }
        const std::int64_t stepCount = m_footprint.stepCount();
        const std::int64_t samples = std::clamp<std::int64_t>(allowancePerStage / m_measureCost, 8, 1024);
        std::int64_t stride = stepCount / samples + 1;
        for (std::int64_t step = 0; step < stepCount; step += stride) {
            tryFrom(step, std::min(stride, allowancePerStage / samples));
        }
        for (; m_step && stride > 0; stride = stride * 3 / 5) {
            const std::int64_t centre = *m_step;
            tryFrom(centre - stride, stride);
            tryFrom(centre + stride, stride);
        }
    }

    [[nodiscard]] std::optional<Step> result() const {
        if (!m_step) {
            return std::nullopt;
        }
        const auto steps = m_index.steps(m_footprint.observations[*m_step].value);
        const auto early = steps.first(std::min<std::size_t>(steps.size(), allowancePerStage));
        const auto first = std::ranges::find_if(early, [this](Step step) { return passes(step); });
        return first == early.end() ? *m_step : *first;
    }

private:
    /// In about the time that it takes to filter a step.
    static constexpr std::ptrdiff_t allowancePerStage = 40'000;

    [[nodiscard]] bool passes(Step step) const { return !m_filter || m_filter(step); }

    /// Returns whether it was seen at a step that counts.
    bool tryValue(ValueId id) {
        for (const Step step : m_index.steps(id)) {
            if (--m_allowance <= 0) {
                return false;
            }
            if (passes(step)) {
                measure(step);
                return true;
            }
        }
        return false;
    }

    /// Tries the first likely value in the `count` steps from `begin` on.
    void tryFrom(std::int64_t begin, std::int64_t count) {
        constexpr std::int64_t maxScanned = 2048;
        const std::int64_t end = std::min<std::int64_t>(begin + std::min(count, maxScanned), m_footprint.stepCount());
        for (std::int64_t place = std::max<std::int64_t>(begin, 0); place < end; ++place) {
            const auto step = static_cast<Step>(place);
            if (isValueKind(m_footprint.siteAt(step).kind) && isLikely(m_footprint.valueAt(step)) && passes(step)) {
                if (step != m_step) {
                    measure(step);
                }
                return;
            }
        }
    }

    [[nodiscard]] bool isLikely(Value value) const {
        return familyOf(value.kind()) == m_family &&
               (!isContainer(m_family) ||
                (value.size() <= 2 * m_expected.size() && m_expected.size() <= 2 * value.size()));
    }

    void measure(Step step) {
        m_allowance -= m_measureCost;
        // A little past the best so far, so that a tie is told from an early exit and goes to the earlier step.
        const double found = distance(m_expected, m_footprint.valueAt(step), m_options, m_distance * 1.0001 + 1e-9);
        if (found < m_distance || (found == m_distance && m_step && step < *m_step)) {
            m_distance = found;
            m_step = step;
        }
    }

    const FootprintIndex& m_index;
    const Footprint& m_footprint;
    Value m_expected;
    const MatchOptions& m_options;
    const FootprintIndex::StepFilter& m_filter;
    Family m_family;
    std::ptrdiff_t m_measureCost = 0;
    std::ptrdiff_t m_allowance = 0;
    bool m_triedAll = true;
    double m_distance = 1;
    std::optional<Step> m_step;
};

} // namespace

struct FootprintIndex::Data {
    explicit Data(const Footprint& indexed) : footprint(indexed) {
        std::ranges::transform(footprint.sites, std::back_inserter(siteKinds), &Site::kind);
        // In this order, so that the loci of all nodes are gone before the sorts take their room.
        listValues();
        sortListings(listings);
        sortSteps();
    }

    [[nodiscard]] bool isValue(Observation observation) const { return isValueKind(siteKinds[observation.site]); }

    void listValues() {
        const ValueStore& store = footprint.values;
        std::vector<bool> isObserved(store.size());
        for (const Observation observation : footprint.observations) {
            if (isValue(observation)) {
                isObserved[observation.value] = true;
            }
        }
        listings.reserve(static_cast<std::size_t>(std::ranges::count(isObserved, true)));
        const StoreLoci loci(store);
        hasSinglePrecision = loci.sawSinglePrecision();
        for (ValueId id = 0; id < store.size(); ++id) {
            if (isObserved[id] && store[id].linkTable()) {
                linked.push_back(id);
            } else if (isObserved[id]) {
                listings.push_back(listingOf(store[id], loci[id]));
            }
        }
    }

    void sortSteps() {
        firstStep.resize(footprint.values.size() + 1);
        for (Step step = 0; const Observation observation : footprint.observations) {
            if (isValue(observation)) {
                ++firstStep[observation.value];
            } else if (siteKinds[observation.site] == ObservationKind::Called) {
                calls.add(observation.value, step);
            } else if (siteKinds[observation.site] == ObservationKind::Imported) {
                imports.add(observation.value, step);
            }
            ++step;
        }
        calls.finish();
        imports.finish();
        // Each entry is now the end of its value's steps, and moves to their start as they are filled in.
        std::partial_sum(firstStep.begin(), firstStep.end(), firstStep.begin());
        steps.resize(firstStep.back());
        for (Step step = footprint.stepCount(); step-- > 0;) {
            if (const Observation observation = footprint.observations[step]; isValue(observation)) {
                steps[--firstStep[observation.value]] = step;
            }
        }
    }

    [[nodiscard]] std::span<const Listing> between(Listing first, Listing last) const {
        const auto begin = std::lower_bound(listings.begin(), listings.end(), first);
        return {begin, std::upper_bound(begin, listings.end(), last)};
    }

    const Footprint& footprint;
    std::vector<ObservationKind> siteKinds;
    std::vector<Listing> listings;
    /// These have no summary, and are tried one by one.
    std::vector<ValueId> linked;
    bool hasSinglePrecision = false;
    /// The steps of all values, one value after the other, and where those of each id begin.
    std::vector<Step> steps;
    std::vector<std::uint32_t> firstStep;
    NameSteps calls;
    NameSteps imports;
};

FootprintIndex::FootprintIndex(const Footprint& footprint) : m_data(std::make_unique<Data>(footprint)) {}
FootprintIndex::FootprintIndex(FootprintIndex&&) noexcept = default;
FootprintIndex& FootprintIndex::operator=(FootprintIndex&&) noexcept = default;
FootprintIndex::~FootprintIndex() = default;

const Footprint& FootprintIndex::footprint() const {
    return m_data->footprint;
}

std::vector<ValueId> FootprintIndex::matching(Value expected, const MatchOptions& options) const {
    std::vector<ValueId> found = candidates(expected, options);
    std::erase_if(found, [&](ValueId id) { return !matches(expected, footprint().values[id], options); });
    std::ranges::sort(found);
    return found;
}

std::vector<ValueId> FootprintIndex::candidates(Value expected, const MatchOptions& options) const {
    Summarizer summarize(expected.store());
    const Summary summary = summarize(expected);
    const Window window =
        summary.window(Tolerance::forFloats(options, m_data->hasSinglePrecision || summarize.sawSinglePrecision()));
    const Listing unplaced = listingOf(expected, {summary.shape, Locus::anywhere});

    std::vector<ValueId> found;
    for (const auto stretch : {m_data->between(listingOf(expected, window.first), listingOf(expected, window.last)),
                               m_data->between(unplaced, unplaced)}) {
        found.reserve(found.size() + stretch.size());
        for (const Listing& listing : stretch) {
            if (window.spans(listing.across) || listing.position == Locus::anywhere) {
                found.push_back(listing.id);
            }
        }
    }
    std::ranges::copy_if(m_data->linked, std::back_inserter(found),
                         [&](ValueId id) { return footprint().values[id].size() == expected.size(); });
    return found;
}

std::span<const Step> FootprintIndex::steps(ValueId value) const {
    if (value >= m_data->firstStep.size() - 1) {
        return {};
    }
    return {m_data->steps.data() + m_data->firstStep[value], m_data->steps.data() + m_data->firstStep[value + 1]};
}

std::span<const ValueId> FootprintIndex::callees() const {
    return m_data->calls.names();
}

std::span<const ValueId> FootprintIndex::imports() const {
    return m_data->imports.names();
}

std::span<const Step> FootprintIndex::callSteps(ValueId callee) const {
    return m_data->calls.steps(callee);
}

std::span<const Step> FootprintIndex::importSteps(ValueId module) const {
    return m_data->imports.steps(module);
}

std::optional<Step> FootprintIndex::nearest(Value expected, const MatchOptions& options,
                                            const StepFilter& filter) const {
    const Summary summary = Summarizer(expected.store())(expected);
    const Listing own = listingOf(expected, summary.locus());
    NearestSearch search(*this, expected, options, filter, summary.scalars);

    const auto tryFamily = [&](Family family) {
        Listing middle = own;
        middle.key ^= (static_cast<std::uint32_t>(family) ^ static_cast<std::uint32_t>(own.family()))
                      << Listing::familyShift;
        const std::span<const Listing> listings =
            std::ranges::equal_range(m_data->listings, family, {}, &Listing::family);
        search.tryNeighbours(listings, std::lower_bound(listings.begin(), listings.end(), middle));
    };
    tryFamily(own.family());
    for (const Family other : {Family::List, Family::Array}) {
        if (other != own.family() && areAlike(other, own.family())) {
            tryFamily(other);
        }
    }
    search.tryOverTime();
    return search.result();
}

} // namespace waymark
