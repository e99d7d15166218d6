#include "core/export/import.h"
#include "core/export/package.h"
#include "core/export/zip_writer.h"
#include "core/java/toolchain.h"
#include "core/task/new_task.h"
#include "tests/support/errors.h"
#include "tests/support/small_task.h"
#include "tests/support/temporary_folder.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QRandomGenerator>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QTest>

#include <pugixml.hpp>

#include <csignal>
#include <sys/resource.h>

using namespace waymark;

using test::TemporaryFolder;

namespace {

Package packageOf(const Task& task, PackageFormat format, ProformaVersion version = ProformaVersion::V21) {
    return makePackage(task, {.format = format, .taskId = "id", .proformaVersion = version}).value();
}

QStringList visibleIn(const Package& package) {
    QStringList paths;
    for (const PackageEntry& entry : package.entries) {
        if (entry.visibleToStudents) {
            paths << entry.path;
        }
    }
    return paths;
}

QByteArray writtenZip(const FileMap& files) {
    QList<PackageEntry> entries;
    for (const auto& [path, content] : files.asKeyValueRange()) {
        entries << PackageEntry{path, content};
    }
    return zipped(entries);
}

FileMap filesOf(const Package& package) {
    FileMap files;
    for (const PackageEntry& entry : package.entries) {
        files.insert(entry.path, entry.content);
    }
    return files;
}

ImportedTask importOf(const QByteArray& package) {
    return readPackage(TemporaryFolder({{"package", package}}).path("package"));
}

/// The exit status and all that was printed.
QString runIn(const QString& folder, const QString& program, const QStringList& arguments) {
    QProcess process;
    process.setWorkingDirectory(folder);
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(program, arguments);
    process.waitForFinished(120'000);
    return QString("status %1\n").arg(process.exitCode()) + process.readAll();
}

/// With a tool that shares no code with Waymark.
void unpack(const Package& package, const TemporaryFolder& folder) {
    writePackage(package, folder.path("a.zip"));
    QCOMPARE(runIn(folder.path(), "/usr/bin/python3", {"-m", "zipfile", "-e", "a.zip", "."}), "status 0\n");
}

template <typename List>
auto anyOf(const List& list, QRandomGenerator& random) {
    return list[random.bounded(static_cast<int>(list.size()))];
}

/// Its files have awkward names and contents, share paths, and are each different.
Task randomTask(QRandomGenerator& random) {
    const QStringList words{"a", "ü <&\"'> 日本", "two\nlines", "]]>", "<!-- %1 -->", ""};
    const QStringList paths{"a.py",      "A.java",   "pkg/a.py",         "ü &.txt", "task.xml", "meta.xml",
                            "lib/x.jar", ".profile", "waymark/meta.xml", "1.in",    " padded "};
    const QByteArrayList pieces{"def test_a(): pass\n", "\r\n", "\xEF\xBB\xBF", "\xFC", QByteArray(1, '\0'),
                                "]]>&amp;<b>",          "  \t", "日本",         "\r",   "@Test void a() {}"};
    const auto content = [&] {
        QByteArray text = anyOf(pieces, random) + QByteArray::number(random.generate64());
        return random.bounded(8) == 0 ? QByteArray() : text + anyOf(pieces, random);
    };
    Task task = test::smallTask();
    task.name = anyOf(words, random);
    task.description = anyOf(words, random);
    task.language = anyOf(QStringList{"python", "java"}, random);
    task.regionsMode = anyOf(std::array{RegionsMode::Off, RegionsMode::Enabled, RegionsMode::Auto}, random);
    task.attempts = random.bounded(3);
    task.evaluatorParams[anyOf(words, random)] = anyOf(words, random);
    task.settings.testPoints["test_a"] = random.generateDouble();
    task.settings.limits.processes = random.bounded(1, 99);
    if (random.bounded(2) == 0) {
        task.settings.stefFolders[anyOf(allFileTypes, random)] = "else/where";
    }
    task.statement = {"#" + content(), random.bounded(2) == 0 ? Statement::Format::Html : Statement::Format::Markdown};
    for (int count = random.bounded(12); count > 0; --count) {
        const FileType type = anyOf(allFileTypes, random);
        const TaskFile file{type, anyOf(paths, random), content(),
                            type != FileType::Solution && random.bounded(2) == 0};
        if (task.file(type, file.path) == nullptr) {
            task.files.insert(random.bounded(task.files.size()), file);
        }
        if (!file.path.startsWith('.')) {
            (count % 2 == 0 ? task.statement.attachments : task.samples[0].files).insert(file.path, content());
        }
    }
    task.references << TaskReference{"ü", content(), ReferenceFormat::Script};
    return task;
}

/// A secret as it might turn up elsewhere, with the suffix of that file.
std::pair<QString, QByteArray> disguised(QByteArray secret, QRandomGenerator& random) {
    switch (random.bounded(7)) {
    case 0: return {".py", "\xEF\xBB\xBF" + secret.replace("\n", "\r\n")};
    case 1: return {".txt", "# A copy\n" + secret.replace("    ", "\t") + "\n# Its end\n"};
    case 2: return {".html", "<pre><code>" + QString(secret).toHtmlEscaped().toUtf8() + "</code></pre>"};
    case 3: return {".zip", writtenZip({{"inner.jar", writtenZip({{"deep/x", secret}})}})};
    case 4: {
        const QJsonArray cells{QJsonObject{{"source", QJsonArray::fromStringList({QString(secret)})}}};
        return {".ipynb", QJsonDocument(QJsonObject{{"cells", cells}}).toJson()};
    }
    default: return {"", secret};
    }
}

const QByteArray foreignTask = R"(<?xml version="1.0" encoding="UTF-8"?>
<p:task xmlns:p="urn:proforma:v2.0" xmlns:u="urn:proforma:tests:unittest:v1.1" uuid="not a uuid" lang="de">
  <p:title>Größe</p:title>
  <p:description>&lt;p&gt;Add up.&lt;/p&gt;</p:description>
  <p:proglang version="1.8">Java</p:proglang>
  <p:files>
    <p:file id="t" used-by-grader="false" visible="yes" usage-by-lms="edit">
      <p:embedded-txt-file filename="template.txt">
        <![CDATA[class Sum { /* a < b */ }]]>
      </p:embedded-txt-file>
    </p:file>
    <p:file id="s" used-by-grader="false" visible="delayed"><p:attached-txt-file> src\Sum.java </p:attached-txt-file></p:file>
    <p:file id="s2" used-by-grader="false" visible="no"><p:embedded-txt-file filename="src/Sum.java"> other
</p:embedded-txt-file></p:file>
    <p:file id="h" used-by-grader="true" visible="no"><p:embedded-txt-file filename="SumTest.java">test</p:embedded-txt-file></p:file>
    <p:file id="j" used-by-grader="1" visible="no"><p:embedded-bin-file filename="x.jar">AAEC
      Aw==</p:embedded-bin-file></p:file>
    <p:file id="c" used-by-grader="true" visible="no"><p:embedded-txt-file filename="style.xml"/></p:file>
  </p:files>
  <p:model-solutions>
    <p:model-solution id="1"><p:filerefs><p:fileref refid="s"/></p:filerefs></p:model-solution>
    <p:model-solution id="2"><p:filerefs><p:fileref refid="s2"/></p:filerefs></p:model-solution>
  </p:model-solutions>
  <p:tests>
    <p:test id="1"><p:title>Unit</p:title><p:test-type>unittest</p:test-type>
      <p:test-configuration><p:filerefs><p:fileref refid="h"/><p:fileref refid="gone"/></p:filerefs>
        <u:unittest framework="JUnit" version="4.12"/></p:test-configuration></p:test>
    <p:test id="2"><p:title>Style</p:title><p:test-type>java-checkstyle</p:test-type>
      <p:test-configuration><p:filerefs><p:fileref refid="c"/></p:filerefs></p:test-configuration></p:test>
  </p:tests>
</p:task>
)";

QByteArray foreignZip(const QByteArray& from = "", const QByteArray& to = "") {
    return writtenZip({{"task.xml", QByteArray(foreignTask).replace(from, to)}, {"src/Sum.java", "solved"}});
}

} // namespace

class PackageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void saysWhatStudentsSee() {
        const Task task = test::smallTask();
        const QStringList handedOut{"id/test_total.py", "id/text/text.md", "id/total.py"};
        QCOMPARE(filesOf(packageOf(task, PackageFormat::Student)).keys(), handedOut);
        QCOMPARE(visibleIn(packageOf(task, PackageFormat::Student)), handedOut);
        QCOMPARE(visibleIn(packageOf(task, PackageFormat::Stef)),
                 (QStringList{"id/template/total.py", "id/test/test_total.py", "id/text/text.md"}));
        QCOMPARE(visibleIn(packageOf(task, PackageFormat::Proforma)), (QStringList{"test_total.py", "total.py"}));
    }

    void studentsNeverGetASecret() {
        QRandomGenerator random(1);
        int refused = 0;
        for (int round = 0; round < 300; ++round) {
            Task task = test::smallTask();
            const auto secret = [&](const char* kind) {
                return QByteArray("def f(a):\n    return a < 3 & \"SECRET ") + kind + "\"\n";
            };
            task.file(FileType::Solution, "total.py")->content = secret("solution");
            task.file(FileType::Solution, "total.py")->isPublic = random.bounded(2) == 0;
            task.files << TaskFile{FileType::Test, "test_hidden.py", secret("hidden")}
                       << TaskFile{FileType::AcceptanceTest, "test_more.py", secret("accepting")}
                       << TaskFile{FileType::AcceptanceTest, "test_slip.py", secret("slip"), true};
            task.references[0].content = secret("reference");
            task.samples << Sample{"other", true, {{"total.py", secret("sample")}}};
            for (int copy = random.bounded(4); copy > 0; --copy) {
                const auto kind = anyOf(std::array{"solution", "hidden", "accepting", "reference", "sample"}, random);
                const auto [suffix, content] = disguised(secret(kind), random);
                const QString path = QString("copy%1%2").arg(copy).arg(suffix);
                if (const int place = random.bounded(10); place == 0) {
                    task.statement.content += secret(kind);
                } else if (place < 4) {
                    task.statement.attachments.insert(path, content);
                } else {
                    task.files << TaskFile{anyOf(allFileTypes, random), path, content, true};
                }
            }
            Package package;
            const QString error = test::errorFrom([&] { package = packageOf(task, PackageFormat::Student); });
            if (package.entries.isEmpty()) {
                QVERIFY2(error.contains(QRegularExpression("^(template/|text/text.md).* holds ")), qPrintable(error));
                ++refused;
                continue;
            }
            QCOMPARE(visibleIn(package), (QStringList{"id/test_total.py", "id/text/text.md", "id/total.py"}));
            QVERIFY(!filesOf(package).values().join().contains("SECRET"));
            QVERIFY(!package.notes.isEmpty());
            QVERIFY(visibleIn(packageOf(task, PackageFormat::Proforma)).filter("copy").isEmpty());
        }
        QVERIFY(refused > 20 && refused < 150);
    }

    void whatOnlyLooksLikeASecretIsHandedOut() {
        Task task = test::smallTask();
        const QByteArray given = "def helper(items):\n    return list(items)\n";
        task.files << TaskFile{FileType::Template, "given.py", given, true}
                   << TaskFile{FileType::Solution, "given.py", given} << TaskFile{FileType::Solution, "__init__.py", ""}
                   << TaskFile{FileType::Test, "1.in", "1 2", true} << TaskFile{FileType::Test, "1.out", "YES", true}
                   << TaskFile{FileType::Test, "2.in", "1"} << TaskFile{FileType::Test, "2.out", "YES"};
        const Package package = packageOf(task, PackageFormat::Student);
        QCOMPARE(package.notes, QStringList());
        QCOMPARE(package.entries.size(), 6);
    }

    void aQuotedPassageOfTheSolutionIsRefused_data() {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QByteArray>("addition");
        QTest::addColumn<bool>("isLeak");
        const auto row = [](const char* name, const QString& path, const QByteArray& addition, bool isLeak) {
            QTest::newRow(name) << path << addition << isLeak;
        };
        const QString statement = "text/text.md";
        const QString given = "template/total.py";
        const QByteArray body = "s = 0\nfor x in items:\n    s += x\nreturn s\n";
        row("quoted", statement, "```\n" + body + "```", true);
        row("explained", statement, "> s=0  # Start\r\n> # Add\r\n> for x in items:\r\n>\ts += x\r\n> return s", true);
        row("page", statement, "<p>So:</p><code>" + QByteArray(body).replace("\n", "<br>") + "</code>", true);
        row("commented out", given, "# " + QByteArray(body).replace("\n", "\n# "), true);
        row("docstring", given, "'''\n" + body + "'''", true);
        row("hint", statement, "s = 0\nfor x in items:\n    s += x\n", false);
        row("given", given, body, false);
    }

    void aQuotedPassageOfTheSolutionIsRefused() {
        QFETCH(QString, path);
        QFETCH(QByteArray, addition);
        QFETCH(bool, isLeak);
        FileMap files = test::smallTaskFiles();
        files["solution/total.py"] += "\ndef mean(items):\n    return total(items) / len(items)\n";
        files["template/total.py"] += "\ndef mean(items):\n    pass\n";
        files[path] += addition;
        const QString error = test::errorFrom([&] { packageOf(taskFromFiles(files), PackageFormat::Student); });
        QCOMPARE(error.startsWith(path + ": students would see this file, and it holds the part of solution/total.py "
                                         "that starts with “s = 0”"),
                 isLeak);
        QCOMPARE(error.contains("students would see"), isLeak);
    }

    void likeCodeIsNoLeak_data() {
        QTest::addColumn<QByteArray>("solution");
        QTest::addColumn<QByteArray>("given");
        QTest::addColumn<QByteArray>("statement");
        const auto row = [](const char* name, const QByteArray& solution, const QByteArray& given,
                            const QByteArray& statement) { QTest::newRow(name) << solution << given << statement; };
        const QByteArray loop = "def f(n):\n  k = 0\n  while n:\n    k += 1\n    n //= ";
        row("another divisor", loop + "2\n  return k\n", "def f(n):\n  pass\n", loop + "10\n  return k\n");
        const QByteArray checks = "def same(a, b):\n  if a is b:\n    return True\n  if b is None:\n    return False\n";
        row("up to a stub's return", checks + "  return a.x == b.x\n", "def same(a, b):\n  return False\n",
            checks + "  return a.name == b.name\n");
        const QByteArray demo = "if __name__ == '__main__':\n  for n in range(3):\n\n    print(f(n))\n";
        row("a demonstration to uncomment", "def f(n):\n  return n\n" + demo,
            "def f(n):\n  pass\n# " + QByteArray(demo).replace("\n", "\n# "), "Write f.");
    }

    void likeCodeIsNoLeak() {
        QFETCH(QByteArray, solution);
        QFETCH(QByteArray, given);
        QFETCH(QByteArray, statement);
        FileMap files = test::smallTaskFiles();
        files["solution/total.py"] = solution;
        files["template/total.py"] = given;
        files["text/text.md"] = statement;
        QCOMPARE(test::errorFrom([&] { packageOf(taskFromFiles(files), PackageFormat::Student); }),
                 "nothing was thrown");
    }

    void aJavaBodyThatIsCommentedOutIsRefused() {
        Task task = test::smallTask();
        task.language = "java";
        const QByteArray body = "int s = 0;\nfor (int x : all) {\ns += x;\n}\nreturn s;\n";
        const auto method = [](const QByteArray& code) {
            return QByteArray("class A {\nint sum(int[] all) {\n" + code + "}\n}");
        };
        task.files = {{FileType::Solution, "A.java", method(body)},
                      {FileType::Template, "A.java", method("/* " + body + "*/\nreturn 0;\n"), true}};
        VERIFY_ERROR(packageOf(task, PackageFormat::Student), "starts with “int s = 0;”");
    }

    void noPackageShowsATemplateThatIsTheSolution() {
        Task task = test::smallTask();
        task.file(FileType::Template, "total.py")->content = task.contents(FileType::Solution).first();
        for (const PackageFormat format : {PackageFormat::Student, PackageFormat::Stef, PackageFormat::Proforma}) {
            VERIFY_ERROR(packageOf(task, format), "template/total.py: students would see");
        }
    }

    void stefNeverShowsASolution() {
        Task task = test::smallTask();
        task.settings.stefFolders = {{FileType::Template, ""}, {FileType::Solution, ""}};
        VERIFY_ERROR(packageOf(task, PackageFormat::Stef), "total.py: two parts");
        task.settings.stefFolders = {{FileType::Solution, "text"}};
        VERIFY_ERROR(packageOf(task, PackageFormat::Stef), "text/total.py");
        task.settings.stefFolders = {};
        task.file(FileType::Solution, "total.py")->isPublic = true;
        VERIFY_ERROR(packageOf(task, PackageFormat::Stef), "Make it hidden");
    }

    void aPythonStudentPackageRunsItsPublicTests() {
        const Task task = loadTask(exampleFolder("insertion-sort"));
        const TemporaryFolder folder;
        unpack(packageOf(task, PackageFormat::Student), folder);
        const auto runTests = [&] { return runIn(folder.path("id"), "/usr/bin/python3", {"-B", "-m", "unittest"}); };
        QVERIFY(runTests().contains("FAILED"));
        folder.write("id/sorting.py", task.contents(FileType::Solution).first());
        QVERIFY(runTests().endsWith("\nOK\n"));
    }

    void aJavaStudentPackageCompilesAndRunsItsPublicTests() {
        Task task = starterTask("A", "java");
        task.regionsMode = RegionsMode::Auto;
        const TemporaryFolder folder;
        unpack(packageOf(task, PackageFormat::Student), folder);
        QVERIFY(folder.read("id/Exercise.java").contains("@ProtectedMethod(enableBody = true)"));
        const QString path = ".:lib/*:" + libraryJars(JavaLibrary::JUnit4).join(':');
        const Jdk jdk = findJdk();
        QCOMPARE(runIn(folder.path("id"), jdk.home + "/bin/javac", {"-cp", path, "Exercise.java", "ExerciseTest.java"}),
                 "status 0\n");
        const QString run =
            runIn(folder.path("id"), jdk.java(), {"-cp", path, "org.junit.runner.JUnitCore", "ExerciseTest"});
        QVERIFY2(run.contains("Tests run: ") && !run.contains("initializationError"), qPrintable(run));

        const Package stef =
            makePackage(task, {.format = PackageFormat::Stef, .taskId = "id", .writeRegions = true}).value();
        const Task annotated = importOf(zipped(stef.entries)).task;
        QCOMPARE(annotated.regionsMode, RegionsMode::Enabled);
        QCOMPARE(annotated.contents(FileType::Template).first(), folder.read("id/Exercise.java"));
    }

    void exportThenImportLosesNothing() {
        QRandomGenerator random(2);
        for (int round = 0; round < 60; ++round) {
            const Task task = randomTask(random);
            const auto version = round % 2 == 0 ? ProformaVersion::V20 : ProformaVersion::V21;
            for (const PackageFormat format : {PackageFormat::Stef, PackageFormat::Proforma}) {
                const TemporaryFolder folder;
                writePackage(packageOf(task, format, version), folder.path("a.zip"));
                QCOMPARE(importPackage(folder.path("a.zip"), folder.path("task")).notes, QStringList());
                QCOMPARE(taskToFiles(loadTask(folder.path("task"))), taskToFiles(task));
            }
        }
    }

    void aPackageIsTheSameInEveryTimeZone() {
        for (const PackageFormat format : {PackageFormat::Student, PackageFormat::Stef, PackageFormat::Proforma}) {
            const TemporaryFolder folder;
            for (const char* zone : {"AAA-13", "BBB+9"}) {
                qputenv("TZ", zone);
                tzset();
                writePackage(packageOf(loadTask(exampleFolder("stack")), format), folder.path(zone));
            }
            QCOMPARE(folder.read("AAA-13"), folder.read("BBB+9"));
        }
    }

    void aFullDiskLeavesNothingHalfWritten() {
        Task task = test::smallTask();
        task.files << TaskFile{FileType::Misc, "large", QByteArray(9000, 'x')};
        const Package package = packageOf(task, PackageFormat::Stef);
        const TemporaryFolder folder({{"old.zip", "PK old"}, {"new.zip", zipped(package.entries)}});
        const FileMap before = folder.files();
        QStringList errors;
        {
            rlimit limit{};
            getrlimit(RLIMIT_FSIZE, &limit);
            const auto restore = qScopeGuard([limit] { setrlimit(RLIMIT_FSIZE, &limit); });
            limit.rlim_cur = 500;
            std::signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &limit);
            errors << test::errorFrom([&] { writePackage(package, folder.path("old.zip")); })
                   << test::errorFrom([&] { importPackage(folder.path("new.zip"), folder.path("task")); });
        }
        QCOMPARE(errors.filter("cannot write").size(), 2);
        QCOMPARE(folder.files(), before);
        QVERIFY(!folder.has("task"));
    }

    void proformaDescribesTheTaskToAGrader() {
        Task task = loadTask(exampleFolder("insertion-sort"));
        task.name = "A <b> & c";
        task.statement.content = "Sort `a < b`.";
        const FileMap files = filesOf(packageOf(task, PackageFormat::Proforma, ProformaVersion::V20));
        pugi::xml_document document;
        QVERIFY(document.load_string(files["task.xml"].constData()));
        const auto value = [&](const QByteArray& query) {
            return QString::fromStdString(pugi::xpath_query(query.constData()).evaluate_string(document));
        };
        QCOMPARE(value("namespace-uri(/task)"), "urn:proforma:v2.0");
        QCOMPARE(value("/task/title"), task.name);
        QCOMPARE(value("/task/description"), "<p>Sort <code>a &lt; b</code>.</p>");
        QCOMPARE(value("//file[@usage-by-lms='edit'][@visible='yes'][@used-by-grader='false']/*"), "sorting.py");
        QCOMPARE(value("//file[@id=//model-solution//@refid][@visible='no']/embedded-txt-file").toUtf8(),
                 task.contents(FileType::Solution).first());
        QCOMPARE(value("//file[@id=//test[2]//@refid][@visible='no'][@used-by-grader='true']/*"),
                 "test_sorting_hidden.py");
        QCOMPARE(value("//test[2]//*[name()='unit:entry-point']"), "test_sorting_hidden");
        QCOMPARE(value("count(//root[@function='sum']/test-ref[@ref=//test/@id])"), "2");
        QCOMPARE(value("sum(//test-ref/@weight)").toInt(), files.values().join().count("def test"));
        for (const pugi::xpath_node& attached : document.select_nodes("//attached-txt-file|//attached-bin-file")) {
            QVERIFY(files.contains(attached.node().text().get()));
        }
    }

    void proformaRunsEachJavaClassThatHasTests() {
        Task task{.language = "java"};
        const FileMap tests{
            {"Base.java", "import org.junit.jupiter.api.*; abstract class Base<T> { @Test void a() {} "
                          "@TestFactory Stream<DynamicTest> b() {} }"},
            {"Heir.java", "class Heir extends Base<String> {}"},
            {"Old.java", "public class Old extends junit.framework.TestCase { public void testA() {} }"},
            {"Tools.java", "class Tools { public void testAll() {} }"}};
        for (const auto& [path, content] : tests.asKeyValueRange()) {
            task.files << TaskFile{FileType::Test, path, content};
        }
        pugi::xml_document xml;
        QVERIFY(xml.load_string(filesOf(packageOf(task, PackageFormat::Proforma))["task.xml"].constData()));
        QStringList found;
        pugi::xpath_node_set nodes = xml.select_nodes("//test/title/text() | //test//@version | //test-ref/@weight");
        nodes.sort();
        for (const pugi::xpath_node node : nodes) {
            found << (node.attribute().empty() ? node.node().value() : node.attribute().value());
        }
        QCOMPARE(found.join(' '), "Heir 5 Old 4.12 2 1");
    }

    void onlyProforma20NeedsASolution() {
        Task task = test::smallTask();
        task.files.removeAt(1);
        VERIFY_ERROR(packageOf(task, PackageFormat::Proforma, ProformaVersion::V20), "needs a model solution");
        QVERIFY(!filesOf(packageOf(task, PackageFormat::Proforma))["task.xml"].contains("model-solution"));
    }

    void importKeepsWhatAnotherToolEditedInProforma() {
        FileMap files = filesOf(packageOf(test::smallTask(), PackageFormat::Proforma));
        files["task.xml"].replace(">Total</title>", ">Sum</title>").replace("h1&gt;Total", "h1&gt;Sum");
        files["task.xml"].replace("</files>", R"(<file id="new" visible="yes"><embedded-txt-file filename="hint.txt">)"
                                              "Add.</embedded-txt-file></file></files>");
        const Task task = importOf(writtenZip(files)).task;
        QCOMPARE(task.name, "Sum");
        QCOMPARE(task.statement.content, "<h1>Sum</h1>");
        QCOMPARE(task.files, test::smallTask().files << (TaskFile{FileType::Misc, "hint.txt", "Add.", true}));
    }

    void importsAnotherToolsProforma_data() {
        QTest::addColumn<FileMap>("files");
        const auto row = [](const char* name, const QByteArray& package) {
            QTest::newRow(name) << FileMap{{"package", package}, {"src/Sum.java", "solved"}};
        };
        row("a zip", foreignZip());
        row("a bare task.xml", foreignTask);
        row("2.1", foreignZip("v2.0", "v2.1"));
        row("no prefix", QByteArray(foreignTask).replace("xmlns:p", "xmlns").replace("p:", ""));
        row("a byte order mark and CRLF", "\xEF\xBB\xBF" + QByteArray(foreignTask).replace("\n", "\r\n"));
        row("Latin-1", QString(foreignTask).replace("UTF-8", "ISO-8859-1").toLatin1());
        row("a folder",
            writtenZip({{"a/Task.xml", foreignTask}, {"a/src/Sum.java", "solved"}, {"__MACOSX/task.xml", ""}}));
    }

    void importsAnotherToolsProforma() {
        QFETCH(FileMap, files);
        const TemporaryFolder folder(files);
        const ImportedTask imported = importPackage(folder.path("package"), folder.path("task"));
        const Task task = loadTask(folder.path("task"));
        QCOMPARE(task.name, "Größe");
        QCOMPARE(task.language, "java");
        QCOMPARE(task.trackingId.size(), 36);
        QCOMPARE(task.statement, (Statement{"<p>Add up.</p>", Statement::Format::Html}));
        QCOMPARE(task.files, (QList<TaskFile>{{FileType::Template, "src/Sum.java", "class Sum { /* a < b */ }", true},
                                              {FileType::Solution, "src/Sum.java", "solved"},
                                              {FileType::AcceptanceTest, "SumTest.java", "test"},
                                              {FileType::Include, "x.jar", QByteArray("\0\1\2\3", 4)},
                                              {FileType::Misc, "style.xml", ""}}));
        QCOMPARE(task.samples, (QList<Sample>{{"model-solution-2", true, {{"src/Sum.java", " other\n"}}}}));
        QCOMPARE(imported.notes.filter("java-checkstyle").size(), 1);
    }

    void importSaysWhatAStefPackageHasBesidesItsTask() {
        FileMap files = test::smallTaskFiles();
        files.insert({{"notes.txt", "mine"}, {"text/.DS_Store", "x"}, {"samples/fail/built-in/__pycache__/a", "x"}});
        const ImportedTask imported = importOf(writtenZip(files));
        QCOMPARE(imported.task, test::smallTask());
        QCOMPARE(imported.notes, QStringList{"notes.txt is skipped: meta.xml does not list it."});
    }

    void importRefusesWithTheCause_data() {
        QTest::addColumn<QByteArray>("package");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const QByteArray& package, const QString& cause) {
            QTest::newRow(name) << package << cause;
        };
        FileMap incomplete = test::smallTaskFiles();
        incomplete.remove("solution/total.py");
        row("nothing", "", "not well-formed");
        row("a zip cut short", foreignZip().left(300), "cannot be read as a zip");
        row("no task", writtenZip({{"a.py", ""}}), "neither a STEF nor");
        row("two tasks", writtenZip({{"a/meta.xml", ""}, {"b/meta.xml", ""}}), "several tasks");
        row("a path that leads out", writtenZip({{"task.xml", foreignTask}, {"../a", ""}}), "../a");
        row("a name that leads out", foreignZip("x.jar", "../x.jar"), "task.xml:16: \"../x.jar\" is no path");
        row("an attachment from outside", foreignZip("src\\Sum.java", "/etc/hostname"), "is no path");
        row("a missing attachment", foreignTask, "src/Sum.java is missing");
        row("a missing file", writtenZip(incomplete), "solution/total.py");
        row("damaged Base64", foreignZip("AAEC", "A!EC"), "not Base64");
        row("version 1", foreignZip("proforma:v2.0", "proforma:task:v1.0.1"), "v1.0.1");
        row("entities", foreignZip("<p:task ", "<!DOCTYPE a [<!ENTITY a 'b'>]><p:task "), "entities");
        row("a huge source", writtenZip({{"task.xml", foreignTask}, {"src/Sum.java", QByteArray(11 << 20, ' ')}}),
            "10 MiB");
    }

    void importRefusesWithTheCause() {
        QFETCH(QByteArray, package);
        QFETCH(QString, cause);
        const TemporaryFolder folder({{"package", package}});
        VERIFY_ERROR(importPackage(folder.path("package"), folder.path("task")), cause);
        QVERIFY(!folder.has("task"));
    }

    void importOverwritesNothing() {
        const TemporaryFolder folder({{"a.zip", foreignZip()}, {"task/.git", "mine"}});
        const FileMap before = folder.files();
        VERIFY_ERROR(importPackage(folder.path("a.zip"), folder.path("task")), "not an empty folder");
        VERIFY_ERROR(importPackage(folder.path("a.zip"), folder.path("a.zip")), "not an empty folder");
        QCOMPARE(folder.files(), before);
    }
};

QTEST_GUILESS_MAIN(PackageTest)
#include "package_test.moc"
