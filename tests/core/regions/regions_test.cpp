#include "core/regions/region_edits.h"
#include "core/regions/region_finder.h"
#include "core/regions/tamper_check.h"
#include "core/task/meta_xml.h"
#include "core/task/source_text.h"
#include "tests/core/regions/marked_task.h"

#include <QRandomGenerator>
#include <QTest>

using namespace waymark;
using namespace waymark::test;

namespace {

const QString importLine = "import de.hsrm.sls.subato.ext.*;\n";

Regions regionsOf(const QString& text, RegionsMode mode = RegionsMode::Enabled) {
    return manualRegions(markedTask(mode, {{"template/A.java", text}}));
}

QString outlineOf(const QString& text) {
    QStringList names;
    const Regions regions = regionsOf(text);
    for (const Element& element : regions.files.first().elements) {
        const bool isCalled = element.kind == ElementKind::Method || element.kind == ElementKind::Constructor;
        names << element.name + (isCalled ? '(' + element.parameters.join(';') + ')' : "");
    }
    return names.join(' ');
}

qsizetype indexOf(const TemplateRegions& file, const QString& name) {
    return std::ranges::find(file.elements, name, &Element::name) - file.elements.begin();
}

void addRanges() {
    const auto row = [](const char* name, const char* text) { QTest::newRow(name) << QString::fromUtf8(text); };
    row("whole method", "class A { /** free */ «@Deprecated @ProtectedMethod int f() { return 1; }» int g() { } }");
    row("mark after a modifier", "class A { «public @ProtectedField int n;» }");
    row("free body", "class A { «@ProtectedMethod(enableBody = true) A(int n) throws E {» f(); «}» }");
    row("empty free body", "class A { «@ProtectedMethod(enableBody = true) void f() {»«}» }");
    row("option set to false", "class A { «@ProtectedMethod(enableBody = false) void f() { g(); }» }");
    row("no body to free", "interface A { «@ProtectedMethod(enableBody = true) void f();» void g(); }");
    row("fields together", "class A { «@ProtectedField Map<K, V> a = new HashMap<K, V>(), b[] = {};» int c; }");
    row("constants", "enum A { X, «@ProtectedField Y(1) { void f() { } }», Z }");
    row("record, both", "«@ProtectedRecord(enableComponents = true, enableBody = true) record A<T>(»T t«) {» «}»");
    row("record, neither", "«@ProtectedRecord record A(int n) { A { } }»");
    row("annotation type", "«@ProtectedType @interface A { int[] n() default {1}; }»");
    row("freed in locked", "«@ProtectedType class A { int n; @ProtectedMethod(enableBody = true) void f() {» «} }»");
    row("ignored in locked", "«@ProtectedType class A { @ProtectedIgnore void f() { } }»");
    row("locked in freed in locked",
        "«@ProtectedType class A { @ProtectedType(enableBody = true) class B {» int m; «@ProtectedField int n;» «} }»");
    row("in an anonymous class", "class A { «@ProtectedMethod(enableBody = true) I f() {» return new I() { "
                                 "«@ProtectedMethod public void g() { }» }; «}» }");
    row("in a local class", "class A { void f() { g(); «@ProtectedType final class L { }» } }");
    row("braces in literals", "class A { «@ProtectedMethod(enableBody = true) void f() {» g('}', \"\\\"}\", "
                              "\"\"\"\n}\\\"\"\"\n\"\"\"); /* } */ «}» }");
    row("brace as an escape", "class A { «@ProtectedMethod(enableBody = true) void f() \\u007b» «\\u007d» }");
    row("after wide characters", "/* 🧭 ß */ class A { «@ProtectedField int größe;» }");
    row("body left open", "class A {\n  «@ProtectedMethod(enableBody = true) void f() {»\n    if (x) {\n  «}»\n  "
                          "«@ProtectedField int n;»\n}");
    row("body closed twice", "class A {\n  «@ProtectedMethod(enableBody = true) void f() {»\n    g();\n    }\n  «}»\n  "
                             "«@ProtectedField int n;»\n}");
    row("call left open", "class A {\n  «@ProtectedMethod(enableBody = true) void f() {»\n    g(h[1, \"x\n  «}»\n  "
                          "«@ProtectedField int n;»\n}");
    row("comment left open", "class A {\n  /* soon\n  «@ProtectedField int n;»\n}");
    row("half a member", "class A {\n  private Str\n  «@ProtectedField int n;»\n  int m =\n  «@ProtectedField int "
                         "k;»\n  void f(int\n  «@ProtectedField int j;»\n}");
}

} // namespace

class RegionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void locksWhatAnnotationsSay_data() {
        QTest::addColumn<QString>("text");
        addRanges();
    }

    void locksWhatAnnotationsSay() {
        QFETCH(QString, text);
        const Regions regions = regionsOf(importLine + text);
        QCOMPARE(marked(regions.files.first()).mid(importLine.size()), text);
        QCOMPARE(problemLines(regions), "");
    }

    void listsEveryElement() {
        QCOMPARE(
            outlineOf(
                "sealed interface S permits S.R { non-sealed class N { } record R(int... n) implements S { R { } } }"),
            "S S.N S.R S.R.<init>(int...)");
        QCOMPARE(
            outlineOf(
                "class A { <T extends B & C> T[] f(final @N(1) Map<T, ? extends int[]> m, int x[], A.B... r) { } }"),
            "A A.f(Map<T, ? extends int[]>;int[];A.B...)");
        QCOMPARE(outlineOf("class A { boolean p = a < b, q = c > d; int record, sealed; Object o = int.class; }"),
                 "A A.p A.q A.record A.sealed A.o");
        QCOMPARE(outlineOf("enum E { X { int f() { } }, Y; static { } E() { new p.T<>(1) { int n; }; } }"),
                 "E E.X E.X.f() E.Y E.<init>() E.E.T.n");
    }

    void saysWhichElementLocksWhat() {
        const TemplateRegions file = regionsOf(depotTemplate).files.first();
        const auto lockerAt = [&](const char* text) {
            const qsizetype position = file.text.indexOf(text);
            const auto span =
                std::ranges::find_if(file.spans, [&](auto each) { return each.range.contains(position); });
            return span == file.spans.end() ? QString() : file.elements[span->element].label();
        };
        QCOMPARE(lockerAt("hours"), "Shift");
        QCOMPARE(lockerAt("pay"), "pay()");
        QCOMPARE(lockerAt("three"), "");
        QCOMPARE(file.elements[file.elementAt(file.text.indexOf("DOCKS"))].name, "Depot.DOCKS");
        QCOMPARE(file.elements[file.elementAt(file.text.indexOf("static final"))].name, "Depot.BAYS");
        const Element& hours = file.elements[indexOf(file, "Depot.Shift.hours")];
        QVERIFY(hours.isInLockedBody && !hours.isProtected());
        QCOMPARE(file.elements[hours.parent].name, "Depot.Shift");
        QCOMPARE(hours.line, 44);
    }

    void reportsAnnotationsThatDoNothing_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("problem");
        QTest::newRow("no import") << "\n@ProtectedType class A { }" << ":2: @ProtectedType is not imported";
        QTest::newRow("another's import")
            << "import de.hsrm.sls.subato.ext.ProtectedField;\n@ProtectedType class A { }" << "is not imported";
        QTest::newRow("wrong kind") << importLine + "@ProtectedType record A() { }"
                                    << "on a record. Use @ProtectedRecord.";
        QTest::newRow("local variable") << importLine + "class A { A() { @ProtectedField int n; } }"
                                        << "has no effect here";
        QTest::newRow("component") << importLine + "record A(@ProtectedField int n) { }" << "has no effect here";
    }

    void reportsAnnotationsThatDoNothing() {
        QFETCH(QString, text);
        QFETCH(QString, problem);
        const Regions regions = regionsOf(text);
        QVERIFY2(problemLines(regions).contains(problem), qPrintable(problemLines(regions)));
        QVERIFY(regions.files.first().readOnly.isEmpty());
    }

    void reportsOptionsThatItCannotRead() {
        QVERIFY(problemLines(regionsOf(importLine + "@ProtectedType(enableComponents = true) class A { }"))
                    .contains("no option “enableComponents”"));
        QVERIFY(problemLines(regionsOf(importLine + "@ProtectedType(enableBody = true && B) class A { }"))
                    .contains("spelled out"));
    }

    void leavesAnotherLibrarysAnnotationAlone() {
        const Regions regions = regionsOf(importLine + "import mine.ProtectedType; @ProtectedType class A { }");
        QVERIFY(regions.problems.isEmpty() && regions.files.first().readOnly.isEmpty());
    }

    void protectsNothingWhenOffOrInAnotherLanguage() {
        const Regions off = regionsOf(depotTemplate, RegionsMode::Off);
        QVERIFY(off.files.first().readOnly.isEmpty());
        QVERIFY(problemLines(off).startsWith("template/A.java:7: @ProtectedType protects nothing"));
        const Regions python = RegionFinder().find({.language = "python", .regionsMode = RegionsMode::Auto}).value();
        QVERIFY(problemLines(python).startsWith("meta.xml:0: Protected regions are only for Java"));
    }

    void keepsTheModeInMetaXml() {
        Task task = readMeta(R"(<task trackingId="1" protectedRegions=" Auto"/>)", "meta.xml");
        QCOMPARE(task.regionsMode, RegionsMode::Auto);
        task.regionsMode = RegionsMode::Enabled;
        QVERIFY(writeMeta(task).contains(R"(protectedRegions="enabled")"));
        task.regionsMode = RegionsMode::Off;
        QVERIFY(!writeMeta(task).contains("protectedRegions"));
        QVERIFY_THROWS_EXCEPTION(std::runtime_error,
                                 std::ignore = readMeta(R"(<task protectedRegions="atuo"/>)", "meta.xml"));
    }

    void readsAndWritesFilesAsTheyWereSaved_data() {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        const auto utf16 = [](QStringView text) {
            return QByteArray(reinterpret_cast<const char*>(text.data()), text.size() * 2);
        };
        QTest::newRow("CRLF") << QByteArray("a€\r\nc\r\n") << QByteArray("a€\r\nb\r\nc\r\n");
        QTest::newRow("CR") << QByteArray("a€\rc\r") << QByteArray("a€\rb\rc\r");
        QTest::newRow("mixed") << QByteArray("a€\nc\r\n") << QByteArray("a€\nb\nc\r\n");
        QTest::newRow("mark") << QByteArray("\uFEFFa€\nc\n") << QByteArray("\uFEFFa€\nb\nc\n");
        QTest::newRow("Windows-1252") << QByteArray("a\x80\nc\n") << QByteArray("a\x80\nb\nc\n");
        QTest::newRow("UTF-16") << utf16(u"\uFEFFa€\r\nc\r\n") << utf16(u"\uFEFFa€\r\nb\r\nc\r\n");
    }

    void readsAndWritesFilesAsTheyWereSaved() {
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        QCOMPARE(decodeSource(before), "a€\nc\n");
        QCOMPARE(encodeSource("a€\nb\nc\n", before), after);
    }

    void losesNoCharacterThatTheEncodingLacks() {
        QCOMPARE(encodeSource("ä→", "\xE4"), "ä→");
        QCOMPARE(encodeSource(decodeSource("\x81\xE4") + 'x', "\x81\xE4"), "\x81\xE4x");
        QCOMPARE(decodeSource("\uFEFFa\xE4"), "aä");
    }

    void protectsAndUnprotects_data() {
        QTest::addColumn<QString>("plain");
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("annotated");
        QTest::newRow("first line") << "class A { }" << "A"
                                    << importLine + "\n@ProtectedType(enableBody = true)\nclass A { }";
        QTest::newRow("tabs, package") << "package p; // here\n\nclass A {\n\t/** n */\n\tint m, n;\n}" << "A.n"
                                       << "package p; // here\n\n" + importLine +
                                              "\nclass A {\n\t/** n */\n\t@ProtectedField\n\tint m, n;\n}";
        QTest::newRow("within a line") << "import a.B;\nenum A { X, Y }" << "A.Y"
                                       << importLine + "import a.B;\nenum A { X, @ProtectedField Y }";
        const QString byName =
            "import de.hsrm.sls.subato.ext.ProtectedType;\n@ProtectedType class A {\n  %1@Override\n  A() { }\n}";
        QTest::newRow("imports by name") << byName.arg("") << "A.<init>"
                                         << "import de.hsrm.sls.subato.ext.ProtectedMethod;\n" +
                                                byName.arg("@ProtectedMethod(enableBody = true)\n  ");
        QTest::newRow("name taken")
            << "import a.ProtectedField;\nclass A { int n; }" << "A.n"
            << "import a.ProtectedField;\nclass A { @de.hsrm.sls.subato.ext.ProtectedField int n; }";
    }

    void protectsAndUnprotects() {
        QFETCH(QString, plain);
        QFETCH(QString, name);
        QFETCH(QString, annotated);
        const TemplateRegions before = regionsOf(plain).files.first();
        QCOMPARE(applyEdits(plain, protectElement(before, indexOf(before, name), {true, true})), annotated);
        const TemplateRegions after = regionsOf(annotated).files.first();
        QCOMPARE(applyEdits(annotated, unprotectElement(after, indexOf(after, name))), plain);
    }

    void replacesTheMarksThatAreThere() {
        const QString text = importLine + "@Deprecated @ProtectedType @ProtectedIgnore @ProtectedField\nrecord A() { }";
        const TemplateRegions file = regionsOf(text).files.first();
        QCOMPARE(applyEdits(text, protectElement(file, 0, {.enableComponents = true})),
                 importLine + "@Deprecated @ProtectedRecord(enableComponents = true)\nrecord A() { }");
        QCOMPARE(applyEdits(text, ignoreElement(file, 0)), importLine + "@Deprecated @ProtectedIgnore\nrecord A() { }");
    }

    void takesAnyHalfTypedText() {
        const QStringList scraps =
            QString::fromUtf8("{ } ( ) [ ] < > \" ' \"\"\" /* */ // \\u \\ @ ; , = . \n new class enum record default "
                              "@ProtectedType @ProtectedRecord(enableComponents=true) import package x")
                .split(' ');
        const TamperCheck check(regionsOf(depotTemplate));
        QRandomGenerator random(4);
        const int rounds = qEnvironmentVariableIsSet("WAYMARK_FUZZ_ROUNDS")
                               ? qEnvironmentVariableIntValue("WAYMARK_FUZZ_ROUNDS")
                               : 400;
        for (int round = 0; round < rounds; ++round) {
            QString text = round % 4 == 0 ? importLine : depotTemplate;
            for (int edits = 1 + random.bounded(round % 4 == 0 ? 60 : 8); edits > 0; --edits) {
                const qsizetype at = round % 4 == 0 ? text.size() : random.bounded(text.size() + 1);
                text.replace(at, random.bounded(3) * random.bounded(12), scraps[random.bounded(scraps.size())] + ' ');
            }
            const Regions regions = regionsOf(text);
            const TemplateRegions& file = regions.files.first();
            qsizetype reached = 0;
            for (const LockedSpan& span : file.spans) {
                QVERIFY2(reached <= span.range.start && span.range.start < span.range.end, qPrintable(text));
                QVERIFY2(file.elements.at(span.element).range.contains(span.range.end - 1), qPrintable(text));
                reached = span.range.end;
            }
            QVERIFY(reached <= text.size());
            const FileMap files{{"A.java", text.toUtf8()}};
            QVERIFY2(TamperCheck(regions).violations(files).empty(), qPrintable(text));
            QVERIFY(check.violations(files).size() <= 50);
            if (!file.elements.isEmpty()) {
                QVERIFY(applyEdits(text, ignoreElement(file, random.bounded(file.elements.size())))
                            .contains("ProtectedIgnore"));
            }
        }
    }

    /// At this length, reading ahead to the end from each piece would take minutes.
    void takesAnyDepth() {
        for (const char* start : {"void f() { ", "int m = ", ""}) {
            for (const char* piece : {"class A {", "(", "new A() {", "a < ", "@A ", "/* ", "\"\"\"\n\\",
                                      "@ProtectedType(", "a.", "}", "@A() ", "a.\n", "a.@B\n", "{\\u000a"}) {
                const QString text = "class B { int n; " + (start + QString(piece).repeated(30'000));
                QCOMPARE(regionsOf(text).files.first().elements.value(1).name, "B.n");
            }
        }
    }

    void refusesTooManyDeclarations() {
        const Regions regions = regionsOf("class A { int n" + QString(", n").repeated(250'000) + "; }");
        QVERIFY(regions.files.first().elements.isEmpty());
        QVERIFY(problemLines(regions).startsWith("template/A.java:0: The file has more than 250000 declarations"));
    }
};

QTEST_GUILESS_MAIN(RegionsTest)
#include "regions_test.moc"
