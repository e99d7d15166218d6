#include "core/java/runner/java_runner.h"

#include "core/java/runner/jvm.h"
#include "core/java/runner/second_runs.h"
#include "core/running/test_run.h"
#include "core/task/source_text.h"

namespace waymark {
namespace {

/// The class of the task's setting or else the only one with a main method, where the expected files and then the name
/// Main decide among several. Empty if that is not clear.
QString mainClass(const Task& task, const Compilation& compilation) {
    QList<CompiledClass> choices = compilation.classes;
    const QString& setting = task.settings.mainProgram;
    choices.removeIf([&](const CompiledClass& type) {
        return !type.hasMain || (!setting.isEmpty() && type.sourcePath != setting) ||
               (!type.isStudents && task.file(FileType::Include, type.sourcePath) == nullptr);
    });
    const auto prefer = [&](auto isPreferred) {
        if (std::ranges::any_of(choices, isPreferred)) {
            choices.removeIf(std::not_fn(isPreferred));
        }
    };
    const QStringList expected = expectedPaths(task);
    prefer([&](const CompiledClass& type) { return !type.isStudents || expected.contains(type.sourcePath); });
    prefer([](const CompiledClass& type) { return type.name.section('.', -1) == "Main"; });
    return choices.size() == 1 ? choices.first().name : QString();
}

std::string missingMain(const Task& task) {
    const QString& setting = task.settings.mainProgram;
    return setting.isEmpty() ? "The submission needs one class with a main method, or one called Main"
                             : "The submission has no " + setting.toStdString() + " with a main method";
}

std::string compileErrorText(const QString& message) {
    return compileErrorPrefix + (' ' + message).toStdString();
}

/// A student's report shows these failures in full, so an error in a file that is not public is only hinted at.
void recordCompilerErrors(const Jvm& jvm, Footprint& footprint) {
    for (const CompilerError& error : jvm.compilation.errors) {
        const bool isSecret = std::ranges::any_of(jvm.task.files, [&](const TaskFile& file) {
            return file.path == error.path && !file.isPublic && (isTestFile(file) || file.type == FileType::Include);
        });
        const bool isOwn = jvm.studentFiles.contains(error.path) && !isSecret;
        const QString hint =
            "the hidden tests do not compile with this code. Keep the names and signatures that the task gives";
        const Failure failure{.message = compileErrorText(isSecret ? hint
                                                          : isOwn  ? error.message
                                                                   : error.describe()),
                              .file = isOwn ? error.path.toStdString() : "",
                              .line = isOwn ? static_cast<std::uint32_t>(std::max(1, error.line)) : 0};
        if (std::ranges::find(footprint.failures, failure) == footprint.failures.end()) {
            footprint.failures.push_back(failure);
        }
    }
    if (!jvm.compilation.errors.isEmpty()) {
        for (const auto& [path, content] : jvm.studentFiles.asKeyValueRange()) {
            if (isJavaSource(path)) {
                footprint.files.push_back({path.toStdString(), decodeSource(content).toStdString()});
            }
        }
    }
}

class JavaTestRun : public TestRun {
public:
    JavaTestRun(const Jvm& jvm, const std::vector<ListedTest>& tests, const std::stop_token& stop)
        : TestRun(tests, jvm.task.settings.limits, stop), m_jvm(jvm) {
        recordCompilerErrors(jvm, footprint());
        for (TestId test = 0; test < tests.size(); ++test) {
            if (const std::string cause = whyNotCompiled(tests[test]);
                !cause.empty() && !isSwitchedOff(tests[test].result)) {
                settle(test, Outcome::Error, cause);
            }
        }
    }

private:
    /// A public test is never told of an error in another test file.
    [[nodiscard]] std::string whyNotCompiled(const ListedTest& test) const {
        const Compilation& compilation = m_jvm.compilation;
        const QString file = QString::fromStdString(test.result.file);
        if (compilation.errors.isEmpty() || std::ranges::any_of(compilation.classes, [&](const CompiledClass& type) {
                return test.pair ? type.isStudents : type.sourcePath == file;
            })) {
            return {};
        }
        const auto own = std::ranges::find(compilation.errors, file, &CompilerError::path);
        return own != compilation.errors.end() ? compileErrorText(own->describe())
                                               : "Not run, since the code does not compile";
    }

    Command unitTestCommand(const std::vector<TestId>& tests, bool isPublic) override {
        return commandFor(m_jvm, tests, isPublic);
    }

    Command commandFor(const Jvm& jvm, const std::vector<TestId>& tests, bool isPublic, Request request = {}) {
        QStringList suite;
        for (const TestId id : tests) {
            const ListedTest& test = listed(id);
            suite << QString::fromStdString(test.result.file);
            request.add("test key", test.key)
                .add("test name", QString::fromStdString(test.result.name))
                .add("test file", suite.last());
        }
        return jvm.unitTests(std::move(request), suite, isPublic ? TestFiles::Public : TestFiles::All, budget());
    }

    std::optional<SessionEnd> runUnitSession(const SessionPlan& plan) override {
        std::optional<SessionEnd> end = TestRun::runUnitSession(plan);
        std::vector<TestId> tests = plan.tests;
        // Repeating tests counts as loading, which has only so much time for the slow ones.
        double spareSeconds = std::chrono::duration<double>(budget().topLevelTime()).count();
        while (end && m_secondRuns.isDue(*end)) {
            const SessionEnd first = *end;
            end = m_secondRuns.after(first, [&] { return runAgain(first.test, tests); });
            if (end && end->test == first.test) {
                break;
            }
            if (first.seconds <= spareSeconds) {
                spareSeconds -= first.seconds;
            } else {
                std::erase(tests, first.test);
            }
        }
        return end;
    }

    /// All of `tests` share a JVM again, for their static state. Those that are over are repeated, and what they report
    /// is dropped. Those after `slow` are recorded.
    std::optional<SessionEnd> runAgain(TestId slow, const std::vector<TestId>& tests) {
        std::vector<TestId> waiting = tests;
        std::erase_if(waiting, [&](TestId test) { return footprint().tests[test].outcome != Outcome::NotRun; });
        const Request request = Request().add("recorded after", listed(slow).key);
        return TestRun::runUnitSession({SessionPlan::Kind::UnitTests,
                                        commandFor(m_jvm.unrecorded(), tests, listed(slow).isPublic, request),
                                        waiting});
    }

    bool retriesLoading(const SessionEnd& /*end*/, std::span<const Failure> /*reported*/) override { return false; }

    [[nodiscard]] std::string whyNoProgram() const override {
        return mainClass(m_jvm.task, m_jvm.compilation).isEmpty() ? missingMain(m_jvm.task) : "";
    }

    std::optional<SessionEnd> runMain(TestId test, const QByteArray& input, const Limits& limits) override {
        const TestResult& result = listed(test).result;
        const Request request = Request()
                                    .add("test name", QString::fromStdString(result.name))
                                    .add("test file", QString::fromStdString(result.file));
        const auto runIn = [&](const Jvm& jvm) {
            Command command = jvm.program(request, mainClass(jvm.task, jvm.compilation), limits, budget(),
                                          budget().recordingTimeEach());
            command.input = input;
            return runProgramSession(std::move(command), test, footprint(), budget(), stop());
        };
        return m_secondRuns.after(runIn(m_jvm), [&] { return runIn(m_jvm.unrecorded()); });
    }

    const Jvm& m_jvm;
    SecondRuns m_secondRuns{footprint(), budget()};
};

std::optional<Footprint> runMainAlone(const Jvm& jvm, const std::stop_token& stop) {
    Footprint footprint{.status = Status::Error};
    recordCompilerErrors(jvm, footprint);
    const QString main = mainClass(jvm.task, jvm.compilation);
    if (footprint.failures.empty() && main.isEmpty()) {
        footprint.failures.push_back({.message = missingMain(jvm.task)});
    }
    if (!footprint.failures.empty()) {
        return footprint;
    }
    const Limits& limits = jvm.task.settings.limits;
    RunBudget budget(limits, 0);
    const auto runIn = [&](const Jvm& which) {
        return runProgramSession(which.program({}, main, limits, budget, limits.runTime / 2), noTest, footprint, budget,
                                 stop);
    };
    const std::optional<SessionEnd> end =
        SecondRuns(footprint, budget).after(runIn(jvm), [&] { return runIn(jvm.unrecorded()); });
    if (!end) {
        return std::nullopt;
    }
    footprint.status = end->status;
    repairTexts(footprint);
    return footprint;
}

} // namespace

JavaRunner::JavaRunner(Task task, SandboxOptions sandbox) : m_task(std::move(task)), m_sandbox(std::move(sandbox)) {}

void JavaRunner::hide(const QStringList& paths) {
    const std::scoped_lock lock(m_mutex);
    m_sandbox.hiddenPaths << paths;
    m_sandbox.hiddenPaths.removeDuplicates();
    m_jdk.reset();
}

std::optional<Footprint> JavaRunner::run(const FileMap& files, const std::stop_token& stop) {
    std::unique_lock lock(m_mutex);
    if (!m_jdk) {
        m_jdk = findJdk();
        m_sandbox.hiddenPaths = pathsInSight(m_sandbox.hiddenPaths, m_jdk->visiblePaths);
    }
    const Jdk jdk = *m_jdk;
    const SandboxOptions sandbox = m_sandbox;
    if (!m_tests) {
        m_tests = listJavaTests(m_task, jdk, sandbox, stop);
    }
    if (!m_tests) {
        return std::nullopt;
    }
    const JavaTests& listed = *m_tests;
    lock.unlock();

    const std::optional<Compilation> compilation =
        compileSubmission(m_task, files, listed.expectedClasses, sandbox, stop);
    if (!compilation) {
        return std::nullopt;
    }
    const Jvm jvm{m_task, jdk, sandbox, files, *compilation};
    return listed.tests.empty() ? runMainAlone(jvm, stop) : JavaTestRun(jvm, listed.tests, stop).run();
}

} // namespace waymark
