#include "core/value/exact_number.h"

#include "core/value/value_store.h"

#include <array>
#include <cmath>

namespace waymark {
namespace {

std::optional<mpz_class> exactInteger(Value integer) {
    if (integer.kind() == Kind::Integer) {
        return mpz_class(integer.integer());
    }
    if (integer.kind() != Kind::BigInteger || integer.size() > maxArithmeticDigits) {
        return std::nullopt;
    }
    const std::string spelling = integer.bytes();
    const std::string_view magnitude = std::string_view(spelling).substr(spelling.starts_with('-') ? 1 : 0);
    if (magnitude.size() < 3 || !magnitude.starts_with("0x") || magnitude[2] == '0' ||
        magnitude.find_first_not_of("0123456789abcdef", 2) != std::string_view::npos) {
        return std::nullopt;
    }
    return mpz_class(spelling, 0);
}

} // namespace

std::optional<mpq_class> exactValue(Value number) {
    if (number.kind() == Kind::Real || number.kind() == Kind::Complex) {
        return std::isfinite(number.real()) ? std::optional(mpq_class(number.real())) : std::nullopt;
    }
    if (number.kind() != Kind::Ratio) {
        const auto integer = exactInteger(number);
        return integer ? std::optional(mpq_class(*integer)) : std::nullopt;
    }
    const auto numerator = exactInteger(number[0]);
    const auto denominator = exactInteger(number[1]);
    if (!numerator || !denominator || *denominator <= 0) {
        return std::nullopt;
    }
    mpq_class ratio(*numerator, *denominator);
    ratio.canonicalize();
    return ratio;
}

std::size_t digitCount(Value number) {
    return number.kind() == Kind::Ratio ? number[0].size() + number[1].size() : number.size();
}

ValueId storeExact(ValueStore& store, ValueId type, const mpq_class& number) {
    const auto storeInteger = [&store](ValueId integerType, const mpz_class& integer) {
        if (integer.fits_slong_p()) {
            return store.integer(integerType, integer.get_si());
        }
        const std::string digits = mpz_class(abs(integer)).get_str(16);
        return store.fromBytes(Kind::BigInteger, integerType, (integer < 0 ? "-0x" : "0x") + digits);
    };
    if (number.get_den() == 1) {
        return storeInteger(type, number.get_num());
    }
    const ValueId partType = store.name("int");
    const std::array parts{storeInteger(partType, number.get_num()), storeInteger(partType, number.get_den())};
    return store.fromValues(Kind::Ratio, type, parts);
}

} // namespace waymark
