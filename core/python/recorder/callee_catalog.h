#pragma once

#include "core/python/recorder/work.h"
#include "core/value/value_store.h"

#include <absl/container/node_hash_map.h>

namespace waymark::python {

/// What a call may change. The order is that of Effect in callee_facts.py.
enum class Effect : std::uint8_t {
    Traced, ///< A student's function, which reports for itself.
    Nothing,
    Anything,
    Resize,    ///< Anything, and it refuses an array that we hold.
    Arguments, ///< Which objects its receiver and arguments hold.
    // The rest change their receiver alone.
    Receiver,
    Append,
    AppendLeft,
    Insert,
    Extend,
    Pop,
    PopLeft,
    Add,
    Discard,
    PopItem,
    SetDefault,
    Sift,  ///< Its receiver is the heap that is its first argument.
    Queue, ///< One item joins or leaves its receiver's field `queue`.
};

struct Callee {
    Ref key; ///< Keeps alive what the catalog knows it by.
    Ref receiverType;
    ValueId name = noValue;
    Effect effect = Effect::Anything;
    Cost cost = Cost::Nothing;
    bool isKey = false; ///< `key` is the callable itself.
};

/// Asks callee_facts.py about each callable once.
class CalleeCatalog {
public:
    explicit CalleeCatalog(ValueStore& store);

    /// Valid until the next call, or for good if it `isKey`.
    const Callee& of(PyObject* callable);
    /// Null unless it is a bound method.
    [[nodiscard]] Ref receiverOf(PyObject* callable) const;
    /// Whether it is a function or method, which is handed to a library only to be called.
    [[nodiscard]] bool isFunction(PyObject* object) const;

private:
    using Key = std::pair<const void*, const void*>;

    const Callee& lookUp(PyObject* callable, Key key, Ref keptAlive, PyObject* receiverType);

    ValueStore& m_store;
    Ref m_classify;
    Ref m_costOf;
    Ref m_functionType;
    Ref m_methodType;
    absl::node_hash_map<Key, Callee> m_known;
    Callee m_passing;
};

} // namespace waymark::python
