#pragma once

#include "core/footprint/journal_stream.h"
#include "core/footprint/worst_cases.h"
#include "core/python/recorder/call_stack.h"
#include "core/python/recorder/callee_catalog.h"
#include "core/python/snapshot/shadow_editor.h"

#include <absl/container/flat_hash_set.h>

#include <chrono>

namespace waymark::python {

/// Writes the journal of this process: what the probes see, within each test's budget.
class Recorder {
public:
    /// Null before start(), and in a forked child. The journal belongs to the process, and so does its recorder.
    static inline Recorder* current = nullptr;
    /// Throws Error.
    static void start(int pipe, int ring);

    /// Runs `work(*current)` alone. Reading a library's value may run Python code, which lets other threads in, and
    /// finalisers, whose probes then do nothing. Whatever goes wrong ends the test's recording and not the program.
    template <typename Work>
    static void run(Work work) noexcept {
        Recorder* self = current;
        if (self == nullptr || (self->m_busyThread != nullptr && !self->awaitTurn())) {
            return;
        }
        self->m_busyThread = &threadStack;
        try {
            work(*self);
        } catch (...) {
            self->stopRecordingValues();
        }
        self->m_busyThread = nullptr;
        self->m_journal.commit();
    }

    /// The same, if values are being recorded.
    template <typename Work>
    static void runWithinBudget(Work work) noexcept {
        if (current != nullptr && current->recordsValues()) {
            run(work);
        }
    }

    /// The same, if they no longer are and this thread is in an outermost call. It draws on a small reserve, so that a
    /// result is known however long the way to it was.
    template <typename Work>
    static void runPastBudget(Work work) noexcept {
        if (current != nullptr && !current->recordsValues() && current->m_reserve > 0 && threadStack != nullptr &&
            threadStack->isOutermost()) {
            run([&](Recorder& self) {
                if (self.recordsValues()) {
                    return; // The next test began while this thread waited for its turn.
                }
                self.m_budget = std::exchange(self.m_reserve, 0);
                work(self);
                self.m_reserve = std::exchange(self.m_budget, 0);
                self.m_snapshotter.forget();
            });
        }
    }

    /// Heavy recording ends after `patience`, however much of the budget is left, so that it causes no time-out.
    void beginPhase(TestId test, std::uint64_t budget, std::chrono::duration<double> patience);
    void setLoading(bool isLoading);
    /// A pause is like being past the budget, but for the gap. Returns whether there was one.
    bool setPaused(bool isPaused);
    /// Gives this test's pauses a gap after all.
    void distrustPauses();
    [[nodiscard]] TestId phase() const { return m_loads > 0 ? whileLoading : m_test; }
    [[nodiscard]] bool isInTest() const { return phase() < whileLoading; }
    /// False past the budget, when only calls and imports are noted.
    [[nodiscard]] bool recordsValues() const { return m_budget > 0; }
    /// Rises with each phase. What a slot holds from an earlier one may have been overtaken unseen.
    [[nodiscard]] std::uint32_t era() const { return m_era; }

    ValueId take(PyObject* object, const TypeFacts& facts) {
        if (m_distrustsAll && mayChange(facts.layout)) {
            m_snapshotter.touchAll();
        }
        return m_snapshotter.take(object, facts);
    }
    ValueId take(PyObject* object) { return take(object, factsOf(object)); }
    const TypeFacts& factsOf(PyObject* object) { return m_snapshotter.factsOf(object); }
    /// For the rest of the phase: an iterator such as `map(items.append, ...)` may change containers at any time.
    void distrustAll() { m_distrustsAll = true; }

    SiteId siteOf(Probe& probe, ObservationKind kind) {
        SiteId& site = probe.sites[static_cast<std::size_t>(kind)];
        if (site == Probe::undeclared) {
            site = declareSite(probe, kind);
        }
        return site;
    }
    SiteId declareSite(const Site& site);
    /// Throws OverBudget once the budget is spent.
    void observe(SiteId site, ValueId value) {
        write(site, value);
        if (m_budget <= 1 || m_store.byteSize() > m_storeLimit || (++m_observed % clockInterval == 0 && isLate())) {
            throw OverBudget();
        }
        --m_budget;
    }
    void observe(Probe& probe, ObservationKind kind, ValueId value) { observe(siteOf(probe, kind), value); }
    /// A call or an import, which is noted past the budget too, once. It never throws OverBudget.
    void note(Probe& probe, ObservationKind kind, ValueId name);

    /// For an outermost call that has ended.
    void measure(const Probe& heading, const CallMeter& meter);

    /// Of the running thread.
    CallStack& stack() { return threadStack != nullptr ? *threadStack : addStack(); }
    [[nodiscard]] bool isMainThreadIdle() const { return m_stacks.front()->depth() == 0; }
    /// Returns the call's number.
    std::uint32_t enterCall(std::uint32_t thread, Probe& heading, std::uint32_t resumes);
    void leaveCall(std::uint32_t thread);

    JournalStream& journal() { return m_journal; }
    ValueStore& store() { return m_store; }
    Snapshotter& snapshotter() { return m_snapshotter; }
    ShadowEditor editor() { return ShadowEditor(m_snapshotter); }
    CalleeCatalog& callees() { return m_callees; }
    [[nodiscard]] ValueId none() const { return m_none; }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::uint64_t clockInterval = 128;

    [[gnu::tls_model("initial-exec")]] static inline thread_local CallStack* threadStack = nullptr;

    Recorder(int pipe, int ring);
    bool awaitTurn();
    bool isLate();
    void stopRecordingValues();
    SiteId declareSite(const Probe& probe, ObservationKind kind);
    CallStack& addStack();
    void switchTo(std::uint32_t thread);
    void write(SiteId site, ValueId value) {
        m_journal.values(m_store, m_store.size());
        m_journal.observation({site, value});
    }

    JournalStream m_journal;
    ValueStore m_store;
    Snapshotter m_snapshotter{m_store};
    CalleeCatalog m_callees{m_store};
    ValueId m_none = m_snapshotter.take(Py_None);
    const void* m_busyThread = nullptr;

    TestId m_test = noTest;
    int m_loads = 0;
    std::uint32_t m_era = 0;
    std::uint64_t m_budget = 0;
    std::uint64_t m_reserve = 0;
    std::optional<std::pair<std::uint64_t, std::uint64_t>> m_beforePause; ///< The budget and the reserve.
    std::uint64_t m_observed = 0;
    bool m_hasGap = false;
    bool m_distrustsPauses = false;
    Clock::time_point m_deadline;
    std::size_t m_storeLimit = 0;
    bool m_distrustsAll = false;
    absl::flat_hash_set<std::pair<SiteId, ValueId>> m_noted;

    WorstCases m_worstCases;

    SiteId m_sites = 0;
    std::uint32_t m_calls = 0;
    std::uint32_t m_thread = 0;
    std::vector<std::unique_ptr<CallStack>> m_stacks;
    SuspendedFrames m_suspended;
};

} // namespace waymark::python
