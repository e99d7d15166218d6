#pragma once

#include "core/python/snapshot/python_api.h"

#include <memory>
#include <string>
#include <tuple>
#include <typeinfo>
#include <vector>

/// Lets plain C++ functions be called from Python on the stable ABI of 3.11.
namespace waymark::python::bindings {

/// Unwinds to the interpreter, where an exception is already set.
struct RaisedInPython {};

template <typename Result>
Result checked(Result result) {
    if (PyErr_Occurred() != nullptr) {
        throw RaisedInPython();
    }
    return result;
}

/// A C++ object that Python holds, in a capsule named after its type.
template <typename Held>
using Handle = std::shared_ptr<Held>;

// From Python. What is read stays valid for as long as the argument does.

inline void read(PyObject* object, PyObject*& result) {
    result = object;
}

inline void read(PyObject* object, bool& result) {
    result = checked(PyObject_IsTrue(object)) == 1;
}

inline void read(PyObject* object, std::int64_t& result) {
    result = checked(PyLong_AsLongLong(object));
}

/// From bytes, or from a str as UTF-8.
inline void read(PyObject* object, std::string_view& result) {
    const bool isBytes = PyBytes_Check(object) != 0;
    Py_ssize_t size = isBytes ? PyBytes_Size(object) : 0;
    const char* text = checked(isBytes ? PyBytes_AsString(object) : PyUnicode_AsUTF8AndSize(object, &size));
    result = {text, static_cast<std::size_t>(size)};
}

template <typename Held>
void read(PyObject* object, Handle<Held>& result) {
    result = *static_cast<Handle<Held>*>(checked(PyCapsule_GetPointer(object, typeid(Held).name())));
}

template <typename Item>
void read(PyObject* object, std::vector<Item>& result) {
    for (Py_ssize_t i = 0, size = checked(PyList_Size(object)); i < size; ++i) {
        Item item{};
        read(checked(PyList_GetItem(object, i)), item);
        result.push_back(std::move(item));
    }
}

// To Python.

inline Ref own(PyObject* object) {
    return checked(Ref(object));
}

inline Ref make(Ref object) {
    return object;
}

inline Ref make(bool flag) {
    return own(PyBool_FromLong(flag ? 1 : 0));
}

inline Ref make(std::int64_t number) {
    return own(PyLong_FromLongLong(number));
}

inline Ref make(double number) {
    return own(PyFloat_FromDouble(number));
}

inline Ref make(std::string_view text) {
    return own(PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

template <typename Held>
Ref make(Handle<Held> handle) {
    const auto destroy = [](PyObject* capsule) {
        delete static_cast<Handle<Held>*>(PyCapsule_GetPointer(capsule, typeid(Held).name()));
    };
    return own(PyCapsule_New(new Handle<Held>(std::move(handle)), typeid(Held).name(), destroy));
}

template <typename... Items>
Ref makeTuple(Items&&... items) {
    return own(PyTuple_Pack(sizeof...(Items), make(std::forward<Items>(items)).get()...));
}

Ref makeList(const auto& items, const auto& convert) {
    Ref list = own(PyList_New(0));
    for (const auto& item : items) {
        checked(PyList_Append(list.get(), make(convert(item)).get()));
    }
    return list;
}

template <typename Result, typename... Parameters>
Ref callWith(Result (*function)(Parameters...), PyObject* arguments) {
    std::tuple<std::decay_t<Parameters>...> values;
    Py_ssize_t next = 0;
    std::apply([&](auto&... value) { (read(checked(PyTuple_GetItem(arguments, next++)), value), ...); }, values);
    return make(std::apply(function, std::move(values)));
}

/// `Function` as a function of a module. An Error becomes a ValueError.
template <auto Function>
constexpr PyMethodDef method(const char* name) {
    const auto call = [](PyObject* /*module*/, PyObject* arguments) -> PyObject* {
        try {
            return callWith(Function, arguments).release();
        } catch (const RaisedInPython&) {
            return nullptr;
        } catch (const std::bad_alloc&) {
            return PyErr_NoMemory();
        } catch (const std::exception& error) {
            return PyErr_Format(PyExc_ValueError, "%s", error.what());
        }
    };
    return {name, call, METH_VARARGS, nullptr};
}

} // namespace waymark::python::bindings
