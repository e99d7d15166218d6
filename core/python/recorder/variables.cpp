#include "core/python/recorder/variables.h"

namespace waymark::python {
namespace {

bool mayBeOutdated(Recorder& recorder, const Slot* slot) {
    return slot != nullptr && slot->address != nullptr && slot->changes != recorder.snapshotter().changes();
}

/// The last resort, since it is slow and refills the dict that `locals()` gave the program.
PyObject* localNamed(const std::string& name) {
    PyObject* locals = PyEval_GetLocals();
    if (locals == nullptr) {
        throw std::bad_alloc();
    }
    return PyDict_GetItemString(locals, name.c_str());
}

/// The object's new value, if the variable held it before and it has changed.
std::optional<ValueId> changedValue(Recorder& recorder, const Probe& probe, PyObject* object) {
    const TypeFacts& facts = recorder.factsOf(object);
    const Slot* slot = mayChange(facts.layout) ? slotOf(recorder, probe) : nullptr;
    if (slot == nullptr || (slot->address == object && !mayBeOutdated(recorder, slot))) {
        return std::nullopt;
    }
    const Slot before = *slot;
    const ValueId value = recorder.take(object, facts);
    remember(recorder, probe, object, facts, value);
    const bool hasChanged = before.address == object && recorder.snapshotter().hasChanged(&probe, before.value, value);
    return hasChanged ? std::optional(value) : std::nullopt;
}

} // namespace

void remember(Recorder& recorder, const Probe& probe, PyObject* object, const TypeFacts& facts, ValueId value) {
    Slot* slot = slotOf(recorder, probe);
    if (slot == nullptr) {
        return;
    }
    if (mayChange(facts.layout) && !recorder.snapshotter().wasConstant(value)) {
        *slot = {object, value, recorder.snapshotter().changes()};
    } else {
        *slot = {nullptr, value,
                 PyUnicode_CheckExact(object) ? static_cast<std::uint32_t>(PyUnicode_GetLength(object)) : 0};
    }
}

void observeRead(Recorder& recorder, Probe& probe, PyObject* object) {
    const TypeFacts& facts = recorder.factsOf(object);
    if (facts.layout != Layout::Opaque || !PyModule_Check(object)) {
        const ValueId value = recorder.take(object, facts);
        remember(recorder, probe, object, facts, value);
        recorder.observe(probe, ObservationKind::Read, value);
    }
}

void observeChange(Recorder& recorder, Probe& probe, PyObject* object) {
    if (const TypeFacts& facts = recorder.factsOf(object); mayChange(facts.layout)) {
        const ValueId value = recorder.take(object, facts);
        remember(recorder, probe, object, facts, value);
        recorder.observe(probe, ObservationKind::Changed, value);
    }
}

void checkVariable(Recorder& recorder, Probe& probe, PyObject* object) {
    if (const auto value = changedValue(recorder, probe, object)) {
        recorder.observe(probe, ObservationKind::Changed, *value);
    }
}

void checkLastSeen(Recorder& recorder, Probe& probe) {
    const Slot* slot = slotOf(recorder, probe);
    if (mayBeOutdated(recorder, slot) && recorder.snapshotter().holds(slot->address)) {
        const Ref object = Ref::borrow(slot->address);
        checkVariable(recorder, probe, object.get());
    }
}

void checkAllVariables(Recorder& recorder, Probe& end) {
    const std::vector<Probe*>& variables = end.heading->related;
    for (std::size_t index = 0; index < variables.size(); ++index) {
        Probe& variable = *variables[index];
        const Slot* slot = slotOf(recorder, variable);
        if (!mayBeOutdated(recorder, slot)) {
            continue;
        }
        const Ref object = Ref::borrow(
            recorder.snapshotter().holds(slot->address) ? slot->address : localNamed(variable.place.variable));
        if (const auto value = object ? changedValue(recorder, variable, object.get()) : std::nullopt) {
            end.variableSites.resize(variables.size(), Probe::undeclared);
            if (end.variableSites[index] == Probe::undeclared) {
                Site site = end.place;
                site.kind = ObservationKind::Changed;
                site.variable = variable.place.variable;
                end.variableSites[index] = recorder.declareSite(site);
            }
            recorder.observe(end.variableSites[index], *value);
        }
    }
}

void noteOperatorOn(Recorder& recorder, PyObject* object, const TypeFacts& facts) {
    if (facts.layout == Layout::List) {
        recorder.editor().extended(object);
    } else if (facts.layout != Layout::Tuple) {
        recorder.snapshotter().touch(object);
    }
    if (facts.hasForeignHooks) {
        recorder.snapshotter().touchAll();
    }
}

} // namespace waymark::python
