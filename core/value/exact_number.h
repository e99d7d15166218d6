#pragma once

#include "core/value/value.h"

#include <gmpxx.h>
#include <optional>

namespace waymark {

/// The longest BigInteger, in hexadecimal digits, that takes part in arithmetic. Longer ones are only equal or not.
inline constexpr std::size_t maxArithmeticDigits = std::size_t{1} << 18;

/// The real part of a number, without rounding. None if it is not finite, is damaged or has too many digits.
[[nodiscard]] std::optional<mpq_class> exactValue(Value number);

/// The count of bytes that spell a BigInteger or the BigIntegers in a Ratio.
[[nodiscard]] std::size_t digitCount(Value number);

/// Stores an Integer, BigInteger or Ratio, whichever fits. `number` is in lowest terms.
[[nodiscard]] ValueId storeExact(ValueStore& store, ValueId type, const mpq_class& number);

} // namespace waymark
