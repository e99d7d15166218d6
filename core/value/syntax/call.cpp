#include "core/value/syntax/call.h"

#include "core/value/exact_number.h"
#include "core/value/family.h"
#include "core/value/literal.h"
#include "core/value/syntax/tables.h"
#include "core/value/syntax/temporal.h"
#include "core/value/syntax/vocabulary.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>

#include <cmath>

namespace waymark::syntax {
namespace {

bool is(Value value, Kind kind) {
    return value && value.kind() == kind;
}

ValueId retyped(const Call& call, Value value, ValueId type) {
    ValueStore& store = call.store;
    switch (value.kind()) {
    case Kind::None: return store.none(type);
    case Kind::Boolean: return store.boolean(type, value.boolean());
    case Kind::Integer: return store.integer(type, value.integer());
    case Kind::Real: return store.real(type, value.real(), value.isSinglePrecision());
    case Kind::Complex: return store.complex(type, value.complex(), value.isSinglePrecision());
    case Kind::Range:
        return store.range(type, value.startAndStep().first, value.startAndStep().second,
                           static_cast<std::uint32_t>(value.size()));
    case Kind::Cycle: call.fail("A cycle has no type of its own.");
    default: break;
    }
    if (isMadeOfValues(value.kind())) {
        return store.fromValues(value.kind(), type, call.elementsOf(value));
    }
    call.spend(value.size());
    return store.fromBytes(value.kind(), type, value.bytes());
}

ValueId typeNamed(const Call& call, std::string_view name) {
    if (name.size() > Node::maxBytes) {
        call.fail("The name of this type is too long.");
    }
    return call.store.name(name);
}

ValueId makeFromKeywords(const Call& call, Kind kind) {
    std::vector<ValueId> entries;
    absl::flat_hash_set<std::string_view> seen;
    for (const auto& [keyword, value] : call.arguments) {
        if (!seen.insert(keyword).second) {
            call.fail("'" + std::string(keyword) + "' is given twice.");
        }
        entries.push_back(call.store.entry(call.store.fromBytes(Kind::Text, call.store.name("str"), keyword), value));
    }
    return call.store.fromValues(kind, typeNamed(call, call.name), entries);
}

ValueId makeObject(const Call& call) {
    const auto given = call.bind({"name", "fields"});
    if (!is(given[0], Kind::Text) || !is(given[1], Kind::Dict)) {
        call.failLike("'Node', {'key': 1}");
    }
    for (const Value entry : given[1]) {
        if (entry[0].kind() != Kind::Text) {
            call.fail("The name of a field must be a text.");
        }
    }
    return call.store.fromValues(Kind::Object, typeNamed(call, given[0].bytes()), call.elementsOf(given[1]));
}

ValueId makeCollection(const Call& call, Kind kind) {
    const Value source = call.bind({"iterable"})[0];
    if (source && (kind == Kind::Dict ? !is(source, kind) : !isList(source.kind()) && !is(source, Kind::Set))) {
        call.failLike(kind == Kind::Dict ? "{'a': 1}" : "[1, 2]");
    }
    std::vector<ValueId> elements = source ? call.elementsOf(source) : std::vector<ValueId>();
    return kind == Kind::Set ? makeSet(call.store, call.type(), std::move(elements))
                             : call.store.fromValues(kind, call.type(), elements);
}

ValueId makeRange(const Call& call) {
    const auto given = call.bind({"start", "stop", "step"});
    if (!given[0] || !std::ranges::all_of(given, [](Value bound) { return !bound || isNumber(bound.kind()); })) {
        call.failLike("0, 9");
    }
    const auto whole = [&](Value bound) {
        const auto exact = exactValue(bound);
        if (!exact || (bound.kind() != Kind::Integer && bound.kind() != Kind::BigInteger)) {
            call.failLike("0, 9");
        }
        return exact->get_num();
    };
    const mpz_class start = given[1] ? whole(given[0]) : 0;
    const mpz_class stop = whole(given[1] ? given[1] : given[0]);
    const mpz_class step = given[2] ? whole(given[2]) : 1;
    if (step == 0) {
        call.fail("The step of a range cannot be 0.");
    }
    const mpz_class size = std::max(mpz_class((stop - start + step - sgn(step)) / step), mpz_class(0));
    const mpz_class last = size == 0 ? start : start + (size - 1) * step;
    if (!size.fits_uint_p() || !start.fits_slong_p() || !step.fits_slong_p() || !last.fits_slong_p()) {
        call.fail("This range is too large.");
    }
    return call.store.range(call.type(), start.get_si(), step.get_si(), static_cast<std::uint32_t>(size.get_ui()));
}

ValueId makeFloat(const Call& call, bool isComplex, bool isSingle) {
    const auto given = isComplex ? call.bind({"real", "imag"}) : call.bind({"x"});
    const auto part = [&](Value value) -> std::complex<double> {
        if (double number = 0; is(value, Kind::Text) && absl::SimpleAtod(value.bytes(), &number)) {
            return number;
        }
        if (!value || !isNumber(value.kind()) || (!isComplex && value.kind() == Kind::Complex)) {
            call.failLike(isComplex ? "1, 2" : "0.5");
        }
        return value.complex();
    };
    std::complex<double> number = part(given[0]);
    if (isComplex && given[1]) {
        number.imag(part(given[1]).real());
    }
    const auto rounded = [isSingle](double wide) { return isSingle ? static_cast<float>(wide) : wide; };
    return isComplex ? call.store.complex(call.type(), {rounded(number.real()), rounded(number.imag())}, isSingle)
                     : call.store.real(call.type(), rounded(number.real()), isSingle);
}

/// Reads `-12.5e3`.
std::optional<mpq_class> parseDecimal(const Call& call, std::string text) {
    int exponent = 0;
    if (const std::size_t mark = text.find('e'); mark != std::string::npos) {
        if (!absl::SimpleAtoi(text.substr(mark + 1), &exponent)) {
            return std::nullopt;
        }
        text.resize(mark);
    }
    std::int64_t scale = exponent;
    if (const std::size_t point = text.find('.'); point != std::string::npos) {
        text.erase(point, 1);
        scale -= static_cast<std::int64_t>(text.size() - point);
    }
    const std::string digits = text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    if (digits.empty() || !std::ranges::all_of(digits, isDigit)) {
        return std::nullopt;
    }
    const auto places = static_cast<std::size_t>(std::abs(scale));
    if (digits.size() + places > maxArithmeticDigits) {
        call.fail("This number has too many digits.");
    }
    call.spend(places);
    mpz_class power;
    mpz_ui_pow_ui(power.get_mpz_t(), 10, places);
    const mpq_class number = mpz_class(digits, 10) * (text.starts_with('-') ? -1 : 1);
    return scale < 0 ? mpq_class(number / power) : mpq_class(number * power);
}

ValueId makeExact(const Call& call, bool isDecimal) {
    const auto given = isDecimal ? call.bind({"value"}) : call.bind({"numerator", "denominator"});
    const auto textOf = [](Value text) {
        return absl::StrReplaceAll(absl::AsciiStrToLower(text.bytes()), {{"_", ""}, {" ", ""}});
    };
    for (const Value part : given) {
        if (is(part, Kind::BigInteger) && digitCount(part) > maxArithmeticDigits) {
            call.fail("This number has too many digits.");
        }
    }
    std::optional<mpq_class> number;
    std::optional<mpq_class> divisor = 1;
    if (is(given[0], Kind::Text)) {
        const std::string text = textOf(given[0]);
        const std::size_t slash = isDecimal ? std::string::npos : text.find('/');
        number = parseDecimal(call, text.substr(0, slash));
        if (slash != std::string::npos) {
            divisor = parseDecimal(call, text.substr(slash + 1));
        }
        if (double special = 0; !number && isDecimal && absl::SimpleAtod(text, &special) && !std::isfinite(special)) {
            return call.store.real(call.type(), special);
        }
    } else if (given[0] && given[0].kind() != Kind::Complex) {
        number = exactValue(given[0]);
    }
    if (!isDecimal && given[1]) {
        divisor = exactValue(given[1]);
    }
    if (!number || !divisor) {
        call.failLike(isDecimal ? "'2.5'" : "1, 3");
    }
    if (*divisor == 0) {
        call.fail("The denominator cannot be 0.");
    }
    return storeExact(call.store, call.type(), *number / *divisor);
}

std::string soleText(const Call& call, std::string_view example) {
    const Value text = call.bind({"text"})[0];
    if (!is(text, Kind::Text)) {
        call.failLike(example);
    }
    return text.bytes();
}

ValueId makeCycle(const Call& call) {
    const Value number = call.bind({"number"})[0];
    if (!is(number, Kind::Integer) || !std::in_range<std::uint32_t>(number.integer())) {
        call.failLike("0");
    }
    return call.store.cycle(static_cast<std::uint32_t>(number.integer()));
}

} // namespace

void Call::fail(const std::string& cause) const {
    throw LiteralError(cause, offset);
}

void Call::failLike(std::string_view exampleArguments) const {
    fail("Write this as " + std::string(name) + "(" + std::string(exampleArguments) + ").");
}

void Call::spend(std::size_t amount) const {
    if (amount > allowance) {
        fail("This value is too large.");
    }
    allowance -= amount;
}

std::vector<Value> Call::bind(std::initializer_list<std::string_view> parameters) const {
    std::vector<Value> bound(parameters.size());
    for (std::size_t position = 0; const auto& [keyword, value] : arguments) {
        const std::size_t index =
            keyword.empty() ? position++
                            : static_cast<std::size_t>(std::ranges::find(parameters, keyword) - parameters.begin());
        if (index >= bound.size()) {
            fail(std::string(name) +
                 (keyword.empty() ? " has too many arguments." : " has no argument '" + std::string(keyword) + "'."));
        }
        if (bound[index]) {
            fail("'" + std::string(std::data(parameters)[index]) + "' is given twice.");
        }
        bound[index] = store[value];
    }
    return bound;
}

std::vector<ValueId> Call::elementsOf(Value container) const {
    // A range's elements take no room in the text, and much in the store.
    constexpr std::size_t newElementCost = 16;
    spend(container.size() * (container.kind() == Kind::Range ? newElementCost : 1));
    std::vector<ValueId> elements;
    elements.reserve(container.size());
    for (const Value element : container) {
        elements.push_back(element.id() != noValue
                               ? element.id()
                               : retyped(*this, element, store.name(std::string(element.typeName()))));
    }
    return elements;
}

ValueId Call::list(std::span<const ValueId> elements) const {
    return store.fromValues(Kind::Sequence, store.name("list"), elements);
}

bool cannotRepeat(Value member) {
    const Family family = familyOf(member.kind());
    return family != Family::Unmatchable && !isContainer(family) && member.typeName() != "NaTType" &&
           !(family == Family::Number && std::isnan(std::norm(member.complex())));
}

ValueId makeSet(ValueStore& store, ValueId type, std::vector<ValueId> members) {
    absl::flat_hash_set<ValueId> seen;
    std::erase_if(members, [&](ValueId id) { return !seen.insert(id).second && cannotRepeat(store[id]); });
    return store.fromValues(Kind::Set, type, members);
}

ValueId evaluate(const Call& call) {
    const Constructor constructor = constructorNamed(call.name);
    ValueStore& store = call.store;
    if (std::ranges::none_of(call.arguments, &std::string_view::empty, &Call::Argument::keyword)) {
        if (call.arguments.empty() ? constructor == Constructor::Unlisted : namesObjectWithFields(call.name)) {
            return makeFromKeywords(call, Kind::Object);
        }
        if (constructor == Constructor::Dict) {
            return makeFromKeywords(call, Kind::Dict);
        }
    }
    switch (constructor) {
    case Constructor::Sequence: return makeCollection(call, Kind::Sequence);
    case Constructor::Set: return makeCollection(call, Kind::Set);
    case Constructor::Dict: return makeCollection(call, Kind::Dict);
    case Constructor::Range: return makeRange(call);
    case Constructor::Real: return makeFloat(call, false, false);
    case Constructor::SingleReal: return makeFloat(call, false, true);
    case Constructor::Complex: return makeFloat(call, true, false);
    case Constructor::SingleComplex: return makeFloat(call, true, true);
    case Constructor::Fraction: return makeExact(call, false);
    case Constructor::Decimal: return makeExact(call, true);
    case Constructor::Date:
    case Constructor::Time:
    case Constructor::DateTime:
    case Constructor::Duration: return makeTemporal(call, constructor);
    case Constructor::Array: return makeArray(call);
    case Constructor::Series: return makeSeries(call);
    case Constructor::Frame: return makeFrame(call);
    case Constructor::Cycle: return makeCycle(call);
    case Constructor::Object: return makeObject(call);
    case Constructor::Path:
        return store.fromBytes(Kind::Path, store.name(call.name == "Path" ? "PosixPath" : call.name),
                               soleText(call, "'data/a.txt'"));
    case Constructor::Temporal: return store.fromBytes(Kind::Temporal, call.type(), soleText(call, "'2024-05'"));
    case Constructor::EnumMember: {
        const std::string text = soleText(call, "'Size.SMALL'");
        return store.fromBytes(Kind::EnumMember, store.name(text.substr(0, text.find('.'))), text);
    }
    case Constructor::Typed: {
        const auto given = call.bind({"name", "value"});
        if (!is(given[0], Kind::Text) || !given[1]) {
            call.failLike("'Stack', [1, 2]");
        }
        return retyped(call, given[1], typeNamed(call, given[0].bytes()));
    }
    case Constructor::Unlisted: break;
    }
    if (call.arguments.size() != 1) {
        call.fail("Name each field of an object, as in " + std::string(call.name) + "(x=1, y=2).");
    }
    return retyped(call, store[call.arguments.front().value], typeNamed(call, call.name));
}

} // namespace waymark::syntax
