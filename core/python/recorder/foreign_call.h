#pragma once

#include "core/python/recorder/callee_catalog.h"
#include "core/python/recorder/probe.h"

namespace waymark::python {

/// A call from a student's code into code that is not traced. It is noted, and whatever it changes is observed.
class ForeignCall {
public:
    ForeignCall() = default;
    /// False for a student's own function, which must be called directly so that recursion costs what it does untraced.
    static ForeignCall to(PyObject* callee, Probe& probe);

    explicit operator bool() const { return static_cast<bool>(m_callee); }
    /// Whether it fails if anything of ours refers to its receiver.
    [[nodiscard]] bool countsReferences() const { return m_effect == Effect::Resize; }
    [[nodiscard]] PyObject* callee() const { return m_callee.get(); }

    /// `path` leads to the object whose attribute the callee was, if any. Returns as PyObject_Call does.
    PyObject* run(Probe& probe, std::span<const Ref> path, PyObject* arguments, PyObject* keywords) const;

private:
    Ref m_callee;
    ValueId m_name = noValue;
    Cost m_cost = Cost::Nothing;
    Effect m_effect = Effect::Nothing;
};

} // namespace waymark::python
