#pragma once

#include "core/task/task.h"

namespace waymark {

/// A zip of the files, with fixed dates and permissions, so that the same files always give the same bytes.
[[nodiscard]] QByteArray zipped(const FileMap& files);

} // namespace waymark
