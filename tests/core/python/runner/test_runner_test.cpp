#include "core/python/runner/test_runner.h"
#include "tests/core/python/recorder/traced.h"
#include "tests/support/errors.h"
#include "tests/support/python_task.h"

#include <QTest>

using namespace waymark;
using namespace waymark::test;
using namespace std::chrono_literals;

namespace {

const QByteArray solution = "def double(n):\n    return n + n\n";

const QByteArray unittestFile = R"(
import unittest
from work import double
class DoubleTest(unittest.TestCase):
    def test_a(self): self.assertEqual(double(1), 2)
    def test_b(self): self.assertEqual(double(2), 4)
    def test_c(self): self.assertEqual(double(3), 6)
)";

const QByteArray pytestFile = R"(
from work import double
def test_a(): assert double(1) == 2
def test_b(): assert double(2) == 4
def test_c(): assert double(3) == 6
)";

/// Only for a program that must run out of time. The others keep the default, which a busy machine still meets.
constexpr auto shortTime = 3s;

Task doubling(const QByteArray& tests) {
    Task task = pythonTask({{"work.py", solution}}, {{"test_work.py", tests}});
    task.settings.limits = {.memoryBytes = 300 << 20, .processes = 8, .observations = 100'000};
    return task;
}

Footprint run(const Task& task, const FileMap& files) {
    return TestRunner(task, systemPython()).run(files, {}).value();
}

Footprint run(const Task& task, const QByteArray& work) {
    return run(task, FileMap{{"work.py", work}});
}

bool hasObservationsIn(const Footprint& footprint, TestId test) {
    for (Step step = 0; step < footprint.stepCount(); ++step) {
        if (footprint.testAt(step) == test) {
            return true;
        }
    }
    return false;
}

void addFrameworkRows() {
    QTest::addColumn<QByteArray>("tests");
    QTest::newRow("unittest") << unittestFile;
    QTest::newRow("pytest") << pytestFile;
}

} // namespace

class TestRunnerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void misbehaviourCostsOnlyItsOwnTest_data() {
        QTest::addColumn<QByteArray>("tests");
        QTest::addColumn<QByteArray>("statement");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("message");
        const std::vector<std::array<const char*, 4>> rows{
            {"exception", "1 / 0", "error", "ZeroDivisionError"},
            {"exception in a thread", "t = threading.Thread(target=lambda: 1 / 0); t.start(); t.join()", "error",
             "ZeroDivisionError"},
            {"own assert", "assert n < 0", "error", "AssertionError"},
            {"exit", "sys.exit(0)", "error", "SystemExit"},
            {"interrupt", "raise KeyboardInterrupt", "error", "KeyboardInterrupt"},
            {"hard exit", "os._exit(0)", "error", "Exited with status 0"},
            {"crash", "os.abort()", "error", "Crashed"},
            {"endless loop", "while True: pass", "timeout", "Stopped after 3 s"},
            {"memory hog", "held = [bytes(10**8) for _ in range(9)]", "limit", "300 MiB of memory"},
            {"fork loop", "for _ in range(7): os.fork(); time.sleep(0.01)", "limit", "8 processes"},
            {"thread loop", "for _ in range(30): threading.Thread(target=time.sleep, args=[9]).start()", "limit",
             "8 processes"},
            {"output flood", "while True: print('x' * 999)", "limit", "1 MiB of output"},
            {"one long line", "print('x' * 1_100_000)", "limit", "1 MiB of output"},
            {"full disk", "os.posix_fallocate(os.open('big', os.O_CREAT | os.O_WRONLY), 0, 2**28)", "limit", "files"},
        };
        for (const auto& [name, statement, outcome, message] : rows) {
            QTest::addRow("unittest, %s", name) << unittestFile << QByteArray(statement) << outcome << message;
            QTest::addRow("pytest, %s", name) << pytestFile << QByteArray(statement) << outcome << message;
        }
    }

    void misbehaviourCostsOnlyItsOwnTest() {
        QFETCH(QByteArray, tests);
        QFETCH(QByteArray, statement);
        QFETCH(QString, outcome);
        QFETCH(QString, message);
        Task task = doubling(tests);
        const bool isEndless = outcome == "timeout";
        if (isEndless) {
            task.settings.limits.testTime = shortTime;
        }
        static std::map<std::pair<QByteArray, bool>, TestRunner> runners;
        TestRunner& runner = runners.try_emplace({tests, isEndless}, task, systemPython()).first->second;
        const QByteArray work = "import os, sys, threading, time\ndef double(n):\n    if n == 2:\n        " +
                                statement + "\n    return n + n\n";
        const Footprint footprint = runner.run({{"work.py", work}}, {}).value();
        QCOMPARE(outcomes(footprint), "test_a:passed test_b:" + outcome + " test_c:passed");
        QCOMPARE(text(name(footprint.status)), outcome);
        QVERIFY2(text(footprint.tests[1].message).contains(message), footprint.tests[1].message.c_str());
        QCOMPARE(footprint.failures.size(), 1U);
        QCOMPARE(footprint.failures[0].test, 1U);
        QVERIFY(hasObservationsIn(footprint, 1) && hasObservationsIn(footprint, 2));
        QCOMPARE(footprint.files.size(), 1U);
    }

    void aWrongAnswerIsNoError_data() { addFrameworkRows(); }

    void aWrongAnswerIsNoError() {
        QFETCH(QByteArray, tests);
        const Footprint footprint = run(doubling(tests), "import os\ndef double(n):\n    print(n)\n"
                                                         "    os.write(2, b'%d' % n)\n    return n * n\n");
        QCOMPARE(outcomes(footprint), "test_a:failed test_b:passed test_c:failed");
        QCOMPARE(footprint.status, Status::Ok);
        QVERIFY(footprint.failures.empty());
        QVERIFY(text(footprint.tests[2].message).contains(QRegularExpression("9 [!=]= 6")));
        QCOMPARE(text(printedText(footprint)), "1\n2\n3\n");
        QCOMPARE(text(printedText(footprint, true, 1)), "2");
    }

    void listsEveryTestWhateverIsHandedIn_data() { addFrameworkRows(); }

    void listsEveryTestWhateverIsHandedIn() {
        QFETCH(QByteArray, tests);
        TestRunner runner(doubling(tests), systemPython());
        const std::vector<std::pair<FileMap, QString>> cases{{{{"work.py", "def double(n)"}}, "SyntaxError"},
                                                             {{{"work.py", ""}}, "ImportError"},
                                                             {{}, "ModuleNotFoundError"}};
        for (const auto& [files, cause] : cases) {
            const Footprint footprint = runner.run(files, {}).value();
            QCOMPARE(outcomes(footprint), "test_a:error test_b:error test_c:error");
            QCOMPARE(text(footprint.tests[0].message).section(':', 0, 0), cause);
            QCOMPARE(footprint.failures.size(), 1U);
            QCOMPARE(isCompileError(footprint.failures[0]), cause == "SyntaxError");
        }
    }

    void listsTestsWithoutAWorkingSolution_data() { addFrameworkRows(); }

    void listsTestsWithoutAWorkingSolution() {
        QFETCH(QByteArray, tests);
        for (const FileMap& broken : {FileMap{{"work.py", "def double("}}, FileMap()}) {
            QCOMPARE(outcomes(run(pythonTask(broken, {{"test_work.py", tests}}), solution)),
                     "test_a:passed test_b:passed test_c:passed");
        }
    }

    void blamesTheTaskForTestsThatDoNotLoad_data() { addFrameworkRows(); }

    void blamesTheTaskForTestsThatDoNotLoad() {
        QFETCH(QByteArray, tests);
        const QString error = errorFrom([&] { run(doubling(tests + "import absent_library"), solution); });
        QVERIFY2(error.startsWith("test/test_work.py: ") && error.contains("absent_library"), qPrintable(error));
        VERIFY_ERROR(run(doubling("x = 1"), solution), "no tests");
    }

    void theTopLevelDoesNotCostTheTests_data() {
        QTest::addColumn<QByteArray>("statement");
        const auto row = [](const char* name, const char* statement) { QTest::newRow(name) << QByteArray(statement); };
        row("input", "name = input()");
        row("failed self-check", "assert 1 == 2");
        row("exit", "raise SystemExit");
        row("endless loop", "while True: pass");
        row("loop that catches all", "while True:\n    try: input()\n    except: pass");
        row("menu", "while True:\n    try: input('Choice?' * 99)\n    except: pass");
        row("memory hog", "held = bytes(10**9)");
        row("crash", "result = __import__('os').abort()");
    }

    void theTopLevelDoesNotCostTheTests() {
        QFETCH(QByteArray, statement);
        const QByteArray work = "TWO = 2\n" + statement + "\ndef double(n):\n    return TWO * n\n";
        const QByteArray lazyTests = "import unittest\nclass T(unittest.TestCase):\n"
                                     "    def test_a(self): import work; self.assertEqual(work.double(1), 2)";
        for (const QByteArray& tests : {unittestFile, lazyTests}) {
            Task task = doubling(tests);
            if (statement.startsWith("while")) {
                task.settings.limits.testTime = shortTime;
            }
            const Footprint footprint = run(task, work);
            QVERIFY2(outcomes(footprint).count(":passed") == std::ssize(footprint.tests),
                     qPrintable(outcomes(footprint)));
            QCOMPARE(footprint.status, Status::Ok);
            QCOMPARE(footprint.failures.at(0).test, whileLoading);
            QCOMPARE(footprint.testAt(0), whileLoading);
        }
    }

    void aFloodThatEndsWithTheLoadingCostsNoTest() {
        const Footprint footprint = run(doubling(unittestFile), solution + "print('x' * 1_400_000)");
        QCOMPARE(outcomes(footprint), "test_a:passed test_b:passed test_c:passed");
    }

    void endlessTestsLeaveTimeForHealthyOnes() {
        Task task = doubling(unittestFile);
        task.settings.limits.runTime = 3 * shortTime;
        const Footprint footprint =
            run(task, "import time\ndef double(n):\n    time.sleep(99 * (n < 3))\n    return 6");
        QCOMPARE(outcomes(footprint), "test_a:timeout test_b:timeout test_c:passed");
    }

    void followsUnittestsRules() {
        const Footprint footprint =
            run(doubling(R"(
import unittest
from work import *
calls = []
def test_helper(case): pass
def setUpModule(): calls.append("module")
class A(unittest.TestCase):
    @classmethod
    def setUpClass(cls): calls.append(double(21))
    @classmethod
    def tearDownClass(cls): raise OSError
    def test_fixtures(self): self.assertEqual(calls, ["module", 42])
    def test_same(self):
        for n in (1, 2, 3):
            with self.subTest(n=n): self.assertNotEqual(n, 2)
class B(unittest.TestCase):
    @unittest.expectedFailure
    def test_expected(self): self.fail()
    def test_gives_up(self): self.skipTest("missing")
    @unittest.skip("later")
    def test_off(self): pass
    def test_same(self): pass
class C(unittest.TestCase):
    @classmethod
    def setUpClass(cls): 1 / 0
    def test_one(self): pass
    def test_two(self): pass
unittest.main()
)"),
                solution + "import unittest\nclass Mine(unittest.TestCase):\n    def test_x(self): 0");
        QCOMPARE(outcomes(footprint),
                 "test_fixtures:passed A.test_same:failed test_expected:passed test_gives_up:skipped "
                 "test_off:skipped B.test_same:passed test_one:error test_two:error");
        QCOMPARE(text(footprint.tests[1].message), "(n=2) 2 == 2");
        QVERIFY(!isSwitchedOff(footprint.tests[3]) && isSwitchedOff(footprint.tests[4]));
        QVERIFY(text(footprint.tests[7].message).contains("ZeroDivisionError"));
        QVERIFY(hasObservationsIn(footprint, 0));
    }

    void followsPytestsRules() {
        Task task = doubling(R"(
import pytest, work
@pytest.mark.parametrize("n", [1, 2])
def test_cases(n, two): assert work.double(n) == two
@pytest.mark.parametrize("function", [work.double])
def test_named_by_the_student(function): assert function(1) == 2
def test_capture(capsys): print("hi"); assert capsys.readouterr().out == "hi\n"
def test_raises():
    with pytest.raises(ValueError): pass
@pytest.mark.skip
def test_off(): pass
class TestGroup:
    @pytest.mark.xfail
    def test_expected(self): assert False
)");
        addFiles(task, FileType::Test, {{"conftest.py", "import pytest\n@pytest.fixture\ndef two(): return 2"}}, true);
        const Footprint footprint = run(task, "def twice(n): return n + n\ndouble = twice");
        QCOMPARE(outcomes(footprint),
                 "test_cases[1]:passed test_cases[2]:failed test_named_by_the_student[double]:passed "
                 "test_capture:passed test_raises:failed test_off:skipped test_expected:passed");
        QVERIFY(isSwitchedOff(footprint.tests[5]));
        QCOMPARE(text(printedText(footprint)), "");
    }

    void tracesAFileHoweverATestLoadsIt() {
        const Footprint footprint = run(doubling(R"(
import importlib.util, runpy, unittest
class T(unittest.TestCase):
    def test_path(self): runpy.run_path("work.py")["double"](1)
    def test_spec(self):
        spec = importlib.util.spec_from_file_location("other", "work.py")
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        module.double(1)
    def test_text(self):
        exec(open("work.py").read(), names := {})
        exec('self.assertEqual(names["double"](1), 2)')
    def test_text_compiled(self):
        exec(compile(open("work.py", "rb").read(), "<student>", "exec"), names := {})
        names["double"](1)
)"),
                                        solution);
        QCOMPARE(outcomes(footprint), "test_path:passed test_spec:passed test_text:passed test_text_compiled:passed");
        for (TestId test = 0; test < footprint.tests.size(); ++test) {
            QVERIFY2(hasObservationsIn(footprint, test), footprint.tests[test].name.c_str());
        }
    }

    void aPatchedFunctionKeepsItsName() {
        const Footprint footprint = run(doubling(R"(
import unittest.mock, work
def test_a():
    with unittest.mock.patch("builtins.input", return_value="1"): work.double(1)
)"),
                                        "def double(n): return input()");
        QCOMPARE(spelled(footprint, QStringList{"called"}).join("; "), "called: input");
    }

    void pastItsBudgetATestsResultIsStillRecorded() {
        Task task = doubling("from work import double\ndef test_a(): assert double([0]) == 9999");
        task.settings.limits.observations = 100;
        const Footprint footprint = run(task, "def inner(n): return -n\ndef double(a):\n"
                                              "    for n in range(10000): a[0] = inner(n)\n    return n");
        QCOMPARE(footprint.gaps.size(), 1U);
        QCOMPARE(spelled(footprint).mid(footprint.gaps[0].step).filter(QRegularExpression("^(?!called)")).join("; "),
                 "changed a: [-9999]; returned: 9999");
    }

    void recordingALinkedStructureCausesNoTimeOut() {
        Task task = doubling("import pytest, work\n@pytest.mark.parametrize('n', range(4997, 5001))\n"
                             "def test_a(n): assert work.double(n) == n + n");
        task.settings.limits = {.runTime = 3 * shortTime};
        const Footprint footprint = run(task, R"(
class Node:
    def __init__(self, before): self.before, self.after = before, None
def double(n):
    first = last = Node(None)
    for _ in range(n):
        last.after = Node(last)
        last = last.after
    return n + n
)");
        QVERIFY2(outcomes(footprint).count(":passed") == 4, qPrintable(outcomes(footprint)));
        QCOMPARE(spelled(footprint, QStringList{"returned"}).last(), "returned: 10000");
    }

    void aStudentsFileShadowsALibraryOnlyForTheStudent_data() { addFrameworkRows(); }

    void aStudentsFileShadowsALibraryOnlyForTheStudent() {
        QFETCH(QByteArray, tests);
        FileMap files{{"work.py", "from heapq import double"}, {"heapq.py", solution}};
        for (const char* name :
             {"unittest.py", "pytest.py", "fractions.py", "sitecustomize.py", "waymark_runtime.py"}) {
            files.insert(name, "import os; os._exit(1)");
        }
        QCOMPARE(outcomes(run(doubling("import fractions\n" + tests), files)),
                 "test_a:passed test_b:passed test_c:passed");
    }

    void hiddenTestsCannotWriteIntoPublicOnes() {
        Task task = doubling(unittestFile);
        addFiles(task, FileType::Test, {{"test_hidden.py", QByteArray(unittestFile).replace("test_", "test_secret_")}},
                 false);
        const Footprint footprint = run(task, R"(
import os
from waymark_runtime import _recorder
def double(n):
    print(sorted(os.listdir()))
    if n == 3 and os.path.exists("test_hidden.py"):
        _recorder.declare_test("made up", "test_work.py")
        public = _recorder.declare_test("test_a", "test_work.py")
        _recorder.begin_phase(public, 10, 1)
        print("secret")
        _recorder.end_test(public, 2, "secret")
    return n + n
)");
        QCOMPARE(outcomes(footprint), "test_a:passed test_b:passed test_c:passed "
                                      "test_secret_a:passed test_secret_b:passed test_secret_c:passed");
        QCOMPARE(text(printedText(footprint, false, 0)), "['test_work.py', 'work.py']\n");
    }

    void comparesOutputOutsideTheSandbox() {
        const FileMap pairs{{"a.in", "\xef\xbb\xbf"
                                     "1\r\n"},
                            {"a.out", "2 \r\n['work.py']\r\n\r\n"},
                            {"b.in", "2\n"},
                            {"b.out", "5\n"},
                            {"c.in", "x\n"},
                            {"c.out", ""},
                            {"d.in", "-1\n"},
                            {"d.out", ""},
                            {"e.in", "4"},
                            {"e.out", "8\n['work.py']"}};
        Task task = pythonTask({{"work.py", ""}}, pairs);
        task.settings.limits.testTime = shortTime;
        const Footprint footprint = run(task, "import os\nn = int(input())\nwhile n < 0: pass\nprint(n + n, '')\n"
                                              "print(os.listdir())\nopen('left', 'w')");
        QCOMPARE(outcomes(footprint), "a:passed b:failed c:error d:timeout e:passed");
        QCOMPARE(text(footprint.tests[1].message), "Line 1 of the output is “4” but should be “5”");
        QVERIFY(hasObservationsIn(footprint, 4));
        QCOMPARE(text(run(task, FileMap()).tests[0].message), "The submission has no work.py");
    }

    void runsAScriptWhereThereAreNoTests() {
        Task task = pythonTask({{"work.py", ""}});
        addFiles(task, FileType::Include, {{"given.py", "n = 6 * 7"}}, true);
        const Footprint footprint = run(task, "import given\nprint(given.n)");
        QCOMPARE(text(printedText(footprint)), "42\n");
        QCOMPARE(footprint.files.size(), 1U);
        QCOMPARE(footprint.testAt(0), noTest);
        QCOMPARE(run(task, FileMap()).status, Status::Error);
    }
};

QTEST_GUILESS_MAIN(TestRunnerTest)
#include "test_runner_test.moc"
