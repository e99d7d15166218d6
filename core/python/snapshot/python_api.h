#pragma once

#define Py_LIMITED_API 0x030B0000
#include <Python.h>

#include <optional>
#include <string_view>
#include <utility>

namespace waymark::python {

/// Owns one reference to a Python object, or none.
class Ref {
public:
    Ref() = default;
    /// Takes over a new reference, which may be null.
    explicit Ref(PyObject* object) : m_object(object) {}
    static Ref borrow(PyObject* object) { return Ref(Py_XNewRef(object)); }

    Ref(const Ref& other) : m_object(Py_XNewRef(other.m_object)) {}
    Ref(Ref&& other) noexcept : m_object(other.release()) {}
    Ref& operator=(Ref other) noexcept {
        std::swap(m_object, other.m_object);
        return *this;
    }
    ~Ref() { Py_XDECREF(m_object); }

    explicit operator bool() const { return m_object != nullptr; }
    [[nodiscard]] PyObject* get() const { return m_object; }
    PyObject* release() { return std::exchange(m_object, nullptr); }

private:
    PyObject* m_object = nullptr;
};

/// Sets a raised exception aside while it lives, so that Python can be called meanwhile.
class PendingException {
public:
    explicit PendingException(bool isRaised) {
        if (isRaised) {
            PyErr_Fetch(&m_type, &m_value, &m_traceback);
        }
    }
    PendingException(const PendingException&) = delete;
    PendingException& operator=(const PendingException&) = delete;
    ~PendingException() {
        if (m_type != nullptr) {
            PyErr_Restore(m_type, m_value, m_traceback);
        }
    }

private:
    PyObject* m_type = nullptr;
    PyObject* m_value = nullptr;
    PyObject* m_traceback = nullptr;
};

/// Takes over the result of a call whose failure the traced program must not notice.
inline Ref quietly(PyObject* result) {
    if (result == nullptr) {
        PyErr_Clear();
    }
    return Ref(result);
}

inline PyObject* typeObject(PyObject* object) {
    return reinterpret_cast<PyObject*>(Py_TYPE(object));
}

/// A type's own C function, to call it past whatever a subclass overrides.
template <typename Function>
Function typeSlot(PyObject* type, int slot) {
    return reinterpret_cast<Function>(PyType_GetSlot(reinterpret_cast<PyTypeObject*>(type), slot));
}

/// Valid while the string lives. Nothing if it has lone surrogates.
inline std::optional<std::string_view> utf8(PyObject* string) {
    Py_ssize_t size = 0;
    const char* data = PyUnicode_AsUTF8AndSize(string, &size);
    if (data == nullptr) {
        PyErr_Clear();
        return std::nullopt;
    }
    return std::string_view(data, static_cast<std::size_t>(size));
}

inline std::string_view bytesOf(PyObject* bytes) {
    return {PyBytes_AsString(bytes), static_cast<std::size_t>(PyBytes_Size(bytes))};
}

/// A function of the waymark_runtime package. Throws Error.
Ref runtimeFunction(const char* module, const char* name);

} // namespace waymark::python
