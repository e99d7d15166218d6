#include "core/task/new_task.h"
#include "core/task/task_folder.h"
#include "tests/support/temporary_folder.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTest>

#include <csignal>

using namespace waymark;
using test::TemporaryFolder;

namespace {

struct Finished {
    int status = -1;
    QString out;
    QString err;

    [[nodiscard]] QJsonDocument json() const { return QJsonDocument::fromJson(out.toUtf8()); }
};

Finished waymarkIn(const TemporaryFolder& folder, const QStringList& arguments) {
    QProcess process;
    process.setWorkingDirectory(folder.path());
    process.start(QCoreApplication::applicationDirPath() + "/../waymark", arguments);
    process.closeWriteChannel();
    const bool exited = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

#define VERIFY_STATUS(finished, expected)                                                                              \
    QVERIFY2((finished).status == (expected), qPrintable((finished).out + (finished).err))
#define VERIFY_HOLDS(text, part) QVERIFY2((text).contains(part), qPrintable(text))

const FileMap squares{
    {"good.py", "squares = [n * n for n in range(4)]\nprint(squares)\n"},
    {"near.py", "squares = [0, 1, 4, 8]\nprint(squares)\n"},
    {"dies.py", "squares = [n * n for n in range(4)]\n1 / 0\n"},
    {"reference.py", "import pybryt\npybryt.Value([0, 1, 4, 9], success_message='Yes', failure_message='No')\n"},
    {"damaged.json", "{\"version\": 1,"},
    {"newer.json", R"({"version": 999, "annotations": []})"},
    {"damaged.footprint", "text"},
};

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        if (qEnvironmentVariableIsEmpty("WAYMARK_PYTHON")) {
            qputenv("WAYMARK_PYTHON", "/usr/bin/python3"); // The one that has Debian's numpy and pytest.
        }
    }

    void failsWithTheCause_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* command, const char* cause) {
            QTest::addRow("[%s]", command) << command << cause;
        };
        row("", "Commands");
        row("frobnicate", "frobnicate");
        row("new", "DIR is required");
        row("new a --lang cobol", "cobol");
        row("execute missing.py", "missing.py");
        row("execute good.py --timeout 0", "--timeout");
        row("execute good.py --timeout nan", "--timeout");
        row("execute good.py --python /nowhere/python", "/nowhere/python");
        row("execute good.py -d near.py", "will not be replaced");
        row("compile dies.py", "ZeroDivisionError");
        row("compile reference.py -d newer.json", "will not be replaced");
        row("compile reference.py -n ../up", "cannot be that of a file");
        row("check damaged.json good.py", "damaged.json");
        row("check newer.json good.py", "newer");
        row("check reference.py missing.py", "missing.py");
        row("check reference.py damaged.footprint", "damaged.footprint");
        row("check reference.py good.py -d good.py", "will not write over it");
        row("check reference.py good.py -d near.py", "will not be replaced");
        row("check reference.py good.py -t json -d newer.json", "will not be replaced");
        row("grade . good.py", "meta.xml");
        row("grade . missing.py", "missing.py");
        row("grade .", "--class is required");
        row("grade . --class . --moodle out.csv", "--moodle-worksheet");
        row("export . --format tar -o a.zip", "tar");
    }

    void failsWithTheCause() {
        QFETCH(QString, command);
        QFETCH(QString, cause);
        const TemporaryFolder folder(squares);
        const Finished finished = waymarkIn(folder, QProcess::splitCommand(command));
        VERIFY_STATUS(finished, 2);
        VERIFY_HOLDS(finished.err, cause);
        QCOMPARE(finished.out, "");
        QCOMPARE(folder.files(), squares);
    }

    void executeReportsOneProgramAsAnObject() {
        const TemporaryFolder folder(FileMap{{"a.py", "a = 5\nb = 5\nc = 6\nprint('hi')\n"}});
        const Finished finished = waymarkIn(folder, {"execute", "a.py", "--json"});
        VERIFY_STATUS(finished, 0);
        const QJsonDocument run = finished.json();
        QCOMPARE(run["status"].toString(), "ok");
        QCOMPARE(run["stdout"].toString(), "hi\n");
        QCOMPARE(run["observations"].toInt(), 3); // The call of print is no value.
        QCOMPARE(run["values"].toInt(), 2);
        QVERIFY(run["seconds"].toDouble() > 0);
        QCOMPARE(run["errors"], QJsonValue(QJsonArray()));
    }

    void executeReportsSeveralInOrder() {
        const TemporaryFolder folder(
            {{"ada/main.py", "while True: pass"}, {"bo/main.py", "x = 1"}, {"cy/main.py", "1 / 0"}});
        const Finished finished = waymarkIn(folder, {"execute", "ada/main.py", "bo/main.py", "cy/main.py", "-p",
                                                     "--timeout", "2", "-d", "out", "--json"});
        VERIFY_STATUS(finished, 1);
        QStringList statuses;
        for (const auto& run : finished.json().array()) {
            statuses << run[u"status"].toString();
        }
        QVERIFY(statuses.takeFirst() != "ok");
        QCOMPARE(statuses, (QStringList{"ok", "error"}));
        VERIFY_HOLDS(finished.json()[2][u"errors"][0].toString(), "ZeroDivisionError");
        QCOMPARE(QDir(folder.path("out")).entryList(QDir::Files),
                 (QStringList{"ada-main.footprint", "bo-main.footprint", "cy-main.footprint"}));
    }

    void studentsCannotSteerTheTerminal() {
        const TemporaryFolder folder(
            FileMap{{"a.py", R"(print("\x1b[2J\x9b\r\u202e\n✓ b.py  ok"); raise Exception("\x1b]0;x\a"))"}});
        const Finished plain = waymarkIn(folder, {"execute", "a.py"});
        const Finished json = waymarkIn(folder, {"execute", "a.py", "--json"});
        for (const QChar c : QString("\x1b\r\a\u009b\u202e")) {
            QVERIFY(!(plain.out + plain.err + json.out).contains(c));
        }
        VERIFY_HOLDS(plain.out, "\n  ✓ b.py");
        QVERIFY(json.json()["stdout"].toString().startsWith("\x1b[2J\u009b\r"));
    }

    void checkNeedsTheReferenceSatisfiedAndTheRunOk() {
        const TemporaryFolder folder(squares);
        const Finished good = waymarkIn(folder, {"check", "reference.py", "good.py"});
        VERIFY_STATUS(good, 0);
        QCOMPARE(good.out, "REFERENCE: reference\nSATISFIED: True\nMESSAGES:\n  - Yes\n");

        const Finished near = waymarkIn(folder, {"check", "reference.py", "near.py"});
        VERIFY_STATUS(near, 1);
        QCOMPARE(near.out, "REFERENCE: reference\nSATISFIED: False\nMESSAGES:\n  - No\n");
        VERIFY_HOLDS(near.err, "[0, 1, 4, 8]");

        const Finished dies = waymarkIn(folder, {"check", "reference.py", "dies.py", "-t", "json"});
        VERIFY_STATUS(dies, 1);
        QCOMPARE(dies.json()["status"].toString(), "error");
        QVERIFY(dies.json()["references"][0][u"satisfied"].toBool());
    }

    void savedFormsGiveTheSameVerdicts() {
        const TemporaryFolder folder(squares);
        QCOMPARE(waymarkIn(folder, {"compile", "reference.py", "-n", "squares"}).status, 0);
        QCOMPARE(waymarkIn(folder, {"execute", "good.py", "near.py", "-d", "runs"}).status, 0);
        QCOMPARE(waymarkIn(folder, {"check", "squares.json", "runs/good.footprint"}).status, 0);
        QCOMPARE(waymarkIn(folder, {"check", "squares.json", "runs/near.footprint", "-d", "report.txt"}).status, 1);
        QVERIFY(folder.read("report.txt").startsWith("REFERENCE: squares\nSATISFIED: False"));
    }

    void aCheckedProgramCannotReadItsReference() {
        const TemporaryFolder folder(squares);
        folder.write("peeks.py", "squares = eval(open('reference.py').read().split('(')[1].split(', s')[0])\n");
        const Finished finished = waymarkIn(folder, {"check", "reference.py", "peeks.py"});
        VERIFY_STATUS(finished, 1);
        VERIFY_HOLDS(finished.err, "FileNotFoundError");
    }

    void pythonPassesArgumentsAndStatusThrough() {
        const TemporaryFolder folder(FileMap{{"a.py", "import pybryt, sys\nprint(sys.argv[1:])\nsys.exit(7)\n"}});
        const Finished script = waymarkIn(folder, {"python", "a.py", "--help", "grade", "--python", "x"});
        VERIFY_STATUS(script, 7);
        QCOMPARE(script.out, "['--help', 'grade', '--python', 'x']\n");
        QCOMPARE(waymarkIn(folder, {"python", "-c", "print(6 * 7)"}).out, "42\n");
    }

    void aNewTaskPassesWithItsSolutionAlone() {
        const TemporaryFolder folder(FileMap{{"notes.txt", "Mine"}});
        QCOMPARE(waymarkIn(folder, {"new", "task", "--lang", "python"}).status, 0);
        const Finished graded =
            waymarkIn(folder, {"grade", "task", "task/solution/exercise.py", "task/template", "--json"});
        VERIFY_STATUS(graded, 0);
        const QJsonValue solution = graded.json()["submissions"][0];
        QVERIFY2(solution[u"passed"].toBool(), qPrintable(graded.out));
        QCOMPARE(solution[u"score"].toDouble(), 4);
        QCOMPARE(solution[u"maxScore"].toDouble(), 4);
        QCOMPARE(solution[u"tests"][0][u"status"].toString(), "passed");
        QVERIFY(solution[u"references"][0][u"satisfied"].toBool());
        QCOMPARE(solution[u"violations"], QJsonValue(QJsonArray()));
        QCOMPARE(graded.json()["submissions"][1][u"passed"], QJsonValue(false));

        const FileMap before = folder.files();
        QCOMPARE(waymarkIn(folder, {"new", "task", "--lang", "java"}).status, 2);
        QCOMPARE(waymarkIn(folder, {"export", "task", "--format", "stef", "-o", "task/meta.xml"}).status, 2);
        QCOMPARE(waymarkIn(folder, {"export", "task", "--format", "stef", "-o", "notes.txt"}).status, 2);
        QCOMPARE(folder.files(), before);
        QCOMPARE(waymarkIn(folder, {"export", "task", "--format", "stef", "-o", "task.zip"}).status, 0);
        QVERIFY(folder.read("task.zip").contains("task/solution/exercise.py"));
        QCOMPARE(waymarkIn(folder, {"import", "task.zip", "task"}).status, 2);
        QCOMPARE(waymarkIn(folder, {"import", "task.zip", "copy"}).status, 0);
        QCOMPARE(loadTask(folder.path("copy")), loadTask(folder.path("task")));

        folder.write("copy/solution/exercise.py", "");
        const QStringList handOut{"export", "copy", "--format", "student", "-o", "copy.zip", "--json"};
        const Finished refused = waymarkIn(folder, handOut);
        VERIFY_STATUS(refused, 1);
        QCOMPARE(refused.json()["problems"][0][u"severity"].toString(), "error");
        QVERIFY(!folder.has("copy.zip"));
        QCOMPARE(waymarkIn(folder, handOut + QStringList{"--no-validate"}).json()["files"].toArray().size(), 3);
    }

    void validateAnswersNoOnlyForErrors() {
        const TemporaryFolder folder;
        QCOMPARE(waymarkIn(folder, {"new", "task"}).status, 0);
        folder.write("task/references/empty.json", R"({"version": 1, "annotations": [{"kind": "value", "value": "-7"},
                                                       {"kind": "and", "children": []}]})");
        const Finished warned = waymarkIn(folder, {"validate", "task"});
        VERIFY_STATUS(warned, 0);
        VERIFY_HOLDS(warned.out, "0 errors, 2 warnings.");

        QVERIFY(QFile::remove(folder.path("task/template/exercise.py")));
        const Finished failed = waymarkIn(folder, {"validate", "task", "--json"});
        VERIFY_STATUS(failed, 1);
        QCOMPARE(failed.json()["valid"], QJsonValue(false));
        QCOMPARE(failed.json()["problems"][0][u"path"].toString(), "template/exercise.py");
        QCOMPARE(waymarkIn(folder, {"validate", "nowhere"}).status, 2);
    }

    void everySampleLandsWhereItIsFiled_data() {
        QTest::addColumn<QString>("example");
        QVERIFY(!exampleFolders().isEmpty());
        for (const QString& example : exampleFolders()) {
            QTest::newRow(qPrintable(QDir(example).dirName())) << example;
        }
    }

    void everySampleLandsWhereItIsFiled() {
        QFETCH(QString, example);
        QMap<QString, bool> shouldPass{{example + "/solution", true}, {example + "/template", false}};
        for (const Sample& sample : loadTask(example).samples) {
            shouldPass[example + '/' + sample.location()] = sample.shouldPass;
        }
        const Finished graded =
            waymarkIn(TemporaryFolder(), QStringList{"grade", example, "--json"} + shouldPass.keys());
        VERIFY_STATUS(graded, 0);
        const QJsonArray submissions = graded.json()["submissions"].toArray();
        QCOMPARE(submissions.size(), shouldPass.size());
        int wrongMethods = 0;
        for (const auto& submission : submissions) {
            const bool passed = submission[u"passed"].toBool();
            QVERIFY2(passed == shouldPass[submission[u"path"].toString()],
                     QJsonDocument(submission.toObject()).toJson());
            const QJsonArray tests = submission[u"tests"].toArray();
            const bool passesTests =
                std::all_of(tests.begin(), tests.end(), [](const auto& test) { return test[u"status"] == "passed"; });
            wrongMethods += passesTests && !passed ? 1 : 0;
        }
        QVERIFY(wrongMethods > 0);
    }

    void gradesAClassIntoFilesAndGoesOnAfterAnInterruption() {
        const TemporaryFolder folder({{"class/Bo_2_assignsubmission_file/work.zip", "damaged"},
                                      {"class/Cy_3_assignsubmission_file/exercise.py", "import time\ntime.sleep(60)"},
                                      {"sheet.csv", "Identifier,Grade,Maximum grade\nParticipant 1,,20.00\n"}});
        qputenv("XDG_CACHE_HOME", folder.path("cache").toUtf8());
        VERIFY_STATUS(waymarkIn(folder, {"new", "task"}), 0);
        folder.write("class/Ada_1_assignsubmission_file/mine.py", folder.read("task/solution/exercise.py"));
        const QStringList command = QProcess::splitCommand(
            u"grade task --class class --json --csv all.csv --junit all.xml "
            "--canvas canvas.csv --moodle moodle.csv --moodle-worksheet sheet.csv --feedback pages");

        QProcess process;
        process.setWorkingDirectory(folder.path());
        process.start(QCoreApplication::applicationDirPath() + "/../waymark", command);
        QTRY_COMPARE_WITH_TIMEOUT(QDir(folder.path("cache/waymark/runs")).entryList({"*.run"}).size(), 2, 60'000);
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 2);
        QVERIFY(process.readAllStandardError().contains("Stopped after 2 of 3"));
        QVERIFY(!folder.has("all.csv"));

        folder.write("class/Cy_3_assignsubmission_file/exercise.py", "");
        const Finished graded = waymarkIn(folder, command);
        VERIFY_STATUS(graded, 0);
        QCOMPARE(graded.json()["submissions"][0][u"reused"], QJsonValue(true));
        QCOMPARE(graded.json()["submissions"][2][u"reused"], QJsonValue(false));
        VERIFY_HOLDS(graded.err, "Bo has no row");
        VERIFY_HOLDS(QString(folder.read("moodle.csv")), "Participant 1,20.00,20.00");
        VERIFY_HOLDS(QString(folder.read("all.csv")), "cannot be read as a zip");
        QVERIFY(folder.has("all.xml") && folder.has("canvas.csv") && folder.has("pages/Cy.html"));
    }

    void gradeSaysWhyAnAnnotationFailed() {
        const QString example = exampleFolder("insertion-sort");
        const Finished graded = waymarkIn(TemporaryFolder(), {"grade", example, example + "/samples/fail/selection"});
        VERIFY_STATUS(graded, 0);
        for (const char* part : {"selection  failed  6 of 9 points", "5 of 5 tests passed",
                                 "✗ [1, 3, 6, 8, 9, 2, 7, 4]", "sorting.py line", "stages of an insertion sort"}) {
            VERIFY_HOLDS(graded.out, part);
        }
    }

    void regionsListsElementsAndProblems() {
        const FileMap files{{"meta.xml", R"(<task trackingId="1" lang="java" protectedRegions="auto"><files>
                                <file type="template" path="A.java"/><file type="test" path="T.java"/></files></task>)"},
                            {"template/A.java", "\uFEFFclass A {\r\nint f(long n) { }\r\n@ProtectedField int n; }"},
                            {"test/T.java", "class T {\n\nint n = new A().f(1); }"}};
        const TemporaryFolder folder(files);
        const Finished json = waymarkIn(folder, {"regions", ".", "--json"});
        VERIFY_STATUS(json, 1);
        const QJsonDocument expected = QJsonDocument::fromJson(R"({"method": {"name": "A.f", "kind": "method",
            "parameters": ["long"], "line": 2, "origin": "auto", "enableBody": true, "enableComponents": false,
            "usedBy": [{"path": "T.java", "line": 3}]}, "readOnly": [[0, 9], [10, 25], [26, 27], [51, 52]]})");
        QCOMPARE(json.json()["files"][0]["elements"][1], expected["method"]);
        QCOMPARE(json.json()["files"][0]["readOnly"], expected["readOnly"]);
        QCOMPARE(json.json()["problems"][0]["line"], 3);

        const Finished listing = waymarkIn(folder, {"regions", exampleFolder("ring-buffer")});
        VERIFY_STATUS(listing, 0);
        VERIFY_HOLDS(listing.out.simplified(), "20 manual record RingBuffer.Ends components free");
    }

    void tamperingFailsASubmissionAndLeavesItsScore() {
        const QString example = exampleFolder("ring-buffer");
        const QByteArray solution = loadTask(example).contents(FileType::Solution).first();
        const TemporaryFolder folder(
            {{"renamed/RingBuffer.java", QByteArray(solution).replace("visitor", "guest")},
             {"unclosed/RingBuffer.java", QByteArray(solution).replace("count--;", "if (true) {")}});
        const Finished graded = waymarkIn(folder, {"grade", example, "renamed", "unclosed", "--json"});
        VERIFY_STATUS(graded, 0);
        const QJsonValue renamed = graded.json()["submissions"][0];
        QCOMPARE(renamed["passed"], false);
        QCOMPARE(renamed["score"], renamed["maxScore"]);
        QCOMPARE(renamed["violations"][0]["element"], "RingBuffer.forEach");
        VERIFY_HOLDS(renamed["report"].toString(), "RingBuffer.java, line 64: The method forEach");
        const QJsonValue unclosed = graded.json()["submissions"][1];
        QCOMPARE(unclosed["status"], "compile-error");
        QCOMPARE(unclosed["violations"], QJsonValue(QJsonArray()));
    }

    void doctorSaysWhatIsMissing() {
        const TemporaryFolder folder;
        const Finished healthy = waymarkIn(folder, {"doctor"});
        VERIFY_STATUS(healthy, 0);
        VERIFY_HOLDS(healthy.out, "bubblewrap");
        const Finished sick = waymarkIn(folder, {"--python", "/nowhere/python", "doctor", "--json"});
        VERIFY_STATUS(sick, 1);
        VERIFY_HOLDS(sick.json()["python"][u"detail"].toString(), "/nowhere/python");
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "command_line_test.moc"
