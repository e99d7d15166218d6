#include "core/python/snapshot/array_buffer.h"

#include <algorithm>
#include <array>
#include <new>

namespace waymark::python {
namespace {

/// From the struct module's codes. Any other format, such as one with a byte order, is read cell by cell.
std::optional<ElementType> elementTypeOf(std::string_view format) {
    static_assert(sizeof(long) == sizeof(std::int64_t));
    using enum ElementType;
    static constexpr std::array<std::pair<std::string_view, ElementType>, 13> formats{{
        {"d", Float64},
        {"l", Int64},
        {"?", Bool},
        {"f", Float32},
        {"i", Int32},
        {"q", Int64},
        {"B", UInt8},
        {"b", Int8},
        {"h", Int16},
        {"H", UInt16},
        {"I", UInt32},
        {"Zf", Complex64},
        {"Zd", Complex128},
    }};
    const auto* found = std::ranges::find(formats, format, &std::pair<std::string_view, ElementType>::first);
    return found == formats.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

ArrayBuffer::ArrayBuffer(PyObject* array) {
    if (PyObject_GetBuffer(array, &m_view, PyBUF_RECORDS_RO) != 0) {
        PyErr_Clear();
        m_view.obj = nullptr;
    } else if (const auto type = elementTypeOf(m_view.format)) {
        m_isPacked = true;
        m_elementType = *type;
    }
}

ArrayBuffer::~ArrayBuffer() {
    PyBuffer_Release(&m_view);
}

std::optional<std::string_view> ArrayBuffer::memory() const {
    if (PyBuffer_IsContiguous(&m_view, 'C') == 0) {
        return std::nullopt;
    }
    return std::string_view(static_cast<const char*>(m_view.buf), byteCount());
}

std::optional<std::string_view> ArrayBuffer::memoryAt(std::span<const Py_ssize_t> index) const {
    if (index.size() != shape().size()) {
        return std::nullopt;
    }
    const auto* cell = static_cast<const char*>(m_view.buf);
    for (std::size_t axis = 0; axis < index.size(); ++axis) {
        const Py_ssize_t position = index[axis] < 0 ? index[axis] + m_view.shape[axis] : index[axis];
        if (position < 0 || position >= m_view.shape[axis]) {
            return std::nullopt;
        }
        cell += position * m_view.strides[axis];
    }
    return std::string_view(cell, static_cast<std::size_t>(m_view.itemsize));
}

std::vector<std::intptr_t> ArrayBuffer::viewpoint() const {
    std::vector<std::intptr_t> facts{reinterpret_cast<std::intptr_t>(m_view.buf), static_cast<int>(m_elementType)};
    facts.insert(facts.end(), m_view.shape, m_view.shape + m_view.ndim);
    facts.insert(facts.end(), m_view.strides, m_view.strides + m_view.ndim);
    return facts;
}

std::string_view ArrayBuffer::cells() {
    if (const auto inPlace = memory()) {
        return *inPlace;
    }
    static PyObject* const copyCells = runtimeFunction("readers", "array_bytes").release();
    m_copy = quietly(PyObject_CallFunctionObjArgs(copyCells, m_view.obj, nullptr));
    if (!m_copy) {
        throw std::bad_alloc();
    }
    return bytesOf(m_copy.get());
}

Ref memoryOwner(PyObject* array) {
    static PyObject* const name = PyUnicode_InternFromString("base");
    Ref owner = Ref::borrow(array);
    // numpy points a view of a view straight at the owner, except across subclasses.
    while (PyObject_CheckBuffer(owner.get()) != 0) {
        Ref base = quietly(PyObject_GenericGetAttr(owner.get(), name));
        if (!base || base.get() == Py_None || base.get() == owner.get()) {
            break;
        }
        owner = std::move(base);
    }
    return owner;
}

} // namespace waymark::python
