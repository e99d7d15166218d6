#include "core/java/runner/java_runner.h"
#include "core/task/files.h"
#include "core/value/match.h"
#include "core/value/pattern.h"
#include "tests/support/java_task.h"
#include "tests/support/private_home.h"
#include "tests/support/spelled.h"

#include <QProcess>
#include <QTest>

using namespace waymark;
using namespace waymark::test;

namespace {

/// A class of its own with a method `run`, which a test calls unless it has code of its own.
struct Row {
    const char* name;
    const char* body;
    const char* shown;
    const char* expected;
    const char* members = "";
    const char* test = "W.run();";
};

const std::vector<Row>& rows() {
    static const std::vector<Row> all{
        {"results at any depth", "int a = 1; int x = (a + 2) * Math.max(4, -a);", "",
         "assigned a: 1; computed: 3; computed: -1; called: java.lang.Math.max; computed: 4; computed: 12; assigned x: "
         "12"},
        {"a condition is none", "int a = 1; boolean b = a < 2 & a != 3;", "", "assigned a: 1; assigned b: true"},
        {"primitives, boxes and texts",
         "long l = 1L << 40; float f = 0.1f; double d = 2; char c = 'x'; Byte b = 3; String s = \"é😀\"; Object o = "
         "null;",
         "",
         "assigned l: 1099511627776; assigned f: 0.1; assigned d: 2.0; assigned c: 'x'; assigned b: 3; assigned s: "
         "'é😀'; assigned o: null"},
        {"other constants",
         "var a = java.math.BigInteger.TWO.pow(70); var b = new java.math.BigDecimal(\"2.50\"); var c = "
         "java.time.LocalDate.of(2024, 5, 1); var e = E.B;",
         "assigned a; assigned b; assigned c; assigned e",
         "assigned a: 1180591620717411303424; assigned b: BigDecimal(Fraction(5, 2)); assigned c: "
         "LocalDate(date('2024-05-01')); assigned e: E.B",
         "enum E { A, B {} }"},
        {"loops", "for (int x : new int[] {7, 8}) {} int i = 0; while (i < 1) i++; do {} while (i < 0);", "",
         "pass; assigned x: 7; pass; assigned x: 8; assigned i: 0; pass; assigned i: 1; pass"},
        {"what the compiler adds is unseen", "for (int x : List.of(4)) switch (\"k\") { case \"k\": }", "called",
         "called: java.util.List.of"},
        {"inputs, parameters and returns", "", "",
         "input n: 5; called: W.g; assigned m: 5; returned: 5; computed: 5; returned: 5",
         "static int f(int n) { return g(n); } static int g(int m) { return m; }", "W.f(5);"},
        {"each object on the path", "int[][] grid = new int[2][2]; grid[0][1] = 8;", "read; changed",
         "read: [0, 0]; changed grid[0]: [0, 8]; changed grid: [[0, 8], [0, 0]]"},
        {"fields", "W w = new W(); w.push(31);", "changed; assigned this.",
         "assigned this.items: ArrayList([]); changed this: W(items=ArrayList([])); changed this.items: "
         "ArrayList([31]); "
         "changed this: W(items=ArrayList([31])); changed w: W(items=ArrayList([31]))",
         "List<Integer> items = new ArrayList<>(); void push(int item) { items.add(item); }"},
        {"static fields", "count += 2;", "", "read: 0; computed: 2; assigned count: 2", "static int count;"},
        {"by the JDK",
         "int[] a = {2, 1}; Arrays.sort(a); Arrays.sort(a); var m = new TreeMap<String, List<Integer>>(); "
         "m.computeIfAbsent(\"k\", k -> new LinkedList<>()).add(1);",
         "changed",
         "changed a: [1, 2]; changed m: TreeMap({'k': LinkedList([])}); changed m.get(\"k\"): LinkedList([1]); "
         "changed m: TreeMap({'k': LinkedList([1])})"},
        {"through an alias, when next used",
         "int[][] g = {{0}}; int[] row = g[0]; row[0] = 1; Object o = g; row[0] = 2;", "changed g; assigned o",
         "changed g: [[1]]; assigned o: [[1]]; changed g: [[2]]"},
        {"by the test between two calls", "", "returned", "returned: [1]; returned: [2]",
         "private int[] a = {1}; int[] get() { return a; }", "W w = new W(); w.get()[0] = 2; w.get();"},
        {"by reflection", "", "input this", "input this: W(n=0); input this: W(n=0); input this: W(n=3)",
         "private int n; void look() {}",
         "W w = new W(); w.look(); var f = W.class.getDeclaredField(\"n\"); f.setAccessible(true); f.set(w, 3); "
         "w.look();"},
        {"records and collections",
         "Object o = new P(1, Set.of('a'), Map.entry(2, Optional.of(3)), new Scanner(\"\"));", "assigned o",
         "assigned o: P(x=1, s=Set({'a'}), e=Entry(key=2, value=Optional(value=3)), in=<Scanner>)",
         "record P(int x, Object s, Object e, Object in) {}"},
        {"cycles", "W a = new W(); a.next = new W(); a.next.back = a; W b = a.next; a.next.back = null; W c = a;",
         "assigned b; assigned c",
         "assigned b: W(next=null, back=W(next=cycle(0), back=null)); assigned c: W(next=W(next=null, back=null), "
         "back=null)",
         "W next; W back;"},
        {"a subclass of a collection", "var s = new S(); s.add(1);", "called; changed",
         "called: W.S; called: java.util.ArrayList; called: java.util.ArrayList.add; changed s: S([1])",
         "static class S extends ArrayList<Integer> {}"},
        {"calls by what is called", "List<int[]> l = new LinkedList<>(); l.forEach(Arrays::sort);",
         "called: java.util; called: W",
         "called: java.util.LinkedList; called: java.util.Arrays.sort; called: java.util.LinkedList.forEach"},
        {"other threads", "Thread t = new Thread(() -> f(17)); t.start(); t.join();", "returned; assigned n; input",
         "assigned n: 17; returned: 17000", "static int f(int n) { return n * 1000; }"},
        {"after an exception in a constructor", "", "input n", "input n: 1",
         "W(int m) { this(1 / m, 0); } W(int a, int b) { throw new Error(); } static void f(int n) {}",
         "assertThrows(Error.class, () -> new W(1)); W.f(1);"},
    };
    return all;
}

Footprint runAlone(const FileMap& files, const FileMap& includes = {}, const Limits& limits = {}) {
    Task task = javaTask(files);
    addFiles(task, FileType::Include, includes, true);
    task.settings.limits = limits;
    return JavaRunner(task, {}).run(files, {}).value();
}

FileMap program(const QString& name) {
    return {{name, readWholeFile(PROGRAMS "/" + name)}};
}

FileMap mainOf(const QByteArray& body, const QByteArray& members = {}) {
    return {{"Main.java", "import java.util.*;\npublic class Main { public static void main(String[] arguments) {\n" +
                              body + "\n}\n" + members + "\n}"}};
}

QString failuresOf(const Footprint& footprint) {
    QStringList messages;
    for (const Failure& failure : footprint.failures) {
        messages << text(failure.file + ':' + std::to_string(failure.line) + ' ' + failure.message + failure.traceback);
    }
    return messages.join('\n');
}

} // namespace

class JavaRecorderTest : public QObject {
    Q_OBJECT

    const PrivateHome m_home;

    /// All rows share one JVM, each in a package of its own. Reflection would make the recorder wary in all of them.
    static Footprint runRows(bool withReflection) {
        FileMap files;
        FileMap tests;
        for (std::size_t index = 0; index < rows().size(); ++index) {
            const Row& row = rows()[index];
            const QByteArray name = "row" + QByteArray::number(index);
            if (QByteArray(row.test).contains("setAccessible") == withReflection) {
                files.insert(name + "/W.java",
                             "package " + name +
                                 "; import java.util.*; class W { static void run() throws Exception {" + row.body +
                                 "}\n" + row.members + '}');
                tests.insert(name + "/T.java",
                             "package " + name + ';' +
                                 junit4("T", "@Test public void " + name + "() throws Exception {" + row.test + '}'));
            }
        }
        return JavaRunner(javaTask(files, tests), {}).run(files, {}).value();
    }

private Q_SLOTS:
    void codeLeavesTheObservationsThatTheRulesName_data() {
        QTest::addColumn<std::size_t>("index");
        for (std::size_t index = 0; index < rows().size(); ++index) {
            QTest::newRow(rows()[index].name) << index;
        }
    }

    void codeLeavesTheObservationsThatTheRulesName() {
        QFETCH(std::size_t, index);
        static const std::array runs{runRows(false), runRows(true)};
        const std::string name = "row" + std::to_string(index);
        const Footprint& footprint = runs[runs[0].findTest(name) ? 0 : 1];
        const TestId test = footprint.findTest(name).value();
        QCOMPARE(text(footprint.tests[test].message), "");
        QVERIFY(footprint.gaps.empty());
        QCOMPARE(spelled(footprint, QString(rows()[index].shown).split("; ", Qt::SkipEmptyParts), test).join("; "),
                 rows()[index].expected);
    }

    void sitesHaveTheirPlacesAndLoops() {
        const Footprint footprint = runAlone(mainOf("int[] a = {3, 4}; String é = \"\";\nfor (int i = 0; i < 1; i++) "
                                                    "{\n  a[i] = (a[i + 1] - 1) * twice(i);\n}\n"
                                                    "new java.io.File(é); Runnable r = () -> twice(1); r.run();",
                                                    "static int twice(\nint n) {\n return 2 * n; }"));
        QStringList places;
        for (const Site& site : footprint.sites) {
            const QByteArray line =
                QByteArray::fromStdString(footprint.files[site.file].text).split('\n')[site.line - 1];
            places << QString("%1 %2 %3 %4-%5 %6")
                          .arg(text(name(site.kind)), text(site.function))
                          .arg(site.line)
                          .arg(site.loopLine)
                          .arg(site.loopEndLine)
                          .arg(QString::fromUtf8(line.left(site.endColumn).mid(site.column)));
        }
        for (const char* expected :
             {"read Main.main 5 4-6 a[i + 1]", "computed Main.main 5 4-6 (a[i + 1] - 1) * twice(i)",
              "called Main.main 5 4-6 twice(i)", "changed Main.main 5 4-6 a", "assigned Main.main 3 0-0 é",
              "assigned Main.twice 9 0-0 static int twice(", "returned Main.twice 11 0-0 2 * n",
              "called Main.main.<lambda> 7 0-0 twice(1)", "pass Main.main 4 4-6 for (int i = 0; i < 1; i++) {"}) {
            QVERIFY2(places.contains(expected), qPrintable(expected + ("\n" + places.join('\n'))));
        }
        QCOMPARE(spelled(footprint, {"imported"}).join("; "), "imported: java.util; imported: java.io.File");
        QCOMPARE(footprint.calls.size(), 4U);
        QCOMPARE(footprint.calls[3].depth, 2U);
    }

    void aValueIsOfItsSupertypes() {
        const Footprint footprint = runAlone(mainOf("Object leaf = new Leaf(), line = new ArrayDeque<Integer>();",
                                                    "static class Node {} static class Leaf extends Node {}"));
        QStringList found;
        for (Step step = 0; step < footprint.stepCount(); ++step) {
            for (const char* type : {"Node", "Queue", "Collection", "List"}) {
                if (!footprint.siteAt(step).variable.empty() && isOfType(footprint.valueAt(step), type)) {
                    found << text(footprint.valueAt(step).typeName()) + " is " + type;
                }
            }
        }
        found.removeDuplicates();
        QCOMPARE(found.join("; "), "Leaf is Node; ArrayDeque is Queue; ArrayDeque is Collection");
    }

    void snapshotsAreRightUnderRandomAliasingAndMutation() {
        const Footprint footprint =
            runAlone(program("RandomMutations.java"), program("Outside.java"), {.outputBytes = 8 << 20});
        QCOMPARE(failuresOf(footprint), "");
        QVERIFY(footprint.gaps.empty());
        QStringList expected = text(printedText(footprint)).split('\n', Qt::SkipEmptyParts);
        QCOMPARE(expected.size(), 250);
        for (Step step = 0; step < footprint.stepCount(); ++step) {
            if (footprint.siteAt(step).variable == "state") {
                const Literal literal = Literal::parse(expected.takeFirst().toStdString());
                QVERIFY2(matches(literal.value(), footprint.valueAt(step)),
                         (literal.text() + '\n' + display(footprint.valueAt(step), 9000)).c_str());
            }
        }
        QVERIFY(expected.isEmpty());
    }

    void tracingCallsNoStudentCodeAndChangesNoBehaviour() {
        const TemporaryFolder folder;
        QProcess plain;
        QCOMPARE(
            QProcess::execute(findJdk().home + "/bin/javac", {"-J-XX:TieredStopAtLevel=1", "-g", "-d", folder.path(),
                                                              QString(PROGRAMS) + "/Behaviour.java"}),
            0);
        plain.start(findJdk().java(), {"-cp", folder.path(), "Behaviour"});
        QVERIFY(plain.waitForFinished() && plain.exitCode() == 0);
        const Footprint footprint = runAlone(program("Behaviour.java"));
        QCOMPARE(failuresOf(footprint), "");
        QVERIFY(footprint.gaps.empty());
        QCOMPARE(text(printedText(footprint)).split('\n'), QString(plain.readAllStandardOutput()).split('\n'));
    }

    void largeContainersCostByTheChange() {
        const Footprint footprint =
            runAlone(mainOf("int n = 20000; int[] a = new int[n]; var list = new ArrayList<Integer>(); var queue = new "
                            "ArrayDeque<Integer>(); var map = new HashMap<Integer, Integer>();"
                            "var text = new StringBuilder(); Main head = null;"
                            "for (int i = 0; i < n; i++) { a[i] = i; list.add(i); queue.addFirst(i); map.put(i, i); "
                            "text.append(\"word\"); var node = new Main(); node.next = head; head = node; }"
                            "for (int i = 0; i < n; i++) { list.set(i, list.get(i) + 1); queue.poll(); map.remove(i); "
                            "head = head.next; }",
                            "Main next;"));
        QCOMPARE(failuresOf(footprint), "");
        QVERIFY(footprint.gaps.empty());
        QVERIFY2(footprint.values.size() < 20000 * 60, qPrintable(QString::number(footprint.values.size())));
    }

    void linkedStructuresCostByTheChange_data() {
        QTest::addColumn<QByteArray>("ending");
        QTest::newRow("linked") << QByteArray();
        QTest::newRow("then in a set") << QByteArray("var all = new HashSet<Main>(); all.add(head);");
    }

    /// A ring of 3,000 nodes, each also in a list in its neighbour, is cut down to two.
    void linkedStructuresCostByTheChange() {
        QFETCH(QByteArray, ending);
        const Footprint footprint =
            runAlone(mainOf("Main head = new Main(); head.next = head.back = head;"
                            "for (int i = 1; i < 3000; i++) { var node = new Main(); node.n = i; node.next = head; "
                            "node.back = head.back;"
                            "head.back.next = node; head.back.near.add(node); head.back = node; }"
                            "while (head.next.n < 2999) { head.next = head.next.next; head.next.back = head; }"
                            "head.near.set(0, head.next); head.next.n = 1;" +
                                ending + "Main state = head;",
                            "int n; Main next, back; List<Main> near = new ArrayList<>();"));
        QCOMPARE(failuresOf(footprint), "");
        QVERIFY(footprint.gaps.empty());
        QVERIFY2(footprint.values.size() < 3000 * 200, qPrintable(QString::number(footprint.values.size())));
        Step last = footprint.stepCount() - 1;
        while (footprint.siteAt(last).variable != "state") {
            --last;
        }
        QCOMPARE(bool(footprint.valueAt(last).linkTable()), ending.isEmpty());
        const Literal expected = Literal::parse(
            "Main(n=0, next=Main(n=1, next=cycle(0), back=cycle(0), near=[]), back=cycle(1), near=[cycle(1)])");
        QVERIFY2(matches(expected.value(), footprint.valueAt(last)), display(footprint.valueAt(last), 900).c_str());
    }

    void aLinkedStructureDoesNotChangeWithAnother() {
        const Footprint footprint = runAlone(
            mainOf("Main kept = new Main(), edited = new Main(), far = new Main();"
                   "kept.next = new Main(); kept.next.next = new Main(); edited.next = far; grow(kept, edited, far);",
                   "int n; Main next; static void grow(Main same, Main other, Main end) {"
                   "var all = new ArrayList<Main>(List.of(new Main())); Main last = all.get(0);"
                   "for (int i = 0; i < 600; i++) { last.next = new Main(); last = last.next; all.get(0); }"
                   "end.n = 1; }"));
        QCOMPARE(failuresOf(footprint), "");
        QVERIFY(std::ranges::any_of(footprint.observations,
                                    [&](Observation each) { return bool(footprint.values[each.value].linkTable()); }));
        QCOMPARE(spelled(footprint, {"changed same"}), QStringList());
        QCOMPARE(spelled(footprint, {"changed other"}).size(), 1);
    }

    void sortingAStreamIsWork() {
        const FileMap work{
            {"Work.java", "class Work { static void f(int[] a) { java.util.Arrays.stream(a).sorted().sum(); } }"}};
        const Task task = javaTask(work, {{"T.java", junit4("T", "@Test public void a() { Work.f(new int[1000]); }")}});
        QCOMPARE(JavaRunner(task, {}).run(work, {}).value().measurements.at(0).work, 1U + 1000 + 1000 * 10);
    }

    void pastTheBudgetCallsAndResultsAreStillSeen() {
        const FileMap work{{"Work.java", "class Work { static int[] f(int n) { int[] a = new int[2]; for (int i = 0; i "
                                         "< n; i++) { a[0]++; Math.abs(i); }"
                                         "java.util.Arrays.sort(a); return a; } }"}};
        Task task = javaTask(work, {{"T.java", junit4("T", "@Test public void a() { Work.f(100000); Work.f(400); }")}});
        task.settings.limits.observations = 1000;
        const Footprint footprint = JavaRunner(task, {}).run(work, {}).value();
        QCOMPARE(outcomes(footprint), "a:passed");
        QCOMPARE(footprint.gaps.size(), 1U);
        QVERIFY(footprint.stepCount() < 1020);
        QCOMPARE(spelled(footprint, {"returned", "called: java.util"}).join("; "),
                 "called: java.util.Arrays.sort; returned: [0, 100000]; returned: [0, 400]");
        // The call, the passes, the new array and the sort.
        QCOMPARE(footprint.measurements.size(), 2U);
        QCOMPARE(footprint.measurements[1].work, 1U + 400 + 2 + 4);
        QVERIFY((footprint.measurements[1].sizes == std::vector<InputSize>{{InputSize::Unit::Number, 400}}));
    }

    void aVariableTooLargeToRecordDoesNotHideTheResult() {
        const Footprint footprint = runAlone(
            {{"Work.java", "class Work { static int count() { var all = new byte[9000000]; return all.length; } }"}},
            mainOf("Work.count();"));
        QCOMPARE(footprint.gaps.size(), 1U);
        QCOMPARE(spelled(footprint, {"returned"}).join("; "), "returned: 9000000");
    }

    void aMethodTooLargeForProbesStillRunsAndNamesItsCalls() {
        const Footprint footprint = runAlone(
            mainOf("int n = 1;" + QByteArray("n = n * 3 + 1;").repeated(4000) + "System.out.print(Math.abs(n) >= 0);"));
        QCOMPARE(text(printedText(footprint)), "true");
        QCOMPARE(footprint.gaps.size(), 1U);
        QCOMPARE(spelled(footprint, {"called"}).first(), "called: java.lang.Math.abs");
    }
};

QTEST_GUILESS_MAIN(JavaRecorderTest)
#include "java_recorder_test.moc"
