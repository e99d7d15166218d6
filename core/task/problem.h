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
    /// In a notebook, that line as users know it: "cell 3, line 2".
    QString cellPlace;
    /// The test or the annotation at fault, if one is.
    QString test;
    std::uint64_t annotation = 0; ///< An AnnotationId.

    /// "solution/sort.py:8", or "solution/sort.ipynb cell 3, line 2".
    [[nodiscard]] QString place() const {
        return line == 0 ? location
                         : location + (cellPlace.isEmpty() ? u':' + QString::number(line) : u' ' + cellPlace);
    }

    bool operator==(const Problem&) const = default;
};

} // namespace waymark
