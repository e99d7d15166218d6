#pragma once

#include "tests/support/python_task.h"
#include "tests/support/spelled.h"

#include <QStringList>

namespace waymark::test {

/// The one that has numpy and pandas, unless WAYMARK_PYTHON names another.
inline QString pythonWithLibraries() {
    return qEnvironmentVariable("WAYMARK_PYTHON", systemPython().interpreter);
}

inline Footprint traced(const QString& program, const Limits& limits = {}) {
    const Script script{.main = "program.py", .files = {{"program.py", program.toUtf8()}}};
    return std::move(runScript(script, limits, {.interpreter = pythonWithLibraries()}).value().footprint);
}

} // namespace waymark::test
