#include "core/error.h"
#include "core/process/child.h"
#include "tests/support/temporary_folder.h"

#include <QTest>

#include <unistd.h>

using namespace waymark;
using namespace std::chrono_literals;

namespace {

Command guestCommand(const QString& program) {
    return {.arguments = {"/usr/bin/python3", "-uc",
                          "import os, socket, sys, time\n"
                          "def tried(action):\n"
                          "    try: action(); return 'done'\n"
                          "    except OSError as error: return error.strerror\n" +
                              program},
            .files = {{"data/given.txt", "given"}},
            .limits = {.runTime = 20s, .memoryBytes = std::int64_t{100} << 20, .processes = 8},
            .sandbox = {.isEnabled = false, .runsAsGuest = true}};
}

QString guestOutput(const QString& program) {
    const Captured captured = capture(guestCommand(program)).value();
    return QString::fromStdString(captured.output + captured.errors + captured.problem).trimmed();
}

} // namespace

class GuestTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        if (geteuid() != 0) {
            QSKIP("Only root can become another user.");
        }
    }

    void confinesAProgram_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QString& program, const QString& expected) {
            QTest::newRow(name) << program << expected;
        };
        row("another user", "print(os.getuid() > 60000, os.getgid() > 60000, os.getgroups())", "True True []");
        row("its own files", "open('data/given.txt', 'a').write('!'); print(open('data/given.txt').read())", "given!");
        row("its streams by name", "open('/dev/stdout', 'w').write('named')", "named");
        row("no way back to root", "print(tried(lambda: os.setuid(0)))", "Operation not permitted");
        row("a warden out of reach", "print(tried(lambda: os.kill(os.getppid(), 0)))", "Operation not permitted");
        row("no network", "print(tried(socket.socket), tried(socket.socketpair))", "Permission denied done");
        row("bounded files", "print(tried(lambda: os.pwrite(os.open('a', os.O_CREAT | os.O_RDWR), b'x', 1 << 30)))",
            "File too large");
        row("its limit on memory", "os.fork(); os.fork(); held = b'x' * 40_000_000; time.sleep(20)",
            "Stopped at the limit of 100 MiB of memory");
        row("its limit on processes",
            "try:\n for made in range(30): os.fork() or time.sleep(20)\nexcept BlockingIOError: print(made)", "7");
        row("an exit status", "os._exit(3)", "Exited with status 3");
    }

    void confinesAProgram() {
        QFETCH(QString, program);
        QFETCH(QString, expected);
        QCOMPARE(guestOutput(program), expected);
    }

    void cannotReadOrWriteRootsFolder() {
        const test::TemporaryFolder folder({{"secret", "42"}});
        QCOMPARE(guestOutput(QString("print({tried(lambda: open('%1', m)) for m in 'rw'})").arg(folder.path("secret"))),
                 "{'Permission denied'}");
    }

    void leavesNoProcessAndNoFile() {
        const QStringList left = guestOutput(R"(
import tempfile
for folder in '/tmp', '/var/tmp', '/dev/shm':
    print(made := tempfile.mkdtemp(dir=folder))
    os.makedirs(made + '/a/b')
    os.chmod(made + '/a', 0)
print(os.getcwd())
if (child := os.fork()) == 0:
    os.setsid()
    time.sleep(20)
print(f'/proc/{child}'))")
                                     .split('\n');
        QCOMPARE(left.size(), 5);
        for (const QString& path : left) {
            QVERIFY2(path.startsWith('/') && !QFileInfo::exists(path), qPrintable(path));
        }
    }

    void runsAtTheSameTimeAreDifferentUsers() {
        Child first(guestCommand("print(os.getuid(), end=''); time.sleep(20)"));
        QString user;
        const auto keep = [&](Child::Channel, std::string_view bytes) { user += QString::fromUtf8(bytes); };
        while (user.isEmpty() && first.receive(keep, Child::Clock::now() + 20s, {})) {
        }
        const int second = guestOutput("print(os.getuid())").toInt();
        QVERIFY(user.toInt() > 0 && second > 0 && second != user.toInt());
    }

    void saysWhyAProgramDidNotStart() {
        Command command = guestCommand({});
        command.arguments = {"/nowhere/python"};
        QVERIFY_THROWS_EXCEPTION(Error, std::ignore = capture(command));
    }
};

QTEST_GUILESS_MAIN(GuestTest)
#include "guest_test.moc"
