#pragma once

#include "core/python/snapshot/allowance.h"
#include "core/python/snapshot/array_buffer.h"
#include "core/python/snapshot/type_catalog.h"

namespace waymark::python {

/// Turns the objects that hold no other objects into values.
class LeafReader {
public:
    LeafReader(ValueStore& store, Allowance& allowance);

    /// For a layout that never changes.
    ValueId read(PyObject* object, const TypeFacts& facts) {
        if (facts.name == m_intName && Py_IS_TYPE(object, &PyLong_Type)) {
            return readExactInt(object);
        }
        return readOther(object, facts);
    }
    ValueId readText(Kind kind, ValueId type, PyObject* string);
    /// Of a string that starts with the `oldLength` characters that `old` is the value of. noValue if it cannot tell.
    ValueId readAppended(PyObject* string, ValueId old, Py_ssize_t oldLength);
    ValueId readBytes(ValueId type, std::string_view bytes);
    /// It shares what it can with the same array's `earlier` value, if there is one.
    ValueId readArray(ArrayBuffer& buffer, ValueId type, ValueId earlier);

private:
    static constexpr std::int64_t smallIntOffset = 256;

    ValueId readExactInt(PyObject* integer) {
        int overflow = 0;
        const auto index =
            static_cast<std::uint64_t>(PyLong_AsLongLongAndOverflow(integer, &overflow)) + smallIntOffset;
        const ValueId known = overflow == 0 && index < m_smallInts.size() ? m_smallInts[index] : noValue;
        return known != noValue ? known : readUncachedInt(integer);
    }
    ValueId readUncachedInt(PyObject* integer);
    ValueId readOther(PyObject* object, const TypeFacts& facts);
    ValueId readInt(ValueId type, PyObject* integer);
    ValueId readRange(ValueId type, PyObject* range);
    ValueId readDescribed(PyObject* object, const TypeFacts& facts);
    ValueId readCells(ArrayBuffer& buffer, ValueId earlier = noValue);

    ValueStore& m_store;
    Allowance& m_allowance;
    ValueId m_intName;
    ValueId m_tupleName;
    ValueId m_none;
    /// By value, from -smallIntOffset. They are most of what a program computes, and an index beats a hash.
    std::vector<ValueId> m_smallInts;
};

} // namespace waymark::python
