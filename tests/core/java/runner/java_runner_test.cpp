#include "core/annotation/scope.h"
#include "core/error.h"
#include "core/grading/grader.h"
#include "core/java/toolchain.h"
#include "core/running/listed_test.h"
#include "core/task/files.h"
#include "tests/support/java_task.h"
#include "tests/support/private_home.h"
#include "tests/support/spelled.h"

#include <QTest>

using namespace waymark;
using namespace waymark::test;
using namespace std::chrono_literals;

namespace {

FileMap work(const QByteArray& body, const QByteArray& after = {}) {
    return {
        {"Work.java", "import java.util.*;\npublic class Work {\npublic static int twice(int n) throws Exception {\n" +
                          body + "\nreturn 2 * n; } }\n" + after}};
}

QByteArray doublingTest(const QByteArray& name, int number, const QByteArray& annotation = "@Test") {
    return annotation + " public void " + name + "() throws Exception { Assert.assertEquals(" +
           QByteArray::number(2 * number) + ", Work.twice(" + QByteArray::number(number) + ")); }\n";
}

/// Its tests `a`, `b` and the hidden `c` pass 1, 2 and 7331.
Task doubling() {
    return javaTask(
        work(""), {{"WorkTest.java", junit4("WorkTest", doublingTest("a", 1) + doublingTest("b", 2))}},
        {{"SecretTest.java", junit4("SecretTest", "static final int SECRET = 7331;\n" + doublingTest("c", 7331))}});
}

QByteArray junit5(const QByteArray& members) {
    return "import org.junit.jupiter.api.*; import org.junit.jupiter.params.*; import "
           "org.junit.jupiter.params.provider.*;\n"
           "import static org.junit.jupiter.api.Assertions.*;\n@TestMethodOrder(MethodOrderer.MethodName.class) class "
           "T {" +
           members + '}';
}

Footprint run(const Task& task, const FileMap& files) {
    return Grader(task, {}).run(files).value();
}

} // namespace

class JavaRunnerTest : public QObject {
    Q_OBJECT

    const PrivateHome m_home;
    const Task m_task = doubling();
    const Grader m_grader{m_task, {}};

    QString report(const Footprint& footprint) const {
        return text(studentReport(gradeRun(m_task, footprint, {}), footprint));
    }

private Q_SLOTS:
    void aFaultCostsOnlyItsOwnTest_data() {
        QTest::addColumn<QByteArray>("fault");
        QTest::addColumn<QString>("outcome");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const char* fault, const char* outcome, const char* message) {
            QTest::newRow(name) << QByteArray(fault) << QString(outcome) << QString(message);
        };
        row("wrong result", "n++;", "failed", "expected:<2> but was:<4>");
        row("exception", "n /= n - 1;", "error", "ArithmeticException: / by zero");
        row("endless loop", "while (n > 0) n = 1;", "timeout", "Stopped after 2 s");
        row("exit", "System.exit(0);", "error", "The code called System.exit");
        row("halt", "Runtime.getRuntime().halt(0);", "error", "xit");
        row("stack overflow", "twice(1);", "error", "StackOverflowError");
        row("memory",
            "var all = new ArrayList<Object>(); while (n > 0) all.add(java.nio.ByteBuffer.allocate(1 << 24));", "limit",
            "256 MiB of heap memory");
        row("stray thread",
            "new Thread(() -> { while (true) java.util.concurrent.locks.LockSupport.park(); }, \"idler\").start();",
            "error", "The thread \"idler\" was still running");
        row("exception in a thread", "var t = new Thread(() -> List.of().get(0)); t.start(); t.join();", "error",
            "IndexOutOfBounds");
        row("too many threads", "while (n > 0) new Thread(java.util.concurrent.locks.LockSupport::park).start();",
            "limit", "processes");
        row("output flood", "while (n > 0) System.out.println(\"flood\".repeat(99));", "limit", "1 MiB of output");
    }

    void aFaultCostsOnlyItsOwnTest() {
        QFETCH(QByteArray, fault);
        QFETCH(QString, outcome);
        QFETCH(QString, message);
        static const Grader grader = [] {
            Task task = doubling();
            task.files.removeLast();
            task.settings.limits = {.testTime = 2s, .memoryBytes = 512 << 20, .processes = 8, .observations = 100'000};
            return Grader(task, {});
        }();
        const Footprint footprint = grader.run(work("if (n == 1) {" + fault + '}')).value();
        QVERIFY2(text(footprint.tests[0].message).contains(message), footprint.tests[0].message.c_str());
        QCOMPARE(outcomes(footprint), "a:" + outcome + " b:passed");
        QCOMPARE(text(name(footprint.status)), outcome == "failed" ? "ok" : outcome);
        const auto isOfFirstTest = [&](const Call& call) {
            return call.begin < call.end && footprint.testAt(call.begin) == 0;
        };
        QVERIFY(std::ranges::any_of(footprint.calls, isOfFirstTest));
    }

    void outputAndErrorsHaveTheirTestAndPlace() {
        const Footprint footprint =
            m_grader
                .run(work(
                    "System.out.print(\"é\" + n); System.out.close();\nif (n > 1) throw new Exception(\"no \" + n);"))
                .value();
        QCOMPARE(outcomes(footprint), "a:passed b:error c:error");
        QCOMPARE(text(printedText(footprint, false, 1)), "é2");
        QCOMPARE(text(describeFailure(footprint, footprint.failures.at(0))), "Work.java line 5, in b: Exception: no 2");
        QVERIFY(report(footprint).contains("at Work.twice(Work.java:5)"));
        QVERIFY(!report(footprint).contains("7331"));
    }

    void aCompilerErrorHasItsFileAndLine() {
        const Footprint footprint = m_grader.run(work("for (;;)\n n = \"text\";")).value();
        QCOMPARE(text(gradeRun(m_task, footprint, {}).statusName()), "compile-error");
        QCOMPARE(outcomes(footprint), "a:error b:error c:error");
        QVERIFY2(report(footprint).contains("Work.java, line 5: Compile error: incompatible types"),
                 qPrintable(report(footprint)));
    }

    void codeThatIsTooDeepForTheCompilerIsACompileError() {
        const Footprint footprint = m_grader.run(work("n = " + QByteArray(500'000, '(') + ';')).value();
        QCOMPARE(text(gradeRun(m_task, footprint, {}).statusName()), "compile-error");
        QVERIFY2(report(footprint).contains("too deeply nested"), qPrintable(report(footprint)));
    }

    void aHugeFileIsParsedOnlyToItsFirstError() {
        const Footprint footprint = m_grader.run(work(QByteArray("n = ;\n").repeated(200'000))).value();
        QCOMPARE(footprint.failures.size(), 1);
        QCOMPARE(footprint.failures[0].line, 4);
    }

    void hiddenTestsStayHidden() {
        const Footprint narrowed =
            m_grader
                .run({{"Work.java",
                       "class Work { static int twice(int n) { return 2 * n; } static class SecretTest {} }"}})
                .value();
        QCOMPARE(outcomes(narrowed), "a:passed b:passed c:passed");

        Task task = m_task;
        task.files[0].content += "class Extra { static int whisper; }";
        task.files.last().content.replace("static final int SECRET = 7331;", "int secret = Extra.whisper;");
        const Footprint changed = run(task, work(""));
        QCOMPARE(outcomes(changed), "a:passed b:passed c:error");
        QVERIFY(text(changed.tests[2].message).contains("SecretTest.java, line 3: cannot find symbol"));
        QVERIFY(report(changed).contains("the hidden tests do not compile"));
        QVERIFY2(!report(changed).contains("Extra") && !report(changed).contains("Secret"),
                 qPrintable(report(changed)));

        QVERIFY(report(m_grader.run(work("n = SecretTest.SECRET;")).value()).contains("cannot find symbol"));
        const Footprint listing =
            m_grader.run(work("java.nio.file.Files.walk(java.nio.file.Path.of(\".\")).forEach(System.out::println);"))
                .value();
        QVERIFY(text(printedText(listing, false, 0)).contains("WorkTest.class"));
        QVERIFY(!text(printedText(listing, false, 0)).contains("Secret"));
    }

    void noClassOfTheStudentsTakesThePlaceOfAnother_data() {
        QTest::addColumn<FileMap>("extra");
        const QByteArray lenient = "public class Assert { public static void assertEquals(long a, long b) {} }";
        QTest::newRow("in the test's package") << FileMap{{"Assert.java", lenient}};
        QTest::newRow("in JUnit's package") << FileMap{{"org/junit/Assert.java", "package org.junit;" + lenient}};
        const QByteArray empty =
            "class WorkTest { @org.junit.Test public void a() {} @org.junit.Test public void b() {} }";
        QTest::newRow("a test's file") << FileMap{{"WorkTest.java", empty}};
        QTest::newRow("a test's class") << FileMap{{"Other.java", empty}};
    }

    void noClassOfTheStudentsTakesThePlaceOfAnother() {
        QFETCH(FileMap, extra);
        extra.insert(work("n++;"));
        QVERIFY(!outcomes(m_grader.run(extra).value()).contains("passed"));
    }

    void aSuffixMayBeInCapitals() {
        FileMap files = work("n = Helper.same(n);");
        files["Helper.JAVA"] = "public class Helper { static int same(int n) { return n; } }";
        QCOMPARE(outcomes(m_grader.run(files).value()), "a:passed b:passed c:passed");
    }

    void filesAsStudentsHandThemInWork() {
        const QByteArray source = work("// gr\xF6\xDF"
                                       "er\nn = Helper.same(n);")
                                      .first()
                                      .replace("\n", "\r\n");
        const Footprint footprint =
            m_grader
                .run({{"project/src/work.java", source},
                      {"project/src/Helper.java", "\xEF\xBB\xBF"
                                                  "class Helper { static int same(int n) { return n; } }"},
                      {"project/src/Scratch.java", "class Scratch { unfinished"},
                      {"project/src/module-info.java", "module work {}"},
                      {"project/src/Work.class", "stale"}})
                .value();
        QCOMPARE(outcomes(footprint), "a:passed b:passed c:passed");
        QVERIFY(footprint.failures.empty());
    }

    void packagesJarsAndResourcesAreFound() {
        const FileMap files{{"pkg/Work.java", "package pkg; class Work { static int size() { return "
                                              "org.objectweb.asm.Type.LONG_TYPE.getSize() * Own.ONE; } }"},
                            {"pkg/Own.java", "package pkg; class Own { static final int ONE = 1; }"}};
        Task task = javaTask(
            files,
            {{"pkg/T.java", "package pkg;" + junit4("T", "@Test public void a() { assertEquals(2, Work.size()); "
                                                         "assertNotNull(T.class.getResource(\"words.txt\")); }")}});
        addFiles(task, FileType::Include,
                 {{"asm.jar", readWholeFile(libraryJars(JavaLibrary::Asm).first())}, {"pkg/words.txt", "word"}}, true);
        QCOMPARE(outcomes(run(task, {{"Work.java", files["pkg/Work.java"]}, {"Own.java", files["pkg/Own.java"]}})),
                 "a:passed");
    }

    void assertsAreOnOnlyIfTheTaskSaysSo() {
        Task task = doubling();
        task.files.removeLast();
        QCOMPARE(outcomes(run(task, work("assert n == 2;"))), "a:passed b:passed");
        task.evaluatorParams.insert("jvm.enable_asserts", "true");
        QCOMPARE(outcomes(run(task, work("assert n == 2;"))), "a:error b:passed");
    }

    void junit4HasParametersSkipsFixturesAndTimeouts() {
        const QByteArray cases =
            "@org.junit.runner.RunWith(org.junit.runners.Parameterized.class) public class P {"
            "@org.junit.runners.Parameterized.Parameters public static Object[] all() { return new Object[] {5, 6}; }"
            "@org.junit.runners.Parameterized.Parameter public int n;"
            "@org.junit.Test public void p() throws Exception { org.junit.Assert.assertEquals(2 * n, Work.twice(n)); } "
            "}";
        const Task task = javaTask(
            work(""),
            {{"P.java", cases},
             {"S.java", junit4("S", "@BeforeClass public static void first() throws Exception { Work.twice(9); }" +
                                        doublingTest("s", 1))},
             {"T.java",
              junit4("T", doublingTest("a", 1, "@Ignore @Test") + doublingTest("b", 2, "@Test(timeout = 200)") +
                              doublingTest("c", 3, "@Test(timeout = 700)"))}});
        // Recording makes the third slow, and must not make it fail.
        const Footprint footprint = run(
            task,
            work("if (n == 2) Thread.sleep(9999); if (n == 9) throw new Error(\"early\"); if (n == 6) n++;"
                 "if (n == 3) { var q = new PriorityQueue<Integer>(); for (int i = 0; i < 60000; i++) q.add(i); }"));
        QCOMPARE(outcomes(footprint), "p[0]:passed p[1]:failed s:error a:skipped b:timeout c:passed");
        QCOMPARE(text(footprint.tests[2].message), "Error: early");
        QVERIFY(isSwitchedOff(footprint.tests[3]));
    }

    void junit5HasParametersSkipsNestingAndTimeouts() {
        const Task task = javaTask(
            work(""),
            {{"T.java",
              junit5(
                  "int made = Work.twice(50); T() throws Exception {}"
                  "@ParameterizedTest @ValueSource(ints = {1, 2}) void a(int n) throws Exception { assertEquals(2 * n, "
                  "Work.twice(n)); }"
                  "@Disabled @Test void b() {} @Test void c() { Assumptions.assumeTrue(false); }"
                  "@Test void d() { assertTimeoutPreemptively(java.time.Duration.ofMillis(200), () -> Work.twice(3)); }"
                  "@Nested class Inner { @Test void e() throws Exception { assertEquals(8, Work.twice(4)); } }")}});
        const Footprint footprint = run(task, work("if (n == 2) n++; else if (n == 3) Thread.sleep(9999);"));
        QCOMPARE(outcomes(footprint), "a:failed b:skipped c:skipped d:timeout e:passed");
        QCOMPARE(text(footprint.tests[0].message), "[2] 2: expected: <4> but was: <6>");
        for (const Call& call : footprint.calls) {
            QVERIFY(footprint.testAt(call.begin) < whileLoading);
        }
    }

    void noTestOrCheckOfAClassIsPassedOver() {
        const QByteArray check = "static void check() throws Exception { assertEquals(0, Work.twice(1)); }";
        const Task task = javaTask(
            work(""),
            {{"Four.java", junit4("Four", doublingTest("a", 1) + doublingTest("b", 1) + "@AfterClass public " + check +
                                              "public static class Inner {" + doublingTest("c", 1) + '}')},
             {"Old.java", "public class Old extends junit.framework.TestCase { int n; protected void setUp() { n = 2; }"
                          "public void testOld() throws Exception { assertEquals(5, Work.twice(n) + 1); } }"},
             {"Older.java", "public class Older extends junit.framework.TestCase { public void testNo() { fail(); } }"},
             {"T.java", junit5("@ParameterizedTest @ValueSource(ints = {1, 2, 3}) void d(int n) {"
                               "Assumptions.assumeTrue(n == 2); }"
                               "@ParameterizedTest @ValueSource(ints = 1) void e(int n) { Assumptions.abort(); }"
                               "@Test void f() {} static class Inner { @Test void g() {} } @AfterAll " +
                               check)}});
        QCOMPARE(outcomes(run(task, work(""))),
                 "a:passed b:failed c:passed testOld:passed testNo:failed d:passed e:skipped f:failed g:passed");
    }

    void aSpareFilesImportsCountOnlyIfItRuns() {
        FileMap files = work("n = Used.same(n);");
        files["Used.java"] = "import java.io.File; class Used { static int same(int n) { return n; } }";
        files["Scratch.java"] = "import java.net.URI; class Scratch { public static void main(String[] a) {} }";
        const Footprint footprint = m_grader.run(files).value();
        const auto imports = [&](const char* module) {
            const Reference reference{.annotations = {{.kind = RequireImportAnnotation{{module}}}}};
            return evaluateRun(m_task, footprint, {&reference, 1}, {}).references.at(0).satisfied;
        };
        QVERIFY(imports("java.util") && imports("java.io.File") && !imports("java.net"));
    }

    void aTestThatIsSlowOnlyWhileRecordedPasses() {
        // No load on the machine changes how slow this is, and in which run.
        const QByteArray slowly =
            "System.out.print(n); var flag = Class.forName(\"waymark.recorder.Recorder\").getDeclaredField("
            "\"isRecording\"); flag.setAccessible(true); if (flag.getBoolean(null)) Thread.sleep(n * 100L); "
            "Math.abs(n);";
        const FileMap files = work(slowly + "return 2 * n; } public static void main(String[] a) throws Exception {"
                                            "twice(90); } static int unused(int n) {");
        Task task = javaTask(
            files,
            {{"T.java", junit4("T", "static int n; @Test public void a() { n = 90; }"
                                    "@Test public void b() throws Exception { assertEquals(180, Work.twice(n)); }"
                                    "@Test public void c() throws Exception { long start = System.nanoTime();"
                                    "Work.twice(9); assertTrue(System.nanoTime() - start < 8e8); }"
                                    "@Test public void e() throws Exception { assertEquals(0, Work.twice(n - 90)); }")},
             {"d.in", ""},
             {"d.out", "90"}});
        task.settings.limits.testTime = 2s;
        const Footprint footprint = run(task, files);
        QCOMPARE(outcomes(footprint), "a:passed b:passed c:passed e:passed d:passed");
        QCOMPARE(text(printedText(footprint, false, 1)), "90");
        QCOMPARE(text(printedText(footprint, false, 3)), "0");
        QCOMPARE(spelled(footprint, {"input"}, 3).join("; "), "input n: 0");
        QVERIFY(footprint.failures.empty());
        QCOMPARE(footprint.gaps.size(), 3);
        const Reference reference{.annotations = {{.kind = RequireCallAnnotation{{"Math.abs", {.test = "b"}}}}}};
        QVERIFY(evaluateRun(task, footprint, {&reference, 1}, {}).passed);
    }

    void inputAndOutputPairsRunTheMainClass() {
        const FileMap files{
            {"Sum.java",
             "public class Sum { public static void main(String[] a) { var in = new java.util.Scanner(System.in);"
             "System.out.println(in.nextInt() + in.nextInt()); } }"}};
        const Task task = javaTask(
            files, {{"a.in", "1 2"}, {"a.out", "3"}, {"b.in", "1 2"}, {"b.out", "4"}, {"c.in", "1"}, {"c.out", ""}});
        const Footprint footprint = run(task, files);
        QCOMPARE(outcomes(footprint), "a:passed b:failed c:error");
        QCOMPARE(text(footprint.tests[2].message), "NoSuchElementException");
        QVERIFY(text(run(task, {{"Sum.java", "class Sum {}"}}).tests[0].message).contains("main method"));
    }

    void testsThatDoNotCompileAreTheTasksFault() {
        const Task task = javaTask(work(""), {{"T.java", junit4("T", "@Test public void a() { Work.thrice(1); }")}});
        QVERIFY_THROWS_EXCEPTION(Error, std::ignore = run(task, work("")));
    }

    void laterJvmsStartFromAClassArchive() {
        const FileMap asking =
            work("System.out.print(java.nio.file.Files.readString(java.nio.file.Path.of(\"/proc/self/maps\")));");
        // However many have started before, the third run has the sixth JVM.
        const auto mapsArchive = [&] {
            return text(printedText(m_grader.run(asking).value())).contains(m_home.path("cache"));
        };
        QVERIFY(mapsArchive() || mapsArchive() || mapsArchive());
    }

    void aCalleeIsNamedByItsClassOrAnInterfaceOfIt() {
        for (const char* wanted : {"sort", "List.sort", "ArrayList.sort()", "java.util.List.sort", "List::sort"}) {
            QVERIFY2(methodMatches(wanted, "java.util.ArrayList.sort"), wanted);
        }
        for (const char* wanted : {"Scanner", "new Scanner()", "new Scanner<>", "Scanner::new", "Scanner.<init>"}) {
            QVERIFY2(methodMatches(wanted, "java.util.Scanner"), wanted);
        }
        QVERIFY(methodMatches("System.out.println", "java.io.PrintStream.println") &&
                methodMatches("System.err::printf", "java.io.PrintStream.printf"));
        QVERIFY(methodMatches("max", "java.lang.Math.max") && methodMatches("sum", "Work.sum"));
        QVERIFY(!methodMatches("Collections.sort", "java.util.Arrays.sort") &&
                !methodMatches("Set.add", "java.util.ArrayList.add"));
    }
};

QTEST_GUILESS_MAIN(JavaRunnerTest)
#include "java_runner_test.moc"
