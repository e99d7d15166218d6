#include "core/value/literal.h"

#include "core/value/syntax/printer.h"
#include "core/value/syntax/vocabulary.h"
#include "core/value/value_store.h"

namespace waymark {
namespace {

std::string limitsOfLiterals() {
    return "An expected value may take at most " + std::to_string(Literal::maxTextBytes >> 20) +
           " MiB as text, and be nested at most " + std::to_string(Literal::maxDepth) + " deep.";
}

bool isWithinLimits(const syntax::Printout& printout) {
    return printout.isWhole && printout.text.size() <= Literal::maxTextBytes;
}

} // namespace

struct Literal::Data {
    ValueStore store;
    ValueId id = noValue;
    std::string text;
};

Literal::Literal() {
    static const Literal none = parse("None");
    m_data = none.m_data;
}

Literal Literal::parse(std::string_view text) {
    auto data = std::make_shared<Data>();
    data->id = parseLiteral(text, data->store);
    syntax::Printout printout = syntax::print(data->store[data->id], maxTextBytes);
    if (!printout.obstacle.empty()) {
        throw LiteralError("This value holds " + printout.obstacle + ".", 0);
    }
    if (!isWithinLimits(printout)) {
        throw LiteralError(limitsOfLiterals(), 0);
    }
    data->text = std::move(printout.text);
    return Literal(std::move(data));
}

Literal Literal::of(Value value) {
    return of(value, value);
}

Literal Literal::of(Value part, Value outermost) {
    const auto refusal = [part](const std::string& reason) {
        return Error(display(part, 40) + " cannot be an expected value. " + reason);
    };
    const syntax::Printout printout = syntax::print(part, maxTextBytes, outermost);
    if (!printout.obstacle.empty()) {
        throw refusal((part.kind() == Kind::Opaque ? "It is " : "It holds ") + printout.obstacle + ".");
    }
    if (!isWithinLimits(printout)) {
        throw refusal(limitsOfLiterals());
    }
    // Going by way of the text makes sure that the value is the same after saving and loading.
    try {
        return parse(printout.text);
    } catch (const LiteralError& error) {
        throw refusal(error.what());
    }
}

Value Literal::value() const {
    return m_data->store[m_data->id];
}

const std::string& Literal::text() const {
    return m_data->text;
}

bool Literal::operator==(const Literal& other) const {
    return m_data == other.m_data || text() == other.text();
}

std::string display(Value value, std::size_t maxCharacters, Value outermost) {
    if (maxCharacters == 0) {
        return {};
    }
    maxCharacters = std::min(maxCharacters, Literal::maxTextBytes);
    syntax::Printout printout = syntax::print(value, maxCharacters, outermost);
    if (printout.isWhole) {
        return std::move(printout.text);
    }
    std::string_view rest = printout.text;
    for (std::size_t kept = 1; kept < maxCharacters && !rest.empty(); ++kept) {
        rest.remove_prefix(syntax::firstCharacter(rest).value_or(syntax::Character{0, 1}).size);
    }
    printout.text.resize(printout.text.size() - rest.size());
    return printout.text + "…";
}

} // namespace waymark
