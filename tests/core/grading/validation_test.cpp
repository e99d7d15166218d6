#include "core/annotation/reference_json.h"
#include "core/authoring/pointing.h"
#include "core/grading/grader.h"
#include "core/grading/validation.h"
#include "core/task/new_task.h"
#include "tests/support/annotations.h"
#include "tests/support/python_task.h"
#include "tests/support/small_task.h"
#include "tests/support/temporary_folder.h"

#include <QTest>

using namespace waymark;
using namespace waymark::test;

namespace {

QStringList problemsOf(const Task& task) {
    QStringList lines;
    for (const Problem& problem : validateTask(task, systemPython()).value_or(QList<Problem>())) {
        lines << describe(problem);
    }
    return lines;
}

/// The small task with `from` replaced in one file, or without that file.
FileMap smallTaskWith(const QString& path, const QByteArray& from = {}, const QByteArray& to = {}) {
    FileMap files = smallTaskFiles();
    if (from.isEmpty()) {
        files.remove(path);
    } else {
        files[path].replace(from, to);
    }
    return files;
}

Task smallTaskAsking(const Annotations& annotations) {
    Task task = smallTask();
    task.samples.clear();
    task.references = {
        {"loop", QByteArray::fromStdString(referenceToJson({.name = "loop", .annotations = annotations}))}};
    return task;
}

} // namespace

class ValidationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void examplesAndStartersAreClean_data() {
        QTest::addColumn<Task>("task");
        for (const QString& example : exampleFolders()) {
            QTest::newRow(qPrintable(QDir(example).dirName())) << loadTask(example);
        }
        for (const char* language : {"python", "java"}) {
            QTest::newRow(language) << starterTask("New", language);
        }
    }

    void examplesAndStartersAreClean() {
        QFETCH(Task, task);
        QCOMPARE(problemsOf(task).join('\n'), "");
    }

    void eachFaultIsFoundAtItsPlace_data() {
        QTest::addColumn<FileMap>("files");
        QTest::addColumn<QString>("first");
        const QString solution = "solution/total.py";
        QTest::newRow("solution fails a test") << smallTaskWith(solution, "return s", "return 0")
                                               << "solution: error: The solution does not pass test_three";
        QTest::newRow("solution misses the reference")
            << smallTaskWith(solution, "in items", "in items[::-1]")
            << "references/loop.json: error: The solution does not meet “30”";
        QTest::newRow("template passes") << smallTaskWith("template/total.py", "pass",
                                                          "return items[0] + items[1] + 40")
                                         << "template/total.py: error: The untouched template passes";
        QTest::newRow("sample passes") << smallTaskWith("references/loop.json")
                                       << "samples/fail/built-in: error: The sample built-in should fail";
        QTest::newRow("runs differ") << smallTaskWith(solution, "s = 0", "s = 0; __import__('os').urandom(9)")
                                     << "solution/total.py:2: warning: Two runs of the solution differ";
        QTest::newRow("file is missing") << smallTaskWith("test/test_total.py")
                                         << "test/test_total.py: error: meta.xml lists test/test_total.py";
        QTest::newRow("test does not load")
            << smallTaskWith("test/test_total.py", "class Test", "klass Test") << "solution: error: test";
        QTest::newRow("reference is damaged")
            << smallTaskWith("references/loop.json", "}]", "}") << "references/loop.json: error: ";
        QTest::newRow("regions in Python") << smallTaskWith("meta.xml", "lang=", "protectedRegions=\"auto\" lang=")
                                           << "meta.xml: error: Protected regions";
    }

    void eachFaultIsFoundAtItsPlace() {
        QFETCH(FileMap, files);
        QFETCH(QString, first);
        const QStringList problems = problemsOf(taskFromFiles(files, MissingFiles::Keep));
        QVERIFY2(problems.size() == 1 && problems[0].startsWith(first), qPrintable(problems.join('\n')));
    }

    void inputsAloneSatisfyOnlyWhatAsksForNothingElse() {
        const auto input = [](Scope scope = {}) { return value("[10, 20, 40]", std::move(scope)); };
        const auto named = [](Annotation annotation, const char* name) {
            annotation.name = name;
            return annotation;
        };
        const Task task = smallTaskAsking({named(input(), "bare"), named(input({.variable = "items"}), "parameter"),
                                           named(anyOf({input(), value("30")}), "either"),
                                           allOf({named(input(), "part"), value("30")}),
                                           named(before({input(), value("30")}), "start of an order")});
        QStringList culprits;
        for (const QString& problem : problemsOf(task)) {
            QVERIFY2(problem.contains("warning: The tests' inputs alone"), qPrintable(problem));
            culprits << problem.section(u'“', 1).section(u'”', 0, 0);
        }
        QCOMPARE(culprits, (QStringList{"bare", "parameter", "either", "part"}));
    }

    void aReferenceNeedsASolutionOrAPassingSampleThatSatisfiesIt() {
        Task task = smallTask();
        const Reference backwards{.name = "backwards", .annotations = {value("60")}};
        task.references << TaskReference{"backwards", QByteArray::fromStdString(referenceToJson(backwards))};
        task.samples = {{"reversed", false, task.contents(FileType::Solution)}};
        task.samples[0].files["total.py"].replace("in items", "in items[::-1]").replace("return s", "return -s");
        QCOMPARE(problemsOf(task).join('\n').section(',', 0, 0),
                 "references/backwards.json: warning: Neither the solution nor a passing sample satisfies “backwards”");

        task.samples[0].shouldPass = true;
        task.samples[0].files["total.py"].replace("return -s", "return s");
        QCOMPARE(problemsOf(task), QStringList());
    }

    void valuesThatTheSolutionNoLongerGivesAreStale() {
        const Footprint run = *Grader(smallTask(), systemPython()).run(smallTask().contents(FileType::Solution));
        const FootprintIndex index(run);
        const CallIndex calls(run);
        const Lanes lanes(calls);
        const Annotation order =
            Pointer(index, lanes).requireStates(sourcesOnLine(run, 0, 4).states.at(0), 0).annotation;
        Task task = smallTaskAsking({order});
        QCOMPARE(problemsOf(task), QStringList());

        task.file(FileType::Test, "test_total.py")->content.replace("40]), 70", "40, 1]), 71");
        QCOMPARE(problemsOf(task), QStringList{"references/loop.json: warning: The values from s after each pass of "
                                               "the loop on line 3, in test_three are stale. Refresh them."});
    }

    void aMissingFileStaysListedThroughASave() {
        const FileMap files = smallTaskWith("solution/total.py");
        const TemporaryFolder folder(files);
        QVERIFY_THROWS_EXCEPTION(Error, std::ignore = loadTask(folder.path()));
        Task task = loadTask(folder.path(), MissingFiles::Keep);
        task.name = "Sum";
        saveTask(folder.path(), task, files);
        QCOMPARE(folder.files(), [&] {
            FileMap renamed = files;
            renamed["meta.xml"].replace(">Total<", ">Sum<");
            return renamed;
        }());

        task.files.insert(1, {FileType::Solution, "total.py", "pass"});
        QCOMPARE(taskToFiles(task)["meta.xml"], folder.read("meta.xml"));
        QVERIFY(!hasMissingFiles(task));
    }

    void whatTheMachineLacksIsNoProblemOfTheTask() {
        QVERIFY_THROWS_EXCEPTION(Error, std::ignore = validateTask(smallTask(), {.interpreter = "/no/such/python"}));
        std::stop_source stop;
        stop.request_stop();
        QVERIFY(!validateTask(smallTask(), systemPython(), stop.get_token()));
    }
};

QTEST_GUILESS_MAIN(ValidationTest)
#include "validation_test.moc"
