#pragma once

#include "core/export/package.h"

namespace waymark {

/// A zip of the entries, with fixed dates and permissions, so that the same entries always give the same bytes.
[[nodiscard]] QByteArray zipped(const QList<PackageEntry>& entries);

} // namespace waymark
