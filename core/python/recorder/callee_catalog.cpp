#include "core/python/recorder/callee_catalog.h"

namespace waymark::python {

CalleeCatalog::CalleeCatalog(ValueStore& store)
    : m_store(store), m_classify(runtimeFunction("callee_facts", "classify")),
      m_costOf(runtimeFunction("work_facts", "cost_of")),
      m_functionType(runtimeFunction("callee_facts", "FunctionType")),
      m_methodType(runtimeFunction("callee_facts", "MethodType")) {}

bool CalleeCatalog::isFunction(PyObject* object) const {
    PyObject* type = typeObject(object);
    return type == m_functionType.get() || type == m_methodType.get() || Py_IS_TYPE(object, &PyCFunction_Type) ||
           Py_IS_TYPE(object, &PyMethodDescr_Type);
}

Ref CalleeCatalog::receiverOf(PyObject* callable) const {
    static PyObject* const name = PyUnicode_InternFromString("__self__");
    if (PyCFunction_Check(callable)) {
        return Ref::borrow(PyCFunction_GetSelf(callable));
    }
    return typeObject(callable) == m_methodType.get() ? quietly(PyObject_GetAttr(callable, name)) : Ref();
}

/// Bound methods and closures come and go, and may hold what must not be kept alive: they are known by their code.
const Callee& CalleeCatalog::of(PyObject* callable) {
    static PyObject* const functionName = PyUnicode_InternFromString("__func__");
    static PyObject* const codeName = PyUnicode_InternFromString("__code__");
    if (const auto known = m_known.find(Key(callable, nullptr)); known != m_known.end()) {
        return known->second;
    }
    const Ref receiver = receiverOf(callable);
    if (receiver && !PyModule_Check(receiver.get())) {
        PyObject* type = PyType_Check(receiver.get()) ? receiver.get() : typeObject(receiver.get());
        if (PyCFunction_Check(callable)) {
            return lookUp(callable, {reinterpret_cast<void*>(PyCFunction_GetFunction(callable)), type}, {}, type);
        }
        Ref function = quietly(PyObject_GetAttr(callable, functionName));
        const Key key(function.get(), type);
        return lookUp(callable, key, std::move(function), type);
    }
    if (typeObject(callable) == m_functionType.get()) {
        Ref code = quietly(PyObject_GetAttr(callable, codeName));
        const Key key(code.get(), nullptr);
        return lookUp(callable, key, std::move(code), nullptr);
    }
    return lookUp(callable, {}, {}, nullptr);
}

const Callee& CalleeCatalog::lookUp(PyObject* callable, Key key, Ref keptAlive, PyObject* receiverType) {
    if (const auto known = m_known.find(key); known != m_known.end()) {
        return known->second;
    }
    const Ref answer = quietly(PyObject_CallFunctionObjArgs(m_classify.get(), callable, nullptr));
    if (!answer) {
        return m_passing = {.name = m_store.name("?")};
    }
    Callee callee{
        .key = std::move(keptAlive),
        .receiverType = Ref::borrow(receiverType),
        .name = m_store.name(utf8(PyTuple_GetItem(answer.get(), 0)).value_or("?")),
        .effect = static_cast<Effect>(PyLong_AsLong(PyTuple_GetItem(answer.get(), 1))),
    };
    if (const Ref cost =
            quietly(PyObject_CallFunctionObjArgs(m_costOf.get(), PyTuple_GetItem(answer.get(), 0), nullptr))) {
        callee.cost = static_cast<Cost>(PyLong_AsLong(cost.get()));
    }
    if (receiverType == nullptr && PyTuple_GetItem(answer.get(), 2) == Py_True) {
        callee.key = Ref::borrow(callable);
        callee.isKey = true;
        key = {callable, nullptr};
    }
    return key.first == nullptr ? m_passing = std::move(callee) : m_known.emplace(key, std::move(callee)).first->second;
}

} // namespace waymark::python
