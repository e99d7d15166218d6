#include "core/python/runner/program.h"

#include "core/notebook/notebook.h"

namespace waymark {

std::optional<SessionEnd> runProgram(const Harness& harness, const Script& script, const FileMap& taskFiles,
                                     TestId test, Footprint& footprint, RunBudget& budget,
                                     const std::stop_token& stop) {
    Request request;
    request.add("driver", "script")
        .add("main", script.main)
        .add("argument", script.arguments)
        .add("budget", QString::number(budget.observationsEach()))
        .add("recording seconds", test == noTest ? budget.forScript().time / 2 : budget.recordingTimeEach());
    if (!script.main.endsWith(".py")) {
        request.add("student file", script.main);
    }
    if (test != noTest) {
        request.add("test name", QString::fromStdString(footprint.tests[test].name))
            .add("test file", QString::fromStdString(footprint.tests[test].file));
    }
    Command command = harness.tracingCommand(std::move(request), script.files, taskFiles);
    command.input = script.input;
    return runProgramSession(std::move(command), test, footprint, budget, stop, isNotebook(script.main));
}

std::optional<ScriptRun> runAlone(const Harness& harness, const Script& script, const FileMap& taskFiles,
                                  const std::stop_token& stop) {
    ScriptRun run;
    RunBudget budget(harness.limits, 0);
    const std::optional<SessionEnd> end = runProgram(harness, script, taskFiles, noTest, run.footprint, budget, stop);
    if (!end) {
        return std::nullopt;
    }
    run.footprint.status = end->status;
    run.seconds = end->seconds;
    repairTexts(run.footprint);
    return run;
}

} // namespace waymark
