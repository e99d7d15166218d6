#include "core/value/literal.h"
#include "core/value/match.h"
#include "tests/support/errors.h"
#include "tests/support/random_values.h"

#include <QTest>

using namespace waymark;

namespace {

QString canonical(const QString& text) {
    return QString::fromStdString(Literal::parse(text.toStdString()).text());
}

/// Whether a text is valid UTF-8 on one line, of at most that many characters.
bool isFitToShow(const std::string& text, qsizetype maxCharacters) {
    const QString decoded = QString::fromStdString(text);
    return decoded.toStdString() == text && !decoded.contains('\n') && decoded.toUcs4().size() <= maxCharacters;
}

std::string refusalOf(Value value) {
    try {
        return Literal::of(value).text();
    } catch (const Error& error) {
        return error.what();
    }
}

} // namespace

class LiteralTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // Saved references hold these spellings, so each must keep its meaning in every release.
    void canonicalTextStaysAsItIs_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("type");
        const auto rows = [](const char* type, std::initializer_list<const char*> texts) {
            for (const char* text : texts) {
                QTest::newRow(text) << text << type;
            }
        };
        rows("NoneType", {"None"});
        rows("bool", {"True", "False"});
        rows("int", {"0", "-9223372036854775808", "9223372036854775808", "-123456789012345678901234567890"});
        rows("float", {"2.5", "1.0", "-0.0", "1e+16", "1e-05", "0.0001", "5e-324", "nan", "inf", "-inf"});
        rows("complex", {"1+2j", "2j", "-1.5-2j", "1e+20+1e-07j", "complex(nan, inf)"});
        rows("float32", {"float32(0.1)", "float32(nan)", "typed('float32', 0.1)"});
        rows("float64", {"float64(0.1)"});
        rows("complex64", {"complex64(0.1+2j)"});
        rows("uint8", {"uint8(3)"});
        rows("Fraction", {"Fraction(1, 3)", "Fraction(-2, 1)", "Fraction(1, 100000000000000000000)"});
        rows("Decimal", {"Decimal('2.5')", "Decimal('-0.001')", "Decimal('200')", "Decimal('NaN')",
                         "Decimal('-Infinity')", "typed('Decimal', Fraction(1, 3))"});
        rows("str", {"''", "'é😀'", "\"it's\"", "'\\'\"\\\\\\n\\x00\\u2028\\ud800'"});
        rows("bytes", {"b'a\\xff\\n'"});
        rows("bytearray", {"bytearray(b'a')"});
        rows("list", {"[]", "[1, 2.5, 'a']", "[1, [cycle(0), cycle(1)]]", "[pandas.NA, NaT]"});
        rows("tuple", {"()", "(1,)", "(1, 2)"});
        rows("deque", {"deque([1])", "deque([])"});
        rows("range", {"range(0, 9)", "range(9, -1, -2)", "range(0, 0)"});
        rows("set", {"set()", "{-1, 2, 2.5, 10, 'a', (2, 1), (10, 1)}", "{Box(x=1), Box(x=1)}", "{nan, nan}"});
        rows("frozenset", {"frozenset()", "frozenset({1})"});
        rows("dict", {"{}", "{'b': 1, 'a': {(1, 2): None}}"});
        rows("Counter", {"Counter({'a': 1})", "Counter({})", "Counter(count=1)", "object('Counter', {})"});
        rows("Node", {"Node(key=1, next=None)", "Node()", "Node(größe=cycle(0))", "object('Node', {'a b': 1})"});
        rows("Point", {"Point([1, 2])"});
        rows("a b", {"typed('a b', [1])", "object('a b', {'x': 1})"});
        rows("array", {"typed('array', [1, 2])"});
        rows("Size", {"Size.SMALL", "enum('Size.SMALL|LARGE')"});
        rows("date", {"date('2024-05-01')", "date('0001-01-01')"});
        rows("time", {"time('12:30:00')", "typed('time', temporal('12:30:00+02:00'))"});
        rows("datetime", {"datetime('2024-05-01T12:30:00.500000')", "datetime('2024-05-01T12:30:00Z')"});
        rows("timedelta", {"timedelta('PT90.5S')", "timedelta('-PT1S')", "timedelta('PT0S')"});
        rows("Timestamp", {"Timestamp('2024-05-01T00:00:00')"});
        rows("datetime64", {"datetime64(date('2024-05-01'))", "datetime64(NaT)"});
        rows("PosixPath", {"Path('a/b')"});
        rows("PureWindowsPath", {"PureWindowsPath('a')"});
        rows("ndarray",
             {"array([[1, 2]], dtype='uint8')", "array([0.1], dtype='float32')", "array([True])", "array([1j])",
              "array(5)", "array([])", "array([], dtype='int64')", "array([], shape=(0, 3))", "array(['a', 1])",
              "array([1, 2.5], dtype='object')", "array([[1], [2, 3]], shape=(2,))", "array([None, cycle(0)])"});
        rows("Series",
             {"Series([1.0, nan])", "Series([1], dtype='int8', index=['a'])", "Series([1], index=range(5, 6))"});
        rows("DataFrame", {"DataFrame({})", "DataFrame({}, index=range(0, 2))", "DataFrame({'a': [1], 'a': [2]})",
                           "DataFrame({'a': ['x'], 1: array([1], dtype='uint8')}, index=[(1, 2)])"});
    }

    void canonicalTextStaysAsItIs() {
        QFETCH(QString, text);
        QCOMPARE(canonical(text), text);
        const Literal literal = Literal::parse(text.toStdString());
        QTEST(QString::fromStdString(std::string(literal.value().typeName())), "type");
        QVERIFY(Literal::of(literal.value()) == literal);
    }

    void readsWhatPeopleType_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("text");
        const auto row = [](const char* typed, const char* text) { QTest::newRow(text) << typed << text; };
        row(" \ufeff[ 1 ,\r\n\t2,\u00a0]\n", "[1, 2]");
        row("{\"a\": true, \"b\": null, \"c\": NaN, \"d\": -Infinity}", "{'a': true, 'b': null, 'c': nan, 'd': -inf}");
        row("[1_000, 0xFF, -0b11, 0o17, +1, .5, 1., 1E3, (2)]", "[1000, 255, -3, 15, 1, 0.5, 1.0, 1000.0, 2]");
        row("[np.nan, -math.inf, float('inf'), float(2), (1 + 2J), complex(1, 2)]",
            "[nan, -inf, inf, 2.0, 1+2j, 1+2j]");
        row("[r'\\d', '\\d', '\\101\\U0001F600', '''a'b''']", "['\\\\d', '\\\\d', 'A😀', \"a'b\"]");
        row("{3, 1, 2, 1}", "{1, 2, 3}");
        row("[set([2, 1]), list(range(2)), tuple(), dict(a=1), range(3)]",
            "[{1, 2}, [0, 1], (), {'a': 1}, range(0, 3)]");
        row("[Fraction(2, -4), Fraction('3/4'), Decimal('2.50'), Decimal('1e3')]",
            "[Fraction(-1, 2), Fraction(3, 4), Decimal('2.5'), Decimal('1000')]");
        row("np.array([1, 2.5])", "array([1.0, 2.5])");
        row("numpy.array(range(2), dtype=np.float32)", "array([0.0, 1.0], dtype='float32')");
        row("pd.Series({'a': 1}, name='n')", "Series([1], index=['a'])");
        row("pd.DataFrame([[1, 'x']], columns=['a', 'b'])", "DataFrame({'a': [1], 'b': ['x']})");
        row("[pd.NA, pd.NaT]", "[pandas.NA, NaT]");
        row("datetime.date(2024, 5, 1)", "date('2024-05-01')");
        row("datetime.datetime(2024, 5, 1, 12, 30, 0, 500)", "datetime('2024-05-01T12:30:00.000500')");
        row("datetime('2024-05-01 12:30+02:00')", "datetime('2024-05-01T10:30:00Z')");
        row("[time(9, 5), timedelta(days=-1, seconds=0.25)]", "[time('09:05:00'), timedelta('-PT86399.75S')]");
    }

    void readsWhatPeopleType() {
        QFETCH(QString, typed);
        QTEST(canonical(typed), "text");
    }

    void errorsNameTheCauseAndItsPlace_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<int>("offset");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* text, int offset, const char* cause) {
            QTest::addRow("<%s>", text) << text << offset << cause;
        };
        row("", 0, "Type a value");
        row("[1, (2", 4, "'(' is never closed");
        row("[1 2]", 3, "',' or ']'");
        row("[1,,]", 3, "A value must come here");
        row("1, 2", 1, "in brackets");
        row("['a]", 1, "no closing quote");
        row("hello", 0, "put it in quotes: 'hello'");
        row("1 + 2", 2, "Arithmetic");
        row("[0] * 3", 4, "Arithmetic");
        row("[1.2.3]", 1, "not a number");
        row("0x", 0, "not a number");
        row("-'a'", 0, "must follow the sign");
        row("'\\x1'", 1, "escape");
        row("{1: 2, 3}", 8, "':'");
        row("{'a': 1, 'a': 2}", 9, "'a' is given twice");
        row("[Node(1, 2)]", 1, "Name each field");
        row("Node(a=1, a=2)", 0, "given twice");
        row("Counter('abc')", 0, "Counter({'a': 1})");
        row("Fraction(1, 0)", 0, "cannot be 0");
        row("Decimal('1e999999999')", 0, "too many digits");
        row("range(1, 2, 0)", 0, "cannot be 0");
        row("range(1.5)", 0, "range(0, 9)");
        row("range(10000000000)", 0, "too large");
        row("list(range(1000000000))", 0, "too large");
        row("date(2023, 2, 29)", 0, "no date");
        row("[cycle(1)]", 1, "no container");
        row("array([[1], [2, 3]])", 0, "differ in length");
        row("array([256], dtype='uint8')", 0, "256 does not fit");
        row("array([1], dtype='int7')", 0, "not known");
        row("Series([1], index=[1, 2])", 0, "2 labels for 1");
        row("DataFrame({'a': [1], 'b': []})", 0, "differ in length");
    }

    void errorsNameTheCauseAndItsPlace() {
        QFETCH(QString, text);
        QFETCH(QString, cause);
        try {
            QFAIL(Literal::parse(text.toStdString()).text().c_str());
        } catch (const LiteralError& error) {
            QVERIFY2(QString(error.what()).contains(cause), error.what());
            QTEST(static_cast<int>(error.offset()), "offset");
        }
    }

    void randomValuesSurviveTheRoundTrip() {
        test::RandomLiterals literals(2);
        std::mt19937 random(2);
        for (unsigned round = 0; round < 2000; ++round) {
            ValueStore store;
            const std::string typed = literals.next(round, 0.5);
            const Value original = store[test::recut(store, parseLiteral(typed, store), random)];
            const Literal literal = Literal::of(original);
            QCOMPARE(literal.text(), Literal::parse(typed).text());
            QVERIFY2(matches(original, literal.value(), {.atol = 0, .enforceType = true}), typed.c_str());
            const std::size_t limit = random() % 100;
            QVERIFY(isFitToShow(display(original, limit), static_cast<qsizetype>(limit)));
        }
    }

    void everyFloatSurvivesTheRoundTrip() {
        std::mt19937_64 random(3);
        ValueStore store;
        for (int round = 0; round < 20'000; ++round) {
            const bool isSingle = round % 2 == 0;
            const double number =
                isSingle ? std::bit_cast<float>(static_cast<std::uint32_t>(random())) : std::bit_cast<double>(random());
            const ValueId id = store.real(store.name(isSingle ? "float32" : "float"), number, isSingle);
            QVERIFY(std::isnan(number) || parseLiteral(display(store[id]), store) == id);
        }
    }

    void mistypedTextIsReadOrRefused() {
        test::RandomLiterals literals(4);
        std::mt19937 random(4);
        int read = 0;
        for (unsigned round = 0; round < 5000; ++round) {
            std::string text = literals.next(round, 0.5);
            const std::size_t place = random() % text.size();
            text.replace(place, random() % 4, text.substr(random() % text.size(), random() % 6));
            std::optional<Literal> literal;
            try {
                literal = Literal::parse(text);
            } catch (const LiteralError& error) {
                QVERIFY(error.offset() <= text.size());
                continue;
            }
            QCOMPARE(Literal::parse(literal->text()).text(), literal->text());
            ++read;
        }
        QVERIFY(read > 200);
    }

    void aPartOfACyclicValueStandsOnItsOwn() {
        const Literal list = Literal::parse("L(head=N(prev=None, next=N(prev=cycle(1), next=None)), tail=cycle(2))");
        const auto part = [](const Literal& whole, std::size_t field) {
            return Literal::of(whole.value()[field][1], whole.value()).text();
        };
        QCOMPARE(part(list, 0), "N(prev=None, next=N(prev=cycle(0), next=None))");
        QCOMPARE(part(list, 1), "N(prev=N(prev=None, next=cycle(0)), next=None)");
        QCOMPARE(part(Literal::parse("A(x=array([B(me=cycle(3))]))"), 0), "array([B(me=cycle(2))])");
    }

    void refusesWhatItCannotSpell() {
        ValueStore store;
        const ValueId generator = store.opaque(store.name("generator"));
        QCOMPARE(refusalOf(store[test::nested(store, Kind::Sequence, generator, 1)]),
                 "[<generator>] cannot be an expected value. It holds a value of type generator, whose contents cannot "
                 "be read.");
        const ValueId text = parseLiteral("'" + std::string(200, 'x') + "'", store);
        QVERIFY(refusalOf(store[test::nested(store, Kind::Sequence, text, 50, 2)]).find("16 MiB") != std::string::npos);
        const ValueId deepest = test::nested(store, Kind::Sequence, text, Literal::maxDepth);
        QVERIFY(matches(Literal::of(store[deepest]).value(), store[deepest]));
        QVERIFY(refusalOf(store[test::nested(store, Kind::Sequence, deepest, 1)]).find("deep") != std::string::npos);
    }

    /// Sorting the members at every level would take hours.
    void setsDeepWithinSetsAreWrittenQuickly() {
        const std::string text =
            (QByteArray("{1, ").repeated(5000) + "2" + QByteArray("}").repeated(5000)).toStdString();
        const Literal literal = Literal::parse(text);
        QCOMPARE(literal.text().size(), text.size());
        QCOMPARE(Literal::parse(literal.text()).text(), literal.text());
    }

    void aFractionPastTheLimitIsRefusedForItsSize() {
        VERIFY_ERROR(Literal::parse("Fraction(1, 0x" + std::string(300'000, 'f') + ")"), "too many digits");
    }

    void displayAbbreviates() {
        ValueStore store;
        const auto shown = [&](std::string_view text, std::size_t limit) {
            return display(store[parseLiteral(text, store)], limit);
        };
        QCOMPARE(shown("[1, 2, 3]", 9), "[1, 2, 3]");
        QCOMPARE(shown("[1, 2, 3]", 8), "[1, 2, …");
        QCOMPARE(shown("'ééééé'", 4), "'éé…");
        QCOMPARE(shown("{5, 4, 3, 2, 1}", 8), "{1, 2, …");
        QCOMPARE(shown("1", 0), "");
        QCOMPARE(display(store[parseLiteral("{'a': 1}", store)][0]), "'a': 1");
        QCOMPARE(display(store[store.opaque(store.name("generator"))]), "<generator>");
        QCOMPARE(display(store[store.fromBytes(Kind::Text, store.name("a\t\xff"), "\xc3")]),
                 "typed('a\\t\ufffd', '\ufffd')");
        const ValueId one = parseLiteral("1", store);
        QCOMPARE(display(store[test::nested(store, Kind::Sequence, one, 50, 2)], 5), "[[[[…");
        QCOMPARE(display(store[test::nested(store, Kind::Set, one, 5000, 16)], 5), "{{{{…");
    }
};

QTEST_APPLESS_MAIN(LiteralTest)
#include "literal_test.moc"
