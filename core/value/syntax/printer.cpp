#include "core/value/syntax/printer.h"

#include "core/value/cycle_targets.h"
#include "core/value/java_types.h"
#include "core/value/literal.h"
#include "core/value/syntax/spelling.h"
#include "core/value/syntax/tables.h"
#include "core/value/syntax/temporal.h"

#include <cmath>
#include <deque>
#include <functional>
#include <map>

namespace waymark::syntax {
namespace {

/// Text order, except that a longer run of digits comes after a shorter one.
bool comesNaturallyBefore(std::string_view first, std::string_view second) {
    const auto [one, other] = std::ranges::mismatch(first, second);
    const auto digits = std::find_if_not(one, first.end(), isDigit) - one;
    const auto otherDigits = std::find_if_not(other, second.end(), isDigit) - other;
    const bool isInRun = (one != first.begin() && isDigit(one[-1])) || (digits > 0 && otherDigits > 0);
    return isInRun && digits != otherDigits ? digits < otherDigits : first < second;
}

bool hasOnlyListsOfSize(Value lists, std::size_t size, std::size_t limit) {
    for (std::size_t index = 0; index < std::min(lists.size(), limit); ++index) {
        if (!isList(lists[index].kind()) || lists[index].size() != size) {
            return false;
        }
    }
    return true;
}

/// The dtype of a list of cells, or nothing if the reader would infer it.
std::string_view dtypeToSpell(Value cells) {
    if (cells.kind() != Kind::Packed) {
        const bool looksPacked =
            cells.size() == 0 || (cells[0].kind() >= Kind::Boolean && cells[0].kind() <= Kind::Complex);
        return looksPacked ? "object" : "";
    }
    const ElementType type = cells.elementType();
    const bool isUsual = type == ElementType::Bool || type == ElementType::Int64 || type == ElementType::Complex128;
    return type == ElementType::Float64 || (isUsual && cells.size() > 0) ? "" : name(type);
}

std::string dtypeArgument(Value cells) {
    const std::string_view dtype = dtypeToSpell(cells);
    return dtype.empty() ? "" : ", dtype='" + std::string(dtype) + "'";
}

/// Writes values. What is still to come waits on a stack, so depth costs no recursion. A function that writes a value
/// may leave the end of it there, so whatever is to follow the value must be put on the stack before.
class Printer {
public:
    /// Sorting prints each member once more, which doubles the work at each level, so it stops at `sortingDepth` sets
    /// within sets.
    Printer(std::size_t limit, int sortingDepth) : m_limit(limit), m_sortingDepth(sortingDepth) {}

    Printout print(Value start, Value outermost = {}) {
        outermost = outermost ? outermost : start;
        if (start.isCyclic() && (outermost != start || outermost.linkTable())) {
            m_oldTargets.emplace(outermost);
        }
        value(start);
        while (!m_runs.empty() && m_characters <= m_limit && m_runs.size() <= runsPerBracket * Literal::maxDepth) {
            Run& run = m_runs.back();
            if (run.next == run.count) {
                write(run.ending);
                m_runs.pop_back();
            } else {
                write(run.next == 0 ? "" : run.separator);
                m_sortingDepth = run.sortingDepth;
                run.item(run.next++);
            }
        }
        m_result.isWhole = m_runs.empty() && m_characters <= m_limit;
        return std::move(m_result);
    }

private:
    static constexpr std::size_t runsPerBracket = 3;

    using Item = std::function<void(std::size_t)>;
    struct Run {
        std::size_t count = 0;
        Item item;
        std::string ending;
        std::string_view separator;
        int sortingDepth = 0;
        std::size_t next = 0;
    };

    void write(std::string_view text) {
        m_result.text += text;
        m_characters +=
            static_cast<std::size_t>(std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; }));
    }

    void run(std::string_view opening, std::size_t count, Item item, std::string ending,
             std::string_view separator = ", ") {
        write(opening);
        m_runs.push_back({count, std::move(item), std::move(ending), separator, m_sortingDepth});
    }

    void elements(std::string_view opening, Value container, std::string ending, std::string_view separator = ", ") {
        run(
            opening, container.size(), [this, container](std::size_t i) { value(container[i]); }, std::move(ending),
            separator);
    }

    [[nodiscard]] std::size_t room() const { return m_limit - std::min(m_limit, m_characters); }
    /// Enough of a text to overfill the room, if it does.
    [[nodiscard]] std::string leadingBytes(Value text) const { return text.bytes(4 * (room() + 2)); }

    void obstruct(const std::string& obstacle) {
        if (m_result.obstacle.empty()) {
            m_result.obstacle = obstacle;
        }
    }

    void damaged() {
        obstruct("a damaged part");
        write("<damaged>");
    }

    std::string quoted(std::string_view text) {
        bool isDamaged = false;
        std::string result = quoteText(text, isDamaged);
        if (isDamaged && text.size() < 4 * room()) {
            obstruct("a text that is not UTF-8");
        }
        return result;
    }

    /// Wraps what is written next in its type, unless that is the one it implies.
    void typeUnless(std::string_view implied, Value value) {
        const std::string_view type = value.typeName();
        if (commonTypeName(value) == implied || type.empty() || value.id() == noValue) {
            return;
        }
        const Constructor constructor = constructorNamed(type);
        const Kind kind = value.kind();
        const bool keepsArgument = (constructor == Constructor::Unlisted && isIdentifier(type)) ||
                                   (constructor == Constructor::Sequence && kind == Kind::Sequence) ||
                                   (constructor == Constructor::Set && kind == Kind::Set) ||
                                   (constructor == Constructor::Dict && kind == Kind::Dict);
        run(keepsArgument ? std::string(type) + "(" : "typed(" + quoted(type) + ", ", 0, {}, ")");
    }

    /// Writes `Name(arguments)`, where the name is the value's type if that is such a constructor, else `usual`.
    void call(Value value, std::string_view usual, const std::string& arguments) {
        const bool isOwn = constructorNamed(value.typeName()) == constructorNamed(usual);
        const std::string_view name = isOwn ? value.typeName() : usual;
        typeUnless(name, value);
        write(std::string(name) + "(" + arguments + ")");
    }

    void plain(std::string_view type, Value value, std::string_view text) {
        typeUnless(type, value);
        write(text);
    }

    /// Gives a container the next number if Cycles may stand for it. Each is counted as its writing begins.
    void countTarget(Value container) {
        if (m_oldTargets && container.kind() != Kind::Entry && container.kind() != Kind::Cycle &&
            m_oldTargets->comesRound(container, m_limit)) {
            m_newNumbers.emplace(container.id(), m_targetCount++);
        }
    }

    void cycle(std::size_t number) { write("cycle(" + std::to_string(number) + ")"); }

    void value(Value value) {
        if (m_oldTargets) {
            value = m_oldTargets->resolve(value);
        }
        if (const auto written = m_newNumbers.find(value.id()); written != m_newNumbers.end()) {
            cycle(written->second);
            return;
        }
        countTarget(value);
        switch (value.kind()) {
        case Kind::None: plain("NoneType", value, value.typeName() == "null" ? "null" : "None"); break;
        case Kind::Boolean: truth(value); break;
        case Kind::Integer:
        case Kind::BigInteger:
        case Kind::Ratio:
        case Kind::Real:
        case Kind::Complex: number(value); break;
        case Kind::Range: range(value); break;
        case Kind::Opaque: opaque(value); break;
        case Kind::Cycle: cycle(value.cycleNumber()); break;
        case Kind::Text: plain("str", value, quoted(leadingBytes(value))); break;
        case Kind::Bytes: plain("bytes", value, quoteBytes(leadingBytes(value))); break;
        case Kind::Temporal: temporal(value); break;
        case Kind::EnumMember: enumMember(value); break;
        case Kind::Path: path(value); break;
        case Kind::Packed: elements("[", value, "]"); break;
        case Kind::Sequence: sequence(value); break;
        case Kind::Set: set(value); break;
        case Kind::Dict:
            typeUnless("dict", value);
            elements("{", value, "}");
            break;
        case Kind::Object: object(value); break;
        case Kind::Entry: elements("", value, "", ": "); break;
        case Kind::Array: array(value); break;
        case Kind::Series: series(value); break;
        case Kind::Frame: frame(value); break;
        case Kind::Linked: damaged(); break;
        }
    }

    void truth(Value value) {
        if (value.typeName() == "boolean") {
            write(value.boolean() ? "true" : "false");
        } else {
            plain("bool", value, value.boolean() ? "True" : "False");
        }
    }

    void number(Value value) {
        if (const auto digits = value.typeName() == "Decimal" ? spellDecimal(value) : std::nullopt) {
            write("Decimal('" + *digits + "')");
        } else if (value.kind() == Kind::Real || value.kind() == Kind::Complex) {
            floatingPoint(value);
        } else {
            const bool isRatio = value.kind() == Kind::Ratio;
            const auto numerator = spellInteger(isRatio ? value[0] : value, room());
            const auto denominator = isRatio ? spellInteger(value[1], room()) : "1";
            if (!numerator || !denominator) {
                damaged();
            } else if (isRatio || value.typeName() == "Fraction") {
                call(value, "Fraction", *numerator + ", " + *denominator);
            } else {
                plain("int", value, *numerator);
            }
        }
    }

    void floatingPoint(Value value) {
        const bool isReal = value.kind() == Kind::Real;
        const bool isSingle = value.isSinglePrecision();
        const std::string digits = isReal ? spellReal(value.real(), isSingle) : spellComplex(value.complex(), isSingle);
        if (value.id() == noValue ||
            (isReal ? commonTypeName(value) == "float" : !isSingle && value.typeName() == "complex")) {
            write(digits);
        } else if (isSingle) {
            call(value, isReal ? "float32" : "complex64", digits);
        } else if (value.typeName() == (isReal ? "float64" : "complex128")) {
            call(value, value.typeName(), digits);
        } else {
            plain(isReal ? "float" : "complex", value, digits);
        }
    }

    void range(Value value) {
        const auto [start, step] = value.startAndStep();
        std::int64_t stop = 0;
        if (step == 0 || __builtin_mul_overflow(step, value.size(), &stop) ||
            __builtin_add_overflow(start, stop, &stop)) {
            typeUnless("list", value);
            elements("[", value, "]");
            return;
        }
        call(value, "range",
             std::to_string(start) + ", " + std::to_string(stop) + (step == 1 ? "" : ", " + std::to_string(step)));
    }

    void opaque(Value value) {
        const std::string type = quoted(value.typeName());
        const std::string bare = type.substr(1, type.size() - 2);
        obstruct("a value of type " + bare + ", whose contents cannot be read");
        write("<" + bare + ">");
    }

    void temporal(Value value) {
        constexpr std::size_t longestTemporal = 64;
        const std::string text = value.bytes(std::max(longestTemporal, 4 * (room() + 2)));
        if (text == "NaT") {
            plain("NaTType", value, text);
            return;
        }
        std::string_view usual = text.find(':') == std::string::npos ? "date" : "time";
        if (text.find('T') != std::string::npos) {
            usual = text.find('P') == std::string::npos ? "datetime" : "timedelta";
        }
        const bool readsBack =
            text.size() < longestTemporal && canonicalTemporal(constructorNamed(usual), text) == text;
        call(value, readsBack ? usual : "temporal", quoted(text));
    }

    void enumMember(Value value) {
        const std::string text = value.bytes(Node::maxBytes + 4 * (room() + 2));
        const std::size_t dot = text.find('.');
        const std::string owner = text.substr(0, dot);
        if (text == "pandas.NA") {
            plain("NAType", value, text);
        } else if (dot != std::string::npos && isIdentifier(owner) && !isModule(owner) &&
                   isIdentifier(std::string_view(text).substr(dot + 1))) {
            plain(owner, value, text);
        } else {
            plain(owner, value, "enum(" + quoted(text) + ")");
        }
    }

    void path(Value value) {
        const std::string argument = quoted(leadingBytes(value));
        if (value.typeName() != "Path" && value.typeName() != "PosixPath" &&
            constructorNamed(value.typeName()) == Constructor::Path) {
            call(value, "Path", argument);
        } else {
            plain("PosixPath", value, "Path(" + argument + ")");
        }
    }

    void sequence(Value value) {
        if (value.typeName() == "tuple") {
            elements("(", value, value.size() == 1 ? ",)" : ")");
        } else {
            typeUnless("list", value);
            elements("[", value, "]");
        }
    }

    void set(Value value) {
        if (value.size() == 0) {
            call(value, "set", "");
            return;
        }
        typeUnless("set", value);
        // Cycles are numbered by the order in which their targets are written.
        if (m_sortingDepth == 0 || value.isCyclic() || value.size() == 1 || value.size() > 4 * room()) {
            elements("{", value, "}");
        } else {
            --m_sortingDepth;
            run("{", value.size(), [this, members = sorted(value)](std::size_t i) { this->value(members[i]); }, "}");
        }
    }

    /// Numbers by size, then the rest by their text.
    std::vector<Value> sorted(Value set) {
        struct Member {
            Value value;
            long double size = INFINITY;
            std::string text;
        };
        constexpr std::size_t shortKey = 16;
        std::size_t keyRoom = room();
        std::vector<Member> members;
        members.reserve(set.size());
        for (const Value value : set) {
            Member& member = members.emplace_back(Member{value});
            if (value.kind() == Kind::Integer) {
                member.size = static_cast<long double>(value.integer());
                continue;
            }
            if (isNumber(value.kind()) && !std::isnan(value.real())) {
                member.size = value.real();
            }
            member.text = Printer(std::max(keyRoom, shortKey), keyRoom > 0 ? m_sortingDepth : 0).print(value).text;
            keyRoom -= std::min(keyRoom, member.text.size());
        }
        std::ranges::stable_sort(members, [](const Member& first, const Member& second) {
            return first.size != second.size ? first.size < second.size : comesNaturallyBefore(first.text, second.text);
        });
        std::vector<Value> values(members.size());
        std::ranges::transform(members, values.begin(), &Member::value);
        return values;
    }

    void object(Value value) {
        const std::string type(value.typeName());
        bool isPlain = isIdentifier(type) && (value.size() == 0 ? constructorNamed(type) == Constructor::Unlisted
                                                                : namesObjectWithFields(type));
        for (std::size_t i = 0; isPlain && i < std::min(value.size(), room() / 4 + 1); ++i) {
            isPlain = value[i][0].size() <= Node::maxBytes && isIdentifier(value[i][0].bytes());
        }
        if (!isPlain) {
            elements("object(" + quoted(type) + ", {", value, "})");
            return;
        }
        const auto field = [this, value](std::size_t i) {
            write(value[i][0].bytes(Node::maxBytes) + "=");
            this->value(value[i][1]);
        };
        run(type + "(", value.size(), field, ")");
    }

    /// The cells from `first` on that make up one step along the axis before `axis`, `count` in all.
    void cells(Value array, std::size_t axis, std::size_t first, std::size_t count) {
        if (axis == array[0].size()) {
            value(array[1][first]);
            return;
        }
        const auto size = static_cast<std::size_t>(array[0][axis].integer());
        const std::size_t stride = size == 0 ? 0 : count / size;
        run("[", size, [=, this](std::size_t i) { cells(array, axis + 1, first + i * stride, stride); }, "]");
    }

    void array(Value value) {
        const Value dimensions = value[0];
        const Value flat = value[1];
        if (!dimensionsFit(dimensions, flat.size())) {
            damaged();
            return;
        }
        typeUnless("ndarray", value);
        countTarget(flat);
        if (flat.size() == 0 ? dimensions.size() == 1 : !isList(flat[0].kind())) {
            run("array(", 0, {}, dtypeArgument(flat) + ")");
            cells(value, 0, 0, flat.size());
            return;
        }
        const auto shape = [this, dimensions](std::size_t) {
            elements(", shape=(", dimensions, dimensions.size() == 1 ? ",)" : ")");
        };
        run("array(", 1, shape, ")");
        elements("[", flat, "]" + dtypeArgument(flat));
    }

    /// A list of cells or labels, as an array if that is needed to keep its dtype.
    void column(Value list) {
        countTarget(list);
        const std::string dtype = dtypeArgument(list);
        elements(dtype.empty() ? "[" : "array([", list, dtype.empty() ? "]" : "]" + dtype + ")");
    }

    /// Opens a call whose last argument is the index, unless the reader would give it those labels anyway.
    void callWithIndex(std::string_view opening, Value labels, bool isImplied) {
        const bool isCount =
            labels.kind() == Kind::Range && labels.startAndStep() == std::pair<std::int64_t, std::int64_t>(0, 1);
        const auto index = [this, labels](std::size_t) {
            write(", index=");
            if (labels.kind() == Kind::Packed) {
                column(labels);
            } else if (labels.kind() == Kind::Range) {
                range(labels);
            } else {
                elements("[", labels, "]");
            }
        };
        run(opening, isImplied && isCount ? 0 : 1, index, ")");
    }

    void series(Value value) {
        typeUnless("Series", value);
        countTarget(value[1]);
        callWithIndex("Series(", value[0], value[0].size() == value[1].size());
        elements("[", value[1], "]" + dtypeArgument(value[1]));
    }

    void frame(Value value) {
        const Value labels = value[1];
        const Value columns = value[2];
        if (labels.size() != columns.size() || !hasOnlyListsOfSize(columns, value[0].size(), room() / 4 + 1)) {
            damaged();
            return;
        }
        typeUnless("DataFrame", value);
        countTarget(columns);
        callWithIndex("DataFrame(", value[0], columns.size() > 0 || value[0].size() == 0);
        const auto labelled = [this, labels, columns](std::size_t i) {
            const auto part = [=, this](std::size_t half) { half == 0 ? this->value(labels[i]) : column(columns[i]); };
            run("", 2, part, "", ": ");
        };
        run("{", columns.size(), labelled, "}");
    }

    std::size_t m_limit;
    int m_sortingDepth;
    std::size_t m_characters = 0;
    /// A deque, since an item adds runs while its own is in use.
    std::deque<Run> m_runs;
    Printout m_result;
    /// Only if Cycles are numbered anew.
    std::optional<CycleTargets> m_oldTargets;
    std::map<ValueId, std::size_t> m_newNumbers;
    std::size_t m_targetCount = 0;
};

} // namespace

Printout print(Value value, std::size_t limit, Value outermost) {
    constexpr int sortingDepth = 5;
    return Printer(limit, sortingDepth).print(value, outermost);
}

} // namespace waymark::syntax
