#include "core/grading/batch.h"
#include "core/grading/class_results.h"
#include "core/grading/run_cache.h"
#include "tests/support/errors.h"
#include "tests/support/raw_zip.h"
#include "tests/support/summing_task.h"
#include "tests/support/temporary_folder.h"

#include <QTest>
#include <QThread>

#include <filesystem>
#include <fstream>

using namespace waymark;
using namespace waymark::test;

namespace {

/// `Ada#7:work.py=1`, with the files as a run would get them, or with the cause that there are none.
QStringList describeClass(const QString& download, const Task& task = summing()) {
    const Roster roster = readDownload(download, task);
    QStringList lines;
    for (const Student& student : roster.students) {
        QStringList parts;
        try {
            const FileMap files = arrangeSubmission(task, roster.read(lines.size()).files);
            for (const auto& [path, content] : files.asKeyValueRange()) {
                parts << path + '=' + content;
            }
        } catch (const Error& error) {
            parts << error.what();
        }
        lines << student.name + (student.id.isEmpty() ? "" : '#' + student.id) + (student.isLate ? " late:" : ":") +
                     parts.join(',');
    }
    return lines;
}

/// A download of Python files, and a cache of its own.
struct SmallClass {
    explicit SmallClass(const FileMap& files) : download(files) {}

    [[nodiscard]] Batch batch(const Task& task = summing(), BatchOptions options = {}) const {
        options.cacheFolder = cache.path();
        return {Grader(task, systemPython()), readDownload(download.path(), task), options};
    }

    TemporaryFolder download;
    TemporaryFolder cache;
};

Scoring scoringOf(const Task& task) {
    return {task, Grader(task, systemPython()).references().value()};
}

struct Rows {
    [[nodiscard]] Batch::Progress keeper() {
        return [this](qsizetype student, const GradedSubmission& row, const Footprint&) { byStudent[student] = row; };
    }

    [[nodiscard]] QString scores() const {
        QStringList words;
        for (const GradedSubmission& row : byStudent) {
            words << row.student.name + ':' + pointsText(row.grade.score);
        }
        return words.join(' ');
    }

    [[nodiscard]] qsizetype runs() const { return std::ranges::count(byStudent, false, &GradedSubmission::isReused); }

    QMap<qsizetype, GradedSubmission> byStudent;
};

Rows graded(const Batch& batch, const Task& task = summing()) {
    Rows rows;
    batch.grade(scoringOf(task), rows.keeper());
    return rows;
}

} // namespace

class ClassTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsADownloadAsAFolderAndAsAZip_data() {
        QTest::addColumn<FileMap>("files");
        QTest::addColumn<QString>("students");
        const auto row = [](const char* name, const FileMap& files, const QString& students) {
            QTest::newRow(name) << files << students;
        };
        row("plain", {{"s10.py", "1"}, {"s9/src/Work.py", "2"}, {"cy.zip", zipOf({{"a/work.py", "3"}})}},
            "cy:work.py=3 | s9:Work.py=2,work.py=2 | s10:work.py=1");
        row("wrapped, with clutter",
            {{"a/b/ada.py", "1"}, {"a/b/bo.py", "2"}, {"a/grades.csv", ""}, {"__MACOSX/a/._b", ""}, {".DS_Store", ""}},
            "ada:work.py=1 | bo:work.py=2");
        row("a class of one", {{"class/ada/work.py", "1"}}, "ada:work.py=1");
        row("beside the template", {{"class/work.py", "0"}, {"class/ada/work.py", "1"}, {"class/bo/work.py", "2"}},
            "ada:work.py=1 | bo:work.py=2 | work:work.py=0");
        row("one of whom kept the task's name",
            {{"class/work.py", "0"}, {"class/a.py", "1"}, {"class/b.py", "2"}, {"class/c.py", "3"}},
            "a:work.py=1 | b:work.py=2 | c:work.py=3 | work:work.py=0");
        row("namesakes", {{"ada.py", "1"}, {"ada/work.py", "2"}}, "ada (1):work.py=1 | ada (2):work.py=2");
        row("numbers that are not Canvas's", {{"ada_2026_1_hw.py", "1"}, {"bo_2026_1_hw.py", "2"}},
            "ada_2026_1_hw:work.py=1 | bo_2026_1_hw:work.py=2");
        row("a start that all share", {{"lab_3_1001_work.py", "1"}, {"lab_3_1002_work.py", "2"}},
            "lab_3_1001_work:work.py=1 | lab_3_1002_work:work.py=2");
        row("a notebook that a browser saved", {{"ada.ipynb.json", "1"}, {"notes.json", ""}}, "ada.ipynb:work.ipynb=1");
        row("Canvas, with a zip unpacked beside itself",
            {{"ada_7_1_work.py", "1"},
             {"ada_7_2_util.py", "u"},
             {"bo_8_3_all.zip", "zip"},
             {"bo_8_3_all/work.py", "2"}},
            "ada#7:util.py=u,work.py=1 | bo#8:work.py=2");
        row("Moodle",
            {{"Kim Lee_1_assignsubmission_file/work.py", "1"},
             {"Kim Lee_2_assignsubmission_file_/work (1).py", "2"},
             {"Kim Lee_2_assignsubmission_file_/util.py", "u"},
             {"Al_B_3_assignsubmission_file_work.py", "3"},
             {"Al_B_3_assignsubmission_file_my_util.py", "u"},
             {"Zoe\u0308_4_assignsubmission_file/a.zip", zipOf({{"b.ZIP", zipOf({{"x/work.py", "4"}})}})},
             {"Text Only_5_assignsubmission_onlinetext/onlinetext.html", ""},
             {"by mail.py", "6"}},
            "Al_B#3:my_util.py=u,work.py=3 | by mail:work.py=6 | Kim Lee (1)#1:work.py=1 | Kim Lee "
            "(2)#2:util.py=u,work.py=2 | "
            "Text Only#5: | Zoë#4:work.py=4");
        row("Moodle, without a first name", {{". Sol_1_assignsubmission_file/work.py", "1"}}, ". Sol#1:work.py=1");
        row("Canvas",
            {{"ada_7_100_work.py", "old"},
             {"ada_LATE_7_1000_work-1.py", "new"},
             {"bo_8_101_work (1).py", "2"},
             {"bo_8_102_my_util-2.py", "u"},
             {"bo_8_103_data-1.txt", "d"},
             {"cy_9_text.html", ""}},
            "ada#7 late:work.py=new | bo#8:data-1.txt=d,my_util.py=u,work.py=2 | cy#9:");
        row("Gradescope",
            {{"assignment_1_export/submission_2/work.py", "1"},
             {"assignment_1_export/submission_4/work.py", "4"},
             {"assignment_1_export/submission_metadata.yml",
              "---\nsubmission_2:\n  :submitters:\n  - :name: \"Ren\\xE9\"\n    :sid: '007'\n  - :name: !binary |-\n"
              "      Wm/Dqw==\n    :sid:\n  :history:\n  - :submitters:\n    - :name: Nobody\nsubmission_3:\n"
              "  :submitters:\n  - {\":name\": Empty}\n"}},
            "Empty: | René#007:work.py=1 | submission_4:work.py=4 | Zoë:work.py=1");
        row("Gradescope, with damaged names", {{"submission_2/work.py", "1"}, {"submission_metadata.yml", "a: ["}},
            "submission_2:work.py=1");
        row("an old version beside the work", {{"ada/work.py", "1"}, {"ada/old.zip", "damaged"}},
            "ada:old.zip=damaged,work.py=1");
    }
    void readsADownloadAsAFolderAndAsAZip() {
        QFETCH(FileMap, files);
        QTEST(describeClass(TemporaryFolder(files).path()).join(" | "), "students");
        QTEST(describeClass(TemporaryFolder({{"all.zip", zipOf(files)}}).path("all.zip")).join(" | "), "students");
    }

    void keepsACanvasNumberThatTheTaskAsksFor() {
        const TemporaryFolder folder({{"ada_7_1_part-1.py", "1"}, {"ada_7_2_part-2-1.py", "2"}});
        QCOMPARE(describeClass(folder.path(), pythonTask({{"part-1.py", ""}, {"part-2.py", ""}})),
                 QStringList{"ada#7:part-1.py=1,part-2.py=2"});
    }

    void findsTheWorkInAZipBesideTheUntouchedTemplate() {
        Task task = summing();
        task.files << TaskFile{FileType::Template, "work.py", "0\n"};
        const QByteArray zip = zipOf({{"work.py", "1"}});
        const TemporaryFolder folder(
            {{"ada/work.py", "0\r\n"}, {"ada/a.zip", zip}, {"bo/work.py", "2"}, {"bo/old.zip", zip}});
        const QStringList students = describeClass(folder.path(), task);
        QCOMPARE(students.at(0), "ada:work.py=1");
        QVERIFY(students.at(1).endsWith("work.py=2"));
    }

    void readsNamesThatAreNotUtf8() {
        const TemporaryFolder folder({{"all.zip", rawZip({{"J\x81rgen.py", "1"}})}});
        QCOMPARE(describeClass(folder.path("all.zip")), QStringList{"Jürgen:work.py=1"});
        const TemporaryFolder unzipped;
        std::ofstream(unzipped.path().toStdString() + "/J\x81rgen.py") << "1";
        QCOMPARE(describeClass(unzipped.path()), QStringList{"J\ufffdrgen:work.py=1"});
        std::filesystem::remove(unzipped.path().toStdString() + "/J\x81rgen.py");
    }

    void oneStudentsBadWorkCostsNobodyElse_data() {
        QTest::addColumn<QByteArray>("zip");
        QTest::addColumn<QString>("cause");
        const QByteArray half = rawZip({{"work.py", "1"}, {"data", "x", 600 << 20}});
        QByteArray deep = zipOf({{"work.py", "1"}});
        for (int level = 0; level < 5; ++level) {
            deep = zipOf({{"inner.zip", deep}});
        }
        QTest::newRow("empty") << QByteArray() << "it is empty";
        QTest::newRow("cut short") << zipOf({{"work.py", "1"}}).chopped(9) << "cannot be read as a zip";
        QTest::newRow("checksum") << zipOf({{"work.py", "abc"}}).replace("abc", "abd") << "CRC";
        QTest::newRow("parent") << zipOf({{"a/../../work.py", "1"}}) << "leads out of the archive";
        QTest::newRow("absolute") << zipOf({{"/work.py", "1"}}) << "leads out of the archive";
        QTest::newRow("large source") << rawZip({{"work.py", "1", 11 << 20}}) << "10 MiB";
        QTest::newRow("large, in capitals") << rawZip({{"WORK.PY", "1", 11 << 20}}) << "10 MiB";
        QTest::newRow("large notebook") << rawZip({{"work.ipynb", "1", 201 << 20}}) << "200 MiB";
        QTest::newRow("bomb") << rawZip({{"work.py", "1"}, {"data", "x", 2'000'000'000}}) << "1 GiB";
        QTest::newRow("bomb of data alone") << rawZip({{"data", "x", 2'000'000'000}}) << "1 GiB";
        QTest::newRow("bomb in parts") << zipOf({{"a.zip", half}, {"b.zip", half}}) << "1 GiB";
        QTest::newRow("understated") << rawZip({{"work.py", "12345", 2}}) << "cannot be unpacked";
        QTest::newRow("deep") << deep << "more than 4 deep";
    }
    void oneStudentsBadWorkCostsNobodyElse() {
        QFETCH(QByteArray, zip);
        QFETCH(QString, cause);
        const TemporaryFolder folder({{"all.zip", zipOf({{"ada.py", "1"}, {"eve.zip", zip}})}});
        const QStringList lines = describeClass(folder.path("all.zip"));
        QCOMPARE(lines.value(0), "ada:work.py=1");
        QVERIFY2(lines.value(1).contains(cause), qPrintable(lines.value(1)));
    }

    void skipsLinksAndPathsThatLeadOut() {
        const TemporaryFolder folder(
            {{"all.zip", rawZip({{"../bo.py", "1"}, {"ada/work.py", "/etc/passwd", {}, true}})}, {"class/bo.py", "1"}});
        const Roster zipped = readDownload(folder.path("all.zip"), summing());
        QCOMPARE(zipped.skipped, QStringList{"“../bo.py” leads out of the archive."});
        QVERIFY(QFile::link(folder.path("class/bo.py"), folder.path("class/ada.py")));
        for (const Roster& roster : {zipped, readDownload(folder.path("class"), summing())}) {
            QVERIFY(roster.read(0).files.isEmpty());
            QVERIFY(roster.read(0).notes.value(0).contains("is a link"));
        }
    }

    void refusesWhatIsNoDownload() {
        const TemporaryFolder folder({{"class/grades.csv", ""}, {"page.zip", "<html>"}});
        VERIFY_ERROR(readDownload(folder.path("class"), summing()), "no submissions");
        VERIFY_ERROR(readDownload(folder.path("page.zip"), summing()), "cannot be read as a zip");
        VERIFY_ERROR(readDownload(folder.path("missing"), summing()), "no such folder or zip");
    }

    void runsEachContentOnceAndGroupsThoseWhoFailAlike() {
        const SmallClass small({{"ada.py", byLoop}, {"bo.py", bySum}, {"cy/x/work.py", bySum}, {"di.zip", "no"}});
        const Rows first = graded(small.batch());
        QCOMPARE(first.scores(), "ada:4 bo:2 cy:2 di:0");
        QCOMPARE(first.runs(), 3);
        const Rows second = graded(small.batch());
        QCOMPARE(second.runs(), 0);
        std::vector<const Grade*> grades;
        for (const GradedSubmission& row : second.byStudent) {
            QCOMPARE(row.report, first.byStudent[std::ssize(grades)].report);
            grades.push_back(&row.grade);
        }

        const std::vector<FailureGroup> groups = groupByFailure(grades);
        QCOMPARE(groups.size(), 2U);
        QCOMPARE(groups[0].students, (std::vector<std::size_t>{1, 2}));
        QCOMPARE(groups[0].failed, (std::vector<Criterion>{{0, 0}, {0, 1}}));
        QCOMPARE(text(titleOf({0, 0}, *grades[1], scoringOf(summing()).references)), "3");
        QCOMPARE(groups[1].failed.size(), criteriaOf(*grades[3]).size());
    }

    void rescoresWithoutRunning_data() {
        QTest::addColumn<qint64>("memoryBytes");
        QTest::newRow("from memory") << qint64{1 << 30};
        QTest::newRow("from the disk") << qint64{0};
    }
    void rescoresWithoutRunning() {
        QFETCH(qint64, memoryBytes);
        const SmallClass small({{"ada.py", byLoop}, {"bo.py", bySum}});
        const Batch batch = small.batch(summing(), {.memoryBytes = memoryBytes});
        QCOMPARE(graded(batch).scores(), "ada:4 bo:2");
        QVERIFY(QFile::remove(small.download.path("bo.py")));
        Scoring edited{summing(), {{.name = "any", .annotations = {requireCall("sum")}}}};
        edited.task.settings.testPoints["test_small"] = 10;
        QVERIFY(runsAlike(summing(), edited.task));
        Rows rows;
        QVERIFY(batch.rescore(edited, rows.keeper()));
        QCOMPARE(rows.scores(), "ada:11 bo:12");
        QCOMPARE(rows.runs(), 0);
    }

    void runsAgainWhenAnythingThatMattersChanges() {
        const SmallClass small({{"ada.py", byLoop}});
        QCOMPARE(graded(small.batch()).runs(), 1);
        std::vector<Task> tasks(4, summing());
        tasks[0].files.last().content += "\n";
        tasks[1].files.last().isPublic = true;
        tasks[2].settings.limits.memoryBytes /= 2;
        addFiles(tasks[3], FileType::Include, {{"data.txt", ""}}, true);
        for (const Task& task : tasks) {
            QVERIFY(!runsAlike(task, summing()));
            QCOMPARE(graded(small.batch(task), task).runs(), 1);
        }
        QCOMPARE(graded(small.batch(summing(), {.reusesRuns = false})).runs(), 1);

        const Batch batch = small.batch();
        QCOMPARE(graded(batch).runs(), 0);
        batch.discardRuns({0});
        QCOMPARE(graded(batch).runs(), 1);
        small.download.write("ada.py", bySum);
        QCOMPARE(graded(small.batch()).scores(), "ada:2");
    }

    void aStoppedBatchResumes() {
        FileMap files;
        for (int number = 0; number <= 2 * QThread::idealThreadCount(); ++number) {
            files.insert(QString("s%1.py").arg(number), byLoop + '#' + QByteArray::number(number));
        }
        const SmallClass small(files);
        std::stop_source stop;
        qsizetype done = 0;
        const auto stopAtOnce = [&](auto&&...) {
            ++done;
            stop.request_stop();
        };
        QVERIFY(!small.batch().grade(scoringOf(summing()), stopAtOnce, stop.get_token()));
        const Rows rest = graded(small.batch());
        QCOMPARE(rest.runs(), files.size() - done);
        QVERIFY(std::ranges::all_of(rest.byStudent, [](const GradedSubmission& row) { return row.grade.passed; }));
    }

    void aDamagedOrLostEntryIsAMiss() {
        const SmallClass small({{"ada.py", byLoop}});
        const Batch batch = small.batch(summing(), {.memoryBytes = 0});
        QCOMPARE(graded(batch).runs(), 1);
        const QString name = small.cache.files().firstKey();
        const QByteArray whole = small.cache.read(name);
        QByteArray flipped = whole;
        flipped[whole.size() / 2] = static_cast<char>(~whole[whole.size() / 2]);
        for (const QByteArray& damaged : {QByteArray(), whole.chopped(20), flipped}) {
            small.cache.write(name, damaged);
            const Rows rows = graded(batch);
            QCOMPARE(rows.runs(), 1);
            QCOMPARE(rows.scores(), "ada:4");
        }
    }

    void gradesWhereNoCacheCanBeWritten() {
        const TemporaryFolder folder({{"ada.py", byLoop}});
        const Batch batch(Grader(summing(), systemPython()), readDownload(folder.path(), summing()),
                          {.cacheFolder = folder.path("ada.py/cache")});
        QCOMPARE(graded(batch).scores(), "ada:4");
        QCOMPARE(outcomes(*batch.footprint(0)), "test_small:passed test_large:passed");
        QCOMPARE(batch.files(0), (FileMap{{"work.py", byLoop}}));
    }

    void trustsADoubtfulRunOnlyTheSecondTime() {
        using enum RunCache::Trust;
        const TemporaryFolder folder;
        RunCache cache(folder.path(), 1 << 20);
        const Footprint timedOut{.status = Status::Timeout};
        cache.store("key", timedOut, Doubtful);
        QVERIFY(cache.load("key", Doubtful) && !cache.load("key", Settled));
        cache.store("key", timedOut, Doubtful);
        QCOMPARE(cache.load("key", Settled).value().status, Status::Timeout);
    }

    void theCacheStaysWithinItsSize() {
        const TemporaryFolder folder({{"notes.txt", ""}});
        RunCache cache(folder.path(), 2000);
        for (int number = 0; number < 100; ++number) {
            cache.store(QByteArray::number(number), {}, RunCache::Trust::Settled);
            QVERIFY(folder.files().values().join().size() <= 2000);
        }
        QVERIFY(folder.has("notes.txt"));
        QVERIFY(folder.files().size() > 10);
    }
};

QTEST_GUILESS_MAIN(ClassTest)
#include "class_test.moc"
