#pragma once

#include "core/value/literal.h"
#include "tests/support/python_task.h"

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

/// `assigned x: 1`, `computed: [2]`, `called: sorted`
inline QString spelled(const Footprint& footprint, Step step) {
    const Site& site = footprint.siteAt(step);
    const Value value = footprint.valueAt(step);
    const std::string text = isValueKind(site.kind) ? display(value, 200) : value.bytes();
    return QString::fromStdString(std::string(name(site.kind)) + (site.variable.empty() ? "" : " ") + site.variable +
                                  (text.empty() ? "" : ": ") + text);
}

/// The observations whose spelling starts with one of the prefixes, or all of them.
inline QStringList spelled(const Footprint& footprint, const QStringList& prefixes = {}) {
    QStringList result;
    for (Step step = 0; step < footprint.stepCount(); ++step) {
        const QString text = spelled(footprint, step);
        if (prefixes.empty() ||
            std::ranges::any_of(prefixes, [&](const QString& one) { return text.startsWith(one); })) {
            result.append(text);
        }
    }
    return result;
}

} // namespace waymark::test
