#include "core/process/warden/forks.h"
#include "core/python/snapshot/python_api.h"

#include <array>

namespace {

PyObject* serve(PyObject* /*module*/, PyObject* /*noArguments*/) {
    PyOS_BeforeFork();
    waymark::warden::serveForks();
    PyOS_AfterFork_Child();
    Py_RETURN_NONE;
}

} // namespace

PyMODINIT_FUNC PyInit__forks() { // NOLINT(bugprone-reserved-identifier, readability-identifier-naming): Python's rule
    static std::array methods{PyMethodDef{"serve", serve, METH_NOARGS}, PyMethodDef{}};
    static PyModuleDef definition{PyModuleDef_HEAD_INIT, "_forks", nullptr, -1, methods.data()};
    return PyModule_Create(&definition);
}
