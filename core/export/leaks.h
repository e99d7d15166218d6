#pragma once

#include "core/task/task.h"

namespace waymark {

/// Something that students would see, and that gives away what they must not.
struct Leak {
    /// Both within the task. They are the same for a solution that is marked public.
    QString location;
    QString secret;
    /// The secret is a solution, not a hidden test or a reference.
    bool isSolution = false;
    /// It is the statement or a template, which no package can do without.
    bool isEssential = false;
    /// If it has only a passage of the solution, the first line of that.
    QString excerpt;

    /// What is wrong with the file at `location`: "it holds solution/sort.py".
    [[nodiscard]] QString cause() const;
    /// Throws an Error with the cause and the remedy.
    [[noreturn]] void refuse() const;
};

/// Looks at the statement, its attachments and the public files for the solution, the passing samples, the hidden tests
/// and the references. It finds a whole copy of one, whatever its white space, also within a longer text, a web page, a
/// notebook or a zip, and it finds the solution's Passages. It finds nothing that was reworded. The result is by
/// location.
[[nodiscard]] QMap<QString, Leak> findLeaks(const Task& task);

} // namespace waymark
