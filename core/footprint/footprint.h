#pragma once

#include "core/value/value_store.h"

#include <optional>
#include <string>
#include <vector>

namespace waymark {

/// An observation's place in its footprint, from 0.
using Step = std::uint32_t;
using SiteId = std::uint32_t;
/// An index into Footprint::tests.
using TestId = std::uint32_t;

/// Stands for a test where a script runs without any.
inline constexpr TestId noTest = std::numeric_limits<TestId>::max();
/// Stands for a test while files load in a task with tests. What happens then counts for no annotation, imports aside.
inline constexpr TestId whileLoading = noTest - 1;

// The numbers of all enumerations here are part of the footprint format: add to their ends.

enum class ObservationKind : std::uint8_t {
    Input,
    Computed,
    Read,
    Assigned,
    Changed,
    Returned,
    /// The value is the callee's dotted name: `sorted`, `list.sort`, `numpy.mean`, `Stack.push`. The site is the
    /// caller's.
    Called,
    /// The value is the dotted name of what was imported.
    Imported,
    /// A pass of the site's loop begins. The value is None, and means nothing.
    Pass,
};

/// Whether the program had the observed value in hand. The other kinds take a step so that they have an order.
constexpr bool isValueKind(ObservationKind kind) {
    return kind < ObservationKind::Called;
}

/// A student's file as it ran, in UTF-8 with `\n` line ends.
struct SourceFile {
    std::string path;
    std::string text;
    bool operator==(const SourceFile&) const = default;
};

/// A place in the source, and what is observed there. Lines count from 1, and columns in UTF-8 bytes from 0.
struct Site {
    ObservationKind kind = ObservationKind::Computed;
    std::uint32_t file = 0; ///< An index into Footprint::files, unless `line` is 0: then there is no source.
    std::uint32_t line = 0;
    std::uint32_t column = 0;
    std::uint32_t endLine = 0;
    std::uint32_t endColumn = 0;
    std::string function; ///< `sort`, `Stack.push`, `outer.inner`, `sort.<lambda>`; empty at the top level.
    std::string variable; ///< `items`, `self.items`, `grid[i]`; empty for an unnamed result.
    /// The lines on which the innermost loop statement around the site starts and ends, or 0. A `for` loop's variable
    /// and a `while` loop's condition are inside.
    std::uint32_t loopLine = 0;
    std::uint32_t loopEndLine = 0;
    /// If the variable is not the function's own: the function around it that it belongs to, or empty for a global.
    std::optional<std::string> owner;
    bool operator==(const Site&) const = default;
};

struct Observation {
    SiteId site = 0;
    ValueId value = noValue;
    bool operator==(const Observation&) const = default;
};

inline constexpr std::uint32_t noCall = std::numeric_limits<std::uint32_t>::max();

/// A stretch of steps, [begin, end), in which a student's function ran. A generator has one for each time it resumes.
struct Call {
    SiteId site = 0; ///< The function's heading.
    Step begin = 0;
    Step end = 0;
    std::uint32_t depth = 0; ///< The count of calls around it in its thread.
    std::uint32_t thread = 0;
    std::uint32_t resumes = noCall; ///< The index of the same generator's previous stretch.
    bool operator==(const Call&) const = default;
};

/// How a run, or a test in it, came to an end.
enum class Status : std::uint8_t { Ok, Error, Timeout, Limit };

enum class Outcome : std::uint8_t { NotRun, Passed, Failed, Error, Timeout, Limit, Skipped };

struct TestResult {
    std::string name; ///< Unique in the run: `test_empty`, qualified by class or file only where two would clash.
    std::string file; ///< As the task lists it.
    Outcome outcome = Outcome::NotRun;
    std::string message; ///< The assertion's text, the exception or the limit. May give the test's inputs away.
    bool operator==(const TestResult&) const = default;
};

/// From `begin` until the next phase begins, observations belong to `test`. A test may have several phases.
struct Phase {
    Step begin = 0;
    TestId test = noTest;
    bool operator==(const Phase&) const = default;
};

/// From `step` on, values in `test` went unrecorded, for its budget or for a student's `no_tracing`. Each site still
/// noted each of its callees and imports once.
struct Gap {
    Step step = 0;
    TestId test = noTest;
    bool operator==(const Gap&) const = default;
};

/// Text that was printed just before `step`.
struct Output {
    Step step = 0;
    TestId test = noTest;
    bool isError = false; ///< Went to standard error.
    std::string text;
    bool operator==(const Output&) const = default;
};

/// An uncaught exception other than a test's failed assertion, or a crash, time-out or limit, just before `step`.
struct Failure {
    Step step = 0;
    TestId test = noTest;
    Status status = Status::Error;
    std::string message; ///< One line: `ZeroDivisionError: division by zero`, `Stopped after 10 s`.
    std::string traceback;
    std::string file; ///< The innermost place in the student's files, if known.
    std::uint32_t line = 0;
    bool operator==(const Failure&) const = default;
};

/// A protected element of a template that the files which ran lack or have changed.
struct Violation {
    std::string path;
    std::string element;    ///< `Shelf.add`.
    std::uint32_t line = 0; ///< In the student's file, or 0 if the file is missing.
    std::string message;    ///< For the student. It holds nothing but the template's text and their own.
    bool operator==(const Violation&) const = default;
};

/// How large one input was.
struct InputSize {
    /// A container, text or array has Items, and a whole number is its own size, without its sign.
    enum class Unit : std::uint8_t { None, Items, Number };
    Unit unit = Unit::None;
    std::uint64_t size = 0;
    bool operator==(const InputSize&) const = default;
};

/// The work that student code did in a `check_time_complexity` block, or in a call from a test or a script's top level,
/// which ended just before `step`. A unit of work is a call, a pass of a loop, or an element that a built-in operation
/// goes over. It is counted past a test's budget too.
struct Measurement {
    Step step = 0;
    TestId test = noTest;
    bool isCall = false;
    std::string name; ///< The block's, or Site::function.
    std::uint64_t work = 0;
    /// A block has one. A call has one for each argument, `self` aside.
    std::vector<InputSize> sizes;
    bool operator==(const Measurement&) const = default;
};

/// A value that the run named just before `step`, for annotations to work out what they expect from.
struct InitialCondition {
    Step step = 0;
    TestId test = noTest;
    std::string name;
    ValueId value = noValue;
    bool operator==(const InitialCondition&) const = default;
};

/// Everything that was seen of one run. Whatever has a step is sorted by it.
struct Footprint {
    ValueStore values;
    std::vector<SourceFile> files;
    std::vector<Site> sites;
    Column<Observation> observations;
    /// Only in a footprint made from values, where observations may be simultaneous: one for each, never decreasing.
    std::vector<std::int64_t> timestamps;
    Column<Call> calls;
    std::vector<TestResult> tests;
    std::vector<Phase> phases;
    std::vector<Gap> gaps;
    std::vector<Output> output;
    std::vector<Failure> failures;
    /// Found outside the sandbox. They are kept here so that a run can be scored again without its files.
    std::vector<Violation> violations;
    std::vector<Measurement> measurements;
    std::vector<InitialCondition> conditions;
    Status status = Status::Ok;

    [[nodiscard]] Step stepCount() const { return static_cast<Step>(observations.size()); }
    [[nodiscard]] const Site& siteAt(Step step) const { return sites[observations[step].site]; }
    [[nodiscard]] Value valueAt(Step step) const { return values[observations[step].value]; }
    /// What orders observations: the step itself, unless there are timestamps.
    [[nodiscard]] std::int64_t timeAt(Step step) const { return timestamps.empty() ? step : timestamps[step]; }
    [[nodiscard]] TestId testAt(Step step) const;
    [[nodiscard]] std::optional<TestId> findTest(std::string_view name) const;
};

/// The words of the command line's JSON and of reference files: `assigned`, `timeout`, `passed`.
[[nodiscard]] std::string_view name(ObservationKind kind);
[[nodiscard]] std::string_view name(Status status);
[[nodiscard]] std::string_view name(Outcome outcome);

} // namespace waymark
