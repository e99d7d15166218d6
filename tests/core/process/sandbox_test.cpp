#include "core/process/child.h"
#include "tests/support/errors.h"

#include <QScopeGuard>
#include <QTemporaryDir>
#include <QTest>

#include <netinet/in.h>
#include <sys/socket.h>

#include <future>

using namespace waymark;
using namespace std::chrono_literals;

namespace {

Command shell(const QString& script) {
    return {.arguments = {"/bin/sh", "-c", script}};
}

Command python(const QString& program) {
    return {.arguments = {"/usr/bin/python3", "-c", program}};
}

QString outputOf(const Command& command) {
    return QString::fromStdString(capture(command).value().output).trimmed();
}

void write(const QString& path, const QByteArray& content) {
    QDir().mkpath(QFileInfo(path).path());
    QFile file(path);
    QVERIFY(file.open(QIODevice::WriteOnly));
    file.write(content);
}

/// Forks at most 30 times, so that it is harmless even if the limit does not bind.
const QString boundedForks = R"(
import os, time
made = 0
try:
    for _ in range(30):
        if os.fork() == 0:
            time.sleep(20)
            os._exit(0)
        made += 1
except BlockingIOError:
    pass
time.sleep(0.3)
print(made))";

} // namespace

class SandboxTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void namesWhatMakesIt() { QVERIFY(checkSandbox().startsWith("bubblewrap ")); }

    void passesFilesInputAndOutput_data() {
        QTest::addColumn<bool>("isSandboxed");
        QTest::newRow("sandboxed") << true;
        QTest::newRow("not sandboxed") << false;
    }

    void passesFilesInputAndOutput() {
        QFETCH(bool, isSandboxed);
        Command command = shell("cat data/a.txt - >/dev/stdout; echo oops >&2; echo more >&3; exit 139");
        command.files = {{"data/a.txt", "one "}};
        command.input = "two";
        command.sandbox.isEnabled = isSandboxed;
        const Captured captured = capture(command).value();
        QCOMPARE(captured.output, "one two");
        QCOMPARE(captured.errors, "oops\n");
        QCOMPARE(captured.data, "more\n");
        QCOMPARE(captured.problem, "Exited with status 139");
    }

    void tellsACrashFromAnExit() { QCOMPARE(capture(shell("kill -SEGV $$"))->problem, "Crashed (Segmentation fault)"); }

    void keepsTheEnvironmentOut() {
        qputenv("WAYMARK_TEST_SECRET", "1");
        QVERIFY(!outputOf(shell("env; cat /proc/*/environ")).contains("WAYMARK_TEST_SECRET"));
    }

    void cannotReachAListenerOnLoopback() {
        const Descriptor listener(socket(AF_INET, SOCK_STREAM, 0));
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        QCOMPARE(bind(listener.number(), reinterpret_cast<sockaddr*>(&address), size), 0);
        QCOMPARE(listen(listener.number(), 4), 0);
        QCOMPARE(getsockname(listener.number(), reinterpret_cast<sockaddr*>(&address), &size), 0);
        Command command = python(QString("import socket; print(socket.socket().connect_ex(('127.0.0.1', %1)) == 0)")
                                     .arg(ntohs(address.sin_port)));
        QCOMPARE(outputOf(command), "False");
        command.sandbox.isEnabled = false;
        QCOMPARE(outputOf(command), "True");
    }

    void showsOnlyWhatItIsToldOfAPrivateFolder() {
        const QTemporaryDir home; // Only its owner may enter it.
        for (const char* path :
             {"diary", "env/lib/shown", "env/lib/task/solution", "env/lib/task/venv/inner", "env/lib/other.py"}) {
            write(home.filePath(path), QByteArray(path) + "\n");
        }
        QVERIFY(QFile::link("env", home.filePath("link")));
        Command command =
            shell("cd " + home.path() +
                  "; cat diary link/lib/shown env/lib/task/solution env/lib/task/venv/inner "
                  "env/lib/other.py; touch env/lib/new env/lib/task/new; ls env/lib/new env/lib/task/new");
        command.visiblePaths = {home.filePath("link/lib"), home.filePath("env/lib/task/venv")};
        command.sandbox.hiddenPaths = {home.filePath("link/lib/task"), home.filePath("env/lib/other.py")};
        QCOMPARE(outputOf(command), "env/lib/shown\nenv/lib/task/venv/inner");
        QCOMPARE(pathsInSight(command.sandbox.hiddenPaths + QStringList{home.filePath("diary")}, command.visiblePaths),
                 command.sandbox.hiddenPaths);
    }

    void boundsWhatIsWritten() {
        const QString script = "for folder in . /tmp /dev/shm / /dev; do head -c 140M /dev/zero >$folder/big; "
                               "stat -c %s $folder/big; rm $folder/big; done";
        QCOMPARE(outputOf(shell(script)).split('\n'), QStringList(3, QString::number(scratchBytes)));
    }

    void limitsProcessesForEachSandboxOnItsOwn() {
        Command command = python(boundedForks);
        command.limits.processes = 8;
        auto other = std::async(std::launch::async, outputOf, command);
        QCOMPARE(outputOf(command), "7");
        QCOMPARE(other.get(), "7");
    }

    void limitsProcessesWithoutASandbox() {
        Command command = python(boundedForks + "; time.sleep(20)");
        command.limits.processes = 8;
        command.sandbox.isEnabled = false;
        QCOMPARE(capture(command)->problem, "Stopped at the limit of 8 processes and threads");
    }

    void limitsTheMemoryOfAllProcessesTogether() {
        Command command = python("import os, time; os.fork(); os.fork(); held = b'x' * 40_000_000; time.sleep(20)");
        command.limits.memoryBytes = 100 << 20;
        QCOMPARE(capture(command)->problem, "Stopped at the limit of 100 MiB of memory");
    }

    void countsSharedMemoryOnce() {
        Command command = python("import os, time; held = b'x' * 40_000_000; os.fork(); os.fork(); time.sleep(0.2)");
        command.limits.memoryBytes = 100 << 20;
        QCOMPARE(capture(command)->problem, "");
    }

    void refusesMemoryThatItCannotCount() {
        QVERIFY(capture(python("import os; os.memfd_create('m')"))->errors.find("OSError") != std::string::npos);
    }

    void leavesNoProcessBehind_data() { passesFilesInputAndOutput_data(); }

    void leavesNoProcessBehind() {
        QFETCH(bool, isSandboxed);
        // The daemon holds a lock on a file of ours for as long as it lives.
        const QTemporaryDir folder;
        const QString lock = folder.filePath("lock");
        write(lock, "");
        Command command = shell("exec 9<" + lock + "; flock 9; setsid sleep 20 & echo started");
        command.visiblePaths = {lock};
        command.sandbox.isEnabled = isSandboxed;
        QCOMPARE(outputOf(command), "started");
        command.arguments = shell("exec 9<" + lock + "; flock -n 9 && echo free").arguments;
        QCOMPARE(outputOf(command), "free");
    }

    void stopsAtTheTimeLimit() {
        Command command = shell("sleep 20");
        command.limits.runTime = 100ms;
        QCOMPARE(capture(command)->problem, "Stopped after 0.1 s");
    }

    void stopsWhenAsked() {
        const std::stop_source source;
        auto running = std::async(std::launch::async, [&] { return capture(shell("sleep 600"), source.get_token()); });
        QTest::qSleep(50);
        source.request_stop();
        QVERIFY(running.wait_for(20s) == std::future_status::ready);
        QVERIFY(!running.get().has_value());
    }

    void saysWhyAProgramDidNotStart() {
        VERIFY_ERROR(capture({.arguments = {"/usr/no-such-program"}}), "cannot run /usr/no-such-program");
        Command command = shell("true");
        command.files = {{"../outside", ""}};
        VERIFY_ERROR(capture(command), "../outside");
    }

    void refusesToRunWithoutBubblewrap() {
        const auto restore = qScopeGuard([path = qgetenv("PATH")] { qputenv("PATH", path); });
        const QTemporaryDir empty;
        qputenv("PATH", empty.path().toUtf8());
        VERIFY_ERROR(capture(shell("true")), "Install the package bubblewrap");
    }
};

QTEST_GUILESS_MAIN(SandboxTest)
#include "sandbox_test.moc"
