#include "core/python/snapshot/type_catalog.h"

namespace waymark::python {

TypeCatalog::TypeCatalog(ValueStore& store) : m_store(store), m_classify(runtimeFunction("type_facts", "classify")) {
    m_unknown.name = store.name("object");
    m_recent.fill(&m_unknown);
}

const TypeFacts& TypeCatalog::lookUp(PyObject* type) {
    if (const auto known = m_facts.find(type); known != m_facts.end()) {
        return known->second;
    }
    const Ref answer = quietly(PyObject_CallFunctionObjArgs(m_classify.get(), type, nullptr));
    if (!answer) {
        return m_unknown; // Out of stack or memory: ask again next time.
    }
    const auto field = [&](Py_ssize_t index) { return PyTuple_GetItem(answer.get(), index); };
    TypeFacts facts{
        .type = Ref::borrow(type),
        .layout = static_cast<Layout>(PyLong_AsLong(field(0))),
        .name = m_store.name(utf8(field(1)).value_or("object")),
        .isFinalised = field(2) == Py_True,
        .hasForeignHooks = field(3) == Py_True,
        .storesPlainly = field(4) == Py_True,
        .growsOnReading = field(5) == Py_True,
        .reader = Ref::borrow(field(6)),
    };
    PyObject* name = nullptr;
    PyObject* descriptor = nullptr;
    for (Py_ssize_t position = 0; PyDict_Next(field(7), &position, &name, &descriptor) != 0;) {
        facts.slots.push_back({Ref::borrow(name), Ref::borrow(descriptor)});
    }
    return m_facts.emplace(type, std::move(facts)).first->second;
}

} // namespace waymark::python
