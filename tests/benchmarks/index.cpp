// Times FootprintIndex, literals and display on small and large footprints.

#include "core/footprint/footprint_index.h"
#include "tests/support/footprint_builder.h"

#include <malloc.h>

#include <array>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <numeric>
#include <random>

using namespace waymark;

namespace {

template <typename Work>
double millisecondsOf(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// `VmRSS` for the memory in use now, `VmHWM` for its peak.
double megabytes(const std::string& field) {
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with(field)) {
            return std::stod(line.substr(field.size() + 1)) / 1000;
        }
    }
    return 0;
}

/// Each state of an insertion sort, with the reads and indexes between them.
Footprint sorting(std::size_t length) {
    test::FootprintBuilder builder;
    ValueStore& store = builder.footprint().values;
    const auto number = [&, type = store.name("int")](std::size_t value) {
        return store.integer(type, static_cast<std::int64_t>(value));
    };
    std::vector<ValueId> items;
    std::mt19937 random(1);
    std::generate_n(std::back_inserter(items), length, [&] { return number(random() % 10'000); });
    ValueId state = store.fromValues(Kind::Sequence, store.name("list"), items);
    const auto assign = [&](std::size_t index, ValueId item) {
        items[index] = item;
        state = store.spliced(state, index, 1, std::array{item});
        for (const ValueId value :
             {item, number(index), item, number(index), number(index + 1), number(index), state}) {
            builder.observe(value);
        }
    };
    for (std::size_t next = 1; next < length; ++next) {
        const ValueId key = items[next];
        std::size_t place = next;
        for (; place > 0 && store[items[place - 1]].integer() > store[key].integer(); --place) {
            assign(place, items[place - 1]);
        }
        assign(place, key);
    }
    return builder.take();
}

template <typename Spell>
Footprint spelled(std::size_t count, const Spell& spell) {
    test::FootprintBuilder builder;
    std::mt19937 random(2);
    for (std::size_t i = 0; i < count; ++i) {
        builder.observe(spell([&](unsigned limit) { return std::to_string(random() % limit); }));
    }
    return builder.take();
}

void report(const char* name, const Footprint& footprint) {
    constexpr Step queryCount = 100;
    std::vector<Literal> present;
    std::vector<Literal> absent;
    for (Step query = 1; query <= queryCount; ++query) {
        present.push_back(Literal::of(footprint.valueAt(footprint.stepCount() / 7 / queryCount * query * 7 - 1)));
        std::string text = present.back().text();
        absent.push_back(Literal::parse(text.insert(text.find_first_of("0123456789"), "77777")));
    }

    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << 5; // Forgets the peak so far.
    const double before = megabytes("VmRSS");
    std::optional<FootprintIndex> index;
    const double indexing = millisecondsOf([&] { index.emplace(footprint); });
    const double peak = megabytes("VmHWM") - before;
    malloc_trim(0);
    const double kept = megabytes("VmRSS") - before;

    const auto microsecondsEach = [](const std::vector<Literal>& literals, const auto& query) {
        return 1000.0 / queryCount * millisecondsOf([&] { std::ranges::for_each(literals, query, &Literal::value); });
    };
    const auto lookUp = [&](MatchOptions options) {
        return microsecondsEach(present, [&](Value value) { std::ignore = index->matching(value, options); });
    };
    std::printf("%-22s %9u %9zu %9.1f %6.0f %6.0f %9.1f %9.1f %9.0f %9.1f\n", name, footprint.stepCount(),
                footprint.values.size(), indexing, kept, peak, lookUp({}), lookUp({.atol = 1e-3}),
                microsecondsEach(absent, [&](Value value) { std::ignore = index->nearest(value); }),
                microsecondsEach(present, [](Value value) { std::ignore = display(value, 40); }));
}

} // namespace

int main() {
    std::printf("%-22s %9s %9s %9s %6s %6s %9s %9s %9s %9s\n", "footprint", "steps", "nodes", "index ms", "MB", "peak",
                "exact us", "atol us", "near us", "show us");
    constexpr std::size_t count = 100'000;
    report("floats", spelled(count, [](auto below) { return below(1000) + "." + below(1'000'000); }));
    report("texts", spelled(count, [](auto below) { return "'word " + below(1'000'000) + "'"; }));
    const auto several = [](int size, const auto& part) {
        std::string text;
        for (int i = 0; i < size; ++i) {
            text += part(std::to_string(i)) + ",";
        }
        return text;
    };
    report("lists of 10", spelled(count, [&](auto below) {
               return "[" + several(10, [&](const auto&) { return below(100); }) + "]";
           }));
    report("sets of 10", spelled(count, [&](auto below) {
               return "{" + several(10, [&](const auto&) { return below(100); }) + "}";
           }));
    report("dicts of 10", spelled(count, [&](auto below) {
               return "{" + several(10, [&](const auto& key) { return key + ":" + below(4); }) + "}";
           }));
    report("4 x 4 grids", spelled(count, [&](auto below) {
               return "[" +
                      several(
                          4,
                          [&](const auto&) { return "[" + several(4, [&](const auto&) { return below(3); }) + "]"; }) +
                      "]";
           }));
    report("arrays of 1,000", spelled(count / 50, [&](auto below) {
               return "array([" + several(1000, [&](const auto&) { return below(100) + ".5"; }) + "])";
           }));
    report("sorting 170", sorting(170));
    report("sorting 1,700", sorting(1700));
}
