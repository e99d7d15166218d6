// Times a tree of 2,000 annotations on a footprint of 5 million observations: at first, and again after each edit.

#include "core/annotation/evaluator.h"
#include "tests/support/annotations.h"
#include "tests/support/footprint_builder.h"

#include <chrono>
#include <iostream>
#include <random>

using namespace waymark;
using namespace waymark::test;

namespace {

constexpr int testCount = 20;
constexpr int stepsPerTest = 250'000;
constexpr int leavesPerTest = 99;
constexpr unsigned distinctValues = 100'000;

/// A quarter of the steps see 0, and the rest any of many numbers. Each test ends in a function of its own.
Footprint largeFootprint() {
    FootprintBuilder builder;
    ValueStore& values = builder.footprint().values;
    const ValueId type = values.name("int");
    std::mt19937 random(1);
    for (int test = 0; test < testCount; ++test) {
        builder.test("test_" + std::to_string(test));
        for (int step = 0; step < stepsPerTest; ++step) {
            const auto number = static_cast<std::int64_t>(step % 4 == 0 ? 0 : random() % distinctValues);
            builder.observe(values.integer(type, number), {.function = step % 1000 == 0 ? "rare" : "common"});
        }
        builder.observe("None", {.function = std::to_string(test + 1)});
    }
    return builder.take();
}

/// An order for each test, of values that it saw. Some are scoped, some are tolerant, and many are the frequent 0.
Reference largeReference(const Footprint& footprint) {
    Reference reference;
    for (int test = 0; test < testCount; ++test) {
        Annotations leaves;
        for (int leaf = 0; leaf < leavesPerTest; ++leaf) {
            const Value seen = footprint.valueAt(static_cast<Step>(footprint.phases[test].begin + leaf * 2501));
            const Scope scope{.function = leaf % 8 == 0 ? "rare" : "", .test = "test_" + std::to_string(test)};
            leaves.push_back(value(display(seen), scope, {.atol = leaf % 10 == 1 ? 100 : 0}));
        }
        reference.annotations.push_back(before(leaves, Occurrences::Any));
    }
    return reference;
}

double millisecondsFor(const auto& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

} // namespace

int main() {
    const Footprint footprint = largeFootprint();
    Reference reference = largeReference(footprint);
    std::optional<FootprintIndex> index;
    std::cout << "indexing: " << millisecondsFor([&] { index.emplace(footprint); }) << " ms\n";

    Evaluator evaluator(index.value());
    ReferenceResult result;
    const auto evaluate = [&] { result = evaluator.evaluate(reference); };
    std::cout << "first evaluation: " << millisecondsFor(evaluate) << " ms, " << result.points << " of "
              << result.maxPoints << " orders met\n";

    const auto timeEdits = [&](const char* title, const auto& editedLeaf) {
        std::vector<double> times;
        for (int edit = 0; edit < testCount; ++edit) {
            reference.annotations[edit].children[edit] = editedLeaf(std::to_string(edit + 1));
            times.push_back(millisecondsFor(evaluate));
        }
        std::ranges::sort(times);
        std::cout << title << ": median " << times[times.size() / 2] << " ms, worst " << times.back() << " ms\n";
    };
    timeEdits("a new value", [](const std::string& number) { return value(number); });
    timeEdits("a scope that rules out a million matches",
              [](const std::string& name) { return value("0", {.function = name}); });
    timeEdits("a tolerance that matches every step",
              [](const std::string& number) { return value(number, {}, {.atol = 1e9}); });
    timeEdits("a tolerance that matches a tenth",
              [](const std::string& number) { return value(number, {}, {.atol = distinctValues / 10}); });
    timeEdits("the widest, in a scope without numbers",
              [](const std::string& number) { return value(number, {.function = number}, {.atol = 1e9}); });
}
