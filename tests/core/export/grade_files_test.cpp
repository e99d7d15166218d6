#include "core/export/csv.h"
#include "core/export/grade_files.h"
#include "tests/support/errors.h"
#include "tests/support/temporary_folder.h"

#include <QScopeGuard>
#include <QStringEncoder>
#include <QTest>
#include <QXmlStreamReader>

#include <sys/resource.h>

#include <csignal>

using namespace waymark;
using namespace waymark::test;

namespace {

/// Passes a public test and fails a hidden one, for 1 of 3 points.
GradedSubmission rowOf(const Student& student, bool hasTampered = false) {
    GradedSubmission row{.student = student};
    row.grade = {.score = 1,
                 .maxScore = 3,
                 .tests = {{"test_small", Outcome::Passed, 1, 1, true},
                           {"test_large[90210]", Outcome::Failed, 0, 2, false, "90211 != \x01<b>"}}};
    if (hasTampered) {
        row.grade.violations = {{"A.java", "A.f", 3, "List<T> was changed"}};
    }
    row.feedback = studentFeedback(row.grade, {});
    row.report = studentReport(row.feedback);
    return row;
}

std::vector<GradedSubmission> classOn(Platform platform) {
    return {rowOf({.name = "Zoë", .platform = platform, .id = "7"}),
            rowOf({.name = "Eve", .platform = platform, .id = "8"}, true)};
}

QList<QStringList> cellsOf(const QByteArray& csv) {
    return readCsv(TemporaryFolder({{"a.csv", csv}}).path("a.csv")).rows;
}

FilledSheet worksheet(const QByteArray& csv, const std::vector<GradedSubmission>& rows = classOn(Platform::Moodle)) {
    return moodleWorksheet(rows, TemporaryFolder({{"sheet.csv", csv}}).path("sheet.csv"));
}

const QByteArray english = "Identifier,\"Full name\",Grade,\"Maximum Grade\",\"Grade can be changed\",\"Last modified "
                           "(grade)\",\"Feedback comments\"\n"
                           "\"Participant 7\",Zoë,,100.00,Yes,-,\"See me, please.\"\n"
                           "\"Participant 8\",Eve,,100.00,Yes,-,\n"
                           "\"Participant 9\",Absent,55.00,100.00,Yes,-,\"- \"\"late\"\"\nagain\"\n";

const QByteArray gradebook = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1),Sorting (22),Current Score\n"
                             ",,,,,,Manual Posting,\n"
                             "    Points Possible,,,,,5.00,30.00,(read only)\n"
                             "\"Ray, Zoë\",7,s7,zr,A,4.00,,80\n"
                             "\"Doe, Eve\",8,s8,ed,A,3.00,,60\n"
                             "\"Absent, Al\",9,s9,aa,A,2.00,12.00,40\n";

} // namespace

class GradeFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void thePlainTableHasEachTestAndFlagsTampering() {
        const QList<QStringList> rows = cellsOf(plainCsv(classOn(Platform::Moodle)));
        QCOMPARE(rows[0].join(' '),
                 "name id email score max_score passed status tampered late test_small test_large[90210] notes");
        QCOMPARE(rows[1].join('|'), "Zoë|7||1|3|no|ok|no|no|1|0|");
        QCOMPARE(rows[2].join('|'), "Eve|8||1|3|no|ok|yes|no|1|0|A.java, line 3: List<T> was changed");
    }

    void namesStayTextInASpreadsheet() {
        for (const QString name : {"=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", "=\"a\",\nb"}) {
            const std::vector rows{rowOf({.name = name})};
            QCOMPARE(cellsOf(plainCsv(rows))[1][0], '\'' + name);
            QCOMPARE(cellsOf(canvasCsv(rows, "Task").content)[2][0], '\'' + name);
        }
        QCOMPARE(cellsOf(worksheet(QByteArray(english).replace("Eve", "=A1")).content)[2][1], "'=A1");
    }

    void fillsAWorksheetAndLeavesTheRest() {
        const FilledSheet sheet = worksheet(english);
        const QList<QStringList> rows = cellsOf(sheet.content);
        QCOMPARE(sheet.filledRows, 2);
        QCOMPARE(rows[0], cellsOf(english)[0]);
        QCOMPARE(rows[1][2], "33.33");
        QVERIFY(rows[1][6].startsWith("See me, please.<pre>NOT PASSED: 1 of 3 points"));
        QVERIFY(rows[2][6].contains("PROTECTED CODE WAS CHANGED") && rows[2][6].contains("List&lt;T&gt;"));
        QCOMPARE(rows[3], cellsOf(english)[3]);
        QVERIFY(!sheet.content.contains("9021"));
        QCOMPARE(worksheet(sheet.content).content, sheet.content);
    }

    void readsAWorksheetHoweverItWasSaved_data() {
        QTest::addColumn<QByteArray>("csv");
        QTest::addColumn<QString>("grade");
        QTest::newRow("German") << QByteArray("\xef\xbb\xbfID,Bewertung,Bestwertung\r\nTeilnehmer/in7,,\"6,00\"\r\n")
                                << "2,00";
        QTest::newRow("semicolons") << QByteArray("ID;Bewertung;Bestwertung\n;;\nTeilnehmer/in7;;10,5\n") << "3,50";
        QTest::newRow("saved by Excel") << QByteArray("sep=;\nID;Bewertung;Bestwertung\nTeilnehmer/in7;;6\n") << "2,00";
        QTest::newRow("no maximum") << QByteArray("ID,Bewertung,Feedback als Kommentar\nTeilnehmer/in7,,") << "1,00";
        QTest::newRow("a title") << QByteArray("Week 1\n\nidentifier, GRADE ,maximum grade\nParticipant 7,,9")
                                 << "3.00";
        QTest::newRow("UTF-16") << QByteArray(QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(
                                       u"Identifier\tGrade\tMaximum grade\nParticipant 7\t\t9.00\n"))
                                << "3.00";
        QTest::newRow("any language") << QByteArray("Tunniste,Arvosana,Enintään,Muokattu (arvosana),Palaute\n"
                                                    "Osallistuja 7,,\"12,00\",-,\n")
                                      << "4,00";
    }
    void readsAWorksheetHoweverItWasSaved() {
        QFETCH(QByteArray, csv);
        QTEST(cellsOf(worksheet(csv).content)[1][1], "grade");
    }

    void warnsOfWhatAWorksheetCannotTake() {
        const FilledSheet sheet =
            worksheet("Identifier,Grade,Maximum grade,Grade can be changed\nParticipant 7,5,9,No\n");
        QCOMPARE(cellsOf(sheet.content)[1][1], "5");
        QVERIFY(sheet.warnings[0].startsWith("Zoë's grade is locked"));
        QVERIFY(sheet.warnings[1].startsWith("Eve has no row"));
        QCOMPARE(cellsOf(worksheet("Identifier,Grade\nParticipant 8,\n").content)[1][2], "PROTECTED CODE WAS CHANGED");
    }

    void refusesAWorksheetThatWouldGiveWrongGrades() {
        VERIFY_ERROR(worksheet(""), "no students");
        VERIFY_ERROR(worksheet("a,b\n1,2\n"), "no column for grades");
        VERIFY_ERROR(worksheet("Identifier,Grade\nParticipant 1,\n"), "none of the students");
        VERIFY_ERROR(worksheet("Identifier,Grade,Maximum grade\nParticipant 7,,1.000\n"), "“1.000”");
        VERIFY_ERROR(worksheet("Identifier,Grade,Scale\nParticipant 7,,good\n"), "scale");
        VERIFY_ERROR(worksheet("Identifier,Grade\n\"Participant 7,\n"), "line 2");
        VERIFY_ERROR(worksheet("Identifier,Grade,Name\nParticipant 7,,Zo\xeb\n"), "UTF-8");
    }

    void anotherPlatformsIdMatchesNobody() {
        const std::vector rows{rowOf({.name = "eve", .platform = Platform::Gradescope, .id = "7"})};
        const QList<QStringList> cells = cellsOf(worksheet(english, rows).content);
        QCOMPARE(cells[1][2], "");
        QCOMPARE(cells[2][2], "33.33");
        VERIFY_ERROR(worksheet(QByteArray(english).replace("Zoë", "Eve"), rows), "none of the students");
    }

    void aGroupsGradeGoesToItsMembersAndNobodyElse() {
        const std::vector rows{rowOf({.name = "RD team", .platform = Platform::Moodle, .id = "7"})};
        const QByteArray members =
            "\nParticipant 7,Other,,9.00\nParticipant 8,R&D_team,,9.00\nParticipant 9,R&D_team,,9.00\n";
        const QList<QStringList> cells =
            cellsOf(worksheet("Identifier,Group,Grade,Maximum grade" + members, rows).content);
        QCOMPARE((QStringList{cells[1][2], cells[2][2], cells[3][2]}), (QStringList{"", "3.00", "3.00"}));
        // In an unknown language there is no telling which column has the groups.
        VERIFY_ERROR(worksheet("Tunniste,Ryhmä,Arvosana,Maksimi" + QByteArray(members).replace("R&D_", "RD "), rows),
                     "none of the students");
    }

    void aColumnOfStudentNumbersIsNotTheParticipants() {
        const QList<QStringList> cells =
            cellsOf(worksheet("Identifier,ID,Grade\nParticipant 7,1,\nParticipant 1,7,\n").content);
        QCOMPARE((QStringList{cells[1][2], cells[2][2]}), (QStringList{"1.00", ""}));
    }

    void warnsOfACanvasGradeThatIsReplaced() {
        const TemporaryFolder folder({{"book.csv", QByteArray(gradebook).replace("4.00,,", "4.00,EX,")}});
        QCOMPARE(canvasCsv(classOn(Platform::Canvas), "22", folder.path("book.csv")).warnings.value(0),
                 "Zoë's grade of EX is replaced by 10.00.");
    }

    void fillsOneColumnOfACanvasGradebook() {
        const TemporaryFolder folder({{"book.csv", gradebook}});
        QCOMPARE(canvasAssignments(folder.path("book.csv")), (QStringList{"Quiz (1)", "Sorting (22)"}));
        for (const char* assignment : {"sorting", "22", "Sorting (22)"}) {
            QCOMPARE(canvasCsv(classOn(Platform::Canvas), assignment, folder.path("book.csv")).content,
                     "Student,ID,SIS User ID,SIS Login ID,Section,Sorting (22)\r\nPoints Possible,,,,,30\r\n"
                     "\"Ray, Zoë\",7,s7,zr,A,10.00\r\n\"Doe, Eve [PROTECTED CODE WAS CHANGED]\",8,s8,ed,A,10.00\r\n"
                     "\"Absent, Al\",9,s9,aa,A,12.00\r\n");
        }
        folder.write("de.csv", "Student;ID;Sorting (22)\nMögliche Punkte;;4,50\nZoë;7;\n");
        QCOMPARE(cellsOf(canvasCsv(classOn(Platform::Canvas), "22", folder.path("de.csv")).content)[2][5], "1,50");
        const FilledSheet added = canvasCsv(classOn(Platform::Canvas), "Other", folder.path("book.csv"));
        QCOMPARE(cellsOf(added.content)[2][5], "1.00");
        QVERIFY(added.warnings[0].contains("no assignment “Other”"));
        QCOMPARE(cellsOf(canvasCsv(classOn(Platform::Canvas), "Other").content)[3].join('|'),
                 "Eve [PROTECTED CODE WAS CHANGED]|8||||1");
    }

    void theXmlIsWellFormedWhateverStudentsWrite() {
        const std::vector rows{rowOf({.name = QString("<a>\x1b&") + QChar(0xd800)}, true)};
        QXmlStreamReader xml(junitXml(rows, "]]>"));
        QStringList failures;
        while (!xml.atEnd()) {
            if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"failure") {
                failures << xml.attributes().value("message").toString();
            }
        }
        QVERIFY2(!xml.hasError(), qPrintable(xml.errorString()));
        QCOMPARE(failures, (QStringList{"90211 != \ufffd<b>", "PROTECTED CODE WAS CHANGED"}));
    }

    void aPageShowsTextAndNothingHidden() {
        GradedSubmission row = rowOf({.name = "<script>%2"}, true);
        row.feedback.tests[0].output = "</pre><img src=x>";
        const QByteArray page = feedbackPage(row, "<i>");
        for (const char* part : {"&lt;script&gt;%2", "&lt;img", "1 of 3 points", "Protected code was changed"}) {
            QVERIFY2(page.contains(part), part);
        }
        for (const char* part : {"<script", "<img", "<i>", "9021", "http:", "https:"}) {
            QVERIFY2(!page.contains(part), part);
        }
    }

    void eachStudentGetsAPageInsideTheFolder() {
        const TemporaryFolder folder;
        writeFeedbackPages(std::vector{rowOf({.name = "../a"}), rowOf({.name = "Bo"}), rowOf({.name = "bo"})}, "Task",
                           folder.path("pages"));
        QCOMPARE(folder.files().keys(), (QStringList{"pages/Bo.html", "pages/_._a.html", "pages/bo (2).html"}));
    }

    void aFullDiskLeavesTheOldPage() {
        const TemporaryFolder folder({{"Eve.html", "old"}});
        QString error;
        {
            rlimit before{};
            getrlimit(RLIMIT_FSIZE, &before);
            const rlimit tight{100, before.rlim_max};
            std::signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &tight);
            const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_FSIZE, &before); });
            error = errorFrom([&] { writeFeedbackPages(std::vector{rowOf({.name = "Eve"})}, "Task", folder.path()); });
        }
        QVERIFY2(error.contains("cannot write"), qPrintable(error));
        QCOMPARE(folder.files(), (FileMap{{"Eve.html", "old"}}));
    }
};

QTEST_GUILESS_MAIN(GradeFilesTest)
#include "grade_files_test.moc"
