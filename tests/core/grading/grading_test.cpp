#include "core/annotation/reference_json.h"
#include "core/grading/grader.h"
#include "core/grading/problems.h"
#include "tests/support/annotations.h"
#include "tests/support/python_task.h"
#include "tests/support/raw_zip.h"
#include "tests/support/summing_task.h"
#include "tests/support/temporary_folder.h"

#include <QTest>

using namespace waymark;
using namespace waymark::test;

namespace {

QStringList summaries(const QList<Problem>& problems) {
    QStringList lines;
    for (const Problem& problem : problems) {
        lines << problem.location + (problem.line > 0 ? ":" + QString::number(problem.line) : "") + " " +
                     problem.message;
    }
    return lines;
}

QString reportOn(const Task& task, const QByteArray& work) {
    const Footprint footprint = Grader(task, systemPython()).run({{"work.py", work}}).value();
    return text(studentReport(gradeRun(task, footprint, {}), footprint));
}

} // namespace

class GradingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void putsFilesWhereTheTaskExpectsThem_data() {
        QTest::addColumn<QString>("handedIn");
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("arranged");
        QTest::newRow("as asked") << "work.py util.py" << "work.py" << "util.py work.py";
        QTest::newRow("wrapped") << "a/b/work.py a/b/d/x.csv notes.txt" << "a/b/work.py" << "d/x.csv work.py";
        QTest::newRow("from a Mac") << "a/work.py __MACOSX/a/._work.py .DS_Store" << "a/work.py" << "work.py";
        QTest::newRow("with a backup") << "work.py old/work.py" << "work.py" << "old/work.py work.py";
        QTest::newRow("other case") << "Work.PY util.py" << "Work.PY" << "Work.PY util.py work.py";
        QTest::newRow("misnamed") << "ada/hw1 (2).py ada/test_mine.py" << "ada/hw1 (2).py" << "test_mine.py work.py";
        QTest::newRow("saved as text") << "work.py.txt" << "work.py.txt" << "work.py";
        QTest::newRow("no way to tell") << "a.py b.py" << "" << "a.py b.py";
        QTest::newRow("the task's names") << "work.py test_public.py test_hidden.py/x test_public/__init__.py"
                                          << "work.py" << "work.py";
        QTest::newRow("configuration") << "work.py conftest.py pytest.ini __init__.py work.so" << "work.py"
                                       << "work.py";
        QTest::newRow("file and folder") << "work.py a a/b" << "work.py" << "a/b work.py";
    }

    void putsFilesWhereTheTaskExpectsThem() {
        QFETCH(QString, handedIn);
        FileMap files;
        for (const QString& path : handedIn.split(QRegularExpression(" (?!\\()"))) {
            files.insert(path, path.toUtf8());
        }
        const FileMap result = arrangeSubmission(summing(), files);
        QTEST(result.keys().join(' '), "arranged");
        QTEST(QString(result.value("work.py")), "source");
    }

    void doesNotGuessBetweenVersions() {
        QVERIFY_THROWS_EXCEPTION(Error, std::ignore =
                                            arrangeSubmission(summing(), {{"v1/work.py", "1"}, {"v2/work.py", "2"}}));
    }

    void findsTheWorkAmongCopies_data() {
        QTest::addColumn<FileMap>("templates");
        QTest::addColumn<FileMap>("files");
        QTest::addColumn<FileMap>("found");
        const FileMap one{{"work.py", "todo\n"}};
        const FileMap done{{"work.py", "done"}};
        for (const char* path : {"mine/work.py", "work (1).py", "work_ada.py", "work.py.txt"}) {
            QTest::newRow(path) << one << FileMap{{"work.py", "todo\r\n"}, {path, "done"}} << done;
        }
        QTest::newRow("side by side") << one << FileMap{{"a/work.py", "todo"}, {"b/work.py", "done"}} << done;
        QTest::newRow("a notebook") << one << FileMap{{"work.py", "todo"}, {"work.ipynb", "{}"}}
                                    << FileMap{{"work.ipynb", "{}"}};
        QTest::newRow("only a driver") << one << FileMap{{"work.py", "todo\n"}, {"main.py", "run"}} << one;
        QTest::newRow("other line ends") << one << FileMap{{"a/work.py", "done"}, {"b/work.py", "done\r\n"}} << done;

        const QByteArray a = "public class A { int x; }";
        const QByteArray b = "public class B {}";
        const FileMap two{{"A.java", "public class A {}"}, {"B.java", b}};
        const FileMap whole{{"A.java", a}, {"B.java", b}};
        const auto row = [&](const char* name, const FileMap& files) { QTest::newRow(name) << two << files << whole; };
        row("in two folders", {{"x/A.java", a}, {"y/B.java", b}});
        row("above the templates", {{"A.java", a}, {"given/A.java", two["A.java"]}, {"given/B.java", b}});
        row("with an experiment", {{"A.java", a}, {"B.java", b}, {"try/B.java", "class B { int y; }"}});
        row("both as text", {{"A.java.txt", a}, {"B.java.txt", b}});
        row("with the student's name", {{"A_ada.java", a}, {"B.java", b}});
        row("with a backup", {{"A.java", a}, {"A - Copy.java", "public class A { int y; }"}, {"B.java", b}});
        const FileMap ownName{{"Aufgabe1.java", "public class Aufgabe1 {}"}};
        QTest::newRow("a class of another name") << FileMap{{"Main.java", "class Main {}"}} << ownName << ownName;
        QTest::newRow("a class that was moved")
            << two << FileMap{{"All.java", "class A {} class All {}"}, {"B.java", b}}
            << FileMap{{"All.java", "class A {} class All {}"}, {"B.java", b}};
    }

    void findsTheWorkAmongCopies() {
        QFETCH(FileMap, templates);
        QFETCH(FileMap, files);
        Task task{.language = templates.contains("work.py") ? "python" : "java"};
        addFiles(task, FileType::Template, templates, true);
        FileMap arranged = arrangeSubmission(task, files);
        arranged.removeIf([](FileMap::iterator file) { return file.key().endsWith(".py") && file.key() != "work.py"; });
        QTEST(arranged, "found");
    }

    void accusesNobodyWhoHandedInNoSource() {
        Task task{.language = "java", .regionsMode = RegionsMode::Enabled};
        addFiles(task, FileType::Template, {{"A.java", "@de.hsrm.sls.subato.ext.ProtectedType class A {}"}}, true);
        const Footprint footprint = Grader(task, {}).run({{"report.pdf", "%PDF"}}).value();
        QVERIFY(footprint.violations.empty());
        QCOMPARE(text(footprint.failures.at(0).message), "There is no source file to grade. The task asks for A.java.");
    }

    void saysThatAFileIsInTheWrongPackage() {
        Task task{.language = "java"};
        addFiles(task, FileType::Solution, {{"A.java", "public class A {}"}}, false);
        addFiles(task, FileType::Test,
                 {{"ATest.java", "public class ATest { @org.junit.Test public void t() { new A(); } }"}}, false);
        const Footprint footprint = Grader(task, {}).run({{"hw/A.java", "package hw; public class A {}"}}).value();
        QVERIFY(
            text(studentReport(gradeRun(task, footprint, {}), footprint)).contains("Remove its line “package hw;”"));
    }

    void readsNoLinksAndNoClutter() {
        const TemporaryFolder folder(
            {{"ada/work.py", "x"}, {"ada/.git/config", ""}, {"ada/venv/a.py", ""}, {"secret", ""}});
        QVERIFY(QFile::link(folder.path("secret"), folder.path("ada/link.py")));
        const Submission submission = readSubmission(folder.path("ada/"));
        QCOMPARE(submission.name, "ada");
        QCOMPARE(submission.files.keys(), QStringList{"work.py"});
    }

    void refusesZipsThatLeadOut() {
        const TemporaryFolder folder;
        for (const FileMap& files : {FileMap{{"../work.py", ""}}, FileMap{{"/work.py", ""}}}) {
            folder.write("bad.zip", zipOf(files));
            QVERIFY_THROWS_EXCEPTION(Error, std::ignore = readSubmission(folder.path("bad.zip")));
        }
    }

    void givesEverySubmissionARowAndTheSameMaximum() {
        const TemporaryFolder folder(
            {{"ada.py", byLoop}, {"bob/work.py", bySum}, {"cy.py", "def total("}, {"eve.zip", "no"}});
        folder.write("di.ZIP", zipOf({{"di\\Work.py", byLoop}}));
        QStringList paths;
        for (const char* name : {"ada.py", "bob", "cy.py", "di.ZIP", "eve.zip"}) {
            paths << folder.path(name);
        }
        int reported = 0;
        const auto rows = Grader(summing(), systemPython()).grade(paths, [&](auto&&...) { ++reported; }).value();
        QStringList lines;
        for (const GradedSubmission& row : rows) {
            lines << QString("%1 %2 %3/%4 %5")
                         .arg(row.student.name, text(row.grade.statusName()))
                         .arg(row.grade.score)
                         .arg(row.grade.maxScore)
                         .arg(row.grade.passed ? "passed" : "no");
        }
        QCOMPARE(lines.join(", "),
                 "ada ok 4/4 passed, bob ok 2/4 no, cy compile-error 0/4 no, di ok 4/4 passed, eve error 0/4 no");
        QCOMPARE(reported, 5);
        QVERIFY(text(rows[1].report).contains("Add the items one by one."));
        QVERIFY(text(rows[2].report).contains("work.py, line 1: syntax error"));
        QVERIFY(text(rows[4].errors.at(0)).contains("cannot be read as a zip"));
    }

    void aFaultOfTheTaskIsNoStudentsGrade() {
        const TemporaryFolder folder({{"ada.py", byLoop}});
        const Grader grader(pythonTask({{"work.py", byLoop}}, {{"test_work.py", "class ("}}), systemPython());
        QVERIFY_THROWS_EXCEPTION(Error, std::ignore = grader.grade({folder.path("ada.py"), folder.path("ada.py")}));
    }

    void compilesAReferenceScriptAgainstTheSolution() {
        Task task = summing();
        task.references = {
            {"scripted", "import pybryt, work\npybryt.ReturnValue(work.total([3, 4]))", ReferenceFormat::Script}};
        const Grader grader(task, systemPython());
        const Grade grade = evaluateRun(task, grader.run({{"work.py", bySum}}).value(), grader.references().value());
        QVERIFY(grade.passed);
        QCOMPARE(grade.references.at(0).name, "scripted");
    }

    void scoresWithoutRunning() {
        Task task;
        task.settings.testPoints = {{"test_a", 3}, {"test_a[2]", 0.5}};
        Footprint footprint;
        footprint.tests = {
            {"test_a[1]", "", Outcome::Passed}, {"test_a[2]", "", Outcome::Passed}, {"test_b", "", Outcome::Passed}};
        const ReferenceResult large{.points = 4, .maxPoints = 8};
        const ReferenceResult small{.satisfied = true, .points = 2, .maxPoints = 2};
        QCOMPARE(gradeRun(task, footprint, {large}).score, 8.5);
        QVERIFY(!gradeRun(task, footprint, {large}).passed);
        const Grade both = gradeRun(task, footprint, {large, small});
        QVERIFY(both.passed && both.score == 12.5 && both.maxScore == 12.5 && both.chosenReference == 1U);

        footprint.tests[2].outcome = Outcome::Skipped;
        const Grade skipped = gradeRun(task, footprint, {});
        QVERIFY(!skipped.passed && skipped.score == 3.5 && skipped.maxScore == 4.5);
    }

    void theReportGivesHiddenTestsNotAway_data() {
        QTest::addColumn<QByteArray>("work");
        QTest::newRow("assertion and output") << QByteArray("def total(items):\n    print(items)");
        QTest::newRow("traceback") << QByteArray("def total(items):\n    raise ValueError(items)");
        QTest::newRow("while loading") << QByteArray("total = str\nprint(secret := open('test_hidden.py').read())\n"
                                                     "raise SyntaxError(secret)");
    }

    void theReportGivesHiddenTestsNotAway() {
        QFETCH(QByteArray, work);
        const QString report = reportOn(summing(), work);
        QVERIFY2(report.contains("[1, 2, 4]") && report.contains("test_large") && !report.contains("9021"),
                 qPrintable(report));
    }

    void theReportPlacesASyntaxErrorThatOnlyHiddenTestsMet() {
        const Task task = pythonTask({{"work.py", ""}}, {}, {{"a.in", ""}, {"a.out", ""}, {"b.in", ""}, {"b.out", ""}});
        QCOMPARE(reportOn(task, "\nprint("), "NOT PASSED: 0 of 2 points\n\nPROBLEMS:\n  work.py, line 2: syntax "
                                             "error\n\nTESTS:\n  a: error\n  b: error\n");
    }

    void theReportLeavesOutTheParametersOfHiddenCases() {
        const QByteArray tests = "import pytest\n@pytest.mark.parametrize('n', [90210, 90211])\ndef test_n(n): pass";
        QCOMPARE(reportOn(pythonTask({{"work.py", ""}}, {}, {{"test_n.py", tests}}), ""),
                 "PASSED: 2 of 2 points\n\nTESTS:\n  test_n (case 1): passed\n  test_n (case 2): passed\n");
    }

    void findsProblemsInTheFiles() {
        QCOMPARE(summaries(taskProblems(summing())), QStringList());
        QCOMPARE(taskProblems({.language = "python"}).size(), 2);
        Task task = pythonTask({{"work.py", ""}}, {{"a.in", ""}, {"b.in", ""}, {"b.out", ""}});
        task.settings.mainProgram = "app.py";
        QCOMPARE(summaries(taskProblems(task)),
                 QStringList({"meta.xml The main program app.py is missing from the solution.",
                              "test/a.in a.in is no test without a.out."}));
    }

    void findsProblemsInAReference() {
        Footprint footprint;
        footprint.tests = {{"test_a"}};
        const Reference reference{
            .annotations = {before({value("1", {.test = "test_a"}), value("2", {.test = "test_b"})}), collection({})}};
        const QList<Problem> problems = referenceProblems(reference, "references/r.json", &footprint);
        QCOMPARE(problems.size(), 2);
        QCOMPARE(problems[0].annotation, reference.annotations[0].children[1].id);
        QCOMPARE(problems[1].annotation, reference.annotations[1].id);
        QCOMPARE(problems[1].severity, Problem::Severity::Warning);
    }

    void findsWhatDoesNotBehaveAsFiled() {
        const Task task = summing();
        const Grader grader(task, systemPython());
        const std::vector<Reference> references = grader.references().value();
        const Footprint footprint = grader.run({{"work.py", "def total(items):\n    return items[2] + 3"}}).value();
        const Grade grade = evaluateRun(task, footprint, references);
        const QStringList problems = summaries(solutionProblems(task, footprint, grade, references));
        QCOMPARE(problems.value(0),
                 "solution/work.py:2 The solution does not pass test_large: IndexError: list index out of range");
        QVERIFY(problems.value(1).startsWith("references/loop.json The solution does not meet"));
        QCOMPARE(summaries(sampleProblems({"ada", true}, grade)),
                 QStringList{"samples/pass/ada The sample ada should pass, but it does not pass test_large."});
        QVERIFY(sampleProblems({"ada", false}, grade).isEmpty());
    }
};

QTEST_GUILESS_MAIN(GradingTest)
#include "grading_test.moc"
