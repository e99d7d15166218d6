#include "core/python/bindings/rebuilding.h"

#include "core/annotation/code_batch.h"
#include "core/python/snapshot/snapshotter.h"

namespace waymark::python::bindings {
namespace {

std::string_view containerWord(Kind kind) {
    switch (kind) {
    case Kind::Sequence: return "sequence";
    case Kind::Set: return "set";
    case Kind::Dict: return "dict";
    case Kind::Object: return "object";
    default: return "other";
    }
}

/// Walks one outermost value. waymark_runtime/rebuilding.py makes all but the plainest parts.
class Rebuilder {
public:
    Ref operator()(Value value, std::size_t depth = 0) {
        constexpr std::size_t maxDepth = 5000;
        if (depth > maxDepth) {
            throw Error("The value is nested too deeply to be rebuilt");
        }
        const std::string_view type = value.typeName();
        switch (value.kind()) {
        case Kind::None: return Ref::borrow(Py_None);
        case Kind::Boolean: return make(value.boolean());
        case Kind::Integer: return number(type, make(value.integer()));
        case Kind::Real: return number(type, make(value.real()));
        case Kind::Complex: return number(type, own(PyComplex_FromDoubles(value.real(), value.complex().imag())));
        case Kind::Range: return range(value);
        case Kind::Opaque: return ask("opaque", type, Ref::borrow(Py_None));
        case Kind::Cycle:
            return value.cycleNumber() < m_targets.size() ? m_targets[value.cycleNumber()] : Ref::borrow(Py_None);
        case Kind::BigInteger: return ask("big_integer", type, bytes(value));
        case Kind::Text: return ask("text", type, bytes(value));
        case Kind::Bytes: return ask("data", type, bytes(value));
        case Kind::Temporal: return ask("temporal", type, bytes(value));
        case Kind::EnumMember: return ask("enum_member", std::string_view(), bytes(value));
        case Kind::Path: return ask("path", type, bytes(value));
        case Kind::Packed: return ask("cells", name(value.elementType()), bytes(value));
        case Kind::Entry: return own(PyList_AsTuple(parts(value, depth).get()));
        case Kind::Ratio: return ask("ratio", type, parts(value, depth));
        case Kind::Array: return table("array", value, depth);
        case Kind::Series: return table("series", value, depth);
        case Kind::Frame: return table("frame", value, depth);
        default: return container(value, depth);
        }
    }

private:
    template <typename... Arguments>
    static Ref ask(const char* function, Arguments&&... arguments) {
        static PyObject* const module = checked(PyImport_ImportModule("waymark_runtime.rebuilding"));
        return own(PyObject_CallObject(own(PyObject_GetAttrString(module, function)).get(),
                                       makeTuple(std::forward<Arguments>(arguments)...).get()));
    }

    static Ref number(std::string_view type, Ref plain) {
        return type == "int" || type == "float" || type == "complex" ? plain : ask("number", type, std::move(plain));
    }

    static Ref bytes(Value value) {
        const std::string content = value.bytes();
        return own(PyBytes_FromStringAndSize(content.data(), std::ssize(content)));
    }

    static Ref range(Value value) {
        const auto [start, step] = value.startAndStep();
        const Ref span = own(PyNumber_Multiply(make(step).get(), make(std::int64_t{std::ssize(value)}).get()));
        Ref stop = own(PyNumber_Add(make(start).get(), span.get()));
        return own(PyObject_CallObject(reinterpret_cast<PyObject*>(&PyRange_Type),
                                       makeTuple(start, std::move(stop), step).get()));
    }

    Ref parts(Value value, std::size_t depth) {
        checked(PyErr_CheckSignals()); // Shared pieces can spell out any amount, so the time limit must get through.
        return makeList(value, [&](Value part) { return (*this)(part, depth + 1); });
    }

    Ref table(const char* function, Value value, std::size_t depth) {
        if (value.isCyclic()) {
            m_targets.push_back(Ref::borrow(Py_None));
        }
        return ask(function, value.typeName(), parts(value, depth));
    }

    Ref container(Value value, std::size_t depth) {
        if (value.typeName() == "list" && value.kind() == Kind::Sequence && !value.isCyclic()) {
            return parts(value, depth);
        }
        Ref shell = ask("shell", containerWord(value.kind()), value.typeName());
        if (value.isCyclic()) {
            m_targets.push_back(shell);
        }
        return ask("filled", containerWord(value.kind()), std::move(shell), parts(value, depth));
    }

    /// As cycleTargets() lists them.
    std::vector<Ref> m_targets;
};

Value snapshotOf(PyObject* object, ValueStore& store) {
    return store[checked(Snapshotter(store).take(object))];
}

} // namespace

Ref rebuilt(Value value) {
    return Rebuilder()(value);
}

Handle<ValueStore> requestValues(std::string_view bytes) {
    return std::make_shared<ValueStore>(valuesOfRequest(bytes));
}

Ref literalValues(std::string_view text) {
    auto store = std::make_shared<ValueStore>();
    const std::int64_t id = parseLiteral(text, *store);
    return makeTuple(std::move(store), id);
}

Ref rebuild(const Handle<ValueStore>& store, std::int64_t id) {
    if (id < 0 || std::cmp_greater_equal(id, store->size())) {
        throw Error("There is no value " + std::to_string(id));
    }
    return rebuilt((*store)[static_cast<ValueId>(id)]);
}

Ref rebuildLiteral(std::string_view text) {
    return rebuilt(Literal::parse(text).value());
}

std::string_view kindOf(PyObject* object) {
    ValueStore store;
    return containerWord(snapshotOf(object, store).kind());
}

Ref variants(PyObject* object, const std::vector<std::string_view>& names) {
    Invariants invariants;
    for (std::uint8_t number = 0; const std::string_view known : invariantNames()) {
        if (std::ranges::count(names, known) > 0) {
            invariants.insert(Invariant{number});
        }
        ++number;
    }
    ValueStore store;
    ValueStore scratch;
    const Value original = snapshotOf(object, store);
    return makeList(variantsOf(original, invariants, scratch),
                    [&](Value variant) { return variant == original ? Ref::borrow(object) : rebuilt(variant); });
}

bool objectsMatch(PyObject* expected, PyObject* observed, PyObject* atol, PyObject* rtol, bool ignoreIndex,
                  bool ignoreColumnOrder) {
    const auto tolerance = [](PyObject* given) {
        return given == Py_None ? std::nullopt : std::optional(checked(PyFloat_AsDouble(given)));
    };
    ValueStore store;
    Snapshotter snapshotter(store);
    return matches(store[checked(snapshotter.take(expected))], store[checked(snapshotter.take(observed))],
                   {tolerance(atol), tolerance(rtol), false, ignoreIndex, ignoreColumnOrder});
}

} // namespace waymark::python::bindings
