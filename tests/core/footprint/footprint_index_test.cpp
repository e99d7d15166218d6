#include "core/footprint/footprint_index.h"
#include "tests/support/footprint_builder.h"
#include "tests/support/random_values.h"

#include <QTest>

#include <numeric>
#include <set>

using namespace waymark;
using test::FootprintBuilder;

namespace {

std::vector<Step> copied(std::span<const Step> steps) {
    return {steps.begin(), steps.end()};
}

} // namespace

class FootprintIndexTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void findsWhatALinearScanFinds() {
        const std::vector<MatchOptions> settings{
            {},          {.atol = 0},           {.atol = 0.1},
            {.atol = 2}, {.rtol = 0.1},         {.rtol = 0.5},
            {.rtol = 3}, {.enforceType = true}, {.atol = 1, .ignoreIndex = true, .ignoreColumnOrder = true}};
        test::RandomLiterals literals(5);
        std::mt19937 random(5);
        std::size_t found = 0;
        for (unsigned family = 0; family < 600; ++family) {
            FootprintBuilder builder;
            ValueStore& store = builder.footprint().values;
            std::set<ValueId> observed;
            for (int variant = 0; variant < 12; ++variant) {
                const ValueId id =
                    test::recut(store, parseLiteral(literals.next(family, variant * variant / 150.0), store), random);
                observed.insert(id);
                builder.observe(id);
            }
            const FootprintIndex index(builder.footprint());
            const Literal expected = Literal::parse(literals.next(family, 0.02));
            for (const MatchOptions& options : settings) {
                std::vector<ValueId> scanned;
                std::ranges::copy_if(observed, std::back_inserter(scanned),
                                     [&](ValueId id) { return matches(expected.value(), store[id], options); });
                QVERIFY2(index.matching(expected.value(), options) == scanned, expected.text().c_str());
                found += scanned.size();
            }
        }
        QVERIFY(found > 10'000);
    }

    void findsEachOfManyCloseNumbers() {
        FootprintBuilder builder;
        ValueStore& store = builder.footprint().values;
        std::mt19937 random(7);
        for (int i = 0; i < 5000; ++i) {
            const double number = (static_cast<int>(random() % 41) - 20) * (1 + 1e-9 * i) + 1e-60 * (i - 2500);
            builder.observe(store.real(store.name("float"), number));
        }
        const FootprintIndex index(builder.footprint());
        for (const Observation observation : builder.footprint().observations) {
            QCOMPARE(index.matching(store[observation.value], {.atol = 0}), std::vector{observation.value});
        }
    }

    void findsCyclicValuesHoweverTheyAreSpelled() {
        const Footprint footprint =
            test::footprintOf({"N(a=1, b=cycle(0))", "N(b=N(a=1, b=cycle(0)), a=1)", "N(a=2, b=cycle(0))"});
        QCOMPARE(FootprintIndex(footprint).matching(Literal::parse("N(a=1, b=cycle(0))").value()),
                 (std::vector{footprint.valueAt(0).id(), footprint.valueAt(1).id()}));
    }

    void findsDeepAndHugeValues() {
        FootprintBuilder builder;
        ValueStore& store = builder.footprint().values;
        const ValueId one = parseLiteral("1", store);
        const std::vector ids{test::nested(store, Kind::Sequence, one, 200'000),
                              test::nested(store, Kind::Sequence, one, 300, 300),
                              parseLiteral("range(4000000000)", store)};
        for (const ValueId id : ids) {
            builder.observe(id);
        }
        const FootprintIndex index(builder.footprint());
        for (const ValueId id : ids) {
            QCOMPARE(index.matching(store[id]), std::vector{id});
        }
        QVERIFY(index.nearest(Literal::parse("[[2]]").value()));
    }

    void keepsValuesCallsAndImportsApart() {
        const Footprint footprint = FootprintBuilder()
                                        .observe("[1]")
                                        .call("os")
                                        .observe("'os'")
                                        .imported("os")
                                        .observe("None", {.kind = ObservationKind::Pass})
                                        .observe("[1]")
                                        .call("os")
                                        .take();
        const FootprintIndex index(footprint);
        const ValueId name = footprint.valueAt(1).id();
        QCOMPARE(copied(index.steps(footprint.valueAt(0).id())), (std::vector<Step>{0, 5}));
        QCOMPARE(index.matching(Literal::parse("'os'").value()), std::vector{footprint.valueAt(2).id()});
        QVERIFY(index.matching(Literal::parse("1").value()).empty());
        QVERIFY(index.matching(Literal().value()).empty());
        QVERIFY(index.steps(name).empty() && index.steps(noValue).empty());
        QCOMPARE(copied(index.callees()), std::vector{name});
        QCOMPARE(copied(index.imports()), std::vector{name});
        QCOMPARE(copied(index.callSteps(name)), (std::vector<Step>{1, 6}));
        QCOMPARE(copied(index.importSteps(name)), std::vector<Step>{3});
    }

    void anEmptyFootprintHasNothing() {
        const Footprint footprint;
        const FootprintIndex index(footprint);
        QVERIFY(index.matching(Literal().value()).empty());
        QVERIFY(!index.nearest(Literal().value()));
    }

    void nearestIsTheFirstStepInScopeOfTheLikestValue() {
        const Footprint footprint = test::footprintOf({"'x'", "[9, 9, 9]", "[1, 2, 4]", "7", "[1, 2, 4]", "[1]", "12"});
        const FootprintIndex index(footprint);
        const Literal list = Literal::parse("[1, 2, 3]");
        QCOMPARE(index.nearest(list.value()), 2);
        QCOMPARE(index.nearest(list.value(), {}, [](Step step) { return step > 2; }), 4);
        QCOMPARE(index.nearest(list.value(), {}, [](Step step) { return step > 4; }), 5);
        QCOMPARE(index.nearest(Literal::parse("10").value()), 6);
        QCOMPARE(index.nearest(Literal::parse("array([9, 9, 9])").value()), 1);
        QVERIFY(!index.nearest(Literal::parse("{1}").value()));
    }

    void nearestTriesFewValuesIfEachIsDeep() {
        constexpr int depth = 5000;
        FootprintBuilder builder;
        ValueStore& store = builder.footprint().values;
        ValueId state = store.integer(store.name("int"), 2);
        for (int level = 0; level < depth; ++level) {
            builder.observe(state = store.fromValues(Kind::Sequence, store.name("list"), std::array{state}));
        }
        const Literal expected = Literal::parse(std::string(depth, '[') + "1" + std::string(depth, ']'));
        int tried = 0;
        QVERIFY(FootprintIndex(builder.footprint()).nearest(expected.value(), {}, [&](Step) { return ++tried > 0; }));
        QVERIFY2(tried < 100, qPrintable(QString::number(tried)));
    }

    void nearestClosesInOnOneStateOfMany() {
        FootprintBuilder builder;
        ValueStore& store = builder.footprint().values;
        const auto number = [&](std::int64_t value) { return store.integer(store.name("int"), value); };
        constexpr std::size_t length = 400;
        std::mt19937 random(6);
        ValueId state = store.fromValues(Kind::Sequence, store.name("list"), std::vector(length, number(0)));
        for (int change = 0; change < 30'000; ++change) {
            const std::array element{number(static_cast<std::int64_t>(random() % 1000))};
            state = store.spliced(state, change / 10 % length, 1, element);
            builder.observe(element[0]).observe(state);
        }
        const Footprint& footprint = builder.footprint();
        constexpr Step target = 41'235;
        const std::array wrong{number(1'000'000)};
        const Value expected = store[store.spliced(footprint.valueAt(target).id(), 7, 1, wrong)];
        const std::optional<Step> found = FootprintIndex(footprint).nearest(expected);
        QVERIFY(found);
        QVERIFY2(*found > target - 40 && *found < target + 40, qPrintable(QString::number(*found)));
    }
};

QTEST_APPLESS_MAIN(FootprintIndexTest)
#include "footprint_index_test.moc"
