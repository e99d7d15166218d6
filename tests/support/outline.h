#pragma once

#include "core/annotation/description.h"

#include <QStringList>

namespace waymark::test {

/// Trees on one line: `In order(1, 2), never calls sorted`.
inline QString outline(std::span<const Annotation> annotations) {
    QStringList parts;
    for (const Annotation& annotation : annotations) {
        const bool isLeaf = arity(annotation.kind) == Arity::Leaf;
        parts.append(QString::fromStdString(describe(annotation)) +
                     (isLeaf ? QString() : '(' + outline(annotation.children) + ')'));
    }
    return parts.join(", ");
}

inline QString outline(const Annotation& annotation) {
    return outline({&annotation, 1});
}

} // namespace waymark::test
