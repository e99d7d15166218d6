#include "core/python/snapshot/python_api.h"

#include "core/error.h"

namespace waymark::python {

Ref runtimeFunction(const char* module, const char* name) {
    const std::string path = std::string("waymark_runtime.") + module;
    const Ref imported = quietly(PyImport_ImportModule(path.c_str()));
    Ref function = imported ? quietly(PyObject_GetAttrString(imported.get(), name)) : Ref();
    if (!function) {
        throw Error(path + " cannot be imported. Install Waymark again.");
    }
    return function;
}

} // namespace waymark::python
