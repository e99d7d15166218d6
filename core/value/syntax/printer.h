#pragma once

#include "core/value/value.h"

#include <string>

namespace waymark::syntax {

/// A value as text, or the start of it.
struct Printout {
    /// Valid UTF-8 on one line.
    std::string text;
    /// False if printing stopped, a little past the limit.
    bool isWhole = true;
    /// Why the text is no literal, if it is none: `a generator`, `a damaged part`.
    std::string obstacle;
};

/// Prints until there are more than `limit` characters, in time that grows with the limit rather than with the value.
/// A Set is sorted only if it has no more members than a few times the limit.
/// If the value is a part of `outermost`, what its Cycles lead to is spelled out and numbered anew.
[[nodiscard]] Printout print(Value value, std::size_t limit, Value outermost = {});

} // namespace waymark::syntax
