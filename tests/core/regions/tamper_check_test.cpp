#include "core/regions/region_finder.h"
#include "core/regions/tamper_check.h"
#include "tests/core/regions/marked_task.h"

#include <QRandomGenerator>
#include <QRegularExpression>
#include <QTest>

using namespace waymark;
using namespace waymark::test;

namespace {

const QString path = "yard/Depot.java";

/// The template with each text of a pair replaced by the other.
QString edited(const QStringList& pairs) {
    QString text = depotTemplate;
    for (qsizetype index = 0; index < pairs.size(); index += 2) {
        if (!text.contains(pairs[index])) {
            qFatal("The template has no %s", qPrintable(pairs[index]));
        }
        text.replace(pairs[index], pairs[index + 1]);
    }
    return text;
}

void addEdit(const char* name, const QStringList& pairs, const QString& accused = {}) {
    QTest::newRow(name) << edited(pairs) << accused;
}

void addInnocentEdits() {
    addEdit("nothing", {});
    addEdit("work", {"/* two */", "class L { } return new L() { int n; }.n;", "/* four */", "int n, C c",
                     "private int spare;", "int load() { return 0; }"});
    addEdit("spacing and comments",
            {"List<List<C>>", "List < List<C> /* x */ >", "// half", "", "return 8;", "return\n8 ;"});
    addEdit("no-break spaces", {"return 8;", "return\u00a08;"});
    addEdit("text block moved", {"\n            ", "\n\t"});
    addEdit("escapes", {"hours", "\\u0068ours"});
    addEdit("members moved",
            {"static { System.gc(); }", "", "int pay() { /* three */ }", "int pay() { } static { System.gc(); };"});
    addEdit("marks changed", {"@ProtectedField", "@de.hsrm.sls.subato.ext.ProtectedIgnore"});
    addEdit("put into another package", {"package yard;", "package mine;"});
    addEdit("brace missing", {"/* two */", "if (true) {"});
    addEdit("brace in surplus", {"/* two */", "} return 1;"});
    addEdit("braces that add up", {"/* one */", "for (;;) {", "/* five */", "}"});
    addEdit("class closed early", {"/* one */", "} }", "/* five */", "{ {"});
    addEdit("comment runs on", {"/* two */", "/* later"});
    addEdit("text block runs on", {"/* two */", "f(\"\"\""});
    addEdit("string swallows a brace", {"/* three */", "f(\"x);"});
    addEdit("components half typed", {"/* four */", "int n, ("});
}

void addTampering() {
    addEdit("value", {"BAYS = 4", "BAYS = 5"}, "Depot.BAYS:10");
    addEdit("operators joined", {"1 + +1", "1 ++ 1"}, "Depot.BAYS:10");
    addEdit("modifier dropped", {"public int load(C crate) {", "int load(C crate) {"}, "Depot.load:20");
    addEdit("parameter's type", {"load(C crate) {", "load(Object crate) {"}, "Depot.load:20");
    addEdit("parameter's name", {"load(C crate) {", "load(C box) {"}, "Depot.load:20");
    addEdit("throws", {"void close() {", "void close() throws Exception {"}, "Depot.close:54");
    addEdit("renamed", {"void close()", "void shut()"}, "Depot.close:8");
    addEdit("supertype", {"Comparable<C>> {", "Comparable<C>> extends Thread {"}, "Depot:8");
    addEdit("locked body", {">> 1", ">> 2"}, "Depot.load:27");
    addEdit("space in a string", {"a  b", "a b"}, "Depot.sign:35");
    addEdit("space in a text block", {"  {open}", "{open}"}, "Depot.sign:32");
    addEdit("member of a locked type", {"return 8", "return 9"}, "Depot.Shift.hours:44");
    addEdit("added to a locked type", {"EARLY, LATE;", "EARLY, LATE, NIGHT;"}, "Depot.Shift:40");
    addEdit("initializer", {"System.gc();", ""}, "Depot.Shift:42");
    addEdit("body of a record", {"Cloneable { }", "Cloneable { static int n; }"}, "Depot.Slip:51");
    addEdit("code behind an escaped line end", {"return 8;", "// \\u000a if (true) return 9;\n return 8;"},
            "Depot.Shift.hours:44");
    addEdit("comment opened by an escape", {"int hours() { return 8; }", "\\u002f* int hours() { return 8; } */"},
            "Depot.Shift.hours:39");
    const QString original = "static final int BAYS = 4, DOCKS = 1 + +1;";
    const QStringList change{"BAYS = 4", "BAYS = 5", "private int spare;"};
    addEdit("decoy in a comment", change + QStringList{"/* " + original + " */"}, "Depot.BAYS:10");
    addEdit("decoy in a string", change + QStringList{"String s = \"" + original + "\";"}, "Depot.BAYS:10");
    addEdit("decoy in a class", change + QStringList{"static class Depot2 { " + original + " }"}, "Depot.BAYS:10");
    addEdit("beside a syntax error", {"BAYS = 4", "BAYS = 5", "/* two */", "if (true) {"}, "Depot.BAYS:10");
    addEdit("modifier beside a syntax error", {"void close", "static void close", "/* two */", "}}"}, "Depot.close:54");
}

} // namespace

class TamperCheckTest : public QObject {
    Q_OBJECT

    [[nodiscard]] QString accused(const FileMap& files, bool haveCompiled = false) const {
        QStringList places;
        for (const Violation& violation : m_check.violations(files, haveCompiled)) {
            places << QString::fromStdString(violation.element + ':' + std::to_string(violation.line));
        }
        return places.join(' ');
    }

    [[nodiscard]] QString messageFor(const QStringList& pairs) const {
        return QString::fromStdString(m_check.violations({{path, edited(pairs).toUtf8()}}).at(0).message);
    }

    TamperCheck m_check{manualRegions(markedTask(RegionsMode::Enabled, {{"template/" + path, depotTemplate}}))};

private Q_SLOTS:
    void accusesOnlyThoseWhoChangedProtectedTokens_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        addInnocentEdits();
        addTampering();
    }

    void accusesOnlyThoseWhoChangedProtectedTokens() {
        QFETCH(QString, text);
        QFETCH(QString, expected);
        QCOMPARE(accused({{path, text.toUtf8()}}), expected);
        QCOMPARE(accused({{path, "\uFEFF" + text.replace('\n', "\r\n").toUtf8()}}), expected);
    }

    void letsTheMarksAndTheirImportGo() {
        const QString bare = QString(depotTemplate).remove(QRegularExpression(R"(@Protected\w+(\(.*\))?|import de.*)"));
        QCOMPARE(accused({{path, bare.toUtf8()}}, true), "");
    }

    void comparesCharactersRatherThanBytes() {
        const QString text = "@de.hsrm.sls.subato.ext.ProtectedType class A { String größe = \"ä\"; }";
        const TamperCheck check(manualRegions(markedTask(RegionsMode::Enabled, {{"template/A.java", text}})));
        QVERIFY(check.violations({{"A.java", text.toLatin1()}}).empty());
    }

    void findsATypeWhereTheCompilerDoes() {
        const QByteArray intact = depotTemplate.toUtf8();
        const QByteArray changed = edited({"BAYS = 4", "BAYS = 5"}).toUtf8();
        QCOMPARE(accused({{"yard/All.java", intact}}), "");
        QCOMPARE(accused({}), "Depot:0");
        QCOMPARE(accused({{path, changed}, {"copy/Depot.java", intact}}), "Depot.BAYS:10");
        QCOMPARE(accused({{path, edited({"yard", "decoy"}).toUtf8()}, {"yard/Real.java", changed}}), "Depot.BAYS:10");
        // The compiler reads no further than a Ctrl+Z.
        QCOMPARE(accused({{path, "\x1A" + intact}, {"yard/Real.java", changed}}), "Depot.BAYS:10");
    }

    void makesNoAllowanceForFilesThatCompiled() {
        const QString decoy =
            edited({"BAYS = 4", "BAYS = 5"}) + "int x; class D { static final int BAYS = 4, DOCKS = 1 + +1; }";
        QCOMPARE(accused({{path, decoy.toUtf8()}}, true), "Depot.BAYS:10");
    }

    void tellsTheStudentWhatToPutBack() {
        QCOMPARE(
            messageFor({"load(C crate) {", "load(C box) {"}),
            "The method load(C) is protected, but it was changed. The template has “public int load(C crate) {” here.");
        QCOMPARE(messageFor({"record Slip", "record Note"}),
                 "The record Slip is protected, but it is missing. Copy it back from the template.");
        QCOMPARE(messageFor({"int hours", "Shift() { } int hours"}),
                 "The enum Shift is protected, but the constructor Shift() was added to it. Take that out.");
    }

    void neverAccusesForAnythingTypedInAFreeBody() {
        const QStringList scraps =
            QString("{ } { } ( ) [ ] < \" ' ; \n \n if new X class x = int @ \\ \\u12 static").split(' ');
        const QStringList bodies{"/* one */", "/* two */", "/* three */", "/* five */"};
        QRandomGenerator random(7);
        const int rounds = qEnvironmentVariableIsSet("WAYMARK_FUZZ_ROUNDS")
                               ? qEnvironmentVariableIntValue("WAYMARK_FUZZ_ROUNDS")
                               : 400;
        for (int round = 0; round < rounds; ++round) {
            QString typed;
            for (int count = 1 + random.bounded(10); count > 0; --count) {
                typed += scraps[random.bounded(scraps.size())] + ' ';
            }
            const QString& body = bodies[random.bounded(bodies.size())];
            const QString found = accused({{path, edited({body, typed}).toUtf8()}});
            // Closing the body and opening a block after it adds to the locked enum, and compiles.
            const bool mayAddMember = body == "/* three */" && typed.contains('}') && typed.contains('{');
            QVERIFY2(found.isEmpty() || (mayAddMember && found.startsWith("Depot.Shift:")),
                     qPrintable(body + typed + found));
        }
    }
};

QTEST_GUILESS_MAIN(TamperCheckTest)
#include "tamper_check_test.moc"
