#include "core/value/cycle_targets.h"
#include "core/value/literal.h"
#include "core/value/syntax/call.h"
#include "core/value/syntax/scanner.h"
#include "core/value/syntax/vocabulary.h"

#include <absl/container/flat_hash_set.h>

namespace waymark {
namespace syntax {
namespace {

/// Reads a literal. Open brackets wait on a stack, so depth costs no recursion.
class Parser {
public:
    Parser(std::string_view text, ValueStore& store) : m_scanner(text, store), m_store(store) {}

    ValueId parse() {
        ValueId value = noValue;
        while (value == noValue || !m_open.empty()) {
            value = value == noValue ? beginValue() : addToBracket(value);
        }
        if (!m_scanner.atEnd()) {
            failAfterValue(m_scanner.peek() == ',' ? "Put several values in brackets, as in [1, 2]."
                                                   : "Nothing may follow the value.");
        }
        if (m_highestCycle && m_highestCycle->first >= CycleTargets(m_store[value]).size()) {
            throw LiteralError("There is no container with this number.", m_highestCycle->second);
        }
        return value;
    }

private:
    struct Item {
        Call::Argument argument;
        std::size_t offset = 0;
    };
    struct Bracket {
        char opener = 0;
        std::size_t offset = 0;
        std::string_view callee;
        /// In a dict, keys and values in turn. The last one has no value while it is being read.
        std::vector<Item> items;
        bool hasComma = false;
        bool isDict = false;

        [[nodiscard]] char closer() const { return opener == '(' ? ')' : opener == '[' ? ']' : '}'; }
    };

    // Each of these gives the value that it completes, or noValue if another value must be read first.

    ValueId beginValue() {
        const std::size_t offset = m_scanner.offset();
        if (const char opener = m_scanner.peek(); opener == '(' || opener == '[' || opener == '{') {
            return open(opener, offset, {});
        }
        if (const ValueId quoted = m_scanner.takeQuoted(); quoted != noValue) {
            return quoted;
        }
        if (const ValueId number = m_scanner.takeNumber(); number != noValue) {
            return number;
        }
        std::string_view word = m_scanner.takeIdentifier();
        if (word.empty()) {
            failIfUnclosed();
            m_scanner.fail(m_scanner.atEnd() ? "Type a value, such as 3, 'text' or [1, 2]."
                                             : "A value must come here.");
        }
        if (isModule(word) && m_scanner.take('.')) {
            word = takeMember();
        }
        if (m_scanner.peek() == '(') {
            return open('(', offset, word);
        }
        if (m_scanner.take('.')) {
            return m_store.fromBytes(Kind::EnumMember, m_store.name(word),
                                     std::string(word) + "." + std::string(takeMember()));
        }
        return constant(word, offset);
    }

    ValueId open(char opener, std::size_t offset, std::string_view callee) {
        if (m_open.size() == Literal::maxDepth) {
            m_scanner.fail("Brackets may be nested at most " + std::to_string(Literal::maxDepth) + " deep.");
        }
        m_scanner.take(opener);
        m_open.push_back({opener, offset, callee});
        return closeOrBeginItem();
    }

    ValueId closeOrBeginItem() {
        Bracket& bracket = m_open.back();
        if (m_scanner.take(bracket.closer())) {
            return close();
        }
        const std::size_t offset = m_scanner.offset();
        bracket.items.push_back({{bracket.callee.empty() ? std::string_view() : m_scanner.takeKeyword()}, offset});
        return noValue;
    }

    ValueId addToBracket(ValueId value) {
        Bracket& bracket = m_open.back();
        bracket.items.back().argument.value = value;
        bracket.isDict |= bracket.opener == '{' && bracket.items.size() == 1 && m_scanner.peek() == ':';
        if (bracket.isDict && bracket.items.size() % 2 == 1) {
            if (!m_scanner.take(':')) {
                failAfterValue("A ':' and a value must follow the key.");
            }
            bracket.items.push_back({{}, m_scanner.offset()});
            return noValue;
        }
        if (m_scanner.take(',')) {
            bracket.hasComma = true;
        } else if (m_scanner.peek() != bracket.closer()) {
            failAfterValue(std::string("A ',' or '") + bracket.closer() + "' must come here.");
        }
        return closeOrBeginItem();
    }

    ValueId close() {
        const Bracket bracket = std::move(m_open.back());
        m_open.pop_back();
        if (!bracket.callee.empty()) {
            return closeCall(bracket);
        }
        if (bracket.opener == '{' && (bracket.isDict || bracket.items.empty())) {
            return closeDict(bracket);
        }
        std::vector<ValueId> elements(bracket.items.size());
        std::ranges::transform(bracket.items, elements.begin(), [](const Item& item) { return item.argument.value; });
        if (bracket.opener == '{') {
            return makeSet(m_store, m_store.name("set"), std::move(elements));
        }
        if (bracket.opener == '(' && elements.size() == 1 && !bracket.hasComma) {
            return elements.front();
        }
        return m_store.fromValues(Kind::Sequence, m_store.name(bracket.opener == '(' ? "tuple" : "list"), elements);
    }

    ValueId closeDict(const Bracket& bracket) {
        const bool keysMayRepeat = !m_open.empty() && m_open.back().callee == "DataFrame";
        absl::flat_hash_set<ValueId> keys;
        std::vector<ValueId> entries;
        for (std::size_t i = 0; i < bracket.items.size(); i += 2) {
            const ValueId key = bracket.items[i].argument.value;
            if (!keys.insert(key).second && !keysMayRepeat && cannotRepeat(m_store[key])) {
                throw LiteralError("The key " + display(m_store[key]) + " is given twice.", bracket.items[i].offset);
            }
            entries.push_back(m_store.entry(key, bracket.items[i + 1].argument.value));
        }
        return m_store.fromValues(Kind::Dict, m_store.name("dict"), entries);
    }

    ValueId closeCall(const Bracket& bracket) {
        Call call{m_store, bracket.callee, bracket.offset, {}, m_allowance};
        std::ranges::transform(bracket.items, std::back_inserter(call.arguments), &Item::argument);
        const Value value = m_store[evaluate(call)];
        if (value.kind() == Kind::Cycle && (!m_highestCycle || value.cycleNumber() > m_highestCycle->first)) {
            m_highestCycle = {value.cycleNumber(), bracket.offset};
        }
        return value.id();
    }

    ValueId constant(std::string_view word, std::size_t offset) {
        if (word == "None" || word == "null") {
            return m_store.none(m_store.name(word == "null" ? "null" : "NoneType"));
        }
        if (const bool isTrue = word == "True" || word == "true"; isTrue || word == "False" || word == "false") {
            return m_store.boolean(m_store.name(word == "true" || word == "false" ? "boolean" : "bool"), isTrue);
        }
        if (word == "NA") {
            return m_store.fromBytes(Kind::EnumMember, m_store.name("NAType"), "pandas.NA");
        }
        if (word == "NaT") {
            return m_store.fromBytes(Kind::Temporal, m_store.name("NaTType"), word);
        }
        if (!m_open.empty() && m_open.back().items.back().argument.keyword == "dtype") {
            return m_store.fromBytes(Kind::Text, m_store.name("str"), word);
        }
        const std::string shown(word.substr(0, word.size() > Node::maxBytes ? 0 : word.size()));
        throw LiteralError("This name is no value. If it is a text, put it in quotes: '" + shown + "'.", offset);
    }

    std::string_view takeMember() {
        const std::string_view member = m_scanner.takeIdentifier();
        if (member.empty()) {
            m_scanner.fail("A name must follow the dot.");
        }
        return member;
    }

    void failIfUnclosed() const {
        if (m_scanner.atEnd() && !m_open.empty()) {
            throw LiteralError(std::string("This '") + m_open.back().opener + "' is never closed.",
                               m_open.back().offset);
        }
    }

    [[noreturn]] void failAfterValue(const std::string& cause) const {
        failIfUnclosed();
        const bool isOperator = std::string_view("+-*/%").find(m_scanner.peek()) != std::string_view::npos;
        m_scanner.fail(isOperator ? "Arithmetic is not worked out here. Write its result." : cause);
    }

    Scanner m_scanner;
    ValueStore& m_store;
    std::vector<Bracket> m_open;
    std::size_t m_allowance = 2 * Literal::maxTextBytes;
    /// Its number, and where it stands.
    std::optional<std::pair<std::uint32_t, std::size_t>> m_highestCycle;
};

} // namespace
} // namespace syntax

ValueId parseLiteral(std::string_view text, ValueStore& store) {
    if (text.size() > Literal::maxTextBytes) {
        throw LiteralError("A value may take at most " + std::to_string(Literal::maxTextBytes >> 20) + " MiB.", 0);
    }
    return syntax::Parser(text, store).parse();
}

} // namespace waymark
