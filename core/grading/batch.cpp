#include "core/grading/batch.h"

#include "core/error.h"
#include "core/grading/parallel.h"
#include "core/grading/run_cache.h"
#include "core/grading/run_key.h"

#include <QScopeGuard>
#include <QStandardPaths>

#include <condition_variable>
#include <map>
#include <numeric>

namespace waymark {
namespace {

/// Errs on the high side: a large column takes whole huge pages, and grows by halves.
std::int64_t memoryOf(const Footprint& footprint) {
    constexpr std::size_t smallColumnBytes = std::size_t{1} << 16U;
    constexpr std::size_t hugePageBytes = std::size_t{2} << 20U;
    std::size_t bytes = sizeof footprint + 2 * footprint.sites.size() * sizeof(Site);
    for (const std::size_t column :
         {footprint.values.byteSize(), footprint.values.size() * sizeof(ValueId),
          footprint.observations.size() * sizeof(Observation), footprint.calls.size() * sizeof(Call)}) {
        bytes += column + column / 2 + (column > smallColumnBytes ? hugePageBytes : 0);
    }
    const auto addTexts = [&](const auto& items, auto text) {
        std::ranges::for_each(items, [&](const auto& item) { bytes += sizeof item + (item.*text).size(); });
    };
    addTexts(footprint.files, &SourceFile::text);
    addTexts(footprint.output, &Output::text);
    addTexts(footprint.tests, &TestResult::message);
    addTexts(footprint.failures, &Failure::traceback);
    return static_cast<std::int64_t>(bytes);
}

GradedSubmission scored(const Scoring& scoring, const Footprint& footprint, const CodeRunner& runner) {
    GradedSubmission row{.grade = evaluateRun(scoring.task, footprint, scoring.references, runner)};
    row.feedback = studentFeedback(row.grade, footprint);
    row.report = studentReport(row.feedback);
    for (const Failure& failure : footprint.failures) {
        row.errors.push_back(describeFailure(footprint, failure));
    }
    return row;
}

} // namespace

class Batch::State {
public:
    /// A student's run, with what the row says of how it came about.
    struct Found {
        std::shared_ptr<const Footprint> footprint;
        QStringList notes;
        bool isReused = true;
    };

    State(Grader grader, Roster students, const BatchOptions& options)
        : roster(std::move(students)), m_grader(std::move(grader)), m_cacheFolder(options.cacheFolder),
          m_cache(options.cacheFolder, options.cacheBytes), m_spareMemory(options.memoryBytes),
          m_seats(roster.students.size(), Seat{.oldestUsable = options.reusesRuns ? 0 : 1}) {}

    /// Without a footprint if it was stopped.
    Found find(qsizetype student, const std::stop_token& stop) {
        std::unique_lock lock(m_mutex);
        Seat seat = m_seats.at(student);
        lock.unlock();

        std::optional<Work> work;
        if (seat.key.isEmpty()) {
            work = read(student, seat);
        }
        Found found = findRun(seat, work ? &*work : nullptr, stop);
        if (!found.footprint && !work && !stop.stop_requested()) {
            // The run is gone from the cache, and the files may no longer be those that the key stands for.
            work = read(student, seat);
            found = findRun(seat, &*work, stop);
        }
        found.notes = seat.notes;

        lock.lock();
        if (found.footprint && m_seats[student].oldestUsable == seat.oldestUsable) {
            m_seats[student] = seat;
        }
        return found;
    }

    [[nodiscard]] QList<qsizetype> gradedStudents() {
        const std::scoped_lock lock(m_mutex);
        QList<qsizetype> students;
        for (qsizetype student = 0; student < m_seats.size(); ++student) {
            if (!m_seats[student].key.isEmpty()) {
                students << student;
            }
        }
        return students;
    }

    void discard(const QList<qsizetype>& students) {
        const std::scoped_lock lock(m_mutex);
        ++m_generation;
        for (const qsizetype student : students) {
            m_seats[student] = {.oldestUsable = m_generation};
        }
    }

    [[nodiscard]] const Grader& grader() const { return m_grader; }

    [[nodiscard]] FileMap arrange(const HandIn& handIn) const {
        return arrangeSubmission(m_grader.task(), handIn.files);
    }

    const Roster roster;

private:
    /// Counts the calls of discard(). Runs from earlier batches are of generation 0.
    using Generation = int;

    /// What is known of a student. The key is empty until there has been a run.
    struct Seat {
        QByteArray key;
        QStringList notes;
        Generation oldestUsable = 0;
    };

    /// Arranged files, or why there are none.
    struct Work {
        FileMap files;
        std::string refusal;
    };

    /// What is known of the run of one content.
    struct Run {
        std::shared_ptr<const Footprint> kept;
        /// Lets students with the same work share a run that is too large to keep.
        std::weak_ptr<const Footprint> inUse;
        Generation generation = 0;
        /// A thread is loading or running it, and the others wait for that one.
        bool isTaken = false;
    };

    const RunKeys& keys() {
        const std::scoped_lock lock(m_keysMutex);
        if (!m_keys) {
            m_grader.hide(m_cacheFolder.isEmpty() ? roster.paths : roster.paths + QStringList{m_cacheFolder});
            m_keys.emplace(m_grader);
        }
        return *m_keys;
    }

    Work read(qsizetype student, Seat& seat) {
        Work work;
        try {
            const HandIn handIn = roster.read(student);
            seat.notes = handIn.notes;
            work.files = arrange(handIn);
        } catch (const Error& error) {
            work.refusal = error.what();
        } catch (const std::bad_alloc&) {
            work.refusal = "There is not enough memory to read this submission.";
        }
        seat.key = work.refusal.empty() ? keys().ofFiles(work.files) : keys().ofRefusal(work.refusal);
        return work;
    }

    /// Looks in memory, then in the cache, and then runs the work if there is any.
    Found findRun(const Seat& seat, const Work* work, const std::stop_token& stop) {
        std::unique_lock lock(m_mutex);
        Run& run = m_runs[seat.key];
        if (!m_released.wait(lock, stop, [&] { return !run.isTaken; })) {
            return {};
        }
        const bool isUsable = run.generation >= seat.oldestUsable;
        if (std::shared_ptr<const Footprint> footprint = run.inUse.lock(); footprint && isUsable) {
            return {.footprint = std::move(footprint)};
        }
        const Generation now = m_generation;
        const auto trust = run.generation > 0 ? RunCache::Trust::Doubtful : RunCache::Trust::Settled;
        run.isTaken = true;
        lock.unlock();
        const auto release = qScopeGuard([&] {
            const std::scoped_lock again(m_mutex);
            run.isTaken = false;
            m_released.notify_all();
        });

        std::optional<Footprint> footprint = isUsable ? m_cache.load(seat.key, trust) : std::nullopt;
        const bool isReused = footprint.has_value();
        if (!isReused && work != nullptr) {
            footprint = runAndStore(seat.key, *work, stop);
        }
        if (!footprint) {
            return {};
        }
        return {.footprint = remember(run, std::move(*footprint), isReused ? run.generation : now),
                .isReused = isReused};
    }

    std::optional<Footprint> runAndStore(const QByteArray& key, const Work& work, const std::stop_token& stop) {
        const LoadWatch watch;
        std::optional<Footprint> footprint;
        try {
            footprint =
                work.refusal.empty() ? m_grader.runArranged(work.files, stop) : m_grader.refusedRun(work.refusal, stop);
        } catch (const Error& error) {
            // The cause may pass, as a lack of processes does, so this is not stored.
            return m_grader.refusedRun(error.what(), stop);
        } catch (const std::bad_alloc&) {
            return m_grader.refusedRun("There is not enough memory to run this submission.", stop);
        }
        if (footprint) {
            m_cache.store(key, *footprint, watch.trustIn(*footprint));
        }
        return footprint;
    }

    /// The first runs that fit stay. Scoring goes through all in turn, so replacing them would only make each a miss.
    std::shared_ptr<const Footprint> remember(Run& run, Footprint footprint, Generation generation) {
        auto shared = std::make_shared<const Footprint>(std::move(footprint));
        const std::int64_t bytes = memoryOf(*shared);
        const std::scoped_lock lock(m_mutex);
        m_spareMemory += run.kept ? memoryOf(*run.kept) : 0;
        run.kept = bytes <= m_spareMemory ? shared : nullptr;
        m_spareMemory -= run.kept ? bytes : 0;
        run.inUse = shared;
        run.generation = generation;
        return shared;
    }

    Grader m_grader;
    QString m_cacheFolder;
    RunCache m_cache;
    std::mutex m_keysMutex;
    std::optional<RunKeys> m_keys;

    std::mutex m_mutex; ///< Guards all that follows.
    std::condition_variable_any m_released;
    std::int64_t m_spareMemory;
    Generation m_generation = 1;
    QList<Seat> m_seats;
    std::map<QByteArray, Run> m_runs;
};

QString defaultRunCacheFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/waymark/runs";
}

Batch::Batch(Grader grader, Roster roster, const BatchOptions& options)
    : m_state(std::make_shared<State>(std::move(grader), std::move(roster), options)) {}

const Roster& Batch::roster() const {
    return m_state->roster;
}

bool Batch::grade(const Scoring& scoring, const Progress& progress, const std::stop_token& stop) const {
    QList<qsizetype> all(roster().students.size());
    std::iota(all.begin(), all.end(), 0);
    return grade(all, scoring, progress, stop);
}

bool Batch::grade(const QList<qsizetype>& students, const Scoring& scoring, const Progress& progress,
                  const std::stop_token& stop) const {
    std::mutex reporting;
    qsizetype reported = 0;
    const auto gradeOne = [&](qsizetype position, const std::stop_token& stopOne) {
        const qsizetype student = students[position];
        const State::Found found = m_state->find(student, stopOne);
        if (!found.footprint) {
            return;
        }
        GradedSubmission row = scored(scoring, *found.footprint, m_state->grader().codeRunner(stopOne));
        if (stopOne.stop_requested()) {
            return; // Annotations whose code was stopped are undecided.
        }
        row.student = roster().students[student];
        row.notes = found.notes;
        row.isReused = found.isReused;
        const std::scoped_lock lock(reporting);
        ++reported;
        progress(student, std::move(row), *found.footprint);
    };
    forEachInParallel(students.size(), gradeOne, stop);
    return reported == students.size();
}

bool Batch::rescore(const Scoring& scoring, const Progress& progress, const std::stop_token& stop) const {
    return grade(m_state->gradedStudents(), scoring, progress, stop);
}

void Batch::discardRuns(const QList<qsizetype>& students) const {
    m_state->discard(students);
}

std::shared_ptr<const Footprint> Batch::footprint(qsizetype student, const std::stop_token& stop) const {
    return m_state->find(student, stop).footprint;
}

FileMap Batch::files(qsizetype student) const {
    return m_state->arrange(roster().read(student));
}

} // namespace waymark
