#include "core/running/session.h"

#include "core/error.h"
#include "core/footprint/journal_reader.h"
#include "core/footprint/journal_ring.h"
#include "core/process/child.h"

#include <csignal>
#include <map>
#include <set>

namespace waymark {
namespace {

using Clock = Child::Clock;

template <typename Item>
std::span<Item> since(std::vector<Item>& items, std::size_t first) {
    return std::span(items).subspan(first);
}

/// Follows a process's journal as it comes, and stops the process when a stretch of it is over its allowance.
class Supervisor {
public:
    Supervisor(const SessionPlan& plan, Footprint& footprint, RunBudget& budget)
        : m_plan(plan), m_footprint(footprint), m_budget(budget), m_reader(footprint),
          m_ownTests(plan.tests.begin(), plan.tests.end()), m_testsBefore(footprint.tests) {}

    std::optional<SessionEnd> run(const std::stop_token& stop) {
        const SharedMemory ring(sizeof(JournalRing));
        Child child(m_plan.command, ring.descriptor());
        const Child::Receiver receiver = std::bind_front(&Supervisor::receive, this);
        beginStretch(!isProgram() ? whileLoading : m_plan.tests.empty() ? noTest : m_plan.tests.front());
        while (m_end.status == Status::Ok && !m_finishedAt &&
               child.receive(receiver, m_stretchStart + m_allowance.time, stop)) {
            if (stop.stop_requested()) {
                return std::nullopt;
            }
            enforceAllowance();
        }
        const Exit exit = child.finish(receiver);
        readJournal(static_cast<const JournalRing*>(ring.data())->unsent(m_received));
        m_reader.close();
        judge(exit);
        disownOtherTests();
        trimOutput();
        return m_end;
    }

private:
    [[nodiscard]] bool isProgram() const { return m_plan.kind == SessionPlan::Kind::Program; }
    [[nodiscard]] bool hasBegun() const { return m_footprint.phases.size() > m_firstPhase; }
    [[nodiscard]] TestId phaseTest() const { return hasBegun() ? m_footprint.phases.back().test : m_stretchTest; }
    [[nodiscard]] bool isOver(TestId test) const { return m_footprint.tests[test].outcome != Outcome::NotRun; }

    /// Whom the process's word that something belongs to `claimed` is taken to mean.
    [[nodiscard]] TestId owner(TestId claimed) const {
        if (isProgram()) {
            return m_stretchTest;
        }
        return m_ownTests.contains(claimed) ? claimed : whileLoading;
    }

    void receive(Child::Channel channel, std::string_view bytes) {
        if (channel == Child::Channel::Data) {
            readJournal(bytes);
            return;
        }
        m_footprint.output.push_back(
            {m_footprint.stepCount(), phaseTest(), channel == Child::Channel::Errors, std::string(bytes)});
    }

    void readJournal(std::string_view bytes) {
        m_received += bytes.size();
        m_budget.spendJournalBytes(std::ssize(bytes));
        if (m_isJournalDamaged) {
            return;
        }
        try {
            m_reader.read(bytes);
        } catch (const Error& error) {
            m_isJournalDamaged = true;
            endWith(Status::Error, std::string("The program damaged the record of its run: ") + error.what());
        }
        if (isProgram() && !m_finishedAt && m_reader.finishedSinceNanoseconds()) {
            m_finishedAt = Clock::now();
        }
        followPhases();
    }

    /// A test's stretch begins only once, so that no process can wind its clock back.
    void followPhases() {
        if (m_plan.kind != SessionPlan::Kind::UnitTests) {
            return;
        }
        for (const Phase& phase : since(m_footprint.phases, std::exchange(m_nextPhase, m_footprint.phases.size()))) {
            if (m_ownTests.contains(phase.test) && m_begunTests.insert(phase.test).second) {
                beginStretch(phase.test);
            }
        }
        if (m_stretchTest != whileLoading && isOver(m_stretchTest)) {
            beginStretch(whileLoading);
        }
    }

    void beginStretch(TestId test) {
        m_stretchTest = test;
        m_stretchStart = Clock::now();
        m_stretchFirstByte = m_received;
        if (test == noTest || test == whileLoading) {
            m_allowance = test == noTest ? m_budget.forScript() : m_budget.forLoading();
            return;
        }
        const auto testsLeft = std::ranges::count(m_testsBefore, Outcome::NotRun, &TestResult::outcome);
        m_allowance =
            m_budget.forTest(static_cast<std::size_t>(testsLeft) + 1 - std::max<std::size_t>(1, m_begunTests.size()));
    }

    void enforceAllowance() {
        countOutput();
        if (m_outputBytes[owner(phaseTest())] > m_plan.command.limits.outputBytes) {
            endWith(Status::Limit, outputLimit());
        } else if (std::cmp_greater(m_received - m_stretchFirstByte, m_allowance.journalBytes)) {
            endWith(Status::Limit, describeByteLimit(m_allowance.journalBytes, "recorded values"));
        } else if (!m_finishedAt && Clock::now() >= m_stretchStart + m_allowance.time) {
            endWith(Status::Timeout, describeTimeout(m_allowance.time));
        }
    }

    /// The last piece of output can still grow.
    void countOutput() {
        const std::vector<Output>& output = m_footprint.output;
        for (std::size_t index = m_countedPiece; index < output.size(); ++index) {
            const std::size_t counted = index == m_countedPiece ? m_countedBytesOfPiece : 0;
            m_outputBytes[owner(output[index].test)] += static_cast<std::int64_t>(output[index].text.size() - counted);
            m_countedPiece = index;
            m_countedBytesOfPiece = output[index].text.size();
        }
    }

    [[nodiscard]] std::string outputLimit() const {
        return describeByteLimit(m_plan.command.limits.outputBytes, "output");
    }

    void endWith(Status status, std::string message) {
        if (m_end.status == Status::Ok) {
            m_end = {status, std::move(message), m_stretchTest, !isProgram() && phaseTest() == whileLoading,
                     m_end.seconds};
        }
    }

    void judge(const Exit& exit) {
        if (!hasBegun() && m_end.status != Status::Timeout) {
            std::string errors;
            for (const Output& output : since(m_footprint.output, m_firstOutput)) {
                errors += output.text;
            }
            const QString lastLine = QString::fromStdString(errors).trimmed().section('\n', -1);
            throw Error(m_plan.command.arguments.first().toStdString() + " did not get as far as the submission: " +
                        (lastLine.isEmpty() ? describe(exit, m_plan.command.limits) : lastLine.toStdString()));
        }
        const bool isWorkDone = isProgram() ? m_finishedAt || exit.isSuccess()
                                : m_plan.kind == SessionPlan::Kind::Listing
                                    ? exit.isSuccess()
                                    : std::ranges::all_of(m_ownTests, [&](TestId test) { return isOver(test); });
        if (!isWorkDone) {
            const bool isLimit = exit.cause == Exit::Cause::OutOfMemory || exit.cause == Exit::Cause::TooManyProcesses;
            const bool mayBeOverflow = exit.cause == Exit::Cause::Signalled && exit.code == SIGSEGV;
            endWith(isLimit ? Status::Limit : Status::Error,
                    describe(exit, m_plan.command.limits) +
                        (mayBeOverflow ? ", as when recursion overflows the stack" : ""));
        }

        using Seconds = std::chrono::duration<double>;
        const Seconds end = m_finishedAt.value_or(Clock::now()).time_since_epoch();
        const Seconds earliest = m_stretchStart.time_since_epoch();
        const Seconds claimed = std::chrono::nanoseconds(m_reader.finishedSinceNanoseconds().value_or(0));
        m_end.seconds = (end - std::min(end, std::max(earliest, claimed))).count();
    }

    /// Keeps a sandbox with hidden tests from writing into a public test's results, and from making up tests or files.
    void disownOtherTests() {
        if (m_plan.kind == SessionPlan::Kind::Listing) {
            return;
        }
        for (const TestId test : m_ownTests) {
            m_testsBefore[test] = m_footprint.tests[test];
        }
        m_footprint.tests = std::move(m_testsBefore);

        const auto disown = [&](auto items) {
            for (auto& item : items) {
                item.test = item.test == whileLoading && !m_ownTests.empty() ? whileLoading : owner(item.test);
            }
        };
        disown(since(m_footprint.phases, m_firstPhase));
        disown(since(m_footprint.gaps, m_firstGap));
        disown(since(m_footprint.failures, m_firstFailure));
        for (Failure& failure : since(m_footprint.failures, m_firstFailure)) {
            const auto file = m_plan.command.files.find(QString::fromStdString(failure.file));
            if (file == m_plan.command.files.end() || failure.line > file->size() + 1) {
                failure.file.clear();
                failure.line = 0;
            }
        }
    }

    /// Whether a test printed too much must not depend on whether the host noticed before the test was over.
    void trimOutput() {
        std::map<TestId, std::size_t> kept;
        std::set<TestId> flooders;
        for (Output& output : since(m_footprint.output, m_firstOutput)) {
            output.test = owner(output.test);
            const std::size_t room = static_cast<std::size_t>(m_plan.command.limits.outputBytes) - kept[output.test];
            if (output.text.size() > room) {
                output.text.resize(room);
                flooders.insert(output.test);
            }
            kept[output.test] += output.text.size();
        }
        std::erase_if(m_footprint.output, [](const Output& output) { return output.text.empty(); });
        for (const TestId test : flooders) {
            if (isProgram()) {
                endWith(Status::Limit, outputLimit());
            } else if (test != whileLoading && isOver(test)) {
                m_footprint.tests[test].outcome = Outcome::Limit;
                m_footprint.tests[test].message = outputLimit();
                recordFailure(m_footprint, test, {Status::Limit, outputLimit()});
            }
        }
    }

    const SessionPlan& m_plan;
    Footprint& m_footprint;
    RunBudget& m_budget;
    JournalReader m_reader;
    std::set<TestId> m_ownTests;
    std::vector<TestResult> m_testsBefore;
    std::size_t m_firstPhase = m_footprint.phases.size();
    std::size_t m_firstGap = m_footprint.gaps.size();
    std::size_t m_firstOutput = m_footprint.output.size();
    std::size_t m_firstFailure = m_footprint.failures.size();

    std::uint64_t m_received = 0;
    bool m_isJournalDamaged = false;
    std::size_t m_nextPhase = m_firstPhase;
    std::set<TestId> m_begunTests;

    TestId m_stretchTest = noTest;
    Clock::time_point m_stretchStart;
    std::uint64_t m_stretchFirstByte = 0;
    Allowance m_allowance;

    std::map<TestId, std::int64_t> m_outputBytes;
    std::size_t m_countedPiece = m_firstOutput;
    std::size_t m_countedBytesOfPiece = 0;

    std::optional<Clock::time_point> m_finishedAt;
    SessionEnd m_end;
};

void repairText(std::string& text) {
    if (!QByteArrayView(text).isValidUtf8()) {
        text = QString::fromStdString(text).toStdString();
    }
}

template <typename Item, typename... Members>
void repairEach(std::vector<Item>& items, Members... members) {
    for (Item& item : items) {
        (repairText(item.*members), ...);
    }
}

} // namespace

std::optional<SessionEnd> runSession(const SessionPlan& plan, Footprint& footprint, RunBudget& budget,
                                     const std::stop_token& stop) {
    return stop.stop_requested() ? std::nullopt : Supervisor(plan, footprint, budget).run(stop);
}

std::optional<SessionEnd> runProgramSession(Command command, TestId test, Footprint& footprint, RunBudget& budget,
                                            const std::stop_token& stop, bool goesOnAfterExceptions) {
    const SessionPlan plan{SessionPlan::Kind::Program, std::move(command),
                           test == noTest ? std::vector<TestId>() : std::vector{test}};
    const std::size_t firstFailure = footprint.failures.size();
    std::optional<SessionEnd> end = runSession(plan, footprint, budget, stop);
    if (!end) {
        return std::nullopt;
    }
    // The harness knows the cause better than the exit status does, unless the host had to step in.
    const std::span<const Failure> reported = std::span(footprint.failures).subspan(firstFailure);
    const auto isFatal = [&](const Failure& failure) {
        return !goesOnAfterExceptions || failure.status != Status::Error || failure.traceback.empty();
    };
    if (!reported.empty() && isFatal(reported.back()) && (end->status == Status::Ok || end->status == Status::Error)) {
        end->status = reported.back().status;
        end->message = reported.back().message;
    } else {
        recordFailure(footprint, test, *end);
    }
    return end;
}

void recordFailure(Footprint& footprint, TestId test, const SessionEnd& end) {
    Failure failure{.step = footprint.stepCount(), .test = test, .status = end.status, .message = end.message};
    const auto isRecorded = [&](const Failure& other) { return other.test == test && other.message == end.message; };
    if (end.status == Status::Ok || std::ranges::any_of(footprint.failures, isRecorded)) {
        return;
    }
    if (failure.step > 0 && footprint.testAt(failure.step - 1) == test) {
        if (const Site& site = footprint.siteAt(failure.step - 1); site.line > 0) {
            failure.file = footprint.files[site.file].path;
            failure.line = site.line;
        }
    }
    footprint.failures.push_back(std::move(failure));
}

void repairTexts(Footprint& footprint) {
    repairEach(footprint.files, &SourceFile::path, &SourceFile::text);
    repairEach(footprint.sites, &Site::function, &Site::variable);
    repairEach(footprint.tests, &TestResult::name, &TestResult::file, &TestResult::message);
    repairEach(footprint.output, &Output::text);
    repairEach(footprint.failures, &Failure::message, &Failure::traceback, &Failure::file);
}

Outcome outcomeOf(Status status) {
    switch (status) {
    case Status::Ok: return Outcome::Passed;
    case Status::Timeout: return Outcome::Timeout;
    case Status::Limit: return Outcome::Limit;
    case Status::Error: break;
    }
    return Outcome::Error;
}

std::string printedText(const Footprint& footprint, bool isError, std::optional<TestId> onlyTest) {
    std::string text;
    for (const Output& output : footprint.output) {
        if (output.isError == isError && onlyTest.value_or(output.test) == output.test) {
            text += output.text;
        }
    }
    return QString::fromStdString(text).toStdString();
}

bool isCompileError(const Failure& failure) {
    const auto isNamed = [&](const char* kind) { return failure.message.starts_with(kind); };
    return failure.traceback.empty() &&
           std::ranges::any_of(std::array{"SyntaxError:", "IndentationError:", "TabError:", compileErrorPrefix},
                               isNamed);
}

} // namespace waymark
