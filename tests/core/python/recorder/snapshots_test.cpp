#include "core/footprint/footprint_index.h"
#include "core/python/snapshot/allowance.h"
#include "core/task/files.h"
#include "core/value/match.h"
#include "tests/core/python/recorder/traced.h"

#include <QTest>

using namespace waymark;
using namespace waymark::test;

namespace {

std::vector<Value> valuesAssignedTo(const Footprint& footprint, std::string_view variable) {
    std::vector<Value> values;
    for (Step step = 0; step < footprint.stepCount(); ++step) {
        const Site& site = footprint.siteAt(step);
        if (site.kind == ObservationKind::Assigned && site.variable == variable) {
            values.push_back(footprint.valueAt(step));
        }
    }
    return values;
}

} // namespace

class SnapshotsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachKindOfValueIsReadWhole() {
        const QList<std::pair<QString, QString>> rows{
            {"[None, True, -7, 2**70, 0.5, 1j, 'é', b'x']",
             "[None, True, -7, 1180591620717411303424, 0.5, 1j, 'é', b'x']"},
            {"'\\ud800'", "'\\ud800'"},
            {"(deque([1]), {2}, frozenset([3]), Counter('aa'), bytearray(b'y'))",
             "(deque([1]), {2}, frozenset({3}), Counter({'a': 2}), bytearray(b'y'))"},
            {"range(10**9)", "range(0, 1000000000)"},
            {"[Fraction(2, 6), Decimal('2.50'), Fraction(4, 2)]", "[Fraction(1, 3), Decimal('2.5'), Fraction(2, 1)]"},
            {"[date(2024, 5, 1), datetime(2024, 5, 1, 12, tzinfo=timezone(timedelta(hours=2))), "
             "timedelta(seconds=90.5)]",
             "[date('2024-05-01'), datetime('2024-05-01T10:00:00Z'), timedelta('PT90.5S')]"},
            {"[Size.SMALL, PurePosixPath('a/b')]", "[Size.SMALL, PurePosixPath('a/b')]"},
            {"[Point(1), Slim(), SimpleNamespace(a=1)]", "[Point(x=1, y=None), Slim(a=1), SimpleNamespace(a=1)]"},
            {"[np.int8(3), np.float32(0.5), np.float64(2), np.bool_(True)]", "[3, 0.5, 2.0, True]"},
            {"np.arange(6).reshape(2, 3).T", "array([[0, 3], [1, 4], [2, 5]])"},
            {"[np.array(['a']), np.array([1], 'uint64'), np.array([1.5], '>f8')]",
             "[array(['a']), array([1]), array([1.5])]"},
            {"pd.Series([1.0, None], index=['a', 'b'])", "Series([1.0, nan], index=['a', 'b'])"},
            {"pd.DataFrame({'c': ['x'], 't': [pd.Timestamp('2024-05-01')], 'n': pd.array([None], 'Int64')})",
             "DataFrame({'c': ['x'], 't': [datetime('2024-05-01T00:00:00')], 'n': [pandas.NA]})"},
            {"ring", "Point(x=0, y=cycle(0))"},
        };
        QString program = "from collections import *\nfrom datetime import *\nfrom decimal import Decimal\n"
                          "from fractions import Fraction\nfrom pathlib import PurePosixPath\n"
                          "from types import SimpleNamespace\nimport dataclasses, enum, numpy as np, pandas as pd\n"
                          "class Size(enum.IntEnum): SMALL = 1\n"
                          "@dataclasses.dataclass\nclass Point:\n  x: int\n  y: object = None\n"
                          "class Slim:\n  __slots__ = ('a', 'unset')\n  def __init__(self): self.a = 1\n"
                          "ring = Point(0)\nring.y = ring\n";
        for (const auto& [expression, literal] : rows) {
            program += "seen = " + expression + '\n';
        }
        const Footprint footprint = traced(program);
        const auto values = valuesAssignedTo(footprint, "seen");
        QCOMPARE(printedText(footprint, true), "");
        QCOMPARE(std::ssize(values), rows.size());
        for (std::size_t index = 0; const auto& [expression, literal] : rows) {
            const Value value = values[index++];
            QVERIFY2(matches(Literal::parse(literal.toStdString()).value(), value), display(value, 300).c_str());
        }
    }

    void whatHasNoReadableStructureIsKeptByItsType() {
        const Footprint footprint = traced("seen = [(n for n in ()), open(__file__), len]");
        QCOMPARE(display(valuesAssignedTo(footprint, "seen").at(0)),
                 "[<generator>, <TextIOWrapper>, <builtin_function_or_method>]");
    }

    void snapshotsEqualDeepCopiesUnderRandomMutation_data() {
        QTest::addColumn<QString>("settings");
        const int seeds = std::max(4, qEnvironmentVariableIntValue("WAYMARK_SEEDS"));
        for (int seed = 0; seed < seeds; ++seed) {
            for (const char* flags : {"False, False", "True, False", "False, True", "True, True"}) {
                QTest::addRow("%d, %s", seed, flags) << QString("LINKS = %1, %2").arg(seed).arg(flags);
            }
        }
    }

    void snapshotsEqualDeepCopiesUnderRandomMutation() {
        QFETCH(QString, settings);
        QString program = readWholeFile(QFINDTESTDATA("random_mutations.py"));
        const Footprint footprint = traced(program.replace("LINKS = 0, False, False", settings));
        QCOMPARE(printedText(footprint, true), "");
        const auto seen = valuesAssignedTo(footprint, "seen");
        const auto copied = valuesAssignedTo(footprint, "copied");
        QCOMPARE(copied.size(), 300U);
        for (std::size_t index = 0; index < copied.size(); ++index) {
            QVERIFY2(
                matches(copied[index], seen[index], {.atol = 0}),
                (std::to_string(index) + ": " + display(seen[index], 400) + " is not " + display(copied[index], 400))
                    .c_str());
        }
    }

    void aLongLinkedStructureIsLikeAnyOtherValue_data() {
        QTest::addColumn<QString>("join");
        QTest::addColumn<QString>("ending");
        QTest::newRow("singly") << "pass" << "Node(value=2999, next=None))))";
        QTest::newRow("doubly") << "last.next.previous = last" << "Node(value=2999, next=None, previous=cycle(2999))";
    }

    void aLongLinkedStructureIsLikeAnyOtherValue() {
        QFETCH(QString, join);
        QFETCH(QString, ending);
        const Footprint footprint =
            traced("class Node:\n  def __init__(self, value): self.value, self.next = value, None\n"
                   "def f():\n  last = Node(0)\n  seen = [last]\n  for i in range(1, 3000):\n"
                   "    last.next = Node(i)\n    " +
                   join +
                   "\n    last = last.next\n    seen = seen\n"
                   "  seen = [last, {seen[0]}]\nf()");
        QVERIFY(footprint.gaps.empty());
        const auto seen = valuesAssignedTo(footprint, "seen");
        const Value whole = seen.at(2999);
        QVERIFY(whole.linkTable());
        QCOMPARE(display(whole, 42), "[Node(value=0, next=Node(value=1, next=No…");
        const Literal literal = Literal::of(whole);
        QVERIFY(QString::fromStdString(literal.text()).contains(ending));
        QCOMPARE(literal.value().isCyclic(), join != "pass");
        QVERIFY(matches(literal.value(), whole) && !matches(literal.value(), seen.at(2998)));
        const std::vector<ValueId> found = FootprintIndex(footprint).matching(literal.value());
        QVERIFY(std::ranges::any_of(found, [&](ValueId id) { return footprint.values[id] == whole; }));
        QVERIFY2(!seen.back().linkTable(), "A set of linked objects would not be found");
    }

    void aLinkedStructureDoesNotChangeWithAnother() {
        const Footprint footprint =
            traced("class Node:\n  def __init__(self, next=None): self.value, self.next = 0, next\n"
                   "def grow(same, other, end):\n  head = last = Node()\n"
                   "  for i in range(8000):\n    last.next = Node()\n    last = last.next\n    head, same, other\n"
                   "  back = None\n  while head:\n    rest = head.next\n    head.next = back\n    back = head\n"
                   "    head = rest\n  end.value = 1\n"
                   "far = Node()\ngrow(Node(Node(Node())), Node(Node(far)), far)");
        QVERIFY(footprint.gaps.empty());
        QVERIFY(valuesAssignedTo(footprint, "back").back().linkTable());
        QCOMPARE(spelled(footprint, {"changed same", "changed rest"}).size(), 0);
        QCOMPARE(spelled(footprint, {"changed other"}).size(), 1);
    }

    void aHeapIsRightAfterEachPushAndPop() {
        const Footprint footprint = traced("import heapq, random\nrandom.seed(1)\nseen = []\nfor i in range(3000):\n"
                                           "  if seen and random.random() < 0.45: heapq.heappop(seen)\n"
                                           "  else: heapq.heappush(seen, random.randrange(4 if i < 1500 else 999))\n"
                                           "  seen = seen\n  copied = seen[:]");
        const auto seen = valuesAssignedTo(footprint, "seen");
        const auto copied = valuesAssignedTo(footprint, "copied");
        QCOMPARE(copied.size(), 3000U);
        QVERIFY(std::ranges::equal(copied, std::span(seen).subspan(1), [](Value a, Value b) { return matches(a, b); }));
    }

    void aQueueIsRightAfterEachPutAndGet() {
        const Footprint footprint =
            traced("import queue, random\nrandom.seed(1)\n"
                   "for line in queue.Queue(), queue.LifoQueue(), queue.PriorityQueue():\n  for i in range(500):\n"
                   "    if not line.empty() and random.random() < 0.4: line.get(timeout=1)\n"
                   "    else: line.put(random.randrange(9))\n"
                   "    seen = line.queue\n    copied = list(seen)");
        const auto copied = valuesAssignedTo(footprint, "copied");
        QCOMPARE(copied.size(), 1500U);
        QVERIFY(std::ranges::equal(copied, valuesAssignedTo(footprint, "seen"),
                                   [](Value a, Value b) { return matches(a, b); }));
    }

    void aLongChainAndAGrowingStringAreRight() {
        const Footprint footprint = traced("def f():\n  chain, text = None, ''\n  for i in range(3000):\n"
                                           "    chain = [chain]\n    text += 'é' + str(i)\n    text = text + '.'\n"
                                           "  copied = ''.join(list(text))\nf()");
        QVERIFY(matches(valuesAssignedTo(footprint, "copied").back(), valuesAssignedTo(footprint, "text").back()));
        const std::string chain = std::string(3000, '[') + "None" + std::string(3000, ']');
        QVERIFY(matches(Literal::parse(chain).value(), valuesAssignedTo(footprint, "chain").back()));
    }

    void aChangeCostsAPathAndNoCopy_data() {
        QTest::addColumn<QString>("start");
        QTest::addColumn<QString>("change");
        QTest::newRow("list element") << "[0] * N" << "x[i] = i";
        QTest::newRow("swap") << "list(range(N))" << "x[i], x[0] = x[0], x[i]";
        QTest::newRow("append") << "[]" << "x.append([i])";
        QTest::newRow("row of a grid") << "[[0] for _ in range(N)]" << "x[i][0] += 1";
        QTest::newRow("queue") << "deque(range(N // 10))" << "x.append(x.popleft())";
        QTest::newRow("heap") << "list(range(N))" << "heapq.heappush(x, N + heapq.heappop(x)) if i % 20 == 0 else 0";
        QTest::newRow("dict") << "defaultdict(int)" << "x[i % (N // 2)] += 1";
        QTest::newRow("deleted key") << "dict.fromkeys(range(N))" << "del x[i]";
        QTest::newRow("set") << "set(range(N))" << "x.discard(i); x.add(-i)";
        QTest::newRow("string") << "''" << "x += 'word '";
        QTest::newRow("string in a list") << "['']" << "x[0] += 'word ' if i % 5 == 0 else ''";
        QTest::newRow("cache") << "OrderedDict.fromkeys(range(N))" << "x.move_to_end(N - 1); x.popitem(last=False)";
        QTest::newRow("priority queue") << "queue.PriorityQueue()" << "x.put(i) if i % 3 == 0 else 0";
        QTest::newRow("array") << "numpy.zeros((N // 100, 100))" << "x[i // 100, i % 100] = i";
        QTest::newRow("beside a library") << "[0] * N" << "x[i] = random.randint(1, 9) + len(x); print(end='')";
    }

    /// Reading the container again at each change would use up the recorder's allowance for work, and leave a gap.
    void aChangeCostsAPathAndNoCopy() {
        QFETCH(QString, start);
        QFETCH(QString, change);
        const Footprint footprint = traced(
            "import heapq, numpy, queue, random\nfrom collections import *\nN = 100_000\ndef f():\n  x = " + start +
            "\n  for i in range(N): " + change + "\nf()");
        QCOMPARE(printedText(footprint, true), "");
        QVERIFY(footprint.gaps.empty());
        QVERIFY(footprint.values.byteSize() < std::size_t{1000} * 100'000);
    }

    void aValueTooLargeToRecordLeavesAGapAndNoError() {
        const Footprint footprint = traced("huge = [0] * 20_000_000\nprint(len(huge))");
        QCOMPARE(printedText(footprint), "20000000\n");
        QCOMPARE(footprint.status, Status::Ok);
        QCOMPARE(footprint.gaps.size(), 1U);
    }

    void aDeadlineEndsHeavyWorkInTheMiddleOfASnapshot() {
        python::Allowance allowance;
        allowance.reset(1'000'000'000, python::Allowance::Clock::now());
        const auto spendMillions = [&](int count) {
            for (; count > 0; --count) {
                allowance.spend(1'000'000);
            }
        };
        spendMillions(50);
        QVERIFY_THROWS_EXCEPTION(python::OverBudget, spendMillions(10));
        allowance.reset(1'000'000'000);
        spendMillions(1000);
        QVERIFY_THROWS_EXCEPTION(python::OverBudget, allowance.spend(1));
    }
};

QTEST_GUILESS_MAIN(SnapshotsTest)
#include "snapshots_test.moc"
