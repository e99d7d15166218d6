#pragma once

#include "core/value/value.h"

#include <optional>
#include <string>

// How single numbers and texts are written, without regard to their types.

namespace waymark::syntax {

/// The shortest digits that give the number back, as Python's repr() lays them out.
[[nodiscard]] std::string spellReal(double number, bool singlePrecision);
[[nodiscard]] std::string spellComplex(std::complex<double> number, bool singlePrecision);
/// In decimal, or if very long in hexadecimal, which may be cut once it is past `limit` characters. None if damaged.
[[nodiscard]] std::optional<std::string> spellInteger(Value integer, std::size_t limit);
/// `2.5` or `NaN`. None if the number has no short and finite decimal expansion.
[[nodiscard]] std::optional<std::string> spellDecimal(Value number);

/// In quotes, with escapes for all that is not printable. A byte that is no UTF-8 shows as U+FFFD and sets `isDamaged`.
[[nodiscard]] std::string quoteText(std::string_view text, bool& isDamaged);
[[nodiscard]] std::string quoteBytes(std::string_view bytes);

} // namespace waymark::syntax
