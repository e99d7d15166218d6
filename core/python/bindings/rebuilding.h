#pragma once

#include "core/python/bindings/conversion.h"
#include "core/value/value_store.h"

/// Stored values as Python objects again, and what the code in references needs of the core.
namespace waymark::python::bindings {

/// A new object like the one that an outermost value was taken from.
[[nodiscard]] Ref rebuilt(Value value);

// The functions of pybryt._native of these names.

[[nodiscard]] Handle<ValueStore> requestValues(std::string_view bytes);
[[nodiscard]] Ref literalValues(std::string_view text);
[[nodiscard]] Ref rebuild(const Handle<ValueStore>& store, std::int64_t id);
[[nodiscard]] Ref rebuildLiteral(std::string_view text);
[[nodiscard]] std::string_view kindOf(PyObject* object);
[[nodiscard]] Ref variants(PyObject* object, const std::vector<std::string_view>& names);
[[nodiscard]] bool objectsMatch(PyObject* expected, PyObject* observed, PyObject* atol, PyObject* rtol,
                                bool ignoreIndex, bool ignoreColumnOrder);

} // namespace waymark::python::bindings
