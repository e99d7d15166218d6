#include "core/grading/validation.h"

#include "core/grading/grader.h"
#include "core/grading/parallel.h"
#include "core/grading/run_checker.h"
#include "core/java/toolchain.h"
#include "core/python/runner/interpreter.h"
#include "core/regions/region_finder.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace waymark {
namespace {

/// A run with the indexes that checks need.
struct IndexedRun {
    explicit IndexedRun(Footprint run) : footprint(std::move(run)), index(footprint), calls(footprint), lanes(calls) {}
    Q_DISABLE_COPY_MOVE(IndexedRun)
    ~IndexedRun() = default;

    [[nodiscard]] ComparedRun view() const { return {lanes, index}; }

    Footprint footprint;
    FootprintIndex index;
    CallIndex calls;
    Lanes lanes;
};

/// Throws for what this machine lacks, so that whatever is thrown later is the task's fault.
void requireTools(const Task& task, const RunOptions& options) {
    if (options.sandbox.isEnabled) {
        std::ignore = checkSandbox();
    }
    if (task.language == u"python" && task.settings.interpreter.isEmpty()) {
        std::ignore = findInterpreter(options);
    } else if (task.language == u"java") {
        std::ignore = findJdk();
    }
}

/// One pass over a task. After a stop its problems are incomplete.
class Validator {
public:
    Validator(const Task& task, const RunOptions& options, const std::stop_token& stop)
        : m_task(task), m_grader(task, options), m_checker(task, m_grader.codeRunner(stop)), m_finder(options.sandbox),
          m_stop(stop) {}

    QList<Problem> run() && {
        m_problems = taskProblems(m_task);
        attempt(u"meta.xml"_s, [&] { m_problems += m_finder.find(m_task, m_stop).value_or(Regions()).problems; });
        // Without one of its files or references, the task's runs would fail for reasons that mislead.
        const bool isWhole = readReferences() && !hasMissingFiles(m_task);
        std::optional<IndexedRun> solution;
        if (isWhole && !m_task.contents(FileType::Solution).isEmpty()) {
            attempt(fileTypeName(FileType::Solution), [&] { checkRuns(solution); });
        }
        for (const auto& [reference, location] : m_references) {
            m_problems += referenceProblems(reference, location, solution ? &solution->footprint : nullptr);
        }
        return std::move(m_problems);
    }

private:
    /// Returns whether `work` got through. What it throws is a problem at `location`.
    bool attempt(const QString& location, const std::function<void()>& work) {
        try {
            work();
            return true;
        } catch (const Error& error) {
            m_problems.append({.message = QString::fromUtf8(error.what()), .location = location});
            return false;
        }
    }

    bool readReferences() {
        bool areReadable = true;
        for (const TaskReference& file : m_task.references) {
            areReadable &= attempt(file.location(), [&] {
                for (const Reference& each : m_grader.references(file, m_stop).value_or(std::vector<Reference>())) {
                    m_references.emplace_back(each, file.location());
                    m_checker.addReference(each, file.location());
                }
            });
        }
        return areReadable;
    }

    void checkRuns(std::optional<IndexedRun>& solution) {
        // A place for each run, so that the problems' order does not depend on which run ends first.
        enum : qsizetype { Solution, Repeat, Template, FirstSample };
        std::vector<RunFindings> findings(FirstSample + m_task.samples.size());
        std::optional<Footprint> again;
        const auto check = [&](qsizetype place, const std::stop_token& stop) {
            const Sample* sample = place >= FirstSample ? &m_task.samples[place - FirstSample] : nullptr;
            const FileMap files = sample != nullptr
                                      ? sample->files
                                      : m_task.contents(place == Template ? FileType::Template : FileType::Solution);
            std::optional<Footprint> run =
                place == Template && files.isEmpty() ? std::nullopt : m_grader.run(files, stop);
            if (!run) {
                return;
            }
            switch (place) {
            case Solution: findings[place] = m_checker.checkSolution(solution.emplace(std::move(*run)).view()); break;
            case Repeat: again = std::move(run); break;
            case Template: findings[place].problems = m_checker.checkTemplate(*run); break;
            default: findings[place] = m_checker.checkSample(*sample, IndexedRun(std::move(*run)).view());
            }
        };
        forEachInParallel(std::ssize(findings), check, m_stop);
        if (solution && again) {
            findings[Repeat].problems = m_checker.checkRepeat(solution->view(), *again);
        }
        RunFindings all;
        for (const RunFindings& each : findings) {
            all += each;
        }
        m_problems += all.problems + m_checker.checkUnsatisfied(all);
    }

    const Task& m_task;
    Grader m_grader;
    RunChecker m_checker;
    RegionFinder m_finder;
    const std::stop_token& m_stop;
    std::vector<std::pair<Reference, QString>> m_references;
    QList<Problem> m_problems;
};

} // namespace

std::optional<QList<Problem>> validateTask(const Task& task, const RunOptions& options, const std::stop_token& stop) {
    requireTools(task, options);
    QList<Problem> problems = Validator(task, options, stop).run();
    std::ranges::stable_sort(problems, std::greater(), &Problem::severity);
    return stop.stop_requested() ? std::nullopt : std::optional(problems);
}

bool hasErrors(const QList<Problem>& problems) {
    return std::ranges::count(problems, Problem::Severity::Error, &Problem::severity) > 0;
}

QString describe(const Problem& problem) {
    return u"%1: %2: %3"_s.arg(
        problem.place(), problem.severity == Problem::Severity::Error ? u"error"_s : u"warning"_s, problem.message);
}

} // namespace waymark
