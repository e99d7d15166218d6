#include "core/python/recorder/probe_roles.h"

#include "core/python/recorder/cursor.h"
#include "core/python/recorder/variables.h"

namespace waymark::python {
namespace {

using Work = void (*)(Recorder&, Probe&, PyObject*);

template <Work work>
PyObject* always(Probe& probe, PyObject* value) {
    Recorder::run([&](Recorder& recorder) { work(recorder, probe, value); });
    return Py_NewRef(value);
}

template <Work work>
PyObject* withinBudget(Probe& probe, PyObject* value) {
    Recorder::runWithinBudget([&](Recorder& recorder) { work(recorder, probe, value); });
    return Py_NewRef(value);
}

/// For the end of a call or file, whose outcome is observed past the budget too if it is an outermost one.
template <Work work>
PyObject* atEnd(Probe& probe, PyObject* value) {
    const auto run = [&](Recorder& recorder) { work(recorder, probe, value); };
    Recorder::runWithinBudget(run);
    Recorder::runPastBudget(run);
    return Py_NewRef(value);
}

/// For a call or a pass of a loop.
template <RoleHandler handler>
PyObject* counting(Probe& probe, PyObject* value) {
    ++workDone;
    return handler(probe, value);
}

template <RoleHandler handler, void (*charge)(PyObject*)>
PyObject* chargingCopies(Probe& probe, PyObject* value) {
    if (probe.has(Probe::Copies) && !PyLong_CheckExact(value) && !PyFloat_CheckExact(value)) {
        charge(value);
    }
    return handler(probe, value);
}

template <void (*charge)(PyObject*)>
PyObject* onlyCharging(Probe& /*probe*/, PyObject* value) {
    charge(value);
    return Py_NewRef(value);
}

/// Python grows a string in place, whichever way the sum is written.
void chargeSum(PyObject* sum) {
    if (!PyUnicode_CheckExact(sum)) {
        chargeIteration(sum);
    }
}

void chargeAugmented(PyObject* result) {
    if (PyTuple_CheckExact(result) || PyBytes_CheckExact(result) || PyFrozenSet_CheckExact(result)) {
        chargeIteration(result);
    }
}

void onComputed(Recorder& recorder, Probe& probe, PyObject* value) {
    recorder.observe(probe, ObservationKind::Computed, recorder.take(value));
}

void onCompared(Recorder& recorder, Probe& probe, PyObject* value) {
    if (recorder.factsOf(value).layout != Layout::Bool) {
        onComputed(recorder, probe, value);
    }
}

void onResult(Recorder& recorder, Probe& probe, PyObject* value) {
    for (Probe* watched : probe.related) {
        checkLastSeen(recorder, *watched);
    }
    if (probe.role == Role::Result || value != Py_None) {
        onComputed(recorder, probe, value);
    }
}

void onReadDict(Recorder& recorder, Probe& probe, PyObject* value) {
    recorder.snapshotter().touchAll(); // Reading the object again finds that its dict is exposed.
    observeRead(recorder, probe, value);
}

void onShown(Recorder& recorder, Probe& probe, PyObject* value) {
    checkVariable(recorder, probe, value);
    observeRead(recorder, probe, value);
}

PyObject* onUsed(Probe& probe, PyObject* value) {
    const bool isScalar = PyLong_CheckExact(value) || PyFloat_CheckExact(value) || PyUnicode_CheckExact(value);
    return isScalar ? Py_NewRef(value) : withinBudget<checkVariable>(probe, value);
}

void bind(Recorder& recorder, Probe& probe, PyObject* object, ObservationKind kind) {
    const TypeFacts& facts = recorder.factsOf(object);
    const ValueId value = recorder.take(object, facts);
    remember(recorder, probe, object, facts, value);
    recorder.observe(probe, kind, value);
}

void onAssigned(Recorder& recorder, Probe& probe, PyObject* value) {
    bind(recorder, probe, value, ObservationKind::Assigned);
}

PyObject* onAssignedInCondition(Probe& probe, PyObject* value) {
    Py_DECREF(withinBudget<onAssigned>(probe, value));
    return Py_NewRef(Py_True);
}

void onParameter(Recorder& recorder, Probe& probe, PyObject* value) {
    const Frame* frame = recorder.stack().frameOf(probe);
    bind(recorder, probe, value,
         frame != nullptr && frame->isFromTest ? ObservationKind::Input : ObservationKind::Assigned);
}

/// The heading of the latest call, if that is measured. Its parameters come next.
const Probe* measuredHeading = nullptr;

PyObject* onSizedParameter(Probe& probe, PyObject* value) {
    if (probe.heading == measuredHeading && probe.place.variable != "self" && probe.place.variable != "cls") {
        const InputSize size = sizeOf(value);
        Recorder::run([&](Recorder& recorder) {
            if (const Frame* frame = recorder.stack().frameOf(probe); frame != nullptr && frame->meter) {
                frame->meter->sizes.push_back(size);
            }
        });
    }
    return withinBudget<onParameter>(probe, value);
}

/// A string that grows is never held and never read whole, so that building it takes linear time as it does untraced.
void onOperated(Recorder& recorder, Probe& probe, PyObject* object) {
    const TypeFacts& facts = recorder.factsOf(object);
    const Slot* slot = slotOf(recorder, probe);
    const Slot before = slot != nullptr ? *slot : Slot();
    const bool mayBeInPlace = probe.role == Role::Augmented && mayChange(facts.layout);
    if (mayBeInPlace) {
        noteOperatorOn(recorder, object, facts);
    }
    const bool hasGrown = probe.has(Probe::MayAppend) && PyUnicode_CheckExact(object) && before.address == nullptr &&
                          before.changes > Node::maxBytes && PyUnicode_GetLength(object) >= before.changes;
    const ValueId value =
        hasGrown ? recorder.editor().takeAppended(object, before.value, before.changes) : recorder.take(object, facts);
    remember(recorder, probe, object, facts, value);
    recorder.observe(probe, ObservationKind::Computed, value);
    if (mayBeInPlace && before.address == object) {
        recorder.observe(probe, ObservationKind::Changed, value);
    }
    recorder.observe(probe, ObservationKind::Assigned, value);
}

void onEnter(Recorder& recorder, Probe& probe, PyObject* /*none*/) {
    CallStack& stack = recorder.stack();
    const Frame* caller = stack.innermost();
    const bool isWrapped =
        caller != nullptr && caller->meter && std::exchange(caller->meter->mayWrap, false) && caller->heading != &probe;
    stack.enter(probe);
    Frame* frame = (isWrapped || stack.isOutermost()) && !probe.has(Probe::Module) ? stack.frameOf(probe) : nullptr;
    measuredHeading = frame != nullptr ? &probe : nullptr;
    if (frame != nullptr) {
        frame->meter = std::make_unique<CallMeter>();
        frame->meter->workBefore = workDone - 1;
        frame->meter->mayWrap = !isWrapped && probe.place.function.find('.') != std::string::npos;
    }
}

void onReturn(Recorder& recorder, Probe& probe, PyObject* value) {
    if (probe.role != Role::Yield) {
        checkAllVariables(recorder, probe);
    }
    recorder.observe(probe, ObservationKind::Returned, recorder.take(value));
}

void onResume(Recorder& recorder, Probe& probe, PyObject* /*sent*/) {
    recorder.stack().frameOf(probe);
}

void beforeLeave(Recorder& recorder, Probe& probe, PyObject* /*none*/) {
    checkAllVariables(recorder, probe); // For an exception, a `finally` clause or the end of a file.
}

void onLeave(Recorder& recorder, Probe& probe, PyObject* /*value*/) {
    CallStack& stack = recorder.stack();
    const Frame* frame = stack.frameOf(probe);
    if (frame == nullptr) {
        return;
    }
    // A call that raised did only a part of its work.
    if (frame->meter && probe.role != Role::Yield && !Ref(PyErr_GetHandledException())) {
        recorder.measure(*frame->heading, *frame->meter);
    }
    if (probe.role == Role::Yield) {
        stack.suspend();
    } else {
        stack.leave();
    }
}

/// In two turns, since the frame must go even if the budget ends at its last observation.
template <Work last>
PyObject* leavingAfter(Probe& probe, PyObject* value) {
    Py_DECREF(atEnd<last>(probe, value));
    return always<onLeave>(probe, value);
}

void onPass(Recorder& recorder, Probe& probe, PyObject* /*none*/) {
    recorder.observe(probe, ObservationKind::Pass, recorder.none());
}

template <ObservationKind kind>
void onName(Recorder& recorder, Probe& probe, PyObject* name) {
    recorder.note(probe, kind, recorder.store().name(utf8(name).value_or("?")));
}

} // namespace

RoleHandler handlerOf(Role role) {
    switch (role) {
    case Role::Computed: return chargingCopies<withinBudget<onComputed>, chargeIteration>;
    case Role::Compared: return withinBudget<onCompared>;
    case Role::Result:
    case Role::DiscardedResult: return withinBudget<onResult>;
    case Role::Read: return chargingCopies<withinBudget<observeRead>, chargeSlice>;
    case Role::ReadDict: return withinBudget<onReadDict>;
    case Role::Shown: return withinBudget<onShown>;
    case Role::Used: return onUsed;
    case Role::Assigned: return withinBudget<onAssigned>;
    case Role::AssignedInCondition: return counting<onAssignedInCondition>;
    case Role::Augmented: return chargingCopies<withinBudget<onOperated>, chargeAugmented>;
    case Role::Summed: return chargingCopies<withinBudget<onOperated>, chargeSum>;
    case Role::Parameter: return onSizedParameter;
    case Role::Enter: return counting<always<onEnter>>;
    case Role::Return: return atEnd<onReturn>;
    case Role::LambdaReturn:
    case Role::Yield: return leavingAfter<onReturn>;
    case Role::Resume: return always<onResume>;
    case Role::Leave: return leavingAfter<beforeLeave>;
    case Role::Pass: return counting<withinBudget<onPass>>;
    case Role::Import: return always<onName<ObservationKind::Imported>>;
    case Role::Wrapped: return always<onName<ObservationKind::Called>>;
    case Role::Store:
    case Role::Update: return beginStore;
    case Role::Call: return beginCall;
    case Role::Searched: return onlyCharging<chargeSearch>;
    case Role::Iterated: return onlyCharging<chargeIteration>;
    case Role::LeftOfEquality: return onlyCharging<noteLeftOfEquality>;
    case Role::RightOfEquality: return onlyCharging<chargeEquality>;
    case Role::Lookup: break;
    }
    return beginLookup;
}

} // namespace waymark::python
