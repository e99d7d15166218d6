#include "core/value/difference.h"
#include "core/value/family.h"
#include "core/value/match.h"
#include "core/value/tolerance.h"
#include "tests/support/random_values.h"

#include <QTest>

#include <numeric>

using namespace waymark;

namespace {

bool literalsMatch(std::string_view expected, std::string_view observed, const MatchOptions& options = {}) {
    return matches(Literal::parse(expected).value(), Literal::parse(observed).value(), options);
}

/// The rules as plainly as they can be put, for small values without cycles.
bool naivelyMatches(Value expected, Value observed, const MatchOptions& options) {
    const Family family = familyOf(expected.kind());
    if (family != familyOf(observed.kind())) {
        return false;
    }
    if (family == Family::Number) {
        return numbersMatch(expected, observed, options);
    }
    if (!isContainer(family)) {
        return family == Family::Boolean ? expected.boolean() == observed.boolean()
                                         : expected.bytes() == observed.bytes();
    }
    if (family >= Family::Series || family == Family::Array) {
        const std::size_t last = expected.size() - 1;
        return naivelyMatches(expected[0], observed[0], {}) &&
               naivelyMatches(expected[last], observed[last], options) &&
               (family != Family::Frame || naivelyMatches(expected[1], observed[1], {}));
    }
    if (expected.size() != observed.size()) {
        return false;
    }
    std::vector<std::size_t> order(expected.size());
    std::iota(order.begin(), order.end(), 0);
    do {
        std::size_t index = 0;
        if (std::ranges::all_of(order, [&](std::size_t other) {
                return naivelyMatches(expected[index++], observed[other], options);
            })) {
            return true;
        }
    } while (isUnordered(family) && std::ranges::next_permutation(order).found);
    return false;
}

std::string linkedList(int length, int lastKey) {
    std::string text;
    for (int i = 1; i < length; ++i) {
        text += "Node(key=" + std::to_string(i) + ", next=";
    }
    return text + "Node(key=" + std::to_string(lastKey) + ", next=None" + std::string(length, ')');
}

} // namespace

class MatchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void followsTheRules_data() {
        QTest::addColumn<QByteArray>("expected");
        QTest::addColumn<QByteArray>("observed");
        QTest::addColumn<MatchOptions>("options");
        QTest::addColumn<bool>("isMatch");
        int rows = 0;
        const auto row = [&rows](bool isMatch) {
            return [&rows, isMatch](const QByteArray& expected, const QByteArray& observed, MatchOptions options = {}) {
                QTest::addRow("%d: %.60s on %.60s", ++rows, expected.constData(), observed.constData())
                    << expected << observed << options << isMatch;
            };
        };
        const auto yes = row(true);
        const auto no = row(false);
        const QByteArray huge = "1" + QByteArray(400, '0');

        yes("2", "2.0");
        yes("np.float64(2.0)", "2.0");
        yes("np.int64(3)", "3");
        no("1", "True");
        no("False", "0");
        no("False", "None");
        no("False", "''");
        no("0", "[]");
        yes("None", "None");
        yes("0.5", "Fraction(1, 2)");
        yes("Decimal('0.1')", "Fraction(1, 10)");
        yes("Decimal('0.1')", "0.1");
        no("Decimal('0.1')", "0.1", {.atol = 0});
        no("Fraction(1, 3)", "Decimal('0.333333333333333333333')");
        yes("Decimal('2.5')", "2.55", {.atol = 0.1});
        yes("0.3", "0.30000000000000004");
        no("0.3", "0.30000000000000004", {.atol = 0, .rtol = 0});
        no("1e9", "1000000000.5", {.atol = 0.1});
        no("0.0", "1e-13", {.rtol = 0.1});
        yes("0.0", "5.551115123125783e-17");
        no("0.3", "0.3001");
        yes("0.1", "float32(0.1)");
        no("0.1", "0.10000000149011612");
        no("1000000000000", "1000000000001");
        no("[9007199254740993]", "[9007199254740992]");
        no("9007199254740993", "9007199254740992.0", {.atol = 0});
        no("9223372036854775807", "-9223372036854775808", {.atol = 1});
        yes(huge + "1", huge + "1");
        no(huge + "1", huge + "2");
        yes(huge + "1", huge + "2", {.atol = 1});
        no(huge + "1", huge + "3", {.atol = 1});
        yes(huge + "00", "1" + QByteArray(402, '1'), {.rtol = 0.2});
        no("1.5", huge);
        no("inf", huge);
        no("1.5", "pd.NA");
        no("1.5", "Decimal('NaN')");
        yes("nan", "nan");
        yes("[1.0, inf]", "[1.0, inf]");
        no("inf", "-inf");
        no("inf", "1e308", {.rtol = 10});
        no("1.7e308", "-1.7e308", {.rtol = 1.5});
        yes("1+2j", "1+2j");
        yes("1", "1+0j");
        no("complex128(1+2j)", "complex128(1+99j)", {.atol = 0.001});
        yes("[100]", "[90]", {.rtol = 0.1});
        no("[90]", "[100]", {.rtol = 0.1});
        yes("{'a': [1.0, (2.0, 'x')]}", "{'a': [1.05, (1.95, 'x')]}", {.atol = 0.1});

        no("'a'", "b'a'");
        no("'a'", "Path('a')");
        yes("date(2024, 5, 1)", "date('2024-05-01')");
        no("date(2024, 5, 1)", "'2024-05-01'");
        no("Size.SMALL", "Shirt.SMALL");

        yes("[]", "[]");
        no("[1, 1, 1]", "[1]");
        no("[5]", "[]");
        no("[1, 2]", "[[1, 2], [1, 2]]");
        yes("['a', 'b']", "('a', 'b')");
        no("['a', 'b']", "'ab'");
        yes("[1, 2]", "deque([1, 2])");
        yes("[1, 2]", "range(1, 3)");
        yes("range(4000000000)", "range(4000000000)");
        yes("range(5, 6, 2)", "range(5, 6)");
        no("[1, 2]", "(1, 2)", {.enforceType = true});
        yes("[(1, 2)]", "[[1.0, 2]]", {.enforceType = true});

        no("{1, 2, 3}", "{7, 8, 9}");
        no("{1, 2, 3}", "[1, 2, 3]");
        no("{1, 2, 3}", "'cat'");
        yes("{1, 2, 3}", "frozenset({3, 2, 1})");
        no("{1: 1, 2: 4}", "{5: 0}");
        no("{1: 1, 2: 4}", "{}");
        no("{1: 1, 2: 4}", "{1: 4, 2: 1}");
        yes("{'a': 1, 'b': 2}", "Counter({'b': 2, 'a': 1})");
        yes("{1.0: 'a', 1.1: 'b'}", "{1.02: 'b', 1.08: 'a'}", {.atol = 0.1});
        yes("{(0, 0), (0, 1), (0, 2)}", "{(0, 1), (1, 1), (0, -1)}", {.atol = 1});
        no("{1.0, 1.1, 5.0}", "{1.05, 4.95, 5.05}", {.atol = 0.1});
        no("{Box(x=1), Box(x=1), Box(x=2)}", "{Box(x=1), Box(x=2), Box(x=2)}");

        yes("array([0.1])", "array([0.1], dtype='float32')");
        yes("array([1, 2])", "array([1.0, 2.0])");
        yes("array([1, 2])", "array([1, 2], dtype='object')");
        no("array([1, 0])", "array([True, False])");
        no("array([1, 2])", "[1, 2]");
        no("[1, 2]", "array([1, 2])");
        no("array([1, 2])", "array([[1, 2]])");
        no("array([[1, 1]])", "array([[1], [1]])", {.atol = 5});
        yes("array([[1, 2], [3, 4]])", "array([1, 2, 3, 4], shape=(2, 2))");
        yes("array([0, 255], dtype='uint8')", "array([1, 254], dtype='uint8')", {.atol = 1});
        no("array([0], dtype='uint8')", "array([255], dtype='uint8')", {.atol = 1});
        yes("(array([1.0, 1.0]), array([0.0, 0, 0]))", "(array([1.0, 1.0]), array([0.0, 0, 0]))");

        yes("DataFrame({'c': ['x'], 't': [1.0]})", "DataFrame({'c': ['x'], 't': [1.04]})", {.atol = 0.1});
        no("DataFrame({'t': [1.0]})", "DataFrame({'u': [1.0]})");
        no("DataFrame({'a': [1], 'b': [2]})", "DataFrame({'b': [2], 'a': [1]})");
        yes("DataFrame({'a': [1], 'b': [2]})", "DataFrame({'b': [2], 'a': [1]})", {.ignoreColumnOrder = true});
        no("DataFrame({'a': [1], 'b': [2]})", "DataFrame({'b': [1], 'a': [2]})", {.ignoreColumnOrder = true});
        no("DataFrame({'a': [1]})", "DataFrame({'a': [1]}, index=[7])");
        yes("DataFrame({'a': [1]})", "DataFrame({'a': [1]}, index=[7])", {.ignoreIndex = true});
        yes("Series([1.0, nan])", "Series([1.0, nan], index=[0, 1])");
        no("Series([1, 2])", "Series([1, 2], index=[1, 2])", {.atol = 1});
        yes("[Series([1, 2])]", "[Series([1, 2], index=['a', 'b'])]", {.ignoreIndex = true});

        yes("Box(items=[1, 2])", "Box(items=[1, 2])");
        no("Box(items=[1, 2])", "Box(items=[1, 3])");
        no("Box(x=1)", "Crate(x=1)");
        no("Box(x=1)", "{'x': 1}");
        no("Box(x=1)", "Box(x=1, y=2)");
        yes("Box(x=1, y=2)", "Box(y=2, x=1)");
        yes("[1, cycle(0)]", "[1, cycle(0)]");
        yes("[1, cycle(0)]", "[1, [1, cycle(0)]]");
        no("[1, cycle(0)]", "[1, [2, cycle(0)]]");
        no("[1, cycle(0)]", "[1, [1, []]]");
        yes("L(head=N(key=1, prev=None, next=N(key=2, prev=cycle(1), next=None)), tail=cycle(2))",
            "L(tail=N(next=None, key=2, prev=N(next=cycle(1), prev=None, key=1)), head=cycle(2))");
        no("L(head=N(key=1, prev=None, next=N(key=2, prev=cycle(1), next=None)), tail=cycle(2))",
           "L(head=N(key=1, prev=None, next=N(key=2, prev=cycle(1), next=None)), tail=cycle(1))");
        yes("{V(to=[1, cycle(0)]), V(to=[2, cycle(0)])}", "{V(to=[2, cycle(0)]), V(to=[1, cycle(0)])}");
        no("{V(to=[1, cycle(0)]), V(to=[2, cycle(0)])}", "{V(to=[2, cycle(0)]), V(to=[2, cycle(0)])}");
    }

    void followsTheRules() {
        QFETCH(QByteArray, expected);
        QFETCH(QByteArray, observed);
        QFETCH(MatchOptions, options);
        QFETCH(bool, isMatch);
        const Literal wanted = Literal::parse(expected.toStdString());
        const Literal seen = Literal::parse(observed.toStdString());
        QCOMPARE(matches(wanted.value(), seen.value(), options), isMatch);
        QCOMPARE(distance(wanted.value(), seen.value(), options) == 0, isMatch);
        QCOMPARE(describeDifference(wanted.value(), seen.value(), options).empty(), isMatch);
    }

    void agreesWithANaiveComparison() {
        const std::vector<MatchOptions> settings{{},         {.atol = 0}, {.atol = 0.1}, {.atol = 1.5}, {.rtol = 0.1},
                                                 {.rtol = 2}};
        test::RandomLiterals literals(1);
        std::mt19937 random(1);
        int matched = 0;
        for (unsigned round = 0; round < 4000; ++round) {
            ValueStore store;
            const Value expected = store[test::recut(store, parseLiteral(literals.next(round, 0), store), random)];
            const Value observed = store[test::recut(store, parseLiteral(literals.next(round, 0.05), store), random)];
            const MatchOptions& options = settings[round % settings.size()];
            const bool isMatch = naivelyMatches(expected, observed, options);
            QVERIFY2(matches(expected, observed, options) == isMatch, qPrintable(QString::number(round)));
            QCOMPARE(describeDifference(expected, observed, options).empty(), isMatch);
            QCOMPARE(distance(expected, observed, options) == 0, isMatch);
            matched += isMatch ? 1 : 0;
        }
        QVERIFY(matched > 1000 && matched < 3500);
    }

    void opaqueMatchesNothing() {
        ValueStore store;
        const ValueId generator = store.opaque(store.name("generator"));
        const ValueId holder = test::nested(store, Kind::Sequence, generator, 2, 40);
        QVERIFY(!matches(store[generator], store[generator]));
        QVERIFY(!matches(store[holder], store[holder]));
    }

    void longLinkedListsCompare() {
        QVERIFY(literalsMatch(linkedList(20'000, 0), linkedList(20'000, 0)));
        const Literal expected = Literal::parse(linkedList(20'000, 0));
        const Literal observed = Literal::parse(linkedList(20'000, 7));
        QCOMPARE(describeDifference(expected.value(), observed.value()),
                 ".next.next.next.next….next.next.next.key is 7, expected 0");
    }

    void largeSetsArePairedWithinTheAllowance() {
        std::string ascending = "{";
        std::string descending = "{";
        constexpr int count = 50'000;
        for (int i = 0; i < count; ++i) {
            const auto cell = [](int index) {
                return "(" + std::to_string(index / 200) + ", " + std::to_string(index % 200) + "),";
            };
            ascending += cell(i);
            descending += cell(count - 1 - i);
        }
        const Literal expected = Literal::parse(ascending + "}");
        const Literal observed = Literal::parse(descending + "}");
        QVERIFY(matches(expected.value(), observed.value()));
        QVERIFY(matches(expected.value(), observed.value(), {.atol = 0.1}));
        QVERIFY(matches(expected.value(), observed.value(), {.atol = 1000}));
    }

    void deepAndHugeValuesAreSafe_data() {
        QTest::addColumn<Kind>("kind");
        QTest::addColumn<int>("levels");
        QTest::addColumn<int>("copies");
        QTest::newRow("a million lists deep") << Kind::Sequence << 1'000'000 << 1;
        QTest::newRow("deep in sets") << Kind::Set << 200'000 << 1;
        QTest::newRow("2^50 lists") << Kind::Sequence << 50 << 2;
        QTest::newRow("2^50 sets") << Kind::Set << 50 << 2;
        QTest::newRow("300^300 lists") << Kind::Sequence << 300 << 300;
    }

    void deepAndHugeValuesAreSafe() {
        QFETCH(Kind, kind);
        QFETCH(int, levels);
        QFETCH(int, copies);
        const auto make = [&](ValueStore& store, std::string_view innermost) {
            return store[test::nested(store, kind, parseLiteral(innermost, store), levels, copies)];
        };
        ValueStore one;
        ValueStore other;
        const Value expected = make(one, "1");
        QVERIFY(matches(expected, make(other, "1.0")));
        const Value different = make(other, "2");
        QVERIFY(!matches(expected, different));
        QVERIFY(distance(expected, different) > 0);
        QVERIFY(!describeDifference(expected, different).empty());
    }

    void damagedValuesMatchNothingSound() {
        ValueStore store;
        const auto made = [&](Kind kind, std::initializer_list<std::string_view> parts) {
            std::vector<ValueId> ids;
            for (const std::string_view part : parts) {
                ids.push_back(parseLiteral(part, store));
            }
            return store.fromValues(kind, store.name("T"), ids);
        };
        const std::vector damaged{store.fromBytes(Kind::BigInteger, store.name("int"), "0xzz"),
                                  store.fromBytes(Kind::BigInteger, store.name("int"), ""),
                                  store.fromBytes(Kind::Text, store.name("str"), "\xff\xc3"),
                                  made(Kind::Ratio, {"1", "0"}),
                                  made(Kind::Ratio, {"0", "0"}),
                                  made(Kind::Array, {"[2, 0]", "[1, 2]"}),
                                  made(Kind::Series, {"[]", "[1, 2]"}),
                                  made(Kind::Frame, {"[0]", "['a', 'b']", "[[1]]"}),
                                  made(Kind::Frame, {"[0]", "['a']", "range(1)"}),
                                  store.cycle(3),
                                  test::nested(store, Kind::Sequence, store.cycle(9), 1)};
        for (const char* text :
             {"0", "inf", "'a'", "[1]", "array([1, 2])", "Series([1, 2])", "DataFrame({'a': [1]})"}) {
            const Value sound = store[parseLiteral(text, store)];
            for (const ValueId id : damaged) {
                for (const MatchOptions& options :
                     {MatchOptions{}, MatchOptions{.atol = 1, .ignoreColumnOrder = true}}) {
                    QVERIFY(!matches(sound, store[id], options) && !matches(store[id], sound, options));
                    QVERIFY(distance(sound, store[id], options) > 0 && distance(store[id], sound, options) > 0);
                    QVERIFY(!describeDifference(sound, store[id], options).empty());
                    QVERIFY(!describeDifference(store[id], sound, options).empty());
                }
                QVERIFY_THROWS_EXCEPTION(Error, (void)Literal::of(store[id]));
            }
        }
    }

    void describesTheDifference_data() {
        QTest::addColumn<QString>("expected");
        QTest::addColumn<QString>("observed");
        QTest::addColumn<QString>("description");
        const auto row = [](const QString& expected, const QString& observed, const char* description) {
            QTest::newRow(description) << expected << observed << description;
        };
        row("5", "9", "is 9, expected 5");
        row("5", "'5'", "is a str, expected a number");
        row("[1]", "None", "is None, expected a list");
        row("array([1])", "[1]", "is a list, expected an ndarray");
        row("[1, 2, 5, 9]", "[1, 2, 9, 5]", "[2] is 9, expected 5; 2 of 4 elements differ");
        row("[1, 2, 5, 9]", "[1, 2, 5]", "has 3 elements, expected 4");
        row("[[1], [2, 3]]", "[[1], [2]]", "[1] has 1 element, expected 2");
        row("{'a': 1, 'b': 2}", "{'b': 2}", "key 'a' is missing");
        row("{'a': [1], 'b': 2}", "{'b': 2, 'a': [3]}", "['a'][0] is 3, expected 1");
        row("{1, 2, 3}", "{1, 7}", "member 2 and 1 more are missing; member 7 is not expected");
        row("[Box(x=1)]", "[Box(y=1)]", "[0] lacks field 'x'; has unexpected field 'y'");
        row("Box(x=1)", "Item(x=1)", "is an Item, expected a Box");
        row("N(up=cycle(0), to=N(up=cycle(0), key=1))", "N(up=cycle(0), to=N(up=cycle(0), key=2))",
            ".to.key is 2, expected 1");
        row("array([[1, 2], [3, 4]])", "array([[1, 2], [0, 4]])", "[1, 0] is 0, expected 3");
        row("array([[1, 2]])", "array([1, 2])", "has shape (2,), expected (1, 2)");
        row("Series({'a': 1})", "Series({'a': 2})", "['a'] is 2, expected 1");
        row("Series({'a': 1})", "Series({'b': 1})", "has the label 'b' in row 0, expected 'a'");
        row("DataFrame({'t': [1]})", "DataFrame({'u': [1]})", "column 't' is missing; column 'u' is not expected");
        row("DataFrame({'t': [1, 2]})", "DataFrame({'t': [1, 3]})", "['t'][1] is 3, expected 2");
        row("DataFrame({'a': [1], 'b': [1]})", "DataFrame({'b': [1], 'a': [1]})",
            "has the columns in the order ['b', 'a'], expected ['a', 'b']");
        row("'" + QString(50, u'é') + "end'", "'" + QString(50, u'é') + "'", "has nothing at [50], expected 'end'");
    }

    void describesTheDifference() {
        QFETCH(QString, expected);
        QFETCH(QString, observed);
        QTEST(QString::fromStdString(describeDifference(Literal::parse(expected.toStdString()).value(),
                                                        Literal::parse(observed.toStdString()).value())),
              "description");
    }

    void distanceGrowsWithTheDifference_data() {
        QTest::addColumn<QStringList>("nearestFirst");
        QTest::newRow("numbers") << QStringList{"10", "10.5", "12", "-1000", "nan", "'10'"};
        QTest::newRow("texts") << QStringList{"'hello'", "'Hello'", "'help'", "'world'", "5"};
        QTest::newRow("lists") << QStringList{"[1, 2, 3, 4]", "array([1, 2, 3, 4])", "[1, 2, 3, 5]", "[1, 2, 3, 50]",
                                              "[1, 2, 3]",    "[4, 3, 2, 1]",        "[]",           "{1}"};
        QTest::newRow("dicts") << QStringList{"{'a': 1, 'b': 2}", "{'b': 3, 'a': 1}", "{'a': 1}", "{'c': 1}", "[]"};
    }

    void distanceGrowsWithTheDifference() {
        QFETCH(QStringList, nearestFirst);
        const Literal expected = Literal::parse(nearestFirst.front().toStdString());
        double previous = -1;
        for (const QString& text : nearestFirst) {
            const Literal observed = Literal::parse(text.toStdString());
            const double next = distance(expected.value(), observed.value());
            QVERIFY2(next > previous, qPrintable(text));
            QVERIFY(distance(expected.value(), observed.value(), {}, next / 2) >= next / 2);
            previous = next;
        }
        QCOMPARE(previous, 1.0);
    }
};

QTEST_APPLESS_MAIN(MatchTest)
#include "match_test.moc"
