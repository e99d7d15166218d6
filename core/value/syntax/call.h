#pragma once

#include "core/value/value_store.h"

#include <string>
#include <vector>

namespace waymark::syntax {

/// A call in a literal, such as `range(0, 9)` or `Node(key=1)`, whose arguments have been made. Throws LiteralError.
struct Call {
    struct Argument {
        std::string_view keyword; ///< Empty for a positional one.
        ValueId value = noValue;
    };

    ValueStore& store;
    std::string_view name;
    std::size_t offset = 0;
    std::vector<Argument> arguments;
    /// What the literal may still spell out beyond its own length, as `list(range(n))` does.
    std::size_t& allowance;

    [[noreturn]] void fail(const std::string& cause) const;
    /// Fails with an example of how the call is written.
    [[noreturn]] void failLike(std::string_view exampleArguments) const;
    void spend(std::size_t amount) const;

    /// The argument for each parameter, null where none is given.
    [[nodiscard]] std::vector<Value> bind(std::initializer_list<std::string_view> parameters) const;
    [[nodiscard]] ValueId type() const { return store.name(name); }
    /// The ids of a value's elements, which are stored now if they were not.
    [[nodiscard]] std::vector<ValueId> elementsOf(Value container) const;
    [[nodiscard]] ValueId list(std::span<const ValueId> elements) const;
};

/// The value that a call spells.
[[nodiscard]] ValueId evaluate(const Call& call);

/// Whether two members with this id are one and the same to a Python set or dict. Objects and NaNs may repeat.
[[nodiscard]] bool cannotRepeat(Value member);
[[nodiscard]] ValueId makeSet(ValueStore& store, ValueId type, std::vector<ValueId> members);

} // namespace waymark::syntax
