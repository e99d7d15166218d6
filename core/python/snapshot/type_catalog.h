#pragma once

#include "core/python/snapshot/python_api.h"
#include "core/value/value_store.h"

#include <absl/container/node_hash_map.h>

#include <array>

namespace waymark::python {

/// How to read an object without running any of its class's Python code. The order is that of LAYOUTS in type_facts.py.
enum class Layout : std::uint8_t {
    // Never change.
    None,
    Bool,
    Int,
    Float,
    Single,
    Str,
    Bytes,
    Range,
    Number,        ///< Its reader gives an int, float, complex or pair of ints.
    SingleComplex, ///< The same, in single precision.
    Temporal,      ///< Its reader gives its text, as do the next two.
    EnumMember,
    Path,
    Cells, ///< Stands for a Packed in what a table's reader gives.
    Opaque,

    // May change, or hold something that may.
    Tuple,
    List,
    Deque, ///< Its reader is the base class, as for Set.
    Set,
    Dict,
    Object,
    ByteArray,
    Array, ///< Its reader gives the parts that Kind lists, as do the next two.
    Series,
    Frame,
};

constexpr bool mayChange(Layout layout) {
    return layout >= Layout::Tuple;
}

/// What is known about the instances of one class.
struct TypeFacts {
    struct Slot {
        Ref name;
        Ref descriptor;
    };

    Ref type;
    Layout layout = Layout::Opaque;
    ValueId name = noValue;
    /// The program could notice if one stayed alive too long.
    bool isFinalised = true;
    /// Storing into one may run untraced code that changes other objects.
    bool hasForeignHooks = true;
    /// `o[k] = v` does what the built-in container does, and no more.
    bool storesPlainly = false;
    /// Reading a missing key may add it.
    bool growsOnReading = false;
    Ref reader;
    std::vector<Slot> slots;
};

/// Asks type_facts.py about each class once.
class TypeCatalog {
public:
    explicit TypeCatalog(ValueStore& store);

    const TypeFacts& of(PyObject* object) {
        PyObject* type = typeObject(object);
        const TypeFacts*& recent = m_recent[reinterpret_cast<std::uintptr_t>(type) / 32 % m_recent.size()];
        if (recent->type.get() != type) {
            recent = &lookUp(type);
        }
        return *recent;
    }

private:
    const TypeFacts& lookUp(PyObject* type);

    ValueStore& m_store;
    Ref m_classify;
    TypeFacts m_unknown;
    absl::node_hash_map<PyObject*, TypeFacts> m_facts;
    std::array<const TypeFacts*, 256> m_recent{};
};

} // namespace waymark::python
