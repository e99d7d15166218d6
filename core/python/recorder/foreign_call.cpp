#include "core/python/recorder/foreign_call.h"

#include "core/python/recorder/variables.h"

namespace waymark::python {
namespace {

/// An object that a call may change.
struct Exposed {
    Ref object;
    Probe* probe = nullptr;
    ValueId before = noValue;
};

/// One run of a ForeignCall.
class Invocation {
public:
    Invocation(Probe& probe, std::span<const Ref> path, PyObject* arguments, PyObject* keywords, Effect effect)
        : m_probe(probe), m_path(path), m_arguments(arguments), m_keywords(keywords), m_effect(effect) {}

    [[nodiscard]] bool mayChangeAnything() const {
        return m_effect >= Effect::Anything && m_effect <= Effect::Arguments;
    }
    [[nodiscard]] bool mayChangeSomething() const { return m_effect != Effect::Nothing; }

    /// `map(sorted, rows)` calls `sorted` on the student's behalf.
    void noteHandedFunctions(Recorder& recorder, PyObject* callee) {
        forEachArgument([&](PyObject* argument, Probe* /*probe*/) {
            if (PyType_Check(argument) ? !callsClass(callee, argument) : !recorder.callees().isFunction(argument)) {
                return;
            }
            const Callee& handed = recorder.callees().of(argument);
            if (handed.effect == Effect::Traced) {
                return;
            }
            recorder.note(m_probe, ObservationKind::Called, handed.name);
            if (handed.cost == Cost::Subject || handed.cost == Cost::Everything) {
                m_handedReceiver = recorder.callees().receiverOf(argument);
            }
            if (handed.effect >= Effect::Arguments) {
                recorder.distrustAll();
            }
            if (handed.effect != Effect::Nothing && m_effect != Effect::Resize) {
                m_effect = Effect::Anything;
            }
        });
    }

    /// Outside the recorder's turn, since measuring a container takes one.
    void chargeHandedFunction() const {
        if (m_handedReceiver) {
            chargeHandedMethod(m_handedReceiver.get(), m_arguments);
        }
    }

    void before(Recorder& recorder, PyObject* callee) {
        if (m_effect == Effect::Resize) {
            recorder.snapshotter().forget();
            return;
        }
        const auto expose = [&](PyObject* object, Probe* probe) {
            if (const TypeFacts& facts = recorder.factsOf(object); mayChange(facts.layout)) {
                m_exposed.push_back(
                    {Ref::borrow(object), probe != nullptr ? probe : &m_probe, recorder.take(object, facts)});
            }
        };
        if (m_effect == Effect::Sift && Py_SIZE(m_arguments) > 0) {
            m_receiver = Ref::borrow(PyTuple_GetItem(m_arguments, 0));
            expose(m_receiver.get(), m_probe.arguments.empty() ? nullptr : m_probe.arguments.front());
            return;
        }
        m_receiver = recorder.callees().receiverOf(callee);
        if (!m_receiver && !m_path.empty() && mayChangeAnything()) {
            m_receiver = m_path.back(); // As for `items.__setitem__`.
        }
        if (m_receiver) {
            expose(m_receiver.get(), isOnPath(m_receiver) ? m_probe.related.back() : nullptr);
        }
        if (mayChangeAnything()) {
            forEachArgument(expose);
        }
    }

    void after(Recorder& recorder, PyObject* result) {
        describeEffect(recorder, result);
        for (const auto& [object, probe, before] : m_exposed) {
            if (!recorder.snapshotter().hasChanged(probe, before, recorder.take(object.get()))) {
                continue;
            }
            observeChange(recorder, *probe, object.get());
            for (std::size_t outer = isOnPath(object) ? m_path.size() - 1 : 0; outer > 0; --outer) {
                observeChange(recorder, *m_probe.related[outer - 1], m_path[outer - 1].get());
            }
        }
    }

private:
    [[nodiscard]] bool isOnPath(const Ref& object) const {
        return !m_path.empty() && m_path.back().get() == object.get();
    }

    /// `map(int, words)` and `key=str` do, but `isinstance(x, int)` and `dtype=int` do not.
    [[nodiscard]] bool callsClass(PyObject* callee, PyObject* argument) const {
        const bool isMap = callee == reinterpret_cast<PyObject*>(&PyMap_Type) && Py_SIZE(m_arguments) > 0;
        return (isMap && PyTuple_GetItem(m_arguments, 0) == argument) ||
               (m_keywords != nullptr && PyDict_GetItemString(m_keywords, "key") == argument);
    }

    template <typename Visit>
    void forEachArgument(Visit visit) const {
        for (Py_ssize_t index = 0; index < Py_SIZE(m_arguments); ++index) {
            visit(PyTuple_GetItem(m_arguments, index),
                  index < std::ssize(m_probe.arguments) ? m_probe.arguments[index] : nullptr);
        }
        PyObject* value = nullptr;
        for (Py_ssize_t position = 0;
             m_keywords != nullptr && PyDict_Next(m_keywords, &position, nullptr, &value) != 0;) {
            visit(value, nullptr);
        }
    }

    void describeEffect(Recorder& recorder, PyObject* result) const {
        if (m_effect == Effect::Anything || m_effect == Effect::Resize) {
            recorder.snapshotter().touchAll();
        } else if (result == nullptr || !m_receiver || !describeEdit(recorder, result)) {
            for (const Exposed& exposed : m_exposed) {
                recorder.snapshotter().touch(exposed.object.get());
            }
            if (m_receiver) {
                touchFields(recorder, m_receiver.get());
            }
        }
    }

    /// A Queue or a UserList keeps its items in a field.
    static void touchFields(Recorder& recorder, PyObject* object) {
        const bool hasFields = recorder.factsOf(object).layout == Layout::Object;
        const Ref fields = hasFields ? quietly(PyObject_GenericGetDict(object, nullptr)) : Ref();
        PyObject* field = nullptr;
        for (Py_ssize_t position = 0; fields && PyDict_Next(fields.get(), &position, nullptr, &field) != 0;) {
            recorder.snapshotter().touch(field);
        }
    }

    /// The call has succeeded, so its arguments are those that the method takes.
    bool describeEdit(Recorder& recorder, PyObject* result) const {
        ShadowEditor editor = recorder.editor();
        PyObject* receiver = m_receiver.get();
        if (m_keywords != nullptr && m_effect != Effect::PopItem && m_effect != Effect::Queue) {
            return false;
        }
        PyObject* first = Py_SIZE(m_arguments) > 0 ? PyTuple_GetItem(m_arguments, 0) : nullptr;
        const auto index = [&] { return first != nullptr ? plainIndex(first, recorder.factsOf(first)) : -1; };
        switch (m_effect) {
        case Effect::Append: editor.inserted(receiver, ShadowEditor::atEnd, first); return true;
        case Effect::AppendLeft: editor.inserted(receiver, 0, first); return true;
        case Effect::Extend: editor.extended(receiver); return true;
        case Effect::PopLeft: editor.removed(receiver, 0); return true;
        case Effect::Add: editor.added(receiver, first); return true;
        case Effect::Discard: editor.discarded(receiver, first); return true;
        case Effect::PopItem: editor.discarded(receiver, PyTuple_GetItem(result, 0)); return true;
        case Effect::Queue: return editor.queued(receiver);
        case Effect::SetDefault: editor.stored(receiver, first, result); return true;
        case Effect::Sift: editor.sifted(receiver); return true;
        case Effect::Insert:
        case Effect::Pop: break;
        default: return false;
        }
        const std::optional<Py_ssize_t> position = index();
        if (position && m_effect == Effect::Insert) {
            editor.inserted(receiver, *position, PyTuple_GetItem(m_arguments, 1));
        } else if (position) {
            editor.removed(receiver, *position);
        }
        return position.has_value();
    }

    Probe& m_probe;
    std::span<const Ref> m_path;
    PyObject* m_arguments;
    PyObject* m_keywords;
    Effect m_effect;
    Ref m_receiver;
    Ref m_handedReceiver; ///< Of a handed method that goes over it.
    absl::InlinedVector<Exposed, 2> m_exposed;
};

} // namespace

ForeignCall ForeignCall::to(PyObject* callee, Probe& probe) {
    ForeignCall call;
    Recorder::run([&](Recorder& recorder) {
        if (Frame* frame = recorder.stack().frameOf(probe)) {
            frame->callSite = &probe;
        }
        const Callee* known = probe.recentCallee;
        if (known == nullptr || known->key.get() != callee) {
            if (PyCallable_Check(callee) == 0) {
                return;
            }
            known = &recorder.callees().of(callee);
            probe.recentCallee = known->isKey ? known : nullptr;
        }
        if (known->effect != Effect::Traced) {
            call.m_callee = Ref::borrow(callee);
            call.m_name = known->name;
            call.m_effect = known->effect;
            call.m_cost = known->cost;
        }
    });
    return call;
}

PyObject* ForeignCall::run(Probe& probe, std::span<const Ref> path, PyObject* arguments, PyObject* keywords) const {
    Invocation invocation(probe, path, arguments, keywords, m_effect);
    CallStack* stack = nullptr;
    std::size_t outerForeignDepth = 0;
    Recorder::run([&](Recorder& recorder) {
        recorder.note(probe, ObservationKind::Called, m_name);
        invocation.noteHandedFunctions(recorder, callee());
        if (invocation.mayChangeAnything()) {
            stack = &recorder.stack();
            outerForeignDepth = stack->setForeignDepth(stack->depth());
        }
        if (invocation.mayChangeSomething() && recorder.recordsValues()) {
            invocation.before(recorder, callee());
        }
    });

    invocation.chargeHandedFunction();
    std::optional<CallCharge> charge;
    if (m_cost != Cost::Nothing && Recorder::current != nullptr) {
        charge.emplace(m_cost, Recorder::current->callees().receiverOf(callee()).get(), arguments);
    }

    Py_LeaveRecursiveCall(); // Calling the cursor has used up a level that the untraced program would still have.
    PyObject* result = PyObject_Call(callee(), arguments, keywords);
    const PendingException pending(result == nullptr);
    if (Py_EnterRecursiveCall("") != 0) {
        PyErr_Clear();
    }

    if (charge) {
        charge->settle(result);
    }
    if (stack != nullptr) {
        stack->setForeignDepth(outerForeignDepth);
    }
    if (invocation.mayChangeSomething()) {
        Recorder::runWithinBudget([&](Recorder& recorder) { invocation.after(recorder, result); });
    }
    return result;
}

} // namespace waymark::python
