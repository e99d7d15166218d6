#pragma once

#include "core/value/syntax/call.h"
#include "core/value/syntax/vocabulary.h"

namespace waymark::syntax {

/// A date, time, date and time, or duration in ISO 8601, spelled as footprints spell it. None if it is no such thing.
[[nodiscard]] std::optional<std::string> canonicalTemporal(Constructor constructor, std::string_view text);

/// From a text, or from the numbers that Python's constructor takes.
[[nodiscard]] ValueId makeTemporal(const Call& call, Constructor constructor);

} // namespace waymark::syntax
