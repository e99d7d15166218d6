#include "core/java/java_helper.h"
#include "core/java/toolchain.h"
#include "core/regions/region_edits.h"
#include "core/regions/region_finder.h"
#include "core/regions/tamper_check.h"
#include "core/task/files.h"
#include "core/task/new_task.h"
#include "core/task/task_folder.h"
#include "tests/core/regions/marked_task.h"
#include "tests/support/errors.h"

#include <QDir>
#include <QRegularExpression>
#include <QTest>

#include <csignal>
#include <future>

using namespace waymark;
using namespace waymark::test;
using namespace std::chrono_literals;

namespace {

using Files = QMap<QString, QString>;

QString testOf(const QString& statements, const QString& imports = {}) {
    return imports + "class T { @org.junit.Test public void t() throws Exception {\n" + statements + "\n} }";
}

Regions detect(const Files& files) {
    return RegionFinder().find(markedTask(RegionsMode::Auto, files)).value();
}

QString textOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()).trimmed() : QString();
}

bool freeze(int process) {
    kill(process, SIGSTOP);
    return QTest::qWaitFor([&] { return textOf(QString("/proc/%1/stat").arg(process)).contains(") T "); });
}

/// The JVMs that this process has started.
QList<int> ownJvms(const QString& process = "self") {
    QList<int> found;
    const QDir threads("/proc/" + process + "/task");
    for (const QString& thread : threads.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        for (const QString& child : textOf(threads.filePath(thread + "/children")).split(' ', Qt::SkipEmptyParts)) {
            found << (textOf("/proc/" + child + "/comm") == "java" ? QList<int>{child.toInt()} : ownJvms(child));
        }
    }
    return found;
}

void addCase(const char* name, const QString& code, const QString& statements, Files more = {},
             const QString& problems = {}) {
    more["template/A.java"] = code;
    more.insert("test/T.java", more.value("test/T.java", testOf(statements)));
    QTest::newRow(name) << more << problems;
}

void addResolution() {
    addCase("overloads",
            "«class A {» void f(Object o) { } «void f(CharSequence s) {» «}» «void f(double d) {» «}» void f(Integer "
            "n) { } «void f(char c, String... s) {» «}» «}»",
            "var a = new A(); a.f(\"\"); a.f(1); a.f('c', \"\", \"\");");
    addCase("namesakes", "class A { int size() { } int length; }",
            "int size = java.util.List.of().size() + new int[0].length; // new A().size()");
    addCase("generics and lambdas",
            "«class A<E> {» «<R> A<R> to(java.util.function.Function<? super E, R> f) {» «}» «E get() {» «}» «}» "
            "«class B {» «C c;» int n; «}» «class C {» «int n;» «}»",
            "int n = new A<B>().to(b -> b.c).get().n;");
    addCase("references",
            "«class A {» «A(int n) {» «}» A(String s) { } «int f() {» «}» «static int g(A a) {» «}» static int g(int "
            "n) { } «}»",
            "java.util.stream.IntStream.of(1).mapToObj(A::new).peek(A::f).map(A::g);");
    addCase("static imports",
            "package p; «public class A {» «public static final long X = 1, Y = 2;» public static int unused; «public "
            "static void f() {» «}» «}»",
            "", {{"test/T.java", testOf("f(); long x = X;", "import static p.A.*; import static p.A.unused;")}});
    addCase("nested types",
            "«class A {» «interface B {» «class C {» «void f() {» «}» «}» «}» class D { } «class Inner {» «}» «}»",
            "new A.B.C().f(); A.D d = null; new A().new Inner();");
    addCase("enums", "«enum A {» X, «Y(1)», Z; A() { } A(int n) { } «}» «enum B {» P «}»",
            "switch ((A) null) { case Y: B.values(); }");
    addCase("records",
            "«record A(int x, int y) {» «A {» «}» «public int x() {» «}» public int y() { } «}» «record B(int z) {» "
            "B(String s) { } «}»",
            "new A(1, 2).x(); ((B) null).z();");
    addCase("overrides",
            "«interface A<X> {» «void f(X x);» «}» «class B implements A<String> {» «public void f(String s) {» «}» "
            "void f(int n) { } «}» «class C extends B {» «}» class D extends B { public void f(String s) { } }",
            "A<String> a = new C(); a.f(\"\");");
    addCase("inherited, not hidden",
            "«class A {» «void f() {» «}» «static void s() {» «}» «}» «class B extends A {» static void s() { } «}»",
            "new B().f(); A.s();");
    addCase("a library's method",
            "«class A implements Runnable {» «public void run() {» «}» public String toString() { } «}»",
            "Runnable r = new A(); r.run();");
    addCase("loops and resources",
            "«class A implements Iterable<A>, AutoCloseable {» «public java.util.Iterator<A> iterator() {» «}» «public "
            "void close() {» «}» «}»",
            "try (var a = new A()) { for (A each : a) { } }");
    addCase("subclasses",
            "«abstract class A {» «A(int n) {» «}» «A(String s) {» «}» «A(long n) {» «}» «A() {» «}» A(char c) { } «}» "
            "«class B extends A {» «}»",
            "new A(1) { }; class L extends A { L() { super(\"\"); } } new I(); new B();",
            {{"include/I.java", "class I extends A { I() { super(1L); } void f() { new A('c') { }; } }"}});
    addCase(
        "members that matter unnamed",
        "interface I { void f(); } interface J extends I { default void f() { } void g(); } «class A {» public void "
        "f() { } «}» «abstract class B extends A implements I {» «}» «abstract class C implements I {» public void "
        "f() { } «}»",
        "J j = () -> { }; new B() { }; class L extends C { }");
    addCase("hidden tests", "«class A {» «int m;» «int n;» «int o;» int p; «}»", "new A().m = 1;",
            {{"acceptanceTest/T.java", testOf("new A().n = 1;")},
             {"acceptanceTest/U.java", "class U { int o = new A().o; }"},
             {"misc/V.java", "class V { int p = new A().p; }"}});
    addCase("overridden by hand",
            "import de.hsrm.sls.subato.ext.*; «class A {» «@ProtectedMethod void f() { }» «@ProtectedType class B { "
            "void g() { } }» «}» «class C {» @ProtectedIgnore int n; «}» @ProtectedIgnore class D { «int n;» }",
            "A a = null; a.f(); a.new B().g(); ((C) null).n = new D().n;");
}

void addBrokenCode() {
    addCase("half typed",
            "«class A {»\n  «int f() {»\n    if (x {\n  «}»\n  private Str\n  «Missing g(int n) {» return «}»\n«}»",
            "new A().f(); new A().g(1);");
    addCase("through the solution",
            "import de.hsrm.sls.subato.ext.*; «@ProtectedRecord(enableComponents = true) record A(»«) { }» «class B {» "
            "void f(int n) { } «void f(String s) {» «}» «}»",
            "var a = new A(\"\", null); a.b().f(a.s()); new B().f(a.s());",
            {{"solution/A.java", "record A(String s, B b) { } class B { void f(int n) { } void f(String s) { } }"}});
    addCase("only in the solution", "«class A {» «}» «class B {» «int n;» «}»", "int n = new A().b(1).n;",
            {{"solution/A.java", "class A { B b(int n) { } } class B { int n; }"}},
            "test/T.java:2: The test uses A.b(int), which the solution has but the template lacks.");
    addCase(
        "doubt in some methods only",
        "«class A {» «void f() {» «}» «Missing m() {» «}» «}» «class B extends A {» «void f() {» «}» «}» «class C "
        "extends A {» «void f() {» «}» «}» class D extends A { void f() { } } «class E {» «int n;» «}»",
        "",
        {{"solution/A.java", "class A { void f() { } E m() { } A a() { } } class B extends A { void f() { } } class "
                             "C extends A { void f() { } } class D extends A { void f() { } } class E { int n; }"},
         {"test/T.java", "class T { A a; void b() {\na = new B(); } void c() { a = new C() { }; } void m() { int n "
                         "= a.m().n; }\nvoid t() { a.a().f(); } }"}},
        "test/T.java:3: The test uses A.a(), which the solution has but the template lacks.");
    addCase("nowhere", "«class A {» «}»", "new A().f();", {},
            "test/T.java:2: The test uses something that the template lacks: cannot find symbol; symbol: method f(); "
            "location: class A.");
    addCase("library missing",
            "«class A {» «int f(long n) {» «}» int f(String s) { } «void g() {» «}» «void h() {» «}» «}»", "",
            {{"test/T.java", "import static org.fluent.Checks.that;\nclass T extends org.fluent.Base { A a; void t() { "
                             "that(a.f(1)).is(2); that(() -> a.g()); that(a::h); } }"}},
            "test/T.java:1: The package org.fluent is missing, so some of what the test uses may go undetected. Add "
            "its jar as an include file.");
    addCase("test half typed", "«class A {» «void f() {» «}» «void g() {» «}» «}»",
            "new A().f();\nint n = ;\nnew A().g();", {},
            "test/T.java:3: The test does not compile, so some of what it uses may go undetected: illegal start of "
            "expression.");
    addCase("reflection", "class A { int n; }", "A.class.getName();\nA.class.getDeclaredField(\"n\");", {},
            "test/T.java:3: The test uses reflection (getDeclaredField), which detection cannot follow. Annotate what "
            "it reaches.");
}

} // namespace

class DetectionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void helperOutlivesItsCallersButNotItsOwner() {
        auto helper = std::make_unique<JavaHelper>();
        const HelperMessage version =
            std::async(std::launch::async, [&] { return helper->ask({"version"}); }).get().value();
        const QList<int> first = ownJvms();
        QCOMPARE(first.size(), 1);
        QCOMPARE(helper->ask({"version", QByteArray(3 << 20, 'x')}), version);
        QVERIFY(errorFrom([&] { std::ignore = helper->ask({"dance"}); }).contains("no request named dance"));
        QCOMPARE(ownJvms(), first);

        kill(first.first(), SIGKILL);
        QCOMPARE(helper->ask({"version"}), version);

        QVERIFY(freeze(ownJvms().at(0)));
        QVERIFY(errorFrom([&] { std::ignore = helper->ask({"version"}, {}, 50ms); }).contains("did not answer"));
        QCOMPARE(helper->ask({"version"}), version);

        QVERIFY(freeze(ownJvms().at(0)));
        std::stop_source stop;
        auto waiting = std::async(std::launch::async, [&] { return helper->ask({"version"}, stop.get_token()); });
        QCOMPARE(waiting.wait_for(20ms), std::future_status::timeout);
        stop.request_stop();
        QVERIFY(!waiting.get());
        helper.reset();
        QVERIFY(ownJvms().isEmpty());
    }

    void saysHowToGetAJdk() {
        JavaHelper helper;
        Task task = markedTask(RegionsMode::Auto, {{"template/A.java", "class A { }"}, {"test/T.java", testOf("")}});
        qputenv("WAYMARK_JDK", "/nowhere");
        const QString error = errorFrom([&] { std::ignore = RegionFinder(helper).find(task); });
        task.regionsMode = RegionsMode::Enabled;
        const QString manualError = errorFrom([&] { std::ignore = RegionFinder(helper).find(task); });
        qunsetenv("WAYMARK_JDK");
        QVERIFY2(error.startsWith("/nowhere: ") && error.contains("default-jdk-headless"), qPrintable(error));
        QCOMPARE(manualError, "nothing was thrown");
    }

    void protectsWhatTheCompilerResolves_data() {
        QTest::addColumn<Files>("files");
        QTest::addColumn<QString>("problems");
        addResolution();
        addBrokenCode();
    }

    void protectsWhatTheCompilerResolves() {
        QFETCH(Files, files);
        QFETCH(QString, problems);
        const Task task = markedTask(RegionsMode::Auto, files);
        const Regions regions = RegionFinder().find(task).value();
        QCOMPARE(marked(regions.files.first()), files["template/A.java"]);
        QCOMPARE(problemLines(regions), problems);

        // Written out, the same regions need no tests.
        const Regions written = manualRegions(withRegionsAnnotated(task, regions));
        const auto withoutMarks = [](const Regions& each) {
            static const QRegularExpression marks(R"(@Protected\w+(\(.*?\))?|import de\..*?;|\s)");
            return marked(each.files.first()).remove(marks);
        };
        QCOMPARE(withoutMarks(written), withoutMarks(regions));
        QCOMPARE(problemLines(written), "");
    }

    void namesTheTestLines() {
        const Regions regions = detect({{"template/A.java", "class A { A f() { } int n; }"},
                                        {"test/T.java", testOf("A a = null;\na.f().f()\n.f();")},
                                        {"acceptanceTest/H.java", "\uFEFFclass H {\r\nint n = new A().n; }"}});
        const QList<Element>& elements = regions.files.first().elements;
        const QList<TestUse> calls{{FileType::Test, "T.java", 3}, {FileType::Test, "T.java", 4}};
        const QList<TestUse> hidden{{FileType::AcceptanceTest, "H.java", 2}};
        QCOMPARE(elements[0].usedBy, hidden + calls);
        QCOMPARE(elements[1].usedBy, calls);
        QCOMPARE(elements[2].usedBy, hidden);
        QVERIFY(elements[1].options.enableBody && !elements[2].options.enableBody);
    }

    void resolvesThroughIncludedJars() {
        Task task = markedTask(
            RegionsMode::Auto,
            {{"template/A.java", "class A { void f(int n) { } void f(String s) { } }"},
             {"test/T.java", testOf("new A().f(Type.INT_TYPE.getClassName());", "import org.objectweb.asm.Type;")}});
        QVERIFY(problemLines(RegionFinder().find(task).value()).contains("org.objectweb.asm is missing"));
        task.files.append({FileType::Include, "lib/asm.jar", readWholeFile(libraryJars(JavaLibrary::Asm).first())});
        const Regions regions = RegionFinder().find(task).value();
        QCOMPARE(marked(regions.files.first()), "«class A {» void f(int n) { } «void f(String s) {» «}» «}»");
        QCOMPARE(problemLines(regions), "");
    }

    void asksAgainOnlyWhenATestOrWhatItMayUseChanges() {
        const auto taskWith = [](const QString& code) {
            return markedTask(RegionsMode::Auto, {{"template/A.java", code}, {"test/T.java", testOf("A.f();")}});
        };
        const RegionFinder finder;
        QVERIFY(finder.find(taskWith("class A { static void f() { } }")));
        std::stop_source stopped;
        stopped.request_stop();
        const QString typed = "// New\n«class A {» «static void f() {» int n = «}» int more; void g() { } «}»";
        QCOMPARE(marked(finder.find(taskWith(typed), stopped.get_token()).value().files.first()), typed);
        QVERIFY(!finder.find(taskWith("class A { static void g() { } }"), stopped.get_token()));
    }

    void examplesAreSound() {
        for (const char* name : {"ring-buffer", "library"}) {
            const Task task = loadTask(exampleFolder(name));
            const Regions regions = RegionFinder().find(task).value();
            QCOMPARE(problemLines(regions), "");
            QVERIFY(!regions.files.first().readOnly.isEmpty());
            QVERIFY(TamperCheck(regions).violations(task.contents(FileType::Solution), true).empty());
        }
    }
};

QTEST_GUILESS_MAIN(DetectionTest)
#include "detection_test.moc"
