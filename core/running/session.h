#pragma once

#include "core/footprint/footprint.h"
#include "core/process/sandbox.h"
#include "core/running/run_budget.h"

#include <stop_token>

namespace waymark {

/// One traced process of a run.
struct SessionPlan {
    enum class Kind : std::uint8_t {
        Program,   ///< A script, or the main program for one test.
        UnitTests, ///< Loads files, then begins and ends each of its tests.
        Listing,   ///< Loads files, and adds their tests to the footprint.
    };

    Kind kind = Kind::Program;
    Command command;
    /// Those of the footprint's tests that it may speak for.
    std::vector<TestId> tests;
};

/// How a session came to its end.
struct SessionEnd {
    /// Other than Ok if the host stopped it, or if it died before its work was done.
    Status status = Status::Ok;
    std::string message;
    /// The test that was under way: `whileLoading` if none was, and `noTest` in a script.
    TestId test = noTest;
    /// It ended while files were loading, which may have been inside that test.
    bool wasLoading = false;
    /// Of a program: see ScriptRun.
    double seconds = 0;
};

/// Runs the process within the budget and adds all that it reports to the footprint, but for how it ended. Gives
/// nothing if it was stopped. Throws Error if the process does not get as far as the student's code.
[[nodiscard]] std::optional<SessionEnd> runSession(const SessionPlan& plan, Footprint& footprint, RunBudget& budget,
                                                   const std::stop_token& stop);

/// Runs a main program as one of the footprint's tests or as `noTest`. The end that it returns is in the footprint, and
/// covers an uncaught exception too, unless the program goes on after those, as a notebook does.
[[nodiscard]] std::optional<SessionEnd> runProgramSession(Command command, TestId test, Footprint& footprint,
                                                          RunBudget& budget, const std::stop_token& stop,
                                                          bool goesOnAfterExceptions = false);

/// Records an end other than Ok as a failure of `test`, at the place that was last observed in it.
void recordFailure(Footprint& footprint, TestId test, const SessionEnd& end);

/// Replaces whatever in the footprint's texts is not UTF-8.
void repairTexts(Footprint& footprint);

/// The outcome of a test that ended so.
[[nodiscard]] Outcome outcomeOf(Status status);

/// All that a run printed to standard output or to standard error, as valid UTF-8.
[[nodiscard]] std::string printedText(const Footprint& footprint, bool isError = false,
                                      std::optional<TestId> onlyTest = {});

/// How the message of a failure begins that a compiler reported.
inline constexpr const char* compileErrorPrefix = "Compile error:";

/// Whether the failure is that of a file that does not compile, as opposed to one that raised as it ran.
[[nodiscard]] bool isCompileError(const Failure& failure);

} // namespace waymark
