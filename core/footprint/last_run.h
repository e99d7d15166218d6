#pragma once

#include "core/footprint/footprint.h"

namespace waymark {

/// A process that traces itself has one journal for all its runs. This gives the last of them, which starts at that
/// byte, as if nothing had come before it. Throws Error.
[[nodiscard]] Footprint lastRunOf(std::string_view journal, std::size_t start);

} // namespace waymark
