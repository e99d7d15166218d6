#pragma once

#include "core/footprint/extremes.h"

namespace waymark::ui {

/// Whether it is a real number or a boolean.
[[nodiscard]] bool isPlottable(Value value);
/// The number that a value stands for in a picture, or NaN.
[[nodiscard]] double plotted(Value value);

/// The cells of a list, a Series or an Array of one dimension, if they seem to be numbers. Otherwise no value.
[[nodiscard]] Value numberList(Value value);

/// `count` evenly spaced elements of a list, which has at least that many.
[[nodiscard]] std::vector<double> sampleNumbers(Value list, std::size_t count);

/// How far `number` lies from the least to the greatest, from 0 to 1. An infinity lies at its end, and NaN at 0.
[[nodiscard]] double shareOf(double number, Bounds bounds);

} // namespace waymark::ui
