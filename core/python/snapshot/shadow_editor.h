#pragma once

#include "core/python/snapshot/snapshotter.h"

namespace waymark::python {

/// Tells a Snapshotter exactly how a container has just changed, so that its next snapshot costs a path and no walk.
/// Whenever the facts do not add up, each of these only touches the container. Take its snapshot right afterwards: that
/// is when a finalised object that has come into it is let go.
class ShadowEditor {
public:
    static constexpr Py_ssize_t atEnd = PY_SSIZE_T_MAX;

    explicit ShadowEditor(Snapshotter& snapshotter) : m_snapshotter(snapshotter) {}

    /// `container[key] = value`
    void stored(PyObject* container, PyObject* key, PyObject* value);
    /// Into a list or deque, with the index as `insert` takes it.
    void inserted(PyObject* sequence, Py_ssize_t index, PyObject* item);
    /// From a list or deque, with the index as `pop` takes it.
    void removed(PyObject* sequence, Py_ssize_t index);
    /// A list has grown at its end, if at all.
    void extended(PyObject* list);
    /// `heappush` or `heappop`
    void sifted(PyObject* heap);
    /// `put` or `get` on one of the `queue` module's. False if it keeps its items in no list or deque.
    bool queued(PyObject* queue);
    /// A set has gained this member, if any.
    void added(PyObject* set, PyObject* member);
    /// A set or dict has lost this key, if any.
    void discarded(PyObject* container, PyObject* key);

    /// The snapshot of `string`, which starts with the `oldLength` characters that `old` is the snapshot of.
    ValueId takeAppended(PyObject* string, ValueId old, Py_ssize_t oldLength);

private:
    /// The shadow of a container that is worth editing, and by how many elements the container has grown since.
    std::pair<Shadow*, Py_ssize_t> editable(PyObject* container, bool movesItems = true);
    void replace(Shadow& shadow, std::size_t position, PyObject* object);
    void insert(Shadow& shadow, std::size_t index, std::span<PyObject* const> objects);
    void remove(Shadow& shadow, std::size_t index);
    void shiftAlong(Shadow& list, std::span<const std::size_t> path);
    void announce(Shadow& shadow);

    bool storedInDict(Shadow& shadow, Py_ssize_t growth, PyObject* key, PyObject* value);
    void storedInArray(PyObject* array, PyObject* key);
    ValueId withMemory(const Shadow* array, std::string_view changed);

    std::uint64_t identityOf(PyObject* key);
    std::optional<std::uint32_t> indexOf(Shadow& shadow, PyObject* key);
    void notePosition(Shadow& shadow, std::size_t index);

    Snapshotter& m_snapshotter;
};

/// The value of an int, a numpy integer or a bool, without running a student's `__index__`.
[[nodiscard]] std::optional<Py_ssize_t> plainIndex(PyObject* key, const TypeFacts& facts);

} // namespace waymark::python
