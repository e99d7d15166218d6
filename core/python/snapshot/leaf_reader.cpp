#include "core/python/snapshot/leaf_reader.h"

#include <absl/container/inlined_vector.h>

namespace waymark::python {
namespace {

constexpr std::uint64_t smallIntCount = std::uint64_t{1} << 16;
constexpr std::uint64_t pythonCallUnits = 500;

std::optional<std::int64_t> asInt64(PyObject* integer) {
    int overflow = 0;
    const std::int64_t value = PyLong_AsLongLongAndOverflow(integer, &overflow);
    return overflow == 0 ? std::optional(value) : std::nullopt;
}

} // namespace

LeafReader::LeafReader(ValueStore& store, Allowance& allowance)
    : m_store(store), m_allowance(allowance), m_intName(store.name("int")), m_tupleName(store.name("tuple")),
      m_none(store.none(store.name("NoneType"))) {}

ValueId LeafReader::readUncachedInt(PyObject* integer) {
    const auto value = asInt64(integer);
    if (!value) {
        return readInt(m_intName, integer);
    }
    const ValueId id = m_store.integer(m_intName, *value);
    if (const std::uint64_t index = static_cast<std::uint64_t>(*value) + smallIntOffset; index < smallIntCount) {
        m_smallInts.resize(std::max(m_smallInts.size(), std::bit_ceil(index + 1)), noValue);
        m_smallInts[index] = id;
    }
    return id;
}

ValueId LeafReader::readOther(PyObject* object, const TypeFacts& facts) {
    switch (facts.layout) {
    case Layout::None: return m_none;
    case Layout::Bool: return m_store.boolean(facts.name, PyObject_IsTrue(object) == 1);
    case Layout::Int: return readInt(facts.name, object);
    case Layout::Float:
    case Layout::Single: return m_store.real(facts.name, PyFloat_AsDouble(object), facts.layout == Layout::Single);
    case Layout::Str: return readText(Kind::Text, facts.name, object);
    case Layout::Bytes: return readBytes(facts.name, bytesOf(object));
    case Layout::Range: return readRange(facts.name, object);
    case Layout::Cells: {
        ArrayBuffer buffer(PyTuple_GetItem(object, 0));
        return buffer ? readCells(buffer) : m_store.fromValues(Kind::Sequence, m_tupleName, {});
    }
    case Layout::Opaque: return m_store.opaque(facts.name);
    default: return readDescribed(object, facts);
    }
}

ValueId LeafReader::readInt(ValueId type, PyObject* integer) {
    if (const auto value = asInt64(integer)) {
        return m_store.integer(type, *value);
    }
    const Ref digits = quietly(PyNumber_ToBase(integer, 16));
    return digits ? readText(Kind::BigInteger, type, digits.get()) : m_store.opaque(type);
}

ValueId LeafReader::readText(Kind kind, ValueId type, PyObject* string) {
    Ref encoded;
    auto text = utf8(string);
    if (!text) {
        encoded = quietly(PyUnicode_AsEncodedString(string, "utf-8", "surrogatepass"));
        if (!encoded) {
            throw std::bad_alloc();
        }
        text = bytesOf(encoded.get());
    }
    m_allowance.spendOnBytes(text->size());
    return m_store.fromBytes(kind, type, *text);
}

ValueId LeafReader::readAppended(PyObject* string, ValueId old, Py_ssize_t oldLength) {
    const Ref tail = quietly(PyUnicode_Substring(string, oldLength, PY_SSIZE_T_MAX));
    const auto bytes = tail ? utf8(tail.get()) : std::nullopt;
    if (!bytes) {
        return noValue;
    }
    m_allowance.spendOnBytes(bytes->size());
    return bytes->empty() ? old : m_store.spliced(old, m_store.node(old).size, 0, *bytes);
}

ValueId LeafReader::readBytes(ValueId type, std::string_view bytes) {
    m_allowance.spendOnBytes(bytes.size());
    return m_store.fromBytes(Kind::Bytes, type, bytes);
}

ValueId LeafReader::readRange(ValueId type, PyObject* range) {
    static const std::array names{PyUnicode_InternFromString("start"), PyUnicode_InternFromString("stop"),
                                  PyUnicode_InternFromString("step")};
    const auto attribute = [&](PyObject* name) { return asInt64(Ref(PyObject_GetAttr(range, name)).get()); };
    const auto start = attribute(names[0]);
    const auto step = attribute(names[2]);
    const Py_ssize_t size = PyObject_Size(range);
    if (!start || !step || !attribute(names[1]) || size < 0 || size >= noValue) {
        PyErr_Clear();
        return m_store.opaque(type);
    }
    return m_store.range(type, *start, *step, static_cast<std::uint32_t>(size));
}

ValueId LeafReader::readDescribed(PyObject* object, const TypeFacts& facts) {
    m_allowance.spend(pythonCallUnits);
    const Ref answer = quietly(PyObject_CallFunctionObjArgs(facts.reader.get(), object, nullptr));
    PyObject* plain = answer.get();
    if (plain == nullptr) {
        return m_store.opaque(facts.name);
    }
    if (PyUnicode_Check(plain)) {
        const Kind kind = facts.layout == Layout::Temporal ? Kind::Temporal
                          : facts.layout == Layout::Path   ? Kind::Path
                                                           : Kind::EnumMember;
        return readText(kind, facts.name, plain);
    }
    if (PyTuple_Check(plain)) {
        const std::array terms{readExactInt(PyTuple_GetItem(plain, 0)), readExactInt(PyTuple_GetItem(plain, 1))};
        return m_store.fromValues(Kind::Ratio, facts.name, terms);
    }
    if (PyComplex_Check(plain)) {
        return m_store.complex(facts.name, {PyComplex_RealAsDouble(plain), PyComplex_ImagAsDouble(plain)},
                               facts.layout == Layout::SingleComplex);
    }
    return PyLong_Check(plain) ? readInt(facts.name, plain) : m_store.real(facts.name, PyFloat_AsDouble(plain));
}

ValueId LeafReader::readCells(ArrayBuffer& buffer, ValueId earlier) {
    m_allowance.spendOnBytes(buffer.byteCount());
    if (earlier != noValue && m_store.node(earlier).kind == Kind::Packed &&
        m_store.node(earlier).size == buffer.byteCount() && m_store[earlier].elementType() == buffer.elementType()) {
        return m_store.overwritten(earlier, buffer.cells());
    }
    return m_store.packed(buffer.elementType(), buffer.cells());
}

ValueId LeafReader::readArray(ArrayBuffer& buffer, ValueId type, ValueId earlier) {
    const bool wasArray = earlier != noValue && m_store.node(earlier).kind == Kind::Array;
    absl::InlinedVector<ValueId, 4> dimensions;
    for (const Py_ssize_t size : buffer.shape()) {
        dimensions.push_back(m_store.integer(m_intName, size));
    }
    const std::array parts{m_store.fromValues(Kind::Sequence, m_tupleName, dimensions),
                           readCells(buffer, wasArray ? m_store[earlier][1].id() : noValue)};
    return m_store.fromValues(Kind::Array, type, parts);
}

} // namespace waymark::python
