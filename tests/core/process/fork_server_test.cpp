#include "core/process/fork_server.h"

#include <QTemporaryDir>
#include <QTest>

#include <future>

using namespace waymark;
using namespace std::chrono_literals;

namespace {

Command serverCommand(const QString& beforeServing = "pass") {
    const QString runtime = installedPath("python");
    return {.arguments = {"/usr/bin/python3", "-c",
                          "import ctypes, os, socket, time; from waymark_runtime import _forks; " + beforeServing +
                              "; _forks.serve(); exec(open('main.py').read())"},
            .environment = {"PYTHONPATH=" + runtime, "PYTHONUNBUFFERED=1"},
            .visiblePaths = {runtime}};
}

/// Its own program says so if the server was not used.
Command forkOf(std::shared_ptr<const ForkServer> server, const QByteArray& program) {
    return {.arguments = {"/bin/echo", "started anew"}, .files = {{"main.py", program}}, .server = std::move(server)};
}

QString wordsOf(const Command& command) {
    const Captured captured = capture(command).value();
    return QString::fromStdString(captured.output + captured.errors + captured.problem).trimmed();
}

} // namespace

class ForkServerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        // From a thread that is gone by the time it is used.
        m_server =
            std::async(std::launch::async, [] { return ForkServer::start(serverCommand("loaded = 7"), {}); }).get();
        QVERIFY(m_server);
    }

    void givesAForkWhatAStartedProgramHas_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* program, const QString& expected) {
            QTest::newRow(name) << QByteArray(program) << expected;
        };
        row("the server's state", "print(loaded); loaded += 1", "7");
        row("and none of a fork's", "print(loaded)", "7");
        row("files and input", "print(os.getcwd(), os.listdir(), input())", "/submission ['main.py'] typed");
        row("an exit status", "os._exit(3)", "Exited with status 3");
        row("a crash", "os.kill(os.getpid(), 11)", "Crashed (Segmentation fault)");
        row("no other descriptor", "print(os.listdir('/proc/self/fd'))", "['0', '1', '2', '3', '4', '5']");
        row("no capability", "print({l.split()[1] for l in open('/proc/self/status') if l[:6] in 'CapEff CapPrm'})",
            "{'0000000000000000'}");
        row("no namespace of its own", "print([ctypes.CDLL(None).unshare(flag) for flag in (0x10000000, 0x20000)])",
            "[-1, -1]");
        row("no way under its mounts", "print(ctypes.CDLL(None).umount2(b'/proc', 2))", "-1");
        row("a warden that it cannot stop", "[os.kill(1, n) for n in (2, 9, 19)]; time.sleep(0.1); print('on')", "on");
        row("only loopback", "print(socket.if_nameindex())", "[(1, 'lo')]");
        row("bounded scratch", "print({(s := os.statvfs(f)).f_blocks * s.f_frsize for f in ('/tmp', '/dev/shm')})",
            QString("{%1}").arg(scratchBytes));
        row("its limit on memory", "os.fork(); os.fork(); held = b'x' * 40_000_000; time.sleep(20)",
            "Stopped at the limit of 100 MiB of memory");
        row("its limit on processes",
            "try:\n for made in range(30): os.fork() or time.sleep(20)\nexcept BlockingIOError: print(made)", "7");
    }

    void givesAForkWhatAStartedProgramHas() {
        QFETCH(QByteArray, program);
        QFETCH(QString, expected);
        Command command = forkOf(m_server, program);
        command.input = "typed\n";
        command.limits = {.memoryBytes = 100 << 20, .processes = 8};
        QCOMPARE(wordsOf(command), expected);
    }

    void keepsForksApart() {
        Child first(forkOf(m_server, "held = socket.create_server(('127.0.0.1', 4000))\n"
                                     "[open(f'{folder}/secret', 'w') for folder in ('.', '/tmp', '/dev/shm')]\n"
                                     "os.write(1, b'ready'); time.sleep(60)"));
        std::string said;
        while (said.empty() && first.receive([&](auto, auto text) { said = text; }, Child::Clock::now() + 20s, {})) {
        }
        QCOMPARE(said, "ready");
        QCOMPARE(wordsOf(forkOf(m_server, "socket.create_server(('127.0.0.1', 4000))\n"
                                          "print(any('secret' in os.listdir(f) for f in ('.', '/tmp', '/dev/shm')))\n"
                                          "print(sorted(filter(str.isdigit, os.listdir('/proc'))))")),
                 "False\n['1', '2']");
    }

    void showsWhatLiesInAScratchFolderReadOnly() {
        const QTemporaryDir folder("/tmp/waymark-XXXXXX");
        QVERIFY(QDir(folder.path()).mkpath("shown/inner"));
        Command command = serverCommand();
        command.visiblePaths << folder.filePath("shown");
        const QByteArray program =
            "os.chdir('" + folder.path().toUtf8() +
            "'); print(os.listdir('shown'), [os.access(f, os.W_OK) for f in ('.', 'shown', '..')])";
        QCOMPARE(wordsOf(forkOf(ForkServer::start(command, {}), program)), "['inner'] [False, False, True]");
    }

    void startsTheProgramAnewOnceTheServerHasDied() {
        const auto server = ForkServer::start(serverCommand("import signal; signal.setitimer(0, 0.5)"), {});
        QTRY_COMPARE(wordsOf(forkOf(server, "print('forked')")), "started anew");
    }

    void startsTheProgramAnewIfTheServerDiesWithTheRequestUnread() {
        const auto server =
            ForkServer::start(serverCommand("import os, time; os.write(3, b'.'); time.sleep(0.2); exit()"), {});
        QVERIFY(server);
        QCOMPARE(wordsOf(forkOf(server, "print('forked')")), "started anew");
    }

    void givesNoServerForAProgramThatEnds() { QVERIFY(!ForkServer::start(serverCommand("exit()"), {})); }

private:
    std::shared_ptr<const ForkServer> m_server;
};

QTEST_GUILESS_MAIN(ForkServerTest)
#include "fork_server_test.moc"
