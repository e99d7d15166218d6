#include "ui/run/numbers.h"

namespace waymark::ui {

bool isPlottable(Value value) {
    const Kind kind = value.kind();
    return kind == Kind::Boolean || (isNumber(kind) && kind != Kind::Complex);
}

double plotted(Value value) {
    if (!isPlottable(value)) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    return value.kind() == Kind::Boolean ? static_cast<double>(value.boolean()) : value.real();
}

Value numberList(Value value) {
    const Kind kind = value.kind();
    const Value list = kind == Kind::Series || (kind == Kind::Array && value[0].size() == 1) ? value[1] : value;
    const std::size_t size = isList(list.kind()) ? list.size() : 0;
    const bool seemsNumeric =
        size > 0 && isPlottable(list[0]) && isPlottable(list[size / 2]) && isPlottable(list[size - 1]);
    return seemsNumeric ? list : Value();
}

std::vector<double> sampleNumbers(Value list, std::size_t count) {
    std::vector<double> numbers;
    numbers.reserve(count);
    const std::size_t size = list.size();
    for (std::size_t i = 0; i < count; ++i) {
        numbers.push_back(plotted(list[i * size / count]));
    }
    return numbers;
}

double shareOf(double number, Bounds bounds) {
    if (!std::isfinite(number)) {
        return number > 0 ? 1 : 0;
    }
    // Halving first keeps the difference of two huge numbers finite.
    const double extent = bounds.max / 2 - bounds.min / 2;
    return extent > 0 ? std::clamp((number / 2 - bounds.min / 2) / extent, 0.0, 1.0) : 0;
}

} // namespace waymark::ui
