#pragma once

#include "core/task/task.h"

#include <QSet>

namespace waymark {

/// A stretch of a solution's code that students are to write: its template lacks it.
struct Passage {
    /// Of the solution's file, within the task.
    QString location;
    /// Without white space, braces and comments.
    QByteArrayList lines;
    /// The first of them as it was written.
    QString opening;
    /// It has a loop, a branch or a `return`.
    bool hasLogic = false;
};

/// Recognises the passages of a task's solution where a text quotes one, or holds it as a comment.
///
/// Only a whole passage counts, and only one of three lines or more with a loop, a branch or a `return`: less may be a
/// hint, or the same by chance. Code that a template or an include has is given on purpose, and is no passage.
class Passages {
public:
    explicit Passages(const Task& task);

    /// The first whose lines the text has in their order, whatever lies between them. Null if there is none.
    [[nodiscard]] const Passage* quotedIn(const QByteArray& text) const;

private:
    void addPassagesOf(const QString& location, const QByteArray& code, const QByteArray& templateCode);

    bool m_isJava;
    QList<Passage> m_passages;
    QSet<QByteArray> m_lines;
};

/// The sources of a notebook's cells, one after another.
[[nodiscard]] QByteArray shownByNotebook(const QByteArray& json);

} // namespace waymark
