#include "core/python/recorder/call_stack.h"

#include "core/python/recorder/recorder.h"

#include <ranges>

namespace waymark::python {
namespace {

PyObject* runningPythonFrame() {
    return reinterpret_cast<PyObject*>(PyEval_GetFrame());
}

bool isIdle(const Frame& frame) {
    static PyObject* const name = PyUnicode_InternFromString("f_back");
    return frame.pythonFrame && quietly(PyObject_GetAttr(frame.pythonFrame.get(), name)).get() == Py_None;
}

} // namespace

void CallStack::enter(Probe& heading) {
    arrive();
    const bool isFromTest =
        m_frames.empty() && m_recorder.isInTest() && (m_thread == 0 || m_recorder.isMainThreadIdle());
    // A generator is noted where it is called, which is not where it begins.
    if (!m_frames.empty() && !heading.has(Probe::Module) && !heading.has(Probe::Resumable)) {
        if (heading.ownName == noValue) {
            heading.ownName = m_recorder.store().name(heading.place.function);
        }
        const Frame& caller = m_frames.back();
        m_recorder.note(caller.callSite != nullptr ? *caller.callSite : *caller.heading, ObservationKind::Called,
                        heading.ownName);
    }
    Frame& frame = m_frames.emplace_back();
    frame.heading = &heading;
    frame.era = m_recorder.era();
    frame.isFromTest = isFromTest;
    if (heading.has(Probe::Resumable)) {
        frame.pythonFrame = Ref::borrow(runningPythonFrame());
    }
    begin(frame);
    frame.slots.resize(heading.frameSlot.value_or(0));
}

void CallStack::arrive() {
    suspendIdle();
    if (m_frames.empty() || m_frames.size() == m_foreignDepth) {
        m_recorder.snapshotter().touchAll();
    }
}

void CallStack::begin(Frame& frame) {
    const bool isRecorded = m_recorder.recordsValues() && !frame.heading->has(Probe::Module);
    frame.call = isRecorded ? m_recorder.enterCall(m_thread, *frame.heading, frame.call) : noCall;
}

void CallStack::leave() {
    if (m_frames.back().call != noCall) {
        m_recorder.leaveCall(m_thread);
    }
    m_frames.pop_back();
}

void CallStack::suspend() {
    Frame& frame = m_frames.back();
    if (const void* key = frame.pythonFrame.get()) {
        m_suspended.insert_or_assign(key, std::move(frame));
    }
    leave();
}

void CallStack::suspendIdle() {
    while (!m_frames.empty() && isIdle(m_frames.back())) {
        suspend();
    }
}

void CallStack::dropFinished() {
    while (!m_frames.empty()) {
        suspend();
    }
}

Frame* CallStack::find(const Probe& probe) {
    const PyObject* running = probe.heading->has(Probe::Resumable) ? runningPythonFrame() : nullptr;
    if (auto suspended = m_suspended.extract(running)) {
        arrive();
        begin(m_frames.emplace_back(std::move(suspended.mapped())));
        return &m_frames.back();
    }
    const auto isOwn = [&](const Frame& frame) {
        return frame.heading == probe.heading && frame.pythonFrame.get() == running;
    };
    if (std::ranges::none_of(m_frames | std::views::reverse, isOwn)) {
        return nullptr;
    }
    while (!isOwn(m_frames.back())) {
        suspend();
    }
    return &m_frames.back();
}

} // namespace waymark::python
