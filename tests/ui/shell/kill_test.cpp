#include "core/footprint/footprint_file.h"
#include "core/task/task_folder.h"
#include "tests/support/gestures.h"
#include "tests/support/java_task.h"
#include "tests/support/private_home.h"
#include "tests/support/summing_task.h"
#include "ui/class/class_page.h"
#include "ui/shell/main_window.h"
#include "ui/shell/workspace.h"

#include <QProcess>
#include <QRandomGenerator>

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>

using namespace waymark;
using namespace waymark::test;
using namespace waymark::ui;

namespace {

constexpr int patience = 90'000;
constexpr qsizetype largeBytes = 1 << 20;

/// Bytes that a zip cannot shrink.
QByteArray noise() {
    QByteArray bytes(largeBytes, 0);
    QRandomGenerator random(1);
    std::ranges::generate(bytes, [&] { return static_cast<char>(random.generate()); });
    return bytes;
}

/// This process is killed in the middle of writing the first file that grows past `bytes`.
void dieWhileWriting(rlim_t bytes) {
    std::ignore = std::signal(SIGXFSZ, [](int) { std::ignore = std::raise(SIGKILL); });
    const rlimit limit{bytes, bytes};
    setrlimit(RLIMIT_FSIZE, &limit);
}

/// Opens the task in the working folder, edits it, and is killed during `activity`. It returns only if that fails.
void workUntilKilled(const QString& activity) {
    MainWindow window({.sandbox = {.isEnabled = activity != "unconfined class"}});
    window.show();
    window.open("task");
    std::ignore = QTest::qWaitFor([&] { return window.workspace() != nullptr; }, patience);
    Workspace& workspace = *window.workspace();
    workspace.document().edit("Edit", [](Task& task) {
        task.name = "Edited";
        task.files.append({.type = FileType::Misc, .path = "noise.bin", .content = noise(), .isPublic = true});
    });
    if (activity != "export") {
        workspace.runs().stop();
    }
    const auto isAtRest = [&] {
        return !workspace.validation().isUnderWay() &&
               QDirIterator(qEnvironmentVariable("XDG_DATA_HOME"), {"*.recovery"}, QDir::Files,
                            QDirIterator::Subdirectories)
                   .hasNext();
    };
    std::ignore = QTest::qWaitFor(isAtRest, patience);

    if (activity == "save") {
        dieWhileWriting(largeBytes / 2);
        press(&window, "Save");
        QTest::qWait(patience);
    } else if (activity == "export") {
        workspace.showPage(Workspace::Page::Export);
        dieWhileWriting(largeBytes / 2);
        chooseFile(QDir::current().filePath("package.zip"));
        press(&window, "Export…");
        QTest::qWait(patience);
    } else if (activity == "footprint") {
        dieWhileWriting(8);
        saveFootprint({}, "saved.footprint");
    } else {
        workspace.showPage(Workspace::Page::Class);
        ClassSession& session = window.findChild<ClassPage*>()->session();
        session.open("download");
        if (QTest::qWaitFor([&] { return session.model().gradedCount() == 1; }, patience)) {
            std::ignore = std::raise(SIGKILL);
        }
    }
}

} // namespace

/// Starts this program again as a Studio, which dies by SIGKILL, and looks at what is left.
class KillTest : public QObject {
    Q_OBJECT

    std::optional<PrivateHome> m_home;
    std::optional<TemporaryFolder> m_folder;

    /// Returns once the Studio and all that descends from it have ended, with the number of those that outlived it.
    void killDuring(const QString& activity, int& orphans) {
        const FileMap before = m_folder->files();
        const TemporaryFolder scratch;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TMPDIR", scratch.path());
        environment.insert("XDG_RUNTIME_DIR", m_home->path());
        QProcess studio;
        studio.setProcessEnvironment(environment);
        studio.setProcessChannelMode(QProcess::ForwardedChannels);
        studio.setWorkingDirectory(m_folder->path());
        studio.start(QCoreApplication::applicationFilePath(), {"--killed-during", activity});
        QVERIFY(studio.waitForFinished(patience));
        QCOMPARE(studio.exitCode(), SIGKILL);

        const auto areAllGone = [&] {
            pid_t pid = 0;
            while ((pid = waitpid(-1, nullptr, WNOHANG)) > 0) {
                ++orphans;
            }
            return pid < 0;
        };
        QVERIFY(QTest::qWaitFor(areAllGone, 10'000));
        QCOMPARE(QDir(scratch.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot), QStringList());

        const QList<RecoveryFile::Abandoned> copies = RecoveryFile::findAbandoned();
        QCOMPARE(copies.size(), 1);
        const OpenedTask opened = OpenedTask::fromRecovery(copies.first().path);
        const Task recovered = opened.recovered->appliedTo(opened.files);
        QCOMPARE(recovered.name, "Edited");
        QVERIFY(recovered.contents(FileType::Misc)["noise.bin"] == noise());
        QCOMPARE(m_folder->files().keys(), before.keys());
        QVERIFY(m_folder->files() == before);
    }

private Q_SLOTS:
    void initTestCase() { QCOMPARE(prctl(PR_SET_CHILD_SUBREAPER, 1), 0); }

    void init() {
        m_home.emplace();
        m_folder.emplace();
    }

    void aHalfWrittenFileIsNeverLeft_data() {
        QTest::addColumn<QString>("activity");
        for (const char* activity : {"save", "export", "footprint"}) {
            QTest::newRow(activity) << activity;
        }
    }

    void aHalfWrittenFileIsNeverLeft() {
        QFETCH(const QString, activity);
        saveTask(m_folder->path("task"), summing(), {});
        int orphans = 0;
        killDuring(activity, orphans);
    }

    void aClassRunLeavesNoProcessAndKeepsWhatWasDone_data() {
        QTest::addColumn<QString>("activity");
        for (const char* activity : {"Python class", "unconfined class", "Java class"}) {
            QTest::newRow(activity) << activity;
        }
    }

    void aClassRunLeavesNoProcessAndKeepsWhatWasDone() {
        QFETCH(const QString, activity);
        Task task = summing();
        if (activity == "Java class") {
            const QByteArray quick = "class Work { static void run() {} }";
            task = javaTask({{"Work.java", quick}},
                            {{"WorkTest.java", junit4("WorkTest", "@Test public void runs() { Work.run(); }")}});
            m_folder->write("download/ada/Work.java", quick);
            m_folder->write(
                "download/bob/Work.java",
                "class Work { static void run() { for (;;) java.util.concurrent.locks.LockSupport.park(); } }");
        } else {
            m_folder->write("download/ada/work.py", byLoop);
            m_folder->write("download/bob/work.py", "import time\ndef total(items): time.sleep(600)\n");
        }
        task.settings.limits.testTime = task.settings.limits.runTime = std::chrono::minutes(5);
        saveTask(m_folder->path("task"), task, {});
        int orphans = 0;
        killDuring(activity, orphans);
        QVERIFY(orphans > 0);
        const QStringList runs = m_home->files().keys().filter(".run");
        QCOMPARE(runs.size(), 1);
        QCOMPARE(loadWholeFootprint(m_home->path(runs.first()).toStdString()).tests.at(0).outcome, Outcome::Passed);
    }
};

int main(int count, char** arguments) {
    const QApplication application(count, arguments);
    if (QApplication::arguments().value(1) == "--killed-during") {
        workUntilKilled(QApplication::arguments().value(2));
        return 1;
    }
    KillTest test;
    return QTest::qExec(&test, count, arguments);
}

#include "kill_test.moc"
