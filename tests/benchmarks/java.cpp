// Times grading a class of Java submissions against `javac` and JUnit, and tracing against a plain JVM.
//
//     java_benchmark [STUDENTS]

#include "core/grading/grader.h"
#include "core/java/toolchain.h"
#include "core/running/session.h"
#include "core/task/files.h"
#include "core/task/task_folder.h"

#include <QCoreApplication>
#include <QDir>
#include <QElapsedTimer>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QThreadPool>

#include <cstdio>

using namespace waymark;

namespace {

/// What the program printed. A failing test's exit status is no fault.
QByteArray runIn(const QString& folder, const QString& program, const QStringList& arguments) {
    QProcess process;
    process.setWorkingDirectory(folder);
    process.start(findJdk().home + "/bin/" + program, arguments);
    if (!process.waitForFinished(-1) || (program == "javac" && process.exitCode() != 0)) {
        qFatal("%s failed: %s", qPrintable(program), process.readAllStandardError().constData());
    }
    return process.readAllStandardOutput();
}

void writeFiles(const QString& folder, const FileMap& files) {
    QDir().mkpath(folder);
    for (const auto& [path, content] : files.asKeyValueRange()) {
        writeWholeFile(folder + '/' + path, content);
    }
}

void runUntraced(const Task& task, const QString& folder, FileMap files, bool isJUnit5) {
    QStringList classes;
    for (const FileType type : {FileType::Test, FileType::AcceptanceTest}) {
        files.insert(task.contents(type));
        classes << task.contents(type).keys().replaceInStrings(".java", "");
    }
    writeFiles(folder, files);
    QStringList jars = libraryJars(isJUnit5 ? JavaLibrary::JUnit5 : JavaLibrary::JUnit4) << annotationsJar() << ".";
    runIn(folder, "javac", QStringList{"-proc:none", "-cp", jars.join(':')} + files.keys());
    QStringList launch = QStringList{"org.junit.runner.JUnitCore"} + classes;
    if (isJUnit5) {
        for (const char* name : {"junit-platform-console", "junit-platform-reporting", "picocli"}) {
            jars << QString(JAR_FOLDER "/%1.jar").arg(name);
        }
        launch = QStringList{"org.junit.platform.console.ConsoleLauncher", "-e", "junit-jupiter"} +
                 classes.replaceInStrings(QRegularExpression("^"), "-c=");
    }
    if (const QByteArray printed = runIn(folder, "java", QStringList{"-cp", jars.join(':')} + launch);
        !printed.contains(isJUnit5 ? "tests successful" : "Time: ")) {
        qFatal("JUnit did not run: %s", printed.constData());
    }
}

void timeClass(const QString& example, bool isJUnit5, int students) {
    const Task task = loadTask(SOURCE_FOLDER "/resources/examples/" + example);
    const QTemporaryDir folder;
    QStringList paths;
    QList<FileMap> submissions;
    for (int student = 0; student < students; ++student) {
        // No two are the same, in their text or their members, so that no run is used twice.
        FileMap files = task.samples[student % task.samples.size()].files;
        QByteArray& source = files.last();
        source.insert(source.lastIndexOf('}'), "int own" + QByteArray::number(student) + ";\n");
        paths << folder.filePath("student" + QString::number(student));
        writeFiles(paths.last(), files);
        submissions << files;
    }
    QElapsedTimer clock;
    clock.start();
    const std::vector<GradedSubmission> rows = Grader(task, {}).grade(paths).value();
    const double ours = static_cast<double>(clock.restart()) / 1e3;
    if (std::ranges::any_of(rows, [](const GradedSubmission& row) { return row.isReused || row.grade.score == 0; })) {
        qFatal("A submission was not run");
    }
    QThreadPool pool;
    for (int student = 0; student < students; ++student) {
        pool.start([&, student] { runUntraced(task, paths[student] + "-plain", submissions.at(student), isJUnit5); });
    }
    pool.waitForDone();
    const double peer = static_cast<double>(clock.elapsed()) / 1e3;
    std::printf("| %s | JUnit %d | %d | %.1f | %.1f | %.1fx |\n", qPrintable(example), isJUnit5 ? 5 : 4, students, ours,
                peer, peer / ours);
}

void timeTracing(const QString& workload, int size) {
    const QString file = workload + ".java";
    const FileMap files{{file, readWholeFile(SOURCE_FOLDER "/tests/benchmarks/java_workloads/" + file)}};
    const QByteArray main =
        QString("public class Main { public static void main(String[] arguments) { long start = System.nanoTime();"
                "%1.run(%2); System.out.print((System.nanoTime() - start) / 1e6); } }")
            .arg(workload)
            .arg(size)
            .toUtf8();
    const Task task{.language = "java",
                    .files = {{FileType::Solution, file, files.first()}, {FileType::Include, "Main.java", main}}};
    const Grader grader(task, {});
    const QTemporaryDir folder;
    writeFiles(folder.path(), files);
    writeFiles(folder.path(), task.contents(FileType::Include));
    runIn(folder.path(), "javac", {file, "Main.java"});

    std::array<double, 3> plain{};
    std::array<double, 3> traced{};
    Step steps = 0;
    for (std::size_t repeat = 0; repeat < plain.size(); ++repeat) {
        plain.at(repeat) = runIn(folder.path(), "java", {"Main"}).toDouble();
        const Footprint footprint = grader.run(files).value();
        if (!footprint.gaps.empty() || footprint.status != Status::Ok) {
            qFatal("%s was not recorded whole", qPrintable(workload));
        }
        traced.at(repeat) = QByteArray::fromStdString(printedText(footprint)).toDouble();
        steps = footprint.stepCount();
    }
    std::ranges::sort(plain);
    std::ranges::sort(traced);
    std::printf("| %s | %d | %u | %.1f | %.0f | %.0fx | %.0f |\n", qPrintable(workload), size, steps, plain[1],
                traced[1], traced[1] / plain[1], traced[1] * 1e6 / steps);
}

} // namespace

int main(int count, char** arguments) {
    const QCoreApplication application(count, arguments);
    const int students = QCoreApplication::arguments().value(1, "100").toInt();
    std::puts("| Task | Tests | Students | Waymark, s | javac and JUnit, s | Ratio |\n|---|---|---|---|---|---|");
    if (students > 0) {
        timeClass("ring-buffer", false, students);
        timeClass("library", true, students);
    }
    std::puts("\n| Workload | Size | Observations | Plain, ms | Traced, ms | Slowdown | Each, ns "
              "|\n|---|---|---|---|---|---|---|");
    for (const auto& [workload, size] : {std::pair("InsertionSort", 300),
                                         {"InsertionSort", 1000},
                                         {"Fibonacci", 20},
                                         {"Fibonacci", 25},
                                         {"SearchTree", 1000},
                                         {"SearchTree", 10000},
                                         {"EditDistance", 84},
                                         {"EditDistance", 266},
                                         {"WordCount", 3000},
                                         {"WordCount", 30000},
                                         {"JobQueue", 1000},
                                         {"JobQueue", 8000},
                                         {"DoublyLinked", 2000},
                                         {"DoublyLinked", 20000},
                                         {"ParentTree", 1000},
                                         {"ParentTree", 8000}}) {
        timeTracing(workload, size);
    }
}
