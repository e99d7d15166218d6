#pragma once

#include "core/footprint/footprint.h"
#include "core/python/snapshot/python_api.h"

#include <cstdint>

/// Counts the work of student code, for time complexity. See Measurement for its unit.
namespace waymark::python {

/// All so far, in any thread, whether or not values are being recorded. The interpreter's lock guards it.
inline std::uint64_t workDone = 0;

/// What a call of a library goes over. Its subject is its receiver or, without one, its first argument.
/// The order is that of Cost in work_facts.py.
enum class Cost : std::uint8_t {
    Nothing,
    // These cost at least the size of their result.
    Subject,
    SoleArgument, ///< As `min` does, which is cheap with several.
    OtherArguments,
    Everything,
    Sum,  ///< The same, but adding up lists copies what it has so far for each.
    Sort, ///< Its subject, n log n times.
    // These do not.
    Shift,         ///< What lies after an index in its subject.
    Halving,       ///< The logarithm of its subject.
    Skip,          ///< What `islice` passes over to get to its start.
    Transposition, ///< All of its arguments, if they are as many as only `zip(*rows)` has.
};

/// It runs none of the program's code, as nothing here does.
[[nodiscard]] InputSize sizeOf(PyObject* argument);

/// For going over all of a container, or over what a built-in iterator has left.
void chargeIteration(PyObject* object);
/// For `x in container`.
void chargeSearch(PyObject* container);
/// For moving the rest of a list along, whose size has changed at an index or slice.
void chargeShift(PyObject* key, Py_ssize_t sizeBefore, Py_ssize_t size);
/// For `left == right`, one after the other. Containers of different lengths differ at once.
void noteLeftOfEquality(PyObject* left);
void chargeEquality(PyObject* right);
/// For a method such as `items.count` that a library calls for each element of one of these arguments.
void chargeHandedMethod(PyObject* receiver, PyObject* arguments);
/// For the result of slicing, unless that is a view.
void chargeSlice(PyObject* result);

/// Measures a library call's inputs before it uses them up, and charges it afterwards.
class CallCharge {
public:
    /// `receiver` may be null, or a module.
    CallCharge(Cost cost, PyObject* receiver, PyObject* arguments);
    void settle(PyObject* result) const;

private:
    Cost m_cost;
    std::uint64_t m_elements = 0;
};

} // namespace waymark::python
