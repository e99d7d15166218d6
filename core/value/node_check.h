#pragma once

#include "core/value/value_store.h"

namespace waymark {

/// Checks that a node from outside, with those children if it has any, keeps the promises that Kind and Node make about
/// structure. Returns its header with its flags worked out anew, or throws Error. What its bytes spell, and
/// whether an Array's or Frame's lengths agree, is left to whoever reads it.
[[nodiscard]] Node checkedNode(const ValueStore& store, Node header, std::span<const ValueId> children);

} // namespace waymark
