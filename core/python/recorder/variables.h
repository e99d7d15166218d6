#pragma once

#include "core/python/recorder/recorder.h"

/// Keeps track of what each variable held, to tell when it has changed through an alias.
namespace waymark::python {

/// Null if the probe watches nothing, or its frame is not known.
inline Slot* slotOf(Recorder& recorder, const Probe& probe) {
    Frame* frame = probe.frameSlot ? recorder.stack().frameOf(probe) : nullptr;
    if (frame == nullptr) {
        return probe.sharedSlot;
    }
    if (std::exchange(frame->era, recorder.era()) != recorder.era()) {
        std::ranges::fill(frame->slots, Slot());
    }
    return &frame->slots[*probe.frameSlot];
}

/// Notes that the probe's variable holds this object, and has this value.
void remember(Recorder& recorder, const Probe& probe, PyObject* object, const TypeFacts& facts, ValueId value);

/// Observes an element or attribute, unless it is only a module on the way to a function.
void observeRead(Recorder& recorder, Probe& probe, PyObject* object);

/// Observes an object that was just mutated, unless it is opaque.
void observeChange(Recorder& recorder, Probe& probe, PyObject* object);

/// Observes the object in the probe's variable if it has changed since the variable was last looked at.
void checkVariable(Recorder& recorder, Probe& probe, PyObject* object);

/// The same for whatever the probe saw last, if that is sure to be alive still.
void checkLastSeen(Recorder& recorder, Probe& probe);

/// The same for each variable of the function or file that ends at this probe.
void checkAllVariables(Recorder& recorder, Probe& end);

/// After an operator such as `+=` has worked on a container in place.
void noteOperatorOn(Recorder& recorder, PyObject* object, const TypeFacts& facts);

} // namespace waymark::python
