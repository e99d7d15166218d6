#pragma once

#include "core/regions/outline.h"

#include <QSet>

namespace waymark::java {

/// Which members of a task's code can make a difference to its tests.
class Reach {
public:
    /// A test or an included file, which the compiler reads whole.
    void addCaller(const Outline& outline);
    /// A template or a solution.
    void addCode(const Outline& outline);

    /// False for a field or a method that no caller names, unless it may be what makes a subclass or a lambda legal.
    [[nodiscard]] bool covers(const Outline& outline, const Declaration& member) const;

private:
    /// Loops and `try` call these two without naming them.
    QSet<QString> m_words{QStringLiteral("iterator"), QStringLiteral("close")};
    QSet<QString> m_supertypes;
};

/// A source cut down to what the tests can see of it. The compiler reads that quickly, is not misled by half-typed
/// code in it, and need not be asked again when only a body, a comment or a member out of reach has changed.
struct Skeleton {
    QByteArray source;
    /// Each declaration starts a line. For each line, from 0, this has its index or -1.
    std::vector<int> declarations;
};

[[nodiscard]] Skeleton skeletonOf(const Outline& outline, const Reach& reach);

} // namespace waymark::java
