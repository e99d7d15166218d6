#pragma once

#include "core/python/recorder/probe.h"

/// A cursor stands in for the first object of a path, so that `grid[i][j] = v` runs as `probe[grid][i][j] = v`. It does
/// each step for real, in Python's own order, and so learns the objects on the path without evaluating anything twice.
/// It lives on the interpreter's stack alone, where exceptions, threads and generators take care of it.
///
/// Each function here gives a new reference to a cursor, or to `first` where there is nothing to learn.
namespace waymark::python {

PyObject* beginStore(Probe& probe, PyObject* first);
PyObject* beginCall(Probe& probe, PyObject* first);
PyObject* beginLookup(Probe& probe, PyObject* first);

} // namespace waymark::python
