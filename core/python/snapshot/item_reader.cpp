#include "core/python/snapshot/item_reader.h"

#include <absl/container/flat_hash_set.h>

namespace waymark::python {

std::optional<std::size_t> ItemReader::sizeOf(PyObject* container, const TypeFacts& facts) {
    switch (facts.layout) {
    case Layout::List: return Py_SIZE(container);
    case Layout::Deque: return typeSlot<lenfunc>(facts.reader.get(), Py_sq_length)(container);
    case Layout::Set: return PySet_Size(container);
    case Layout::Dict: return PyDict_Size(container);
    default: return std::nullopt;
    }
}

std::span<PyObject* const> ItemReader::read(const Shadow& shadow) {
    PyObject* container = shadow.object.get();
    const TypeFacts& facts = *shadow.facts;
    m_objects.clear();
    m_exposedDict = nullptr;
    m_allowance.spendOnElements(sizeOf(container, facts).value_or(0), facts.layout == Layout::List ? 2 : 10);
    switch (facts.layout) {
    case Layout::Tuple: readTuple(container); break;
    case Layout::List:
        m_objects.resize(Py_SIZE(container));
        for (Py_ssize_t index = 0; PyObject * &object : m_objects) {
            object = PyList_GetItem(container, index++);
        }
        break;
    case Layout::Deque: readByIterating(container, facts); break;
    case Layout::Set:
        readByIterating(container, facts);
        keepOrderOf(shadow.items);
        break;
    case Layout::Dict: readDict(container, false); break;
    case Layout::Object: readFields(container, facts); break;
    default: readParts(container, facts);
    }
    return m_objects;
}

void ItemReader::readTuple(PyObject* tuple) {
    m_allowance.spendOnElements(Py_SIZE(tuple), 2);
    for (Py_ssize_t index = 0; index < Py_SIZE(tuple); ++index) {
        m_objects.push_back(PyTuple_GetItem(tuple, index));
    }
}

void ItemReader::readByIterating(PyObject* container, const TypeFacts& facts) {
    const Ref iterator = quietly(typeSlot<getiterfunc>(facts.reader.get(), Py_tp_iter)(container));
    if (!iterator) {
        throw std::bad_alloc();
    }
    while (const Ref item = quietly(PyIter_Next(iterator.get()))) {
        m_objects.push_back(item.get());
    }
}

void ItemReader::readDict(PyObject* dict, bool onlyNames) {
    PyObject* key = nullptr;
    PyObject* value = nullptr;
    for (Py_ssize_t position = 0; PyDict_Next(dict, &position, &key, &value) != 0;) {
        if (!onlyNames || PyUnicode_CheckExact(key)) {
            m_objects.push_back(key);
            m_objects.push_back(value);
        }
    }
}

void ItemReader::readFields(PyObject* object, const TypeFacts& facts) {
    const bool hasDict = facts.reader.get() == Py_True;
    const Ref dict = hasDict ? quietly(PyObject_GenericGetDict(object, nullptr)) : Ref();
    for (const auto& [name, descriptor] : facts.slots) {
        const auto get = typeSlot<descrgetfunc>(typeObject(descriptor.get()), Py_tp_descr_get);
        if (const Ref value = quietly(get(descriptor.get(), object, nullptr))) {
            m_objects.push_back(name.get());
            m_objects.push_back(value.get());
        }
    }
    if (dict) {
        readDict(dict.get(), true);
        constexpr Py_ssize_t theObjectAndWe = 2;
        m_exposedDict = Py_REFCNT(dict.get()) > theObjectAndWe ? dict.get() : nullptr;
    }
}

void ItemReader::readParts(PyObject* table, const TypeFacts& facts) {
    constexpr std::uint64_t pandasUnits = 30'000;
    m_allowance.spend(pandasUnits);
    m_parts = Ref(PyObject_CallFunctionObjArgs(facts.reader.get(), table, nullptr));
    if (m_parts) {
        readTuple(m_parts.get());
        return;
    }
    const bool isTooLarge = PyErr_ExceptionMatches(PyExc_MemoryError) != 0;
    PyErr_Clear();
    if (isTooLarge) {
        throw OverBudget();
    }
}

/// A set that grows deals its members out anew. Keeping ours where they were lets its states share their pieces.
void ItemReader::keepOrderOf(const std::vector<Item>& members) {
    if (members.size() <= Node::maxChildren) {
        return;
    }
    m_allowance.spendOnElements(members.size(), 20);
    absl::flat_hash_set<PyObject*> unplaced(m_objects.begin(), m_objects.end());
    std::vector<PyObject*> ordered;
    for (const Item& member : members) {
        if (unplaced.erase(member.object.get()) > 0) {
            ordered.push_back(member.object.get());
        }
    }
    std::ranges::copy_if(m_objects, std::back_inserter(ordered), [&](PyObject* one) { return unplaced.contains(one); });
    m_objects = std::move(ordered);
}

} // namespace waymark::python
