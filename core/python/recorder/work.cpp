#include "core/python/recorder/work.h"

#include "core/python/recorder/recorder.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace waymark::python {
namespace {

constexpr Py_ssize_t maxSpelledOutArguments = 4;

std::uint64_t leftOfEquality = 0;

bool isScalar(PyObject* object) {
    return PyLong_CheckExact(object) || PyFloat_CheckExact(object) || PyBool_Check(object) || object == Py_None;
}

std::optional<std::uint64_t> counted(Py_ssize_t size) {
    if (size < 0) {
        PyErr_Clear();
        return std::nullopt;
    }
    return size;
}

Layout layoutOf(PyObject* object) {
    Layout layout = Layout::Opaque;
    Recorder::run([&](Recorder& recorder) { layout = recorder.factsOf(object).layout; });
    return layout;
}

bool isNative(PyObject* object) {
    return (PyType_GetFlags(Py_TYPE(object)) & Py_TPFLAGS_IMMUTABLETYPE) != 0;
}

/// Only of a library's own class, since the program's subclass could tell that it was asked.
std::optional<std::uint64_t> libraryLength(PyObject* object, Layout layout) {
    const bool isTable = layout == Layout::Series || layout == Layout::Frame;
    return isNative(object) || isTable ? counted(PyObject_Size(object)) : std::nullopt;
}

/// The elements of a container, text or array, or nothing for anything else.
std::optional<std::uint64_t> lengthOf(PyObject* object) {
    if (isScalar(object)) {
        return std::nullopt;
    }
    const unsigned long flags = PyType_GetFlags(Py_TYPE(object));
    if ((flags & (Py_TPFLAGS_LIST_SUBCLASS | Py_TPFLAGS_TUPLE_SUBCLASS | Py_TPFLAGS_BYTES_SUBCLASS)) != 0) {
        return Py_SIZE(object);
    }
    if ((flags & Py_TPFLAGS_UNICODE_SUBCLASS) != 0) {
        return PyUnicode_GetLength(object);
    }
    if ((flags & Py_TPFLAGS_DICT_SUBCLASS) != 0) {
        return PyDict_Size(object);
    }
    if (PyAnySet_Check(object)) {
        return PySet_Size(object);
    }
    const bool hasLength = PyType_GetSlot(Py_TYPE(object), Py_sq_length) != nullptr;
    return hasLength ? libraryLength(object, layoutOf(object)) : std::nullopt;
}

/// An array counts by its cells, and `map`, `zip`, `enumerate` and `filter` by the longest thing that they go over.
std::uint64_t elementsOf(PyObject* object, int depth = 0) {
    static PyObject* const sizeName = PyUnicode_InternFromString("size");
    static PyObject* const hintName = PyUnicode_InternFromString("__length_hint__");
    const auto number = [](const Ref& found) { return found ? counted(PyLong_AsSsize_t(found.get())).value_or(0) : 0; };
    if (isScalar(object)) {
        return 0;
    }
    if (PyList_CheckExact(object) || PyUnicode_CheckExact(object) || PyIter_Check(object) == 0) {
        const std::optional<std::uint64_t> length = lengthOf(object);
        const bool hasCells =
            length && !PyList_Check(object) && !PyUnicode_Check(object) && layoutOf(object) >= Layout::Array;
        return hasCells ? number(quietly(PyObject_GetAttr(object, sizeName))) : length.value_or(0);
    }
    const PyTypeObject* type = Py_TYPE(object);
    if (type != &PyMap_Type && type != &PyZip_Type && type != &PyEnum_Type && type != &PyFilter_Type) {
        const bool hasHint = isNative(object) && type != &PySeqIter_Type && type != &PyReversed_Type &&
                             PyObject_HasAttr(object, hintName) != 0;
        return hasHint ? number(quietly(PyObject_CallMethodObjArgs(object, hintName, nullptr))) : 0;
    }
    std::vector<PyObject*> parts;
    const auto collect = [](PyObject* part, void* list) {
        auto& found = *static_cast<std::vector<PyObject*>*>(list);
        found.push_back(part);
        for (Py_ssize_t i = 0; PyTuple_CheckExact(part) && i < PyTuple_Size(part); ++i) {
            found.push_back(PyTuple_GetItem(part, i));
        }
        return 0;
    };
    typeSlot<traverseproc>(typeObject(object), Py_tp_traverse)(object, collect, &parts);
    constexpr int maxDepth = 8;
    std::uint64_t longest = 0;
    for (PyObject* part : parts) {
        if (part != nullptr && depth < maxDepth && PyIter_Check(part) != 0) {
            longest = std::max(longest, elementsOf(part, depth + 1));
        }
    }
    return longest;
}

} // namespace

InputSize sizeOf(PyObject* argument) {
    if (const std::optional<std::uint64_t> length = lengthOf(argument)) {
        return {InputSize::Unit::Items, *length};
    }
    const bool isWhole = PyLong_CheckExact(argument) || (PyIndex_Check(argument) != 0 && isNative(argument));
    const Ref whole = isWhole && !PyBool_Check(argument) ? quietly(PyNumber_Index(argument)) : Ref();
    int overflow = 0;
    const std::int64_t number = whole ? PyLong_AsLongLongAndOverflow(whole.get(), &overflow) : 0;
    const auto bits = static_cast<std::uint64_t>(number);
    return whole && overflow == 0 ? InputSize{InputSize::Unit::Number, number < 0 ? -bits : bits} : InputSize();
}

void chargeIteration(PyObject* object) {
    workDone += elementsOf(object);
}

void chargeSearch(PyObject* container) {
    const PyTypeObject* type = Py_TYPE(container);
    const bool isDirect = PyDict_Check(container) || type == &PyRange_Type || type == &PyDictKeys_Type ||
                          type == &PyDictItems_Type || (type != &PyList_Type && PyAnySet_Check(container));
    workDone += isDirect ? 0 : elementsOf(container);
}

void chargeShift(PyObject* key, Py_ssize_t sizeBefore, Py_ssize_t size) {
    static PyObject* const startName = PyUnicode_InternFromString("start");
    const Ref start = PySlice_Check(key) ? quietly(PyObject_GetAttr(key, startName)) : Ref::borrow(key);
    int overflow = 0;
    const std::int64_t index =
        start && PyLong_Check(start.get()) ? PyLong_AsLongLongAndOverflow(start.get(), &overflow) : 0;
    workDone += size - std::clamp<std::int64_t>(index < 0 ? index + sizeBefore : index, 0, size);
}

void noteLeftOfEquality(PyObject* left) {
    leftOfEquality = lengthOf(left).value_or(0);
}

void chargeEquality(PyObject* right) {
    if (leftOfEquality > 1 && lengthOf(right) == leftOfEquality) {
        workDone += leftOfEquality;
    }
}

void chargeHandedMethod(PyObject* receiver, PyObject* arguments) {
    std::uint64_t calls = 0;
    for (Py_ssize_t i = 0; i < Py_SIZE(arguments); ++i) {
        calls = std::max(calls, elementsOf(PyTuple_GetItem(arguments, i)));
    }
    workDone += calls * elementsOf(receiver);
}

void chargeSlice(PyObject* result) {
    if (PyList_Check(result) || PyUnicode_Check(result) || PyTuple_Check(result) || PyBytes_Check(result)) {
        workDone += lengthOf(result).value_or(0);
    }
}

CallCharge::CallCharge(Cost cost, PyObject* receiver, PyObject* arguments) : m_cost(cost) {
    const bool isBound = receiver != nullptr && !PyModule_Check(receiver) && !PyType_Check(receiver);
    const Py_ssize_t count = Py_SIZE(arguments);
    const Py_ssize_t firstOther = isBound ? 0 : 1;
    if (count < firstOther || (cost == Cost::SoleArgument && count > 1) || (cost == Cost::Skip && count < 3) ||
        (cost == Cost::Transposition && count <= maxSpelledOutArguments)) {
        m_cost = Cost::Nothing;
        return;
    }
    m_elements = cost == Cost::OtherArguments ? 0 : elementsOf(isBound ? receiver : PyTuple_GetItem(arguments, 0));
    if (cost == Cost::OtherArguments || cost == Cost::Everything || cost == Cost::Transposition) {
        for (Py_ssize_t i = firstOther; i < count; ++i) {
            m_elements += elementsOf(PyTuple_GetItem(arguments, i));
        }
    } else if (cost == Cost::Shift) {
        PyObject* given = count > firstOther ? PyTuple_GetItem(arguments, firstOther) : nullptr;
        int overflow = 0;
        const std::int64_t index =
            given != nullptr && PyLong_Check(given) ? PyLong_AsLongLongAndOverflow(given, &overflow) : -1;
        const auto size = static_cast<std::int64_t>(m_elements);
        m_elements = std::clamp<std::int64_t>(index < 0 ? -(index + 1) : size - index, 0, size);
    } else if (cost == Cost::Halving) {
        m_elements = std::bit_width(m_elements);
    } else if (cost == Cost::Skip) {
        m_elements = std::min(m_elements, sizeOf(PyTuple_GetItem(arguments, 1)).size);
    }
}

void CallCharge::settle(PyObject* result) const {
    std::uint64_t elements = m_elements;
    // What `min` and `next` give is one of the elements, and costs nothing.
    if (m_cost != Cost::Nothing && m_cost != Cost::SoleArgument && m_cost <= Cost::Sort && result != nullptr &&
        PyIter_Check(result) == 0) {
        elements = std::max(elements, elementsOf(result));
    }
    if (m_cost == Cost::Sum && result != nullptr && (PyList_Check(result) || PyTuple_Check(result))) {
        elements += m_elements * Py_SIZE(result) / 2;
    }
    const auto size = static_cast<double>(elements);
    workDone += m_cost == Cost::Sort && elements > 2 ? static_cast<std::uint64_t>(size * std::log2(size)) : elements;
}

} // namespace waymark::python
