#include "core/python/recorder/cursor.h"

#include "core/python/recorder/foreign_call.h"
#include "core/python/recorder/variables.h"

namespace waymark::python {
namespace {

class Cursor {
public:
    Cursor(Probe& probe, PyObject* first) : m_probe(probe) {
        if (first != nullptr) {
            m_path.push_back(Ref::borrow(first));
        }
    }

    PyObject* item(PyObject* key, PyObject* self);
    PyObject* attribute(PyObject* name, PyObject* self);
    int setItem(PyObject* key, PyObject* value);
    int setAttribute(PyObject* name, PyObject* value);
    void prepareCall(ForeignCall call) { m_call = std::move(call); }
    PyObject* call(PyObject* arguments, PyObject* keywords) { return m_call.run(m_probe, m_path, arguments, keywords); }

private:
    [[nodiscard]] PyObject* last() const { return m_path.back().get(); }
    PyObject* stepTo(Ref object, PyObject* self);
    template <typename Describe>
    int afterStore(int result, PyObject* value, bool isAttribute, Describe describe);
    void observePath(Recorder& recorder, std::size_t quietObjects);

    Probe& m_probe;
    absl::InlinedVector<Ref, 4> m_path;
    Ref m_updated; ///< What `a[i] += y` has read.
    ForeignCall m_call;
};

struct CursorObject {
    PyObject base;
    Cursor cursor;
};

Cursor& cursorOf(PyObject* self) {
    return reinterpret_cast<CursorObject*>(self)->cursor;
}

PyTypeObject* makeCursorType() {
    const auto slot = [](int number, auto function) { return PyType_Slot{number, reinterpret_cast<void*>(+function)}; };
    std::array slots{
        slot(Py_mp_subscript, [](PyObject* self, PyObject* key) { return cursorOf(self).item(key, self); }),
        slot(Py_tp_getattro, [](PyObject* self, PyObject* name) { return cursorOf(self).attribute(name, self); }),
        slot(Py_mp_ass_subscript,
             [](PyObject* self, PyObject* key, PyObject* value) { return cursorOf(self).setItem(key, value); }),
        slot(Py_tp_setattro,
             [](PyObject* self, PyObject* name, PyObject* value) { return cursorOf(self).setAttribute(name, value); }),
        slot(Py_tp_call, [](PyObject* self, PyObject* arguments,
                            PyObject* keywords) { return cursorOf(self).call(arguments, keywords); }),
        slot(Py_tp_dealloc,
             [](PyObject* self) {
                 std::destroy_at(&cursorOf(self));
                 Py_DECREF(typeObject(self));
                 PyObject_Free(self);
             }),
        PyType_Slot{},
    };
    PyType_Spec spec{"waymark_runtime.Cursor", sizeof(CursorObject), 0,
                     Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots.data()};
    return reinterpret_cast<PyTypeObject*>(PyType_FromSpec(&spec));
}

PyObject* newCursor(Probe& probe, PyObject* first) {
    static PyTypeObject* const type = makeCursorType();
    CursorObject* object = PyObject_New(CursorObject, type);
    if (object != nullptr) {
        std::construct_at(&object->cursor, probe, first);
    }
    return reinterpret_cast<PyObject*>(object);
}

PyObject* Cursor::item(PyObject* key, PyObject* self) {
    const Py_ssize_t sizeBefore = PyDict_Check(last()) ? PyDict_Size(last()) : -1;
    Ref object(PyObject_GetItem(last(), key));
    if (object && sizeBefore >= 0 && PyDict_Size(last()) != sizeBefore) {
        Recorder::runWithinBudget([&](Recorder& recorder) {
            recorder.editor().stored(last(), key, object.get());
            observePath(recorder, 0);
        });
    }
    if (object && m_probe.role == Role::Call && PySlice_Check(key)) {
        chargeSlice(object.get());
    }
    return stepTo(std::move(object), self);
}

PyObject* Cursor::attribute(PyObject* name, PyObject* self) {
    // Python asks a callee for its name when it cannot unpack the arguments.
    return m_call ? PyObject_GetAttr(m_call.callee(), name) : stepTo(Ref(PyObject_GetAttr(last(), name)), self);
}

PyObject* Cursor::stepTo(Ref object, PyObject* self) {
    if (!object || m_probe.role == Role::Lookup) {
        return object.release();
    }
    const bool isLast = m_path.size() == m_probe.related.size();
    if (isLast && m_probe.role == Role::Call) {
        m_call = ForeignCall::to(object.get(), m_probe);
        if (m_call.countsReferences()) {
            m_path.clear();
        }
        return m_call ? Py_NewRef(self) : object.release();
    }
    Recorder::runWithinBudget([&](Recorder& recorder) {
        if (m_probe.has(Probe::ExposesDict)) {
            recorder.snapshotter().touchAll();
        }
        observeRead(recorder, isLast ? m_probe : *m_probe.related[m_path.size()], object.get());
        if (isLast && mayChange(recorder.factsOf(object.get()).layout)) {
            m_updated = object;
        }
    });
    if (isLast) {
        return object.release();
    }
    m_path.push_back(std::move(object));
    return Py_NewRef(self);
}

int Cursor::setItem(PyObject* key, PyObject* value) {
    const Py_ssize_t sizeBefore = m_probe.has(Probe::Copies) && PyList_Check(last()) ? Py_SIZE(last()) : -1;
    const int result = value != nullptr ? PyObject_SetItem(last(), key, value) : PyObject_DelItem(last(), key);
    if (result == 0 && sizeBefore >= 0 && Py_SIZE(last()) != sizeBefore) {
        chargeShift(key, sizeBefore, Py_SIZE(last()));
    }
    return afterStore(result, value, false, [&](Recorder& recorder) {
        const Layout layout = recorder.factsOf(last()).layout;
        if (value != nullptr) {
            recorder.editor().stored(last(), key, value);
        } else if (layout == Layout::Dict) {
            recorder.editor().discarded(last(), key);
        } else if (const auto index = plainIndex(key, recorder.factsOf(key));
                   index && (layout == Layout::List || layout == Layout::Deque)) {
            recorder.editor().removed(last(), *index);
        } else {
            recorder.snapshotter().touch(last());
        }
    });
}

int Cursor::setAttribute(PyObject* name, PyObject* value) {
    return afterStore(PyObject_SetAttr(last(), name, value), value, true,
                      [&](Recorder& recorder) { recorder.snapshotter().touch(last()); });
}

template <typename Describe>
int Cursor::afterStore(int result, PyObject* value, bool isAttribute, Describe describe) {
    const PendingException pending(result != 0);
    Recorder::runWithinBudget([&](Recorder& recorder) {
        if (result != 0 || recorder.factsOf(last()).hasForeignHooks) {
            recorder.snapshotter().touchAll();
        }
        if (result != 0) {
            return;
        }
        const bool wasInPlace = m_updated && m_updated.get() == value;
        if (wasInPlace) {
            noteOperatorOn(recorder, value, recorder.factsOf(value));
        }
        describe(recorder);
        if (m_probe.role == Role::Update) {
            recorder.observe(m_probe, ObservationKind::Computed, recorder.take(value));
        }
        if (wasInPlace) {
            observeChange(recorder, m_probe, value);
        }
        if (isAttribute && value != nullptr) {
            recorder.observe(m_probe, ObservationKind::Assigned, recorder.take(value));
        }
        observePath(recorder, m_probe.quietObjects);
    });
    return result;
}

void Cursor::observePath(Recorder& recorder, std::size_t quietObjects) {
    for (std::size_t index = m_path.size(); index > quietObjects; --index) {
        observeChange(recorder, *m_probe.related[index - 1], m_path[index - 1].get());
    }
}

} // namespace

PyObject* beginStore(Probe& probe, PyObject* first) {
    const bool isOn = Recorder::current != nullptr && (Recorder::current->recordsValues() || probe.has(Probe::Copies));
    return isOn ? newCursor(probe, first) : Py_NewRef(first);
}

PyObject* beginLookup(Probe& probe, PyObject* first) {
    bool mayGrow = false;
    if (!PyList_CheckExact(first) && !PyDict_CheckExact(first) && !PyUnicode_CheckExact(first)) {
        Recorder::runWithinBudget([&](Recorder& recorder) { mayGrow = recorder.factsOf(first).growsOnReading; });
    }
    return mayGrow ? newCursor(probe, first) : Py_NewRef(first);
}

PyObject* beginCall(Probe& probe, PyObject* first) {
    if (!probe.related.empty()) {
        return newCursor(probe, first);
    }
    ForeignCall call = ForeignCall::to(first, probe);
    PyObject* result = call ? newCursor(probe, nullptr) : Py_NewRef(first);
    if (call && result != nullptr) {
        cursorOf(result).prepareCall(std::move(call));
    }
    return result;
}

} // namespace waymark::python
