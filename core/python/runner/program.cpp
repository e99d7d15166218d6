#include "core/python/runner/program.h"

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
    SessionPlan plan;
    if (test != noTest) {
        plan.tests = {test};
        request.add("test name", QString::fromStdString(footprint.tests[test].name))
            .add("test file", QString::fromStdString(footprint.tests[test].file));
    }
    plan.command = harness.tracingCommand(std::move(request), script.files, taskFiles);
    plan.command.input = script.input;

    const std::size_t firstFailure = footprint.failures.size();
    std::optional<SessionEnd> end = runSession(plan, footprint, budget, stop);
    if (!end) {
        return std::nullopt;
    }
    // The harness knows the cause better than the exit status does, unless the host had to step in.
    const std::span<const Failure> reported = std::span(footprint.failures).subspan(firstFailure);
    if (!reported.empty() && (end->status == Status::Ok || end->status == Status::Error)) {
        end->status = reported.back().status;
        end->message = reported.back().message;
    } else {
        recordFailure(footprint, test, *end);
    }
    return end;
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
