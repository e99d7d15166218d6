#include "tests/core/python/recorder/traced.h"

#include <QTest>

using namespace waymark;
using namespace waymark::test;

class ObservationsTest : public QObject {
    Q_OBJECT

    /// `shown` picks observations by how they are spelled. Both lists are separated by semicolons.
    static void row(const char* name, const char* program, const char* shown, const char* expected) {
        QTest::newRow(name) << QString(program) << QString(shown).split("; ", Qt::SkipEmptyParts) << QString(expected);
    }

    static void bindingRows() {
        row("results at any depth", "x = (1 + 2) * max(4, -5)", "",
            "computed: 3; called: max; computed: 4; computed: 12; assigned x: 12");
        row("the truth of a condition is none", "a = 1\nif a < 2 and not a == 3: b = a > 0", "",
            "assigned a: 1; assigned b: True");
        row("reads", "import math\na = [7]\na[0]\nmath.pi\na", "read", "read: 7; read: 3.141592653589793; read a: [7]");
        row("names in the order of binding", "x = 101\ny = z = 202\na, (b, *c) = 5, (6, 7)", "assigned",
            "assigned x: 101; assigned y: 202; assigned z: 202; assigned a: 5; assigned b: 6; assigned c: [7]");
        row("loops", "for i in (1, 2): pass\nwhile i < 3: i += 1", "",
            "pass; assigned i: 1; pass; assigned i: 2; pass; computed: 3; assigned i: 3");
        row("with, walrus and match",
            "import contextlib\nwith contextlib.nullcontext(1) as a: (b := 2)\n"
            "match [3, 4]:\n case [c, *d] if c > 9: pass\n case {'k': e}: pass\n case [_, f]: pass",
            "assigned", "assigned a: 1; assigned b: 2; assigned c: 3; assigned d: [4]; assigned f: 4");
        row("comprehensions", "sum([n ** 3 for n in (11, 12)])", "assigned; computed",
            "assigned n: 11; computed: 1331; assigned n: 12; computed: 1728; computed: [1331, 1728]; computed: 3059");
        row("parameters and returns", "def f(a, *b, c=3):\n  if a: return a\nf(1, 2)\nf(0)", "assigned; returned",
            "assigned a: 1; assigned b: (2,); assigned c: 3; returned: 1; assigned a: 0; assigned b: (); assigned c: "
            "3; returned: None");
        row("yields, lambdas and coroutines",
            "import asyncio\ndef g():\n  yield 1\n  yield 2\nasync def later(n):\n  await asyncio.sleep(0)\n  return n "
            "* 101\n"
            "sorted(g(), key=lambda n: -n)\nasyncio.run(later(9))",
            "returned", "returned: 1; returned: 2; returned: -1; returned: -2; returned: 909");
        row("what yield from passes on",
            "def inner():\n  print((yield 4))\ndef g():\n  yield from [1]\n  yield from range(2, 3)\n"
            "  yield from (n for n in (3,))\n  yield from inner()\nit = g()\nfor _ in range(4): next(it)\n"
            "try: it.send(5)\nexcept StopIteration: pass",
            "returned", "returned: 1; returned: 2; returned: 3; returned: 4");
        row("other threads",
            "import threading\ndef work(): return 17 * 1000\nt = threading.Thread(target=work)\nt.start()\nt.join()",
            "returned", "returned: 17000");
        row("imports", "import json, os.path as p\nfrom os.path import join\nfrom math import *", "",
            "imported: json; imported: os.path; imported: os.path.join; imported: math");
    }

    static void changeRows() {
        row("each object on the path", "grid = [[0, 0], [0, 0]]\ngrid[0][1] = 8", "changed",
            "changed grid[0]: [0, 8]; changed grid: [[0, 8], [0, 0]]");
        row("a method on a field",
            "class Stack:\n  def __init__(self): self.data = []\n  def push(self, item): self.data.append(item)\n"
            "stack = Stack()\nstack.push(31)",
            "changed",
            "changed self: Stack(data=[]); changed self.data: [31]; changed self: Stack(data=[31]); changed stack: "
            "Stack(data=[31])");
        row("a swap is one change", "a = [5, 2]\na[0], a[1] = a[1], a[0]", "changed", "changed a: [2, 5]");
        row("by a library",
            "import heapq\nbox = {'heap': [85]}\nheapq.heappush(box['heap'], 81)\nrow = [3, 1]\nrow.sort()\nrow.sort()",
            "changed", "changed box['heap']: [81, 85]; changed box: {'heap': [81, 85]}; changed row: [1, 3]");
        row("inside a library's wrapper",
            "from collections import ChainMap, UserList\nu = UserList([2, 1])\nu.sort()\nUserList.reverse(u)\n"
            "c = ChainMap({'k': 1})\nc.update(k=2)",
            "changed",
            "changed u: UserList(data=[1, 2]); changed u: UserList(data=[2, 1]); "
            "changed c: ChainMap(maps=[{'k': 2}])");
        row("inside a queue", "import queue\nq = queue.LifoQueue()\nq.put(1)\na = q.queue\nq.get()\nq.put(2)\nb = a",
            "assigned b", "assigned b: [2]");
        row("through an alias, when next used", "g = [[0]]\nrow = g[0]\nrow[0] = 1\nlen(g)\nrow[0] = 2\nx = 0",
            "changed g; assigned x", "changed g: [[1]]; assigned x: 0; changed g: [[2]]");
        row("through an alias, before the return",
            "def f():\n  g = [[0], [0]]\n  for row in g: row[0] = 6\n  return 0\nf()", "changed g; returned",
            "changed g: [[6], [6]]; returned: 0");
        row("through an alias, before an exception",
            "def f():\n  g = [[0]]\n  row = g[0]\n  row[0] = 6\n  raise ValueError\ntry: f()\nexcept ValueError: pass",
            "changed g", "changed g: [[6]]");
        row("through an alias, beside a finaliser",
            "class M:\n  def __del__(self): pass\ndef f():\n  row = []\n  g = [M(), row]\n  row.append(6)\nf()",
            "changed g", "changed g: [M(), [6]]");
        row("through a bound method", "a = []\npush = a.append\npush(1)\nb = [a]", "changed a; assigned b",
            "changed a: [1]; assigned b: [[1]]");
        row("through a lazy iterator", "a = [[0]]\nfor _ in map(a[0].append, (1, 2)): b = a", "assigned b",
            "assigned b: [[0, 1]]; assigned b: [[0, 1, 2]]");
        row("through __dict__", "class A: pass\no = A()\no.x = 1\nd = o.__dict__\nb = [o]\nd['x'] = 2\nc = b",
            "assigned c", "assigned c: [A(x=2)]");
        row("by reading a defaultdict",
            "from collections import defaultdict\nd = defaultdict(int)\nbox = [d]\nd['a']\nb = box",
            "changed d; assigned b:", "changed d: defaultdict({'a': 0}); assigned b: [defaultdict({'a': 0})]");
        row("operators in place", "a = [1]\nb = {'k': a}\na += [2]\nb['k'] += [3]\ndel a[0]", "changed",
            "changed a: [1, 2]; changed b['k']: [1, 2, 3]; changed b: {'k': [1, 2, 3]}; changed a: [2, 3]; changed b: "
            "{'k': [2, 3]}");
        row("a view of an array",
            "import numpy as np\nm = np.zeros((2, 2), int)\nrow = m[1]\nrow[0] = 5\nm[1, 1] = 6\nb = row",
            "changed m; assigned b", "changed m: array([[0, 0], [5, 6]]); assigned b: array([5, 6])");
        row("a data frame",
            "import warnings\nwarnings.simplefilter('ignore')\n"
            "import pandas as pd\ndf = pd.DataFrame({'a': [1]})\ndf.loc[0, 'a'] = 2\ndf.rename(columns={'a': 'b'}, "
            "inplace=True)",
            "changed", "changed df: DataFrame({'a': [2]}); changed df: DataFrame({'b': [2]})");
        row("addresses that are used again", "def f(n):\n  a = [n] * 3\n  a[0] = -n\n  return a\nfor n in (1, 2): f(n)",
            "returned", "returned: [-1, 1, 1]; returned: [-2, 2, 2]");
    }

    static void callRows() {
        row("calls in the order made", "def f(x): return x\nsorted(f([2]))\n[1].sort()\nlist.sort([])", "called",
            "called: f; called: sorted; called: list.sort; called: list.sort");
        row("by what is called, not its spelling",
            "from os.path import join as j\ns = sorted\ns([])\nj('a')\nlist(map(max, []))", "called",
            "called: sorted; called: os.path.join; called: map; called: max; called: list");
        row("a class that is handed on to be called", "map(int, [])\nsorted([], key=str)\nisinstance(1, float)",
            "called", "called: map; called: int; called: sorted; called: str; called: isinstance");
        row("through a partial", "from functools import partial\nf = partial(sorted, reverse=True)\nabs(1)\nf([])",
            "called", "called: functools.partial; called: sorted; called: abs; called: sorted");
        row("a call that is never reached", "empty = []\nlen(empty) > 0 and max(empty)", "called", "called: len");
        row("classes and methods", "class A:\n  def __init__(self): pass\n  def m(self): yield\nA().m()", "called",
            "called: A; called: A.__init__; called: A.m");
        row("libraries",
            "import heapq, numpy as np, pandas as "
            "pd\nheapq.heapify([])\nnp.sqrt(np.ones(1)).sum()\nnp.linalg.norm([1])\npd.Series([1]).sum()",
            "called",
            "called: heapq.heapify; called: numpy.ones; called: numpy.sqrt; called: numpy.ndarray.sum; called: "
            "numpy.linalg.norm; "
            "called: pandas.Series; called: pandas.Series.sum");
    }

private Q_SLOTS:
    void aProgramLeavesTheObservationsThatTheRulesName_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QStringList>("shown");
        QTest::addColumn<QString>("expected");
        bindingRows();
        changeRows();
        callRows();
    }

    void aProgramLeavesTheObservationsThatTheRulesName() {
        QFETCH(QString, program);
        QFETCH(QStringList, shown);
        QFETCH(QString, expected);
        const Footprint footprint = traced(program);
        QCOMPARE(printedText(footprint, true), "");
        QCOMPARE(spelled(footprint, shown).join("; "), expected);
    }

    void aSiteSaysWhereAndInWhichLoop() {
        const Footprint footprint = traced("class A:\n  def m(self):\n    for é in [1]:\n      y = é + 1\nA().m()");
        const auto step = static_cast<Step>(spelled(footprint).indexOf("computed: 2"));
        QVERIFY((footprint.siteAt(step) == Site{ObservationKind::Computed, 0, 4, 10, 4, 16, "A.m", "", 3, 4}));
    }

    void aRecursiveCallBelongsToItsCaller_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("expected");
        const QString function = "def f(n): return 1 if n == 0 else n * f(n - 1)\nf(1)";
        QTest::newRow("function") << function << ",f";
        QTest::newRow("lambda") << "f = lambda n: 1 if n == 0 else n * f(n - 1)\nf(1)" << ",f";
        QTest::newRow("decorated") << "def memo(g):\n  def w(n): return g(n)\n  return w\n@memo\n" + function
                                   << ",memo.w,f,memo.w";
    }

    void aRecursiveCallBelongsToItsCaller() {
        QFETCH(QString, program);
        const Footprint footprint = traced(program);
        QStringList callers;
        for (Step step = 0; step < footprint.stepCount(); ++step) {
            if (spelled(footprint, step) == "called: f") {
                callers.append(QString::fromStdString(footprint.siteAt(step).function));
            }
        }
        QTEST(callers.join(','), "expected");
    }

    void callsNestAcrossGeneratorsAndExceptions() {
        const Footprint footprint =
            traced("def inner():\n  yield 1\ndef outer():\n  yield from inner()\ndef leaf(): pass\n"
                   "def main():\n  for _ in outer(): leaf()\n  try: (lambda: 1 / 0)()\n"
                   "  except ZeroDivisionError: leaf()\nmain()");
        QStringList calls;
        for (const Call& call : footprint.calls) {
            calls.append(QString(call.depth, '>') + footprint.sites[call.site].function.c_str() +
                         (call.resumes == noCall ? "" : "+"));
        }
        QCOMPARE(calls.join(' '), "main >outer >>inner >leaf >inner+ >outer+ >main.<lambda> >leaf");
    }

    void pastItsBudgetAProgramRunsOnAndItsCallsAreStillNoted() {
        Limits limits;
        limits.observations = 100;
        const Footprint footprint = traced("for i in range(9999): abs(i)\nimport json\nprint(sorted([i]))", limits);
        QCOMPARE(footprint.status, Status::Ok);
        QCOMPARE(printedText(footprint), "[9998]\n");
        QCOMPARE(footprint.gaps.at(0).step, 100U);
        QCOMPARE(spelled(footprint).mid(100).join("; "), "called: abs; imported: json; called: sorted; called: print");
    }

    void pastItsBudgetAProgramsResultsAreStillObserved() {
        Limits limits;
        limits.observations = 100;
        const Footprint footprint = traced(
            "a = [0]\nfor i in range(9999): a[0] = i\ndef inner(): return 1\ndef f(): return inner() + 1\nf()", limits);
        QCOMPARE(spelled(footprint).mid(100).join("; "), "called: f; called: inner; returned: 2; changed a: [9998]");
    }
};

QTEST_GUILESS_MAIN(ObservationsTest)
#include "observations_test.moc"
