#pragma once

#include "core/regions/outline.h"

namespace waymark::java {

/// A source cut down to what other files can see of it. The compiler reads that quickly, is not misled by half-typed
/// code in it, and need not be asked again when only a body or a comment has changed.
struct Skeleton {
    QByteArray source;
    /// Each declaration starts a line. For each line, from 0, this has its index or -1.
    std::vector<int> declarations;
};

[[nodiscard]] Skeleton skeletonOf(const Outline& outline);

} // namespace waymark::java
