#include "tests/support/small_task.h"
#include "tests/support/temporary_folder.h"
#include "ui/document/document.h"
#include "ui/document/file_edits.h"
#include "ui/document/live_regions.h"
#include "ui/document/reference_edits.h"
#include "ui/document/runs.h"
#include "ui/document/validation.h"

#include <QSignalSpy>
#include <QTest>

using namespace waymark;
using namespace waymark::ui;

namespace {

constexpr QLatin1StringView builtInSample{"samples/fail/built-in"};

struct RunningTask {
    explicit RunningTask(const Task& task = test::smallTask()) : document(task) {}

    [[nodiscard]] bool settle() const {
        return QTest::qWaitFor([this] { return !validation.isUnderWay(); }, 30'000);
    }
    [[nodiscard]] Outcome outcome(const QString& key) const {
        const SharedRun run = runs.run(key);
        return run ? run->footprint().tests.at(0).outcome : Outcome::NotRun;
    }
    [[nodiscard]] QStringList culprits() const {
        QStringList locations;
        std::ranges::transform(validation.problems(), std::back_inserter(locations), &Problem::location);
        return locations;
    }

    Document document;
    Runs runs{document};
    LiveRegions regions{document, RegionFinder()};
    Validation validation{document, runs, regions};
};

} // namespace

class RunsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void editsRunAgainWhatDependsOnThem() {
        RunningTask open;
        QVERIFY(open.settle());
        QCOMPARE(open.outcome(Runs::solutionKey), Outcome::Passed);
        QCOMPARE(open.culprits(), QStringList());
        QVERIFY(open.validation.isComplete());

        QSignalSpy finished(&open.runs, &Runs::runChanged);
        setContent(open.document, "text/text.md", "Other words");
        addFiles(open.document, "misc", {{"notes.txt", "For next year"}});
        QVERIFY(!open.runs.isBusy());
        for (const QByteArray result : {"1", "12", "123"}) {
            setContent(open.document, builtInSample + "/total.py", "def total(items): return " + result);
        }
        QCOMPARE(open.outcome(builtInSample), Outcome::Passed);
        QVERIFY(open.settle());
        QCOMPARE(finished.size(), 1);
        QCOMPARE(open.outcome(builtInSample), Outcome::Failed);

        setContent(open.document, "test/test_total.py",
                   test::smallTaskFiles()["test/test_total.py"].replace("70", "123"));
        QVERIFY(open.settle());
        QCOMPARE(open.outcome(Runs::solutionKey), Outcome::Failed);
        QCOMPARE(open.outcome(builtInSample), Outcome::Passed);
        QVERIFY(open.validation.count(Problem::Severity::Error) > 0);
    }

    void anEditedReferenceIsCheckedWithoutRunning() {
        RunningTask open;
        QVERIFY(open.settle());
        removeReference(open.document, open.document.references().entries()[0].id);
        QVERIFY(!open.runs.isBusy());
        QVERIFY(open.settle());
        QVERIFY(open.culprits().contains(builtInSample));
    }

    void aReferenceThatNothingSatisfiesIsAProblem() {
        Task task = test::smallTask();
        task.references << TaskReference{"other", R"({"annotations":[{"kind":"value","value":"60"}],"version":1})"};
        RunningTask open(task);
        QVERIFY(open.settle());
        QCOMPARE(open.culprits(), QStringList{"references/other.json"});
    }

    void theTemplateAndASecondRunAreChecked() {
        RunningTask open;
        setContent(open.document, "template/total.py", test::smallTaskFiles()["solution/total.py"]);
        QVERIFY(open.settle());
        QCOMPARE(open.culprits(), QStringList{"template/total.py"});
        QCOMPARE(open.runs.submissions().size(), 2);

        open.document.undoStack().undo();
        setContent(open.document, "solution/total.py",
                   "import os\n" +
                       test::smallTaskFiles()["solution/total.py"].replace("s = 0", "s = 0; os.urandom(9)"));
        QVERIFY(open.settle());
        QCOMPARE(open.culprits(), QStringList{"solution/total.py"});
        QCOMPARE(open.validation.problems()[0].line, 3U);
    }

    void filesInMemoryRunAndAreReplacedByName() {
        RunningTask open;
        const QString key = open.runs.addSubmission("Ada", {{"total.py", "def total(items): return 70"}});
        QVERIFY(open.settle());
        QCOMPARE(open.outcome(key), Outcome::Passed);
        QCOMPARE(open.runs.addSubmission("Ada", {{"total.py", "def total(items): return 7"}}), key);
        QVERIFY(open.settle());
        QCOMPARE(open.outcome(key), Outcome::Failed);
    }

    void aRequestOvertakesAndStopIsNoError() {
        Task task = test::smallTask();
        task.samples.prepend({"endless", true, {{"total.py", "import time\ndef total(items): time.sleep(99)"}}});
        RunningTask open(task);
        QTRY_COMPARE_WITH_TIMEOUT(open.runs.state("samples/pass/endless"), Runs::State::Running, 30'000);
        open.runs.request(builtInSample);
        QTRY_COMPARE(open.runs.state(builtInSample), Runs::State::Done);

        open.runs.stop();
        QVERIFY(open.settle());
        QCOMPARE(open.runs.state("samples/pass/endless"), Runs::State::Idle);
        QCOMPARE(open.culprits(), QStringList());
        QVERIFY(!open.validation.isComplete());
    }

    void runsPastTheBudgetAreDroppedButStillChecked() {
        Task task = test::smallTask();
        task.samples.append({"misfiled", false, task.contents(FileType::Solution)});
        RunningTask open(task);
        open.runs.setMemoryBudget(1);
        QVERIFY(open.settle());
        QVERIFY(open.runs.run(Runs::solutionKey));
        QVERIFY(!open.runs.run(builtInSample));
        QCOMPARE(open.culprits(), QStringList{"samples/fail/misfiled"});
        QVERIFY(open.validation.isComplete());

        open.runs.request(builtInSample);
        QTRY_VERIFY(open.runs.run(builtInSample));
    }

    void anOutsideSubmissionRunsUnderAnyName() {
        const test::TemporaryFolder folder(FileMap{{"ada.py", "def total(items): return 70"}});
        RunningTask open;
        const QString key = open.runs.addSubmission(folder.path("ada.py"));
        const QString missing = open.runs.addSubmission(folder.path("missing.py"));
        QVERIFY(open.settle());
        QCOMPARE(open.outcome(key), Outcome::Passed);
        QVERIFY(open.runs.error(missing).contains("missing.py"));
        QCOMPARE(open.culprits(), QStringList());
    }

    void aMissingInterpreterIsOneProblem() {
        RunningTask open;
        open.runs.setOptions({.interpreter = "/no/such/python"});
        QVERIFY(open.settle());
        QCOMPARE(open.validation.problems().size(), 1);
        QVERIFY(open.validation.problems()[0].message.contains("/no/such/python"));
    }

    void aScriptCompilesReadOnlyAndConverts() {
        Task task = test::smallTask();
        task.references = {{"broken", "raise ValueError('no luck')", ReferenceFormat::Script},
                           {"script",
                            "import pybryt\n"
                            "a = pybryt.ReferenceImplementation('a', [pybryt.Value(30)])\n"
                            "b = pybryt.ReferenceImplementation('b', [pybryt.Value(31)])\n",
                            ReferenceFormat::Script}};
        RunningTask open(task);
        const References& references = open.document.references();
        QVERIFY(open.settle());
        QCOMPARE(references.entries().size(), 3);
        QVERIFY(references.findByName("broken")->error.contains("no luck"));
        QCOMPARE(references.findByName("b")->state, ReferenceEntry::State::Compiled);
        QVERIFY(!open.document.isModified());

        convertReference(open.document, references.findByName("b")->id);
        const Task converted = open.document.snapshot().toTask();
        QCOMPARE(taskToFiles(converted).keys().filter("references/"),
                 (QStringList{"references/a.json", "references/b.json", "references/broken.py"}));
        QVERIFY(!converted.file(FileType::Misc, "script_reference.py")->isPublic);
        open.document.undoStack().undo();
        QVERIFY(open.settle());
        QCOMPARE(taskToFiles(open.document.snapshot().toTask()), taskToFiles(task));
    }
};

QTEST_GUILESS_MAIN(RunsTest)
#include "runs_test.moc"
