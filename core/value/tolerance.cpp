#include "core/value/tolerance.h"

#include "core/value/exact_number.h"

#include <cmath>

namespace waymark {
namespace {

/// A number as doubles, and how far these can be trusted.
struct Approximation {
    explicit Approximation(Value number) : value(number.complex()) {
        constexpr double firstRoundedInteger = 0x1p53;
        const Kind kind = number.kind();
        isFloat = kind == Kind::Real || kind == Kind::Complex;
        isExact = isFloat || (kind == Kind::Integer && std::abs(value.real()) < firstRoundedInteger);
    }

    [[nodiscard]] bool isNan() const { return isFloat && (std::isnan(value.real()) || std::isnan(value.imag())); }
    [[nodiscard]] bool isInfinite() const { return isFloat && (std::isinf(value.real()) || std::isinf(value.imag())); }

    std::complex<double> value;
    bool isFloat = false;
    bool isExact = false;
};

double modulus(std::complex<double> number) {
    return number.imag() == 0 ? std::abs(number.real()) : std::abs(number);
}

/// For finite numbers and a finite tolerance.
bool isExactlyWithin(Value expected, Value observed, Tolerance tolerance) {
    const auto expectedReal = exactValue(expected);
    const auto observedReal = exactValue(observed);
    if (!expectedReal || !observedReal) {
        return false;
    }
    const std::complex<double> rounded = expected.complex();
    const mpq_class size =
        rounded.imag() == 0 ? mpq_class(abs(*expectedReal)) : mpq_class(2 * mpq_class(std::abs(rounded / 2.0)));
    const mpq_class allowed = tolerance.absolute + tolerance.relative * size;
    const mpq_class across = *observedReal - *expectedReal;
    const mpq_class up = mpq_class(observed.complex().imag()) - rounded.imag();
    return up == 0 ? abs(across) <= allowed : across * across + up * up <= allowed * allowed;
}

} // namespace

Tolerance Tolerance::forFloats(const MatchOptions& options, bool singlePrecision) {
    if (options.atol || options.rtol) {
        return {std::fmax(options.atol.value_or(0), 0), std::fmax(options.rtol.value_or(0), 0)};
    }
    return {1e-12, singlePrecision ? 1e-5 : 1e-9};
}

bool numbersMatch(Value expected, Value observed, const MatchOptions& options) {
    const bool isExplicit = options.atol || options.rtol;
    if (!isExplicit && expected.kind() == Kind::Integer && observed.kind() == Kind::Integer) {
        return expected.integer() == observed.integer();
    }
    const Approximation wanted(expected);
    const Approximation seen(observed);
    if (wanted.isNan() || seen.isNan()) {
        return wanted.isNan() && seen.isNan();
    }
    if (wanted.isInfinite() || seen.isInfinite()) {
        return wanted.isInfinite() && seen.isInfinite() && wanted.value == seen.value;
    }

    Tolerance tolerance;
    if (isExplicit || wanted.isFloat || seen.isFloat) {
        tolerance = Tolerance::forFloats(options, expected.isSinglePrecision() || observed.isSinglePrecision());
    }
    if (std::isinf(tolerance.absolute) || std::isinf(tolerance.relative)) {
        return true;
    }
    const double gap = modulus(seen.value - wanted.value);
    const double allowed = tolerance.absolute + tolerance.relative * modulus(wanted.value);
    if (std::isfinite(gap) && std::isfinite(allowed)) {
        if (wanted.isExact && seen.isExact) {
            return gap <= allowed;
        }
        const double rounding = 1e-12 * (gap + allowed + modulus(wanted.value)) + std::numeric_limits<double>::min();
        if (gap > allowed + rounding) {
            return false;
        }
    }
    return isExactlyWithin(expected, observed, tolerance);
}

} // namespace waymark
