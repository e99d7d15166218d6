#include "core/java/runner/compilation.h"

#include "core/error.h"
#include "core/java/java_helper.h"
#include "core/java/toolchain.h"
#include "core/running/listed_test.h"
#include "core/task/source_text.h"

// The request is "compile", then as files the task's jars, the student's sources, the includes and the tests, then as
// lines the expected paths and the expected classes. The answer is the program, the count of errors and the fields of
// each, and the same for classes.

namespace waymark {
namespace {

FileMap sourcesAmong(const FileMap& files) {
    FileMap sources;
    for (const auto& [path, content] : files.asKeyValueRange()) {
        if (isJavaSource(path)) {
            sources.insert(path, decodeSource(content).toUtf8());
        }
    }
    return sources;
}

HelperMessage compileRequest(const Task& task, const FileMap& files, const QStringList& expectedClasses) {
    const FileMap taskFiles = filesForUnitTests(task, true);
    FileMap jars = taskFiles;
    jars.removeIf([](FileMap::iterator file) { return !isJar(file.key()); });
    FileMap own = sourcesAmong(files);
    own.removeIf([&](FileMap::iterator file) { return taskFiles.contains(file.key()); });
    const FileMap includes = sourcesAmong(task.contents(FileType::Include));
    FileMap tests = sourcesAmong(taskFiles);
    tests.removeIf([&](FileMap::iterator file) { return includes.contains(file.key()); });

    HelperMessage request{"compile"};
    for (const FileMap& some : {jars, own, includes, tests}) {
        appendFiles(request, some);
    }
    return request << expectedPaths(task).join('\n').toUtf8() << expectedClasses.join('\n').toUtf8();
}

} // namespace

QString CompilerError::describe() const {
    const QString place = line > 0 ? path + ", line " + QString::number(line) : path;
    return place.isEmpty() ? message : place + ": " + message;
}

bool isJavaSource(const QString& path) {
    return isJavaFile(path) && path.section('/', -1) != "module-info.java";
}

std::optional<Compilation> compileSubmission(const Task& task, const FileMap& files, const QStringList& expectedClasses,
                                             const SandboxOptions& sandbox, const std::stop_token& stop) {
    std::optional<HelperMessage> answer =
        JavaHelper::shared(sandbox).ask(compileRequest(task, files, expectedClasses), stop);
    if (!answer) {
        return std::nullopt;
    }
    const auto next = [&] {
        if (answer->isEmpty()) {
            throw Error("The Java compiler's answer is cut short.");
        }
        return answer->takeFirst();
    };
    const FileMap taskFiles = filesForUnitTests(task, true);
    Compilation compilation{.program = next()};
    for (int count = next().toInt(); count > 0; --count) {
        CompilerError error{QString::fromUtf8(next()), next().toInt(), QString::fromUtf8(next())};
        error.message = error.message.trimmed().replace('\n', "; ").simplified();
        compilation.errors << error;
    }
    for (int count = next().toInt(); count > 0; --count) {
        compilation.classes.append({QString::fromUtf8(next()), QString::fromUtf8(next()), next() == "1", next()});
        compilation.classes.last().isStudents = !taskFiles.contains(compilation.classes.last().sourcePath);
    }
    return compilation;
}

} // namespace waymark
