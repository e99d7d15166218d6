#include "core/python/runner/interpreter.h"
#include "tests/support/errors.h"
#include "tests/support/python_task.h"
#include "tests/support/temporary_folder.h"

#include <QProcess>
#include <QTest>

#include <future>

using namespace waymark;
using namespace waymark::test;
using namespace std::chrono_literals;

namespace {

Footprint run(const QByteArray& program, const Limits& limits = {}, const RunOptions& options = systemPython()) {
    return runScript({"main.py", {{"main.py", program}}}, limits, options).value().footprint;
}

void writeProgram(const TemporaryFolder& folder, const QString& path, const QByteArray& commands) {
    folder.write(path, "#!/bin/sh\n" + commands + "\n");
    QFile::setPermissions(folder.path(path), QFile::Permissions(0x7755));
}

} // namespace

class ScriptTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { qunsetenv("WAYMARK_PYTHON"); }

    void printsWhatPlainPythonPrints_data() {
        QTest::addColumn<QByteArray>("program");
        const auto row = [](const char* name, const char* program) { QTest::newRow(name) << QByteArray(program); };
        row("main module", "import sys, __main__, os\nx = 1\nprint(__name__, __main__.x, sys.argv, sorted(dir()))\n"
                           "print(os.path.basename(__file__), sys.path[0] == os.getcwd(), os.listdir())");
        row("exit", "import sys\nprint('a')\nsys.exit()\nprint('b')");
        row("threads and atexit", "import atexit, threading, time\natexit.register(print, 'last')\n"
                                  "threading.Thread(target=lambda: (time.sleep(0.05), print('late'))).start()");
        row("finaliser at exit", "log = [1]\nclass A:\n    def __del__(self): print(log)\na = A()\nb = [A()]");
        row("bytes", "import sys\nprint(sys.stdout.buffer.write('é\\n'.encode()), sys.stdout.encoding)");
        row("descriptor", "import os\nos.system('echo child')\nout = open(1, 'w')\nout.write('unflushed')");
        row("pool", "from multiprocessing import Pool\ndef f(n): return n * n\n"
                    "with Pool(2) as pool: print(pool.map(f, [1, 2, 3]))");
        row("deep recursion", "import sys\nsys.setrecursionlimit(10**6)\n"
                              "def f(n): return n and sum(map(f, [n - 1])) + 1\nprint(f(10000))");
        row("hash order", "print({'a', 'b', 'c', 'd', 'e'})");
        row("byte order mark and CRLF", "\xef\xbb\xbfprint('''a\r\nb''')\r\n");
        row("declared encoding", "# coding: latin-1\nprint('\xe9')");
        row("libraries", "import numpy, pandas\nprint(pandas.Series(numpy.ones(3) @ numpy.eye(3)).sum())");
    }

    void printsWhatPlainPythonPrints() {
        QFETCH(QByteArray, program);
        const TemporaryFolder folder({{"main.py", program}});
        QProcess plain;
        plain.setWorkingDirectory(folder.path());
        plain.setEnvironment({"PYTHONHASHSEED=0", "LANG=C.UTF-8"});
        plain.start(systemPython().interpreter, {"main.py"});
        QVERIFY(plain.waitForFinished());
        const Footprint footprint = run(program);
        QCOMPARE(text(printedText(footprint, true)), "");
        QCOMPARE(text(printedText(footprint)), QString::fromUtf8(plain.readAllStandardOutput()));
        QCOMPARE(footprint.status, Status::Ok);
    }

    void namesHowItEnded_data() {
        QTest::addColumn<QByteArray>("program");
        QTest::addColumn<QString>("status");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const char* program, const char* status, const char* message) {
            QTest::newRow(name) << QByteArray(program) << status << message;
        };
        row("exception", "1 / 0", "error", "ZeroDivisionError: division by zero");
        row("exit status", "raise SystemExit(3)", "error", "SystemExit: 3");
        row("input", "input()", "error", "EOFError: EOF when reading a line");
        row("exception in a thread", "import threading\nthreading.Thread(target=lambda: 1 / 0).start()", "error",
            "ZeroDivisionError: division by zero");
        row("crash", "import ctypes; ctypes.string_at(0)", "error",
            "Crashed (Segmentation fault), as when recursion overflows the stack");
        row("endless recursion", "import sys\nsys.setrecursionlimit(10**9)\nmost = bytes(160 << 20)\ndef f(): f()\nf()",
            "limit", "Stopped at the limit of 200 MiB of memory");
        row("hard exit", "import os; os._exit(4)", "error", "Exited with status 4");
        row("endless loop", "while True: pass", "timeout", "Stopped after 2 s");
        row("memory hog", "a = []\nwhile True: a.append(bytearray(10**7))", "limit",
            "Stopped at the limit of 200 MiB of memory");
        row("output flood", "while True: print('x' * 99)", "limit", "Stopped at the limit of 1 MiB of output");
        row("flood on the descriptor", "import os\nwhile True: os.write(1, b'x' * 999)", "limit",
            "Stopped at the limit of 1 MiB of output");
        row("damaged journal", "import os, time\nos.write(3, b'\\xff' * 64)\ntime.sleep(9)", "error",
            "The program damaged the record of its run: a record is too long");
    }

    void namesHowItEnded() {
        QFETCH(QByteArray, program);
        QFETCH(QString, status);
        const Footprint footprint =
            run("seen = 41 + 1\n" + program, {.runTime = status == "timeout" ? 2s : 30s, .memoryBytes = 200 << 20});
        QTEST(text(name(footprint.status)), "status");
        QCOMPARE(footprint.failures.size(), 1U);
        QTEST(text(footprint.failures[0].message), "message");
        QVERIFY(printedText(footprint).size() <= 1U << 20);
        QVERIFY(footprint.stepCount() > 0 || footprint.failures[0].message.starts_with("The program damaged"));
    }

    void showsATracebackOfTheStudentsFramesAlone() {
        const Script script{"main.py", {{"main.py", "import helper\n"}, {"helper.py", "\nint('x')\n"}}};
        const Footprint footprint = runScript(script, {}, systemPython()).value().footprint;
        const Failure& failure = footprint.failures.at(0);
        QCOMPARE(text(failure.traceback).split('\n').filter("File "),
                 QStringList({"  File \"main.py\", line 1, in <module>", "  File \"helper.py\", line 2, in <module>"}));
        QCOMPARE(text(failure.file), "helper.py");
        QCOMPARE(failure.line, 2U);
        QCOMPARE(printedText(footprint, true), failure.traceback);
        QCOMPARE(footprint.files.size(), 2U);
    }

    void tellsACompileErrorFromARaisedOne() {
        for (const char* program : {"\ndef f(:", "\n  indented", "\nprint('\xe9')"}) {
            const Footprint footprint = run(QByteArray("\n") + program);
            QCOMPARE(footprint.failures.size(), 1U);
            QVERIFY2(isCompileError(footprint.failures[0]), program);
            QCOMPARE(footprint.failures[0].line, 3U);
        }
        QVERIFY(!isCompileError(run("eval('1 +')").failures.at(0)));
    }

    void leavesTheImportOfLibrariesOutOfItsTime() {
        QElapsedTimer timer;
        timer.start();
        const Script script{"main.py", {{"main.py", "import time, pandas\ntime.sleep(0.02)"}}};
        const double seconds = runScript(script, {}, systemPython())->seconds;
        QVERIFY(seconds >= 0.02);
        QVERIFY(seconds * 1000 < static_cast<double>(timer.elapsed()) - 50);
    }

    void givesNothingWhenStopped() {
        const std::stop_source source;
        auto running = std::async(std::launch::async, [&] {
            return runScript({"main.py", {{"main.py", "while True: pass"}}}, {}, systemPython(), source.get_token());
        });
        QTest::qSleep(150);
        source.request_stop();
        QVERIFY(!running.get().has_value());
    }

    void runsWithoutASandboxWhenAsked() {
        RunOptions options = systemPython();
        options.sandbox.isEnabled = false;
        const TemporaryFolder folder({{"note", "seen"}});
        const QByteArray program = "print(open('" + folder.path("note").toUtf8() + "').read())";
        QCOMPARE(printedText(run(program, {}, options)), "seen\n");
        QVERIFY(run(program).failures.at(0).message.starts_with("FileNotFoundError"));
    }

    void takesOnlyWhatAScriptNamesFromItsFolder() {
        const TemporaryFolder folder({{"main.py", "import os, helper as h\nfrom pack.a import b\nimport answer\n"
                                                  "open('data/in.csv'); open('other.py'); open('.private.txt')"},
                                      {"helper.py", "print(open('words.txt').read())"},
                                      {"pack/a.py", "b = 1"},
                                      {"answer.py", ""},
                                      {"words.txt", "hi"},
                                      {"data/in.csv", ""},
                                      {"other.py", ""},
                                      {".private.txt", ""},
                                      {"diary.txt", ""}});
        const Script script = readScript(folder.path("main.py"));
        QCOMPARE(script.files.keys(),
                 QStringList({"answer.py", "data/in.csv", "helper.py", "main.py", "pack/a.py", "words.txt"}));

        RunOptions options = systemPython();
        options.sandbox.hiddenPaths = {folder.path(), folder.path("main.py"), folder.path("answer.py")};
        const Footprint footprint = runScript(script, {}, options).value().footprint;
        QCOMPARE(printedText(footprint), "hi\n");
        QCOMPARE(text(footprint.failures.at(0).message), "ModuleNotFoundError: No module named 'answer'");
    }

    void runsInAVirtualEnvironmentInAPrivateFolder() {
        const TemporaryFolder home({{"diary.txt", ""}});
        QCOMPARE(QProcess::execute(systemPython().interpreter, {"-m", "venv", "--without-pip", home.path()}), 0);
        const QString lib = QDir(home.path("lib")).entryInfoList({"python3*"}).first().filePath();
        writeWholeFile(lib + "/site-packages/installed.py", "");
        home.write("lib/task/solution.py", "");
        writeProgram(home, "shims/python3", "exec " + home.path("bin/python").toUtf8() + " \"$@\"");

        const RunOptions options{home.path("shims/python3"), {.hiddenPaths = {home.path("lib/task")}}};
        QCOMPARE(findInterpreter(options).executable, home.path("bin/python"));
        const QByteArray program = "import installed, os, sys\n"
                                   "print('diary.txt' in os.listdir(sys.prefix), os.listdir(sys.prefix + '/lib/task'))";
        QCOMPARE(text(printedText(run(program, {}, options))), "False []\n");
        QCOMPARE(findInterpreter({}, home.path("bin/python3")).version, findInterpreter(options).version);
    }

    void neverRunsATasksOwnProgramOutsideTheSandbox() {
        const TemporaryFolder task({{"lib/python3.11/os.py", ""}});
        writeProgram(task, "bin/python3", "touch " + task.path("escaped").toUtf8());
        VERIFY_ERROR(findInterpreter({}, task.path("bin/python3")), "does not run");
        QVERIFY(!task.has("escaped"));
        for (const char* setting : {"sh", "bin/python3", "/bin/sh"}) {
            QVERIFY(errorFrom([&] { std::ignore = findInterpreter({}, setting); }).startsWith("meta.xml"));
        }
    }

    void prefersTheUsersChoiceOfInterpreter() {
        QCOMPARE(findInterpreter(systemPython(), "sh").executable, systemPython().interpreter);
        qputenv("WAYMARK_PYTHON", "no-such-python");
        VERIFY_ERROR(findInterpreter({}, "python3"), "no-such-python: not found");
        QVERIFY(findInterpreter(systemPython()).libraries.contains("pytest"));
        qunsetenv("WAYMARK_PYTHON");
    }

    void refusesAnOldPython() {
        const TemporaryFolder folder;
        writeProgram(folder, "python3", "echo 3.10.4");
        VERIFY_ERROR(findInterpreter({folder.path("python3")}), "Python 3.10.4");
    }

    void compilesAReferenceScript() {
        const auto compile = [](const QByteArray& source) {
            return compileReferenceScript({"ref.py", {{"ref.py", source}}}, "chosen", systemPython()).value();
        };
        const std::vector<std::string> references = compile("import pybryt\nprint('noise')\npybryt.Value(12345)");
        QCOMPARE(references.size(), 1U);
        QVERIFY(text(references[0]).contains("12345") && text(references[0]).contains("chosen"));
        QCOMPARE(errorFrom([&] { compile("\n1 / 0"); }), "ref.py, line 2: ZeroDivisionError: division by zero");
        QVERIFY(errorFrom([&] { compile("x = 1"); }).startsWith("ref.py makes no annotations"));
    }
};

QTEST_GUILESS_MAIN(ScriptTest)
#include "script_test.moc"
