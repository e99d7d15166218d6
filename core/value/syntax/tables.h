#pragma once

#include "core/value/syntax/call.h"

namespace waymark::syntax {

[[nodiscard]] ValueId makeArray(const Call& call);
[[nodiscard]] ValueId makeSeries(const Call& call);
[[nodiscard]] ValueId makeFrame(const Call& call);

/// Whether a value is a list of dimensions whose product is `cellCount`.
[[nodiscard]] bool dimensionsFit(Value dimensions, std::size_t cellCount);

} // namespace waymark::syntax
