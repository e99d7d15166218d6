#pragma once

#include "core/python/snapshot/allowance.h"
#include "core/python/snapshot/shadow_cache.h"

namespace waymark::python {

/// The objects that a container holds right now, in the order in which its shadow keeps them.
class ItemReader {
public:
    explicit ItemReader(Allowance& allowance) : m_allowance(allowance) {}

    /// Borrowed from the container: no Python code may run before they are used.
    std::span<PyObject* const> read(const Shadow& shadow);
    /// The `__dict__` of the object just read, if the program holds it too and may change the object through it.
    [[nodiscard]] PyObject* exposedDict() const { return m_exposedDict; }
    /// Drops what had to be made for reading.
    void done() { m_parts = Ref(); }

    /// The count of elements in a list, deque, set or dict.
    [[nodiscard]] static std::optional<std::size_t> sizeOf(PyObject* container, const TypeFacts& facts);

private:
    void readTuple(PyObject* tuple);
    void readByIterating(PyObject* container, const TypeFacts& facts);
    void readDict(PyObject* dict, bool onlyNames);
    void readFields(PyObject* object, const TypeFacts& facts);
    void readParts(PyObject* table, const TypeFacts& facts);
    void keepOrderOf(const std::vector<Item>& members);

    Allowance& m_allowance;
    std::vector<PyObject*> m_objects;
    PyObject* m_exposedDict = nullptr;
    Ref m_parts;
};

} // namespace waymark::python
