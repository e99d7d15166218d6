#include "core/python/runner/test_runner.h"

#include "core/notebook/notebook.h"
#include "core/python/runner/interpreter.h"
#include "core/python/runner/program.h"
#include "core/running/test_run.h"

#include <set>

namespace waymark {
namespace {

/// See GuardedLoader in the harness.
constexpr int maxCaution = 2;

std::string missingProgram(const Task& task) {
    const QString expected = mainProgram(task, {});
    return expected.isEmpty() ? "The submission needs one Python file or notebook to run, or one called main.py"
                              : "The submission has no " + expected.toStdString();
}

/// main.py, or else the only notebook, beside which scripts are helpers, or else the only script.
QString evidentProgram(const QStringList& paths) {
    QStringList scripts;
    QStringList notebooks;
    for (const QString& path : paths) {
        if (path.endsWith(".py") || isNotebook(path)) {
            (isNotebook(path) ? notebooks : scripts) << path;
        }
    }
    for (const char* main : {"main.py", "main.ipynb"}) {
        if (paths.contains(main)) {
            return main;
        }
    }
    const QStringList& candidates = notebooks.size() == 1 ? notebooks : scripts;
    return candidates.size() == 1 ? candidates.first() : QString();
}

QStringList pausingTemplates(const Task& task) {
    QStringList texts;
    for (const QByteArray& text : withCellTexts(task.contents(FileType::Template))) {
        if (text.contains("no_tracing") && !text.contains('\0')) {
            texts << QString::fromUtf8(text);
        }
    }
    return texts;
}

class PythonTestRun : public TestRun {
public:
    PythonTestRun(const Task& task, const std::vector<ListedTest>& tests, const Harness& harness, const FileMap& files,
                  const std::stop_token& stop)
        : TestRun(tests, harness.limits, stop), m_task(task), m_harness(harness), m_files(files) {}

private:
    Command unitTestCommand(const std::vector<TestId>& tests, bool isPublic) override {
        QStringList suite;
        for (const TestId test : tests) {
            suite << QString::fromStdString(listed(test).result.file);
        }
        suite.removeDuplicates();
        Request request = unitTestRequest(m_task, suite, budget(), m_caution);
        for (const TestId test : tests) {
            request.add("test key", listed(test).key)
                .add("test name", QString::fromStdString(listed(test).result.name))
                .add("test file", QString::fromStdString(listed(test).result.file));
        }
        for (const auto& [file, line] : m_leftOut) {
            request.add("left-out file", QString::fromStdString(file)).add("left-out line", QString::number(line));
        }
        return m_harness.tracingCommand(request, m_files, filesForUnitTests(m_task, !isPublic));
    }

    bool retriesLoading(const SessionEnd& end, std::span<const Failure> reported) override {
        if (!reported.empty() && leaveOut(reported.back())) {
            return true;
        }
        if (m_caution == maxCaution) {
            return false;
        }
        recordFailure(footprint(), whileLoading, end);
        ++m_caution;
        return true;
    }

    /// Takes note of the top-level statement that the harness gave up on, if it named a new one.
    bool leaveOut(const Failure& culprit) {
        return culprit.status != Status::Error && !culprit.file.empty() &&
               m_leftOut.emplace(culprit.file, culprit.line).second;
    }

    [[nodiscard]] std::string whyNoProgram() const override {
        const QString main = mainProgram(m_task, m_files);
        return m_files.contains(main) || m_task.file(FileType::Include, main) != nullptr ? "" : missingProgram(m_task);
    }

    std::optional<SessionEnd> runMain(TestId test, const QByteArray& input, const Limits& limits) override {
        Harness harness = m_harness;
        harness.limits = limits;
        const Script script{.main = mainProgram(m_task, m_files), .files = m_files, .input = input};
        return runProgram(harness, script, m_task.contents(FileType::Include), test, footprint(), budget(), stop());
    }

    const Task& m_task;
    const Harness& m_harness;
    const FileMap& m_files;
    std::set<std::pair<std::string, std::uint32_t>> m_leftOut;
    int m_caution = 0;
};

std::optional<Footprint> runWithoutTests(const Task& task, const Harness& harness, const FileMap& files,
                                         const std::stop_token& stop) {
    const Script script{.main = mainProgram(task, files), .files = files};
    const FileMap taskFiles = filesForUnitTests(task, false);
    if (!files.contains(script.main) && !taskFiles.contains(script.main)) {
        return Footprint{.failures = {{.message = missingProgram(task)}}, .status = Status::Error};
    }
    std::optional<ScriptRun> run = runAlone(harness, script, taskFiles, stop);
    return run ? std::optional(std::move(run->footprint)) : std::nullopt;
}

} // namespace

QString mainProgram(const Task& task, const FileMap& files) {
    QString main = task.settings.mainProgram;
    for (const QStringList& paths : {expectedPaths(task), files.keys()}) {
        main = main.isEmpty() ? evidentProgram(paths) : main;
    }
    return !files.contains(main) && files.contains(otherForm(main)) ? otherForm(main) : main;
}

TestRunner::TestRunner(Task task, RunOptions options) : m_task(std::move(task)), m_options(std::move(options)) {}

void TestRunner::hide(const QStringList& paths) {
    const std::scoped_lock lock(m_mutex);
    m_options.sandbox.hiddenPaths << paths;
    m_options.sandbox.hiddenPaths.removeDuplicates();
    m_harness.reset();
}

std::optional<Footprint> TestRunner::run(const FileMap& files, const std::stop_token& stop) {
    std::unique_lock lock(m_mutex);
    if (!m_harness) {
        Harness fresh{findInterpreter(m_options, m_task.settings.interpreter), m_task.settings.limits,
                      m_options.sandbox};
        fresh.sandbox.hiddenPaths = pathsInSight(fresh.sandbox.hiddenPaths, fresh.interpreter.visiblePaths);
        fresh.pausingTemplates = pausingTemplates(m_task);
        fresh.startServer(m_task, stop);
        if (stop.stop_requested()) {
            return std::nullopt;
        }
        m_harness = std::move(fresh);
    }
    const Harness harness = *m_harness;
    if (!m_tests) {
        m_tests = listTests(m_task, harness, stop);
    }
    if (!m_tests) {
        return std::nullopt;
    }
    lock.unlock();
    const FileMap texts = withCellTexts(files);
    return m_tests->empty() ? runWithoutTests(m_task, harness, texts, stop)
                            : PythonTestRun(m_task, *m_tests, harness, texts, stop).run();
}

} // namespace waymark
