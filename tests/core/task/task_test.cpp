#include "core/task/new_task.h"
#include "core/task/task_folder.h"
#include "tests/support/errors.h"
#include "tests/support/temporary_folder.h"

#include <QRandomGenerator>
#include <QScopeGuard>
#include <QStringEncoder>
#include <QTest>
#include <QUuid>

#include <csignal>
#include <sys/resource.h>
#include <sys/stat.h>

using namespace waymark;
using namespace std::chrono_literals;
using test::errorFrom;
using test::TemporaryFolder;

namespace {

const QByteArray foreignMeta = R"(<?xml version='1.0'?>
<!-- before -->
<task subatoId="15" trackingId="0b0e9a52-7f0c-4a51-9d38-5e2f6c1a7b44" lang="python">
  <name>Größe &amp; more</name>
  <evaluatorParams>
    <!-- among the parameters -->
    <param key="a" value="1"/>
  </evaluatorParams>
  <submissionModes default="TEXT"><submissionMode name="TEXT"/></submissionModes>
  <files>
    <file public="true" type="template" path="a.py"/>
    <!-- among the files -->
    <file public="false" type="solution" path="a.py" theirs="kept"/>
    <file public="false" type="acceptanceTest" path="deep/test_a.py"/>
  </files>
  <custom>
    <theirs>kept</theirs>
  </custom>
</task>
)";

FileMap foreignFiles() {
    return {{"meta.xml", foreignMeta},
            {"template/a.py", "template"},
            {"solution/a.py", "solution"},
            {"acceptanceTest/deep/test_a.py", "test"},
            {"text/text.md", "\xEF\xBB\xBF# A\r\n"},
            {"text/images/a.png", QByteArray("\x89PNG\0", 5)},
            {"references/one.v2.json", "{}"},
            {"references/two.py", "import pybryt"},
            {"samples/fail/x/a.py", "x"},
            {"samples/pass/y/lib/b.py", "y"}};
}

FileMap withMeta(const QByteArray& from, const QByteArray& to) {
    FileMap files = foreignFiles();
    files["meta.xml"].replace(from, to);
    return files;
}

/// All that a task means, without the text that it happened to be loaded from.
Task meaningOf(Task task) {
    task.loadedMeta.clear();
    return task;
}

void editAtRandom(Task& task, QRandomGenerator& random) {
    const QStringList words{"a", "b.py", "ü <&\"'>", "two\nlines", "]]>", ""};
    const QStringList paths{"a.py", "b.py", "pkg/a.py", "ü &.txt"};
    const auto pick = [&](const auto& from) { return from[random.bounded(static_cast<int>(from.size()))]; };
    const auto anyFile = [&] { return random.bounded(task.files.size()); };
    const TaskFile file{pick(allFileTypes), pick(paths), pick(words).toUtf8(), random.bounded(2) == 0};
    switch (task.files.isEmpty() ? 0 : random.bounded(11)) {
    case 0:
    case 1:
        if (task.file(file.type, file.path) == nullptr) {
            task.files.insert(random.bounded(task.files.size() + 1), file);
        }
        break;
    case 2: task.files.removeAt(anyFile()); break;
    case 3: task.files.move(anyFile(), anyFile()); break;
    case 4: task.files[anyFile()].isPublic = file.isPublic; break;
    case 5: task.description = pick(words); break;
    case 6: task.evaluatorParams = {{pick(words), pick(words)}, {"a", pick(words)}}; break;
    case 7: task.settings.testPoints[pick(words)] = random.generateDouble(); break;
    case 8:
        task.settings.limits = {.testTime = 1ms * random.bounded(1, 99'999), .outputBytes = random.bounded(1, 9999)};
        break;
    case 9: task.settings = {.interpreter = pick(words), .mainProgram = pick(paths)}; break;
    default: task.attempts = random.bounded(3);
    }
}

} // namespace

class TaskTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsEveryPart() {
        const Task task = loadTask(TemporaryFolder(foreignFiles()).path());
        QCOMPARE(task.name, "Größe & more");
        QCOMPARE(task.language, "python");
        QCOMPARE(task.evaluatorParams.value("a"), "1");
        QCOMPARE(task.files, (QList<TaskFile>{{FileType::Template, "a.py", "template", true},
                                              {FileType::Solution, "a.py", "solution", false},
                                              {FileType::AcceptanceTest, "deep/test_a.py", "test", false}}));
        QCOMPARE(task.statement.attachments.keys(), QStringList{"images/a.png"});
        QCOMPARE(task.references,
                 (QList<TaskReference>{{"one.v2", "{}"}, {"two", "import pybryt", ReferenceFormat::Script}}));
        QCOMPARE(task.samples, (QList<Sample>{{"y", true, {{"lib/b.py", "y"}}}, {"x", false, {{"a.py", "x"}}}}));
        QCOMPARE(task.settings, TaskSettings());
        QCOMPARE(task, taskFromFiles(foreignFiles()));
    }

    void readsMetaAsPeopleSaveIt_data() {
        QTest::addColumn<QByteArray>("meta");
        const QString text = QString::fromUtf8(foreignMeta);
        QTest::newRow("clean") << foreignMeta;
        QTest::newRow("CRLF") << QByteArray(foreignMeta).replace("\n", "\r\n");
        QTest::newRow("byte order mark") << "\xEF\xBB\xBF" + foreignMeta;
        QTest::newRow("UTF-16") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(text));
        QTest::newRow("Latin-1") << text.toLatin1().replace("'1.0'", "'1.0' encoding='ISO-8859-1'");
        QTest::newRow("letter case") << QByteArray(foreignMeta)
                                            .replace("true", "True")
                                            .replace("python", "Python")
                                            .replace("solution", "Solution");
    }

    void readsMetaAsPeopleSaveIt() {
        QFETCH(QByteArray, meta);
        const FileMap files = withMeta(foreignMeta, meta);
        Task task = taskFromFiles(files);
        QCOMPARE(meaningOf(task), meaningOf(taskFromFiles(foreignFiles())));
        QCOMPARE(taskToFiles(task), files);

        task.description = "日本";
        const FileMap edited = taskToFiles(task);
        QCOMPARE(meaningOf(taskFromFiles(edited)), meaningOf(task));
        QCOMPARE(edited["meta.xml"].count("\r\n"), meta.contains("\r\n") ? edited["meta.xml"].count('\n') : 0);
    }

    void anEditChangesOnlyItsOwnLines() {
        Task task = taskFromFiles(foreignFiles());
        task.description = "Short";
        task.files.removeFirst();
        task.files << TaskFile{FileType::Misc, "n.pdf", "", true};
        task.settings.limits.testTime = 2500ms;
        task.settings.testPoints["test_a"] = 2;
        QByteArray expected = foreignMeta;
        expected.replace("'1.0'", "\"1.0\"")
            .replace("  <submissionModes", "  <description>Short</description>\n  <submissionModes")
            .replace("    <file public=\"true\" type=\"template\" path=\"a.py\"/>\n", "")
            .replace("  </files>", "    <file public=\"true\" type=\"misc\" path=\"n.pdf\"/>\n  </files>")
            .replace("  </custom>", R"(    <waymark version="1">
        <limits testSeconds="2.5"/>
        <points>
            <test name="test_a" points="2"/>
        </points>
    </waymark>
  </custom>)");
        QCOMPARE(QString(taskToFiles(task)["meta.xml"]), QString(expected));
    }

    void randomEditsSurviveSavingAndKeepForeignXml() {
        const TemporaryFolder folder(foreignFiles());
        Task task = loadTask(folder.path());
        FileMap owned = taskToFiles(task);
        QRandomGenerator random(7);
        for (int round = 0; round < 200; ++round) {
            editAtRandom(task, random);
            editAtRandom(task, random);
            owned = saveTask(folder.path(), task, owned);
            const Task loaded = loadTask(folder.path());
            QCOMPARE(meaningOf(loaded), meaningOf(task));
            QCOMPARE(folder.files(), owned);
            task = round % 2 == 0 ? loaded : task;
        }
        for (const char* kept : {"<!-- before -->", "<!-- among the files -->", "<!-- among the parameters -->",
                                 "subatoId=\"15\"", "<theirs>kept</theirs>", "<submissionMode name=\"TEXT\"/>"}) {
            QVERIFY2(owned["meta.xml"].contains(kept), kept);
        }
    }

    void editingACopyLeavesTheOriginal() {
        const Task original = taskFromFiles(foreignFiles());
        Task copy = original;
        copy.file(FileType::Solution, "a.py")->content = "edited";
        QCOMPARE(original.contents(FileType::Solution)["a.py"], "solution");
    }

    void namesTheCauseOfDamage_data() {
        QTest::addColumn<FileMap>("files");
        QTest::addColumn<QString>("cause");
        const auto settings = [](const QByteArray& xml) { return withMeta("<theirs>kept</theirs>", xml); };
        const auto with = [](const QString& path) {
            FileMap files = foreignFiles();
            files[path] = "x";
            return files;
        };
        QTest::newRow("no meta") << FileMap() << "meta.xml: this file is missing";
        QTest::newRow("empty") << withMeta(foreignMeta, "") << "meta.xml:1: this is not well-formed";
        QTest::newRow("unclosed") << withMeta("</files>", "") << "meta.xml:19: this is not well-formed";
        QTest::newRow("not UTF-8") << withMeta("ö", "\xF6") << "UTF-8";
        QTest::newRow("entities") << withMeta("<!-- before -->", "<!DOCTYPE task [<!ENTITY a 'b'>]>") << "entities";
        QTest::newRow("other root") << withMeta(foreignMeta, "<project/>") << "must be <task>";
        QTest::newRow("two lists") << withMeta("<custom>", "<files/><custom>")
                                   << "meta.xml:16: there is a second <files>";
        QTest::newRow("type") << withMeta("\"template\"", "\"stub\"") << "meta.xml:11: type=\"stub\" must be one of";
        QTest::newRow("public") << withMeta("\"true\"", "\"ja\"") << "true or false";
        QTest::newRow("twice") << withMeta("\"template\"", "\"solution\"") << "solution/a.py is listed twice";
        QTest::newRow("missing") << withMeta("test_a", "gone") << "deep/gone.py: meta.xml lists this file";
        QTest::newRow("upward") << withMeta("deep/", "../../") << "inside the task's folder";
        QTest::newRow("absolute") << withMeta("deep/", "/") << "inside the task's folder";
        QTest::newRow("newer") << settings("<waymark version='2'/>") << "newer Waymark";
        QTest::newRow("zero limit") << settings("<waymark><limits testSeconds='0'/></waymark>") << "testSeconds=\"0\"";
        QTest::newRow("comma") << settings("<waymark><points><test name='a' points='1,5'/></points></waymark>")
                               << "a number";
        QTest::newRow("grouped") << settings("<waymark><points><test name='a' points='1,500'/></points></waymark>")
                                 << "a number";
        QTest::newRow("two statements") << with("text/text.html") << "never both";
        QTest::newRow("suffix in capitals") << with("references/b.JSON") << "rename this file to references/b.json";
    }

    void namesTheCauseOfDamage() {
        QFETCH(FileMap, files);
        QFETCH(QString, cause);
        VERIFY_ERROR(loadTask(TemporaryFolder(files).path()), cause);
    }

    void findsAListedFileElsewhereButNeverGuesses() {
        FileMap files = foreignFiles();
        files.remove("template/a.py");
        VERIFY_ERROR(taskFromFiles(files), "template/a.py: meta.xml lists this file, but it is missing");

        files["src/a.py"] = "moved";
        const Task task = loadTask(TemporaryFolder(files).path());
        QCOMPARE(task.contents(FileType::Template)["a.py"], "moved");
        QCOMPARE(taskToFiles(task), files);

        FileMap twoPlaces = files;
        twoPlaces["a.py"] = "other";
        VERIFY_ERROR(taskFromFiles(twoPlaces), "could be a.py or src/a.py");
        files.remove("solution/a.py");
        VERIFY_ERROR(taskFromFiles(files), "could be template/a.py or solution/a.py");
    }

    void refusesLinksThatLeaveTheFolder_data() {
        QTest::addColumn<QString>("link");
        QTest::addColumn<QString>("target");
        QTest::newRow("listed file") << "solution/a.py" << "a.py";
        QTest::newRow("type's folder") << "solution" << "";
        QTest::newRow("sample") << "samples/pass/z" << "";
        QTest::newRow("reference") << "references/z.json" << "a.py";
    }

    void refusesLinksThatLeaveTheFolder() {
        QFETCH(QString, link);
        QFETCH(QString, target);
        const TemporaryFolder outside(FileMap{{"a.py", "private"}});
        const TemporaryFolder folder(foreignFiles());
        std::filesystem::remove_all(folder.path(link).toStdString());
        QVERIFY(QFile::link(outside.path(target), folder.path(link)));
        VERIFY_ERROR(loadTask(folder.path()), "not in the task's folder");

        Task task = taskFromFiles(foreignFiles());
        task.references << TaskReference{"z", "{}"};
        task.samples << Sample{"z", true, {{"a.py", "z"}}};
        VERIFY_ERROR(saveTask(folder.path(), task, foreignFiles()), "not in the task's folder");
        QCOMPARE(outside.read("a.py"), "private");
    }

    void anEditDoesNotTravelAlongALink() {
        const TemporaryFolder folder(foreignFiles());
        QFile::remove(folder.path("template/a.py"));
        QVERIFY(QFile::link("../solution/a.py", folder.path("template/a.py")));
        Task task = loadTask(folder.path());
        const FileMap owned = taskToFiles(task);
        task.file(FileType::Solution, "a.py")->content = "secret";
        saveTask(folder.path(), task, owned);
        QCOMPARE(loadTask(folder.path()), task);
    }

    void refusesWhatCannotBeRead() {
        const TemporaryFolder folder(foreignFiles());
        QVERIFY(QFile::resize(folder.path("solution/a.py"), (10 << 20) + 1));
        VERIFY_ERROR(loadTask(folder.path()), "limit of 10 MiB");
        QFile::remove(folder.path("solution/a.py"));
        QCOMPARE(mkfifo(qPrintable(folder.path("solution/a.py")), 0600), 0);
        VERIFY_ERROR(loadTask(folder.path()), "not a regular file");
    }

    void savingTouchesOnlyWhatChanged() {
        const FileMap strangers{
            {"notes.txt", "mine"}, {"solution/draft.py", "mine"}, {"samples/fail/x/__pycache__/a.pyc", "c"}};
        FileMap expected = foreignFiles();
        expected.insert(strangers);
        const TemporaryFolder folder(expected);
        const auto inode = [&](const char* file) {
            struct stat status{};
            stat(qPrintable(folder.path(file)), &status);
            return status.st_ino;
        };
        const auto untouched = inode("meta.xml");
        QFile::setPermissions(folder.path("solution/a.py"), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);

        Task task = loadTask(folder.path());
        const FileMap owned = saveTask(folder.path(), task, taskToFiles(task));
        QCOMPARE(folder.files(), expected);

        task.samples.clear();
        task.file(FileType::Solution, "a.py")->content = expected["solution/a.py"] = "edited";
        saveTask(folder.path(), task, owned);
        expected.remove("samples/fail/x/a.py");
        expected.remove("samples/pass/y/lib/b.py");
        QCOMPARE(folder.files(), expected);
        QCOMPARE(inode("meta.xml"), untouched);
        QVERIFY(!folder.has("samples/pass"));
        QVERIFY(QFileInfo(folder.path("solution/a.py")).isExecutable());
    }

    void aTaskOfManyFilesIsSavedWhole() {
        Task task = taskFromFiles(foreignFiles());
        for (int number = 0; number < 200; ++number) {
            task.files << TaskFile{FileType::Misc, QString::number(number) + ".txt", QByteArray::number(number)};
        }
        const TemporaryFolder folder;
        saveTask(folder.path(), task);
        QCOMPARE(folder.files(), taskToFiles(task));
    }

    void aStrangerInTheWayStopsTheWholeSave_data() {
        QTest::addColumn<QString>("stranger");
        QTest::newRow("same path") << "misc/new/b.txt";
        QTest::newRow("file for a folder") << "misc/new";
        QTest::newRow("folder for a file") << "misc/new/b.txt/c";
    }

    void aStrangerInTheWayStopsTheWholeSave() {
        QFETCH(QString, stranger);
        const TemporaryFolder folder(foreignFiles());
        folder.write(stranger, "mine");
        const FileMap before = folder.files();
        Task task = loadTask(folder.path());
        task.files << TaskFile{FileType::Misc, "new/b.txt", "new"};
        VERIFY_ERROR(saveTask(folder.path(), task, foreignFiles()), "no part of the task");
        QCOMPARE(folder.files(), before);
    }

    void aFileAndAFolderCanTradePlaces() {
        const TemporaryFolder folder;
        Task task = taskFromFiles(foreignFiles());
        FileMap owned;
        for (const char* path : {"x", "x/y/z", "x"}) {
            task.samples = {{"s", true, {{path, "content"}}}};
            owned = saveTask(folder.path(), task, owned);
            QCOMPARE(folder.files(), owned);
        }
    }

    void aFailedWriteChangesNothing() {
        const TemporaryFolder folder(foreignFiles());
        Task task = loadTask(folder.path());
        task.name = "Edited";
        task.statement.content = QByteArray(8192, 'x');
        QString message;
        {
            rlimit limit{};
            getrlimit(RLIMIT_FSIZE, &limit);
            const auto restore = qScopeGuard([limit] { setrlimit(RLIMIT_FSIZE, &limit); });
            limit.rlim_cur = 4096;
            std::signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &limit);
            message = errorFrom([&] { saveTask(folder.path(), task, foreignFiles()); });
        }
        QVERIFY2(message.contains("cannot write"), qPrintable(message));
        QCOMPARE(folder.files(), foreignFiles());
    }

    void aSaveCutShortIsAllOrNothing() {
        const TemporaryFolder folder(foreignFiles());
        folder.write(".waymark-save/1", "new template");
        QCOMPARE(taskToFiles(loadTask(folder.path())), foreignFiles());
        QVERIFY(!folder.has(".waymark-save"));

        folder.write(".waymark-save/1", "new template");
        folder.write(".waymark-save/plan.json",
                     R"({"write": ["solution/a.py", "template/a.py"], "remove": ["references/two.py"]})");
        folder.write("solution/a.py", "already renamed");
        const Task task = loadTask(folder.path());
        QCOMPARE(task.contents(FileType::Solution)["a.py"], "already renamed");
        QCOMPARE(task.contents(FileType::Template)["a.py"], "new template");
        QCOMPARE(task.references.size(), 1);
        QCOMPARE(folder.files(), taskToFiles(task));
    }

    void anUnfinishedSaveCannotReachOutside() {
        const TemporaryFolder folder(
            {{"mine.txt", "mine"}, {"task/.waymark-save/plan.json", R"({"remove": ["../mine.txt"]})"}});
        VERIFY_ERROR(loadTask(folder.path("task")), "damaged");
        QVERIFY(folder.has("mine.txt"));
    }

    void refusesNamesThatWouldNotLoadAgain() {
        for (const char* name : {"", "..", "a/b", ".hidden", "a\\b", "a\nb", "__pycache__"}) {
            VERIFY_ERROR(taskToFiles({.samples = {{name, true, {{"a.py", ""}}}}}), "cannot be the name");
            VERIFY_ERROR(taskToFiles({.references = {{name, "{}"}}}), "cannot be the name");
        }
        VERIFY_ERROR(taskToFiles({.samples = {{"a", true, {{"lib/.env", ""}}}}}), "cannot be the name");
        VERIFY_ERROR(taskToFiles({.statement = {.attachments = {{"a.png~", ""}}}}), "cannot be the name");
        VERIFY_ERROR(taskToFiles({.references = {{"a", "1"}, {"a", "2"}}}), "two parts");
        VERIFY_ERROR(taskToFiles({.files = {{.path = "a"}, {.path = "a/b"}}}), "both a file and a folder");
        VERIFY_ERROR(taskToFiles({.settings = {.limits = {.processes = 0}}}), "processes");
        QCOMPARE(taskFromFiles(taskToFiles({.name = "a\x01z"})).name, "az");
    }

    void startersAreWholeTasksOfTheirOwn() {
        for (const QString language : {"python", "java"}) {
            const Task task = taskFromFiles(taskToFiles(starterTask("A <b>", language)));
            QCOMPARE(task.name, "A <b>");
            QCOMPARE(task.language, language);
            QCOMPARE(QUuid(task.trackingId).version(), QUuid::Random);
            QVERIFY(task.trackingId != starterTask("A", language).trackingId);
            QCOMPARE(task.contents(FileType::Template).keys(), task.contents(FileType::Solution).keys());
            QCOMPARE(task.contents(FileType::Test).size(), 1);
        }
        VERIFY_ERROR(starterTask("A", "cobol"), "python or java");
    }

    void aTaskFromASolutionShowsStudentsNoneOfIt() {
        const TemporaryFolder folder(
            {{"src/main.py", "secret"}, {"src/pkg/a.py", "secret"}, {"tests/test_a.py", "test"}});
        const Task task = taskFromSolution("A", {folder.path("src/pkg/a.py"), folder.path("src/main.py")},
                                           {folder.path("tests/test_a.py")});
        QCOMPARE(task.language, "python");
        QCOMPARE(task.contents(FileType::Solution).keys(), (QStringList{"main.py", "pkg/a.py"}));
        QCOMPARE(task.contents(FileType::Test).keys(), QStringList{"test_a.py"});
        for (const TaskFile& file : task.files) {
            QVERIFY(!file.isPublic || !file.content.contains("secret"));
        }
    }
};

QTEST_GUILESS_MAIN(TaskTest)
#include "task_test.moc"
