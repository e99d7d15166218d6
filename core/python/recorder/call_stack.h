#pragma once

#include "core/python/recorder/probe.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/inlined_vector.h>

namespace waymark::python {

class Recorder;

/// What is kept of an outermost call until it ends, to make a Measurement.
struct CallMeter {
    std::uint64_t workBefore = 0;
    absl::InlinedVector<InputSize, 4> sizes;
    /// It may be a decorator's wrapper, so the first function that it calls is measured too.
    bool mayWrap = false;
};

/// A student's function or file that has begun and not ended.
struct Frame {
    Probe* heading = nullptr;
    Ref pythonFrame;             ///< Tells one generator or coroutine from another.
    Probe* callSite = nullptr;   ///< The latest call in it.
    std::uint32_t call = noCall; ///< Its number in the journal, if it is there.
    std::uint32_t era = 0;
    bool isFromTest = false;
    std::unique_ptr<CallMeter> meter;
    absl::InlinedVector<Slot, 8> slots;
};

using SuspendedFrames = absl::flat_hash_map<const void*, Frame>;

/// The frames of one thread. Not every way out of a frame passes a probe (`await`, an exception in a lambda), so
/// whichever probe comes next puts the stack right.
class CallStack {
public:
    CallStack(Recorder& recorder, std::uint32_t thread, SuspendedFrames& suspended)
        : m_recorder(recorder), m_thread(thread), m_suspended(suspended) {}

    /// The frame that the probe runs in, if known. Valid until the stack changes.
    Frame* frameOf(const Probe& probe) {
        const bool isOnTop = !m_frames.empty() && m_frames.back().heading == probe.heading;
        if (!probe.has(Probe::InOwnFrame) || (isOnTop && !probe.heading->has(Probe::Resumable))) {
            return isOnTop ? &m_frames.back() : nullptr;
        }
        return find(probe);
    }

    [[nodiscard]] const Frame* innermost() const { return m_frames.empty() ? nullptr : &m_frames.back(); }

    void enter(Probe& heading);
    /// Each acts on the innermost frame.
    void leave();
    void suspend();
    /// Between tests, when no student's function can be running below the caller.
    void dropFinished();

    /// Says that until further notice, untraced code that may change anything runs at this depth. Returns the depth
    /// that was said before.
    std::size_t setForeignDepth(std::size_t depth) { return std::exchange(m_foreignDepth, depth); }
    [[nodiscard]] std::size_t depth() const { return m_frames.size(); }
    /// Whether nothing of the student's is below the innermost frame, but for the top level of a file.
    [[nodiscard]] bool isOutermost() const {
        return m_frames.size() == 1 || (m_frames.size() == 2 && m_frames.front().heading->has(Probe::Module));
    }

private:
    Frame* find(const Probe& probe);
    void suspendIdle();
    void arrive();
    void begin(Frame& frame);

    Recorder& m_recorder;
    std::uint32_t m_thread;
    SuspendedFrames& m_suspended;
    std::vector<Frame> m_frames;
    std::size_t m_foreignDepth = 0;
};

} // namespace waymark::python
