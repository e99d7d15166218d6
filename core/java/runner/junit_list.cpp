#include "core/java/runner/junit_list.h"

#include "core/java/runner/jvm.h"
#include "core/running/session.h"
#include "core/task/files.h"

namespace waymark {
namespace {

QStringList junitFiles(const Task& task) {
    QStringList paths;
    for (const TaskFile& file : task.files) {
        if (isTestFile(file) && isJavaSource(file.path)) {
            paths << file.path;
        }
    }
    return paths;
}

/// A key is `package.Class::method#N`, and a listed name has the parameters after that.
QStringList junitNames(const ListedTest& test) {
    const QString listed = QString::fromStdString(test.result.name);
    const QString type = test.key.section("::", 0, 0).replace('$', '.');
    const QString method = test.key.section("::", 1).section('#', 0, -2) + listed.mid(test.key.size());
    return {method, type.section('.', -1) + '.' + method, type + '.' + method, listed};
}

/// Throws Error.
std::optional<JavaTests> listWith(FileType code, const Task& task, const Jdk& jdk, const SandboxOptions& sandbox,
                                  const std::stop_token& stop) {
    const FileMap files = task.contents(code);
    const std::optional<Compilation> compilation = compileSubmission(task, files, {}, sandbox, stop);
    if (!compilation) {
        return std::nullopt;
    }
    if (!compilation->errors.isEmpty()) {
        CompilerError error = compilation->errors.first();
        const FileType type = files.contains(error.path) ? code : FileType::Include;
        const TaskFile* file = task.file(type, error.path);
        error.path = file != nullptr ? task.location(*file) : testLocation(task, error.path);
        throw Error((error.describe() + ". The tests must compile with the " + fileTypeName(code) + '.').toStdString());
    }
    // Its time is the task's own, and no student's.
    RunBudget budget({}, 0);
    const Jvm jvm{task, jdk, sandbox, files, *compilation};
    const SessionPlan plan{SessionPlan::Kind::Listing,
                           jvm.unitTests(Request().add("list"), junitFiles(task), TestFiles::All, budget)};
    Footprint footprint;
    const std::optional<SessionEnd> end = runSession(plan, footprint, budget, stop);
    if (!end) {
        return std::nullopt;
    }
    repairTexts(footprint);
    const auto failed = std::ranges::find(footprint.tests, Outcome::Error, &TestResult::outcome);
    if (failed != footprint.tests.end() || end->status != Status::Ok) {
        const TestResult cause = failed != footprint.tests.end() ? *failed : TestResult{.message = end->message};
        failAt(testLocation(task, QString::fromStdString(cause.file)),
               "the tests do not load. " + QString::fromStdString(cause.message));
    }
    JavaTests found;
    for (const TestResult& test : footprint.tests) {
        found.tests.push_back(listedUnitTest(task, test, QString::fromStdString(test.name).section('[', 0, 0)));
    }
    for (const CompiledClass& type : compilation->classes) {
        if (type.isStudents) {
            found.expectedClasses << type.name;
        }
    }
    return found;
}

std::optional<JavaTests> listJUnitTests(const Task& task, const Jdk& jdk, const SandboxOptions& sandbox,
                                        const std::stop_token& stop) {
    const bool hasSolution = !task.contents(FileType::Solution).isEmpty();
    try {
        return listWith(hasSolution ? FileType::Solution : FileType::Template, task, jdk, sandbox, stop);
    } catch (const Error& first) {
        if (!hasSolution) {
            throw;
        }
        try {
            return listWith(FileType::Template, task, jdk, sandbox, stop);
        } catch (const Error&) {
            throw Error(first.what());
        }
    }
}

} // namespace

std::optional<JavaTests> listJavaTests(const Task& task, const Jdk& jdk, const SandboxOptions& sandbox,
                                       const std::stop_token& stop) {
    const QStringList suite = junitFiles(task);
    std::optional<JavaTests> found = suite.isEmpty() ? JavaTests() : listJUnitTests(task, jdk, sandbox, stop);
    if (!found) {
        return std::nullopt;
    }
    found->tests = withPairsAndNames(task, std::move(found->tests), junitNames);
    if (found->tests.empty() && !suite.isEmpty()) {
        failAt(testLocation(task, suite.first()), "it holds no tests. A test is a method with JUnit's @Test.");
    }
    return found;
}

} // namespace waymark
