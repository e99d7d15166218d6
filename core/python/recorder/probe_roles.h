#pragma once

#include "core/python/recorder/probe.h"

namespace waymark::python {

/// Evaluates `probe[value]`, to a new reference.
using RoleHandler = PyObject* (*)(Probe& probe, PyObject* value);

[[nodiscard]] RoleHandler handlerOf(Role role);

} // namespace waymark::python
