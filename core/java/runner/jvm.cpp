#include "core/java/runner/jvm.h"

#include "core/java/runner/class_archive.h"
#include "core/process/child.h"
#include "core/running/listed_test.h"

#include <QVersionNumber>

using namespace Qt::StringLiterals;

namespace waymark {
namespace {

/// The JVM's own threads are not the student's.
constexpr std::int64_t jvmThreads = 16;
constexpr std::int64_t firstHeapBytes = std::int64_t{128} << 20;
/// From this version on, a JVM prints a warning when a library is loaded without leave.
constexpr int firstJdkThatWarns = 24;

constexpr QLatin1StringView taskClasses{".waymark/task/"};
constexpr QLatin1StringView studentClasses{".waymark/student/"};

/// The files of the task that a process may hold.
FileMap heldFiles(const Task& task, TestFiles held) {
    if (held == TestFiles::None) {
        return task.contents(FileType::Include);
    }
    FileMap files = filesForUnitTests(task, held == TestFiles::All);
    for (const TaskFile& file : task.files) {
        // Of a public and a hidden file with one path, it is the hidden one that was compiled.
        if (held == TestFiles::Public && isTestFile(file) && !file.isPublic && isJavaSource(file.path)) {
            files.remove(file.path);
        }
    }
    return files;
}

bool mentions(const Compilation& compilation, const FileMap& sources, std::initializer_list<const char*> names) {
    return std::ranges::any_of(compilation.classes, [&](const CompiledClass& type) {
        return sources.contains(type.sourcePath) &&
               std::ranges::any_of(names, [&](const char* name) { return type.bytes.contains(name); });
    });
}

/// The other half of the memory is for the JVM itself, the threads' stacks and the recorded values.
std::int64_t heapBytes(const Limits& limits) {
    return limits.memoryBytes / 2 >> 20 << 20;
}

QStringList jvmOptions(const Task& task, const Limits& limits, bool isRecorded) {
    const bool hasAsserts =
        task.evaluatorParams.value(u"jvm.enable_asserts"_s).trimmed().compare(u"true", Qt::CaseInsensitive) == 0;
    // The quick compiler and the serial collector start soonest. Probes make methods and frames larger.
    return {isRecorded ? u"-XX:TieredStopAtLevel=1"_s : u"-XX:CICompilerCount=2"_s,
            u"-XX:-DontCompileHugeMethods"_s,
            u"-XX:FreqInlineSize=1000"_s,
            u"-XX:InlineSmallCode=10000"_s,
            u"-XX:+UseSerialGC"_s,
            u"-XX:-UsePerfData"_s,
            u"-XX:-OmitStackTraceInFastThrow"_s,
            u"-XX:+DisableAttachMechanism"_s,
            u"-Xlog:disable"_s,
            u"-Xms"_s + QString::number(std::min(heapBytes(limits), firstHeapBytes)),
            u"-Xmx"_s + QString::number(heapBytes(limits)),
            u"-Xss8m"_s,
            hasAsserts ? u"-ea"_s : u"-da"_s,
            u"-Djava.awt.headless=true"_s,
            u"-Dfile.encoding=UTF-8"_s,
            u"-Duser.timezone=UTC"_s};
}

} // namespace

Command Jvm::unitTests(Request request, const QStringList& suite, TestFiles held, const RunBudget& budget) const {
    QList<CompiledClass> classes = compilation.classes;
    classes.removeIf(
        [&](const CompiledClass& type) { return !suite.contains(type.sourcePath) || type.name.contains(u'$'); });
    std::ranges::stable_sort(classes, {}, [&](const CompiledClass& type) { return suite.indexOf(type.sourcePath); });
    for (const CompiledClass& type : std::as_const(classes)) {
        request.add("suite class", type.name).add("suite file", type.sourcePath);
    }
    const FileMap taskFiles = heldFiles(task, held);
    if (mentions(compilation, taskFiles, {"org/junit/Test", "org/junit/runner/RunWith", "junit/framework/TestCase"})) {
        request.add("junit4");
    }
    if (mentions(compilation, taskFiles, {"org/junit/jupiter/"})) {
        request.add("junit5");
    }
    if (mentions(compilation, taskFiles, {"nanoTime", "currentTimeMillis", "java/time/Instant", "Stopwatch"})) {
        request.add("reads the clock");
    }
    request.add("budget", QString::number(budget.observationsEach()))
        .add("recording seconds", budget.recordingTimeEach());
    return command(std::move(request), held, task.settings.limits);
}

Command Jvm::program(Request request, const QString& mainClass, const Limits& limits, const RunBudget& budget,
                     std::chrono::milliseconds patience) const {
    request.add("main", mainClass)
        .add("budget", QString::number(budget.observationsEach()))
        .add("recording seconds", patience);
    return command(std::move(request), TestFiles::None, limits);
}

Command Jvm::command(Request request, TestFiles held, const Limits& limits) const {
    const FileMap taskFiles = heldFiles(task, held);
    const QString recorder = installedPath(u"java/recorder.so"_s);
    QStringList libraries = QStringList{installedJar(u"runtime"_s)} + libraryJars(JavaLibrary::JUnit4);
    if (mentions(compilation, taskFiles, {"org/junit/jupiter/"})) {
        libraries << libraryJars(JavaLibrary::JUnit5);
    }
    // The student's classes come last, so that none takes the place of another.
    QStringList classPath = libraries + QStringList{taskClasses};
    FileMap files = studentFiles;
    for (const auto& [path, content] : taskFiles.asKeyValueRange()) {
        if (isJar(path)) {
            classPath << u".waymark/%1.jar"_s.arg(classPath.size());
            files.insert(classPath.last(), content);
        } else if (!isJavaSource(path)) {
            files.insert(path, content);
            files.insert(taskClasses + path, content);
        }
    }
    classPath << studentClasses;
    for (const CompiledClass& type : compilation.classes) {
        if (type.isStudents || taskFiles.contains(type.sourcePath)) {
            files.insert((type.isStudents ? studentClasses : taskClasses) + QString(type.name).replace(u'.', u'/') +
                             u".class"_s,
                         type.bytes);
        }
    }
    if (mentions(compilation, taskFiles, {"java/lang/reflect/Field"}) ||
        mentions(compilation, studentFiles, {"java/lang/reflect/Field"})) {
        request.add("reflection");
    }
    FileMap spare = studentFiles;
    for (const QString& path : expectedPaths(task)) {
        spare.remove(path);
    }
    request.add("spare file", spare.keys());
    if (!isRecorded) {
        request.add("unrecorded");
    }
    request.add("recorder", recorder).addLimitMessages(limits);
    request.add("heap limit", QString::fromStdString(describeByteLimit(heapBytes(limits), "heap memory")));
    files.insert(u".waymark/request"_s, request.bytes());
    files.insert(u".waymark/program"_s, compilation.program);

    Command command{.arguments = QStringList{jdk.java()} + jvmOptions(task, limits, isRecorded),
                    .files = std::move(files),
                    .visiblePaths = jdk.visiblePaths + libraries + QStringList{recorder},
                    .limits = limits,
                    .sandbox = sandbox};
    if (QVersionNumber::fromString(jdk.version).majorVersion() >= firstJdkThatWarns) {
        command.arguments << u"--enable-native-access=ALL-UNNAMED"_s;
    }
    if (const QString archive = classArchive(jdk, libraries, sandbox); !archive.isEmpty()) {
        command.arguments << u"-XX:SharedArchiveFile="_s + archive;
        command.visiblePaths << archive;
    }
    command.arguments << u"-cp"_s << classPath.join(u':') << u"waymark.harness.Main"_s;
    command.limits.processes += jvmThreads;
    return command;
}

} // namespace waymark
