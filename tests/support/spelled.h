#pragma once

#include "core/footprint/footprint.h"
#include "core/value/literal.h"

#include <QStringList>

namespace waymark::test {

/// `assigned x: 1`, `computed: [2]`, `called: sorted`
inline QString spelled(const Footprint& footprint, Step step) {
    const Site& site = footprint.siteAt(step);
    const Value value = footprint.valueAt(step);
    const std::string text = isValueKind(site.kind) ? display(value, 200) : value.bytes();
    return QString::fromStdString(std::string(name(site.kind)) + (site.variable.empty() ? "" : " ") + site.variable +
                                  (text.empty() ? "" : ": ") + text);
}

/// The observations whose spelling starts with one of the prefixes, or all of them.
inline QStringList spelled(const Footprint& footprint, const QStringList& prefixes = {},
                           std::optional<TestId> onlyTest = {}) {
    QStringList result;
    for (Step step = 0; step < footprint.stepCount(); ++step) {
        if (onlyTest && footprint.testAt(step) != onlyTest) {
            continue;
        }
        const QString text = spelled(footprint, step);
        if (prefixes.empty() ||
            std::ranges::any_of(prefixes, [&](const QString& one) { return text.startsWith(one); })) {
            result.append(text);
        }
    }
    return result;
}

} // namespace waymark::test
