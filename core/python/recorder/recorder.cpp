#include "core/python/recorder/recorder.h"

#include <pthread.h>
#include <thread>

namespace waymark::python {
namespace {

// An observation of a large value costs more than the rest. These keep the recorder's own time and memory from running
// a sound program into its limits: for that much of either, a test is over its budget too.
constexpr std::uint64_t unitsPerObservation = 200;
constexpr std::uint64_t minUnits = 1'000'000'000;
constexpr std::uint64_t maxUnits = 3'000'000'000;
constexpr std::uint64_t bytesPerObservation = 24;
constexpr std::uint64_t minBytes = std::uint64_t{4} << 20U;

// A program that is slow by itself, and has given the recorder less work than this, gains nothing from a gap.
constexpr std::uint64_t heavyObservations = 1'000'000;

constexpr std::uint64_t reserveObservations = 50'000;
constexpr std::uint64_t reserveUnits = 200'000'000;

} // namespace

Recorder::Recorder(int pipe, int ring) : m_journal(pipe, ring) {
    addStack(); // So that the main thread is number 0.
}

void Recorder::start(int pipe, int ring) {
    current = new Recorder(pipe, ring); // Never deleted: other threads may use it until the process is gone.
    pthread_atfork(nullptr, nullptr, [] { current = nullptr; });
}

bool Recorder::awaitTurn() {
    if (m_busyThread == &threadStack) {
        m_snapshotter.touchAll();
        return false;
    }
    while (m_busyThread != nullptr) {
        PyThreadState* state = PyEval_SaveThread();
        std::this_thread::yield();
        PyEval_RestoreThread(state);
    }
    return true;
}

bool Recorder::isLate() {
    const bool isHeavy = m_observed > heavyObservations || m_snapshotter.allowance().isHeavy();
    return isHeavy && !m_hasGap && Clock::now() > m_deadline;
}

void Recorder::beginPhase(TestId test, std::uint64_t budget, std::chrono::duration<double> patience) {
    stack().dropFinished();
    m_snapshotter.beginTest();
    m_deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(patience);
    m_snapshotter.allowance().reset(std::clamp(budget * unitsPerObservation, minUnits, maxUnits), m_deadline);
    m_test = test;
    m_budget = std::max<std::uint64_t>(budget, 1);
    m_storeLimit = m_store.byteSize() + std::max(budget * bytesPerObservation, minBytes);
    m_reserve = test != whileLoading ? std::min(budget, reserveObservations) : 0;
    m_beforePause.reset();
    m_observed = 0;
    m_hasGap = m_distrustsAll = m_distrustsPauses = false;
    m_noted.clear();
    m_worstCases.clear();
    ++m_era;
    m_journal.phase(phase());
    m_journal.flush();
}

void Recorder::setLoading(bool isLoading) {
    const TestId before = phase();
    m_loads += isLoading ? 1 : -1;
    if (phase() != before) {
        m_noted.clear();
        m_journal.phase(phase());
        m_journal.flush();
    }
}

bool Recorder::setPaused(bool isPaused) {
    const bool wasPaused = m_beforePause.has_value();
    if (isPaused && !m_beforePause) {
        m_beforePause.emplace(std::exchange(m_budget, 0), std::exchange(m_reserve, 0));
    } else if (!isPaused && m_beforePause) {
        std::tie(m_budget, m_reserve) = *m_beforePause;
        m_beforePause.reset();
        m_snapshotter.forget();
        ++m_era;
    }
    return wasPaused;
}

void Recorder::distrustPauses() {
    if (!std::exchange(m_distrustsPauses, true)) {
        m_journal.gap(m_test);
    }
}

void Recorder::stopRecordingValues() {
    if (std::exchange(m_budget, 0) > 0 && !std::exchange(m_hasGap, true)) {
        m_journal.gap(m_test);
        m_snapshotter.allowance().reset(reserveUnits);
        m_storeLimit = m_store.byteSize() + minBytes;
    }
    m_snapshotter.forget();
}

SiteId Recorder::declareSite(const Site& site) {
    m_journal.site(site);
    return m_sites++;
}

SiteId Recorder::declareSite(const Probe& probe, ObservationKind kind) {
    using enum ObservationKind;
    Site site = probe.place;
    site.kind = kind;
    if (kind != Input && kind != Assigned && kind != Changed && probe.role != Role::Shown) {
        site.variable.clear();
        site.owner.reset();
    }
    return declareSite(site);
}

void Recorder::note(Probe& probe, ObservationKind kind, ValueId name) {
    const SiteId site = siteOf(probe, kind);
    if (recordsValues() || m_noted.emplace(site, name).second) {
        write(site, name);
    }
    if (m_budget == 1) {
        stopRecordingValues();
    } else if (m_budget > 1) {
        --m_budget;
    }
}

void Recorder::measure(const Probe& heading, const CallMeter& meter) {
    const std::uint64_t work = workDone - meter.workBefore;
    if (m_worstCases.admits(reinterpret_cast<std::uintptr_t>(&heading), meter.sizes, work)) {
        m_journal.measurement({.test = phase(),
                               .isCall = true,
                               .name = heading.place.function,
                               .work = work,
                               .sizes = {meter.sizes.begin(), meter.sizes.end()}});
    }
}

CallStack& Recorder::addStack() {
    threadStack = m_stacks.emplace_back(std::make_unique<CallStack>(*this, m_stacks.size(), m_suspended)).get();
    return *threadStack;
}

void Recorder::switchTo(std::uint32_t thread) {
    if (std::exchange(m_thread, thread) != thread) {
        m_journal.thread(thread);
    }
}

std::uint32_t Recorder::enterCall(std::uint32_t thread, Probe& heading, std::uint32_t resumes) {
    switchTo(thread);
    m_journal.enter(siteOf(heading, ObservationKind::Called), resumes);
    m_budget -= m_budget > 1 ? 1 : 0; // A test may call a function that makes no observation.
    return m_calls++;
}

void Recorder::leaveCall(std::uint32_t thread) {
    switchTo(thread);
    m_journal.leave();
}

} // namespace waymark::python
