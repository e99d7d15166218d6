#pragma once

#include <QString>

namespace waymark {

/// Something in a task that its author should look at, with the culprit.
struct Problem {
    enum class Severity : std::uint8_t { Warning, Error };

    Severity severity = Severity::Error;
    QString message;
    /// The culprit within the task: "solution/sort.py", "samples/fail/NAME", "references/NAME.json", "meta.xml".
    /// The solution as a whole is "solution".
    QString location;
    /// In that file, or 0.
    std::uint32_t line = 0;
    /// The test or the annotation at fault, if one is.
    QString test;
    std::uint64_t annotation = 0; ///< An AnnotationId.

    bool operator==(const Problem&) const = default;
};

} // namespace waymark
