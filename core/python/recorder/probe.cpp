#include "core/python/recorder/probe.h"

#include "core/python/recorder/probe_roles.h"

namespace waymark::python {
namespace {

struct ProbeObject {
    PyObject base;
    RoleHandler handler;
    Probe* probe;
};

/// A subscript is the cheapest way from bytecode into C, and unlike a call it cannot hit the recursion limit.
PyObject* subscriptProbe(PyObject* self, PyObject* value) {
    const auto* object = reinterpret_cast<ProbeObject*>(self);
    return object->handler(*object->probe, value);
}

PyTypeObject* probeType() {
    static std::array slots{PyType_Slot{Py_mp_subscript, reinterpret_cast<void*>(subscriptProbe)}, PyType_Slot{}};
    static PyType_Spec spec{"waymark_runtime.Probe", sizeof(ProbeObject), 0,
                            Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots.data()};
    static PyObject* const type = PyType_FromSpec(&spec);
    return reinterpret_cast<PyTypeObject*>(type);
}

struct FileProbes {
    std::vector<Probe> probes;
    std::vector<Slot> sharedSlots;

    Probe* at(Py_ssize_t index) { return index >= 0 && index < std::ssize(probes) ? &probes[index] : nullptr; }

    std::vector<Probe*> allAt(PyObject* indexes) {
        std::vector<Probe*> result(Py_SIZE(indexes));
        for (Py_ssize_t position = 0; Probe * &probe : result) {
            probe = at(PyLong_AsSsize_t(PyList_GetItem(indexes, position++)));
        }
        return result;
    }

    bool describe(Probe& probe, PyObject* description) {
        Site& place = probe.place;
        const char* function = nullptr;
        const char* variable = nullptr;
        const char* owner = nullptr;
        Py_ssize_t heading = 0;
        Py_ssize_t slot = 0;
        PyObject* related = nullptr;
        PyObject* arguments = nullptr;
        if (PyArg_ParseTuple(description, "bbIIII(II)ssznnIO!O!", &probe.role, &probe.flags, &place.line, &place.column,
                             &place.endLine, &place.endColumn, &place.loopLine, &place.loopEndLine, &function,
                             &variable, &owner, &heading, &slot, &probe.quietObjects, &PyList_Type, &related,
                             &PyList_Type, &arguments) == 0) {
            return false;
        }
        place.function = function;
        place.variable = variable;
        if (owner != nullptr) {
            place.owner = owner;
        }
        probe.heading = at(heading);
        if (slot >= 0) {
            probe.frameSlot = slot;
        } else if (const Py_ssize_t shared = -2 - slot; shared >= 0 && shared < std::ssize(sharedSlots)) {
            probe.sharedSlot = &sharedSlots[shared];
        }
        probe.sites.fill(Probe::undeclared);
        probe.related = probe.role == Role::Lookup ? std::vector{&probe} : allAt(related);
        probe.arguments = allAt(arguments);
        return true;
    }
};

} // namespace

PyObject* makeProbes(std::uint32_t file, PyObject* descriptions, std::size_t sharedSlots) {
    static auto& files = *new std::vector<std::unique_ptr<FileProbes>>; // Threads may still use them at exit.
    const Py_ssize_t count = PyList_Size(descriptions);
    FileProbes& own = *files.emplace_back(std::make_unique<FileProbes>());
    own.probes.resize(count);
    own.sharedSlots.resize(sharedSlots);
    Ref result(PyList_New(count));
    for (Py_ssize_t index = 0; result && index < count; ++index) {
        Probe& probe = own.probes[index];
        probe.place.file = file;
        PyObject* object =
            own.describe(probe, PyList_GetItem(descriptions, index)) ? PyType_GenericAlloc(probeType(), 0) : nullptr;
        if (object == nullptr) {
            return nullptr;
        }
        reinterpret_cast<ProbeObject*>(object)->handler = handlerOf(probe.role);
        reinterpret_cast<ProbeObject*>(object)->probe = &probe;
        PyList_SetItem(result.get(), index, object);
    }
    return result.release();
}

} // namespace waymark::python
