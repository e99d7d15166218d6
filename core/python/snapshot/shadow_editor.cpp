#include "core/python/snapshot/shadow_editor.h"

namespace waymark::python {
namespace {

/// Several keys have this identity, as two functions or two NaNs do.
constexpr std::uint32_t ambiguous = std::numeric_limits<std::uint32_t>::max();

constexpr std::size_t usualHeapDepth = 24;

std::uint64_t identity(PyObject* object, ValueId constant) {
    return constant == noValue ? reinterpret_cast<std::uintptr_t>(object) : std::uint64_t{constant} << 1U | 1U;
}

std::uint64_t identity(const Item& item) {
    return identity(item.object.get(), item.shadow == nullptr ? item.value : noValue);
}

/// A smaller set or dict is read again, which keeps it in the order in which Python lists it.
bool isLarge(const Shadow& shadow) {
    return shadow.items.size() > (Node::maxChildren + 1) * shadow.stride();
}

} // namespace

std::optional<Py_ssize_t> plainIndex(PyObject* key, const TypeFacts& facts) {
    if (facts.layout != Layout::Int) {
        return std::nullopt;
    }
    int overflow = 0;
    const Py_ssize_t index = PyLong_AsLongLongAndOverflow(key, &overflow);
    return overflow == 0 ? std::optional(index) : std::nullopt;
}

std::pair<Shadow*, Py_ssize_t> ShadowEditor::editable(PyObject* container, bool movesItems) {
    Shadow* shadow = m_snapshotter.m_shadows.find(container);
    if (shadow == nullptr || !shadow->facts->storesPlainly || !m_snapshotter.m_shadows.hasRightItems(*shadow) ||
        (movesItems && !shadow->dirty.empty()) || m_snapshotter.isCyclic(*shadow)) {
        return {nullptr, 0};
    }
    const auto size = ItemReader::sizeOf(container, *shadow->facts);
    if (!size) {
        return {nullptr, 0};
    }
    return {shadow, static_cast<Py_ssize_t>(*size) - static_cast<Py_ssize_t>(shadow->items.size() / shadow->stride())};
}

void ShadowEditor::announce(Shadow& shadow) {
    ++m_snapshotter.m_changes;
    m_snapshotter.m_shadows.announceChange(shadow);
}

void ShadowEditor::replace(Shadow& shadow, std::size_t position, PyObject* object) {
    Item& item = shadow.items[position];
    if (item.object.get() != object) {
        item = {.object = Ref::borrow(object), .element = item.element};
        shadow.dirty.push_back(position);
        announce(shadow);
    }
}

/// An object that is not a constant gets a stand-in, which the next walk replaces.
void ShadowEditor::insert(Shadow& shadow, std::size_t index, std::span<PyObject* const> objects) {
    ValueStore& store = m_snapshotter.m_store;
    const std::size_t first = index * shadow.stride();
    m_snapshotter.m_allowance.spendOnElements(shadow.items.size() - first + objects.size(), 1);
    m_snapshotter.m_shadows.addWeight(objects.size() * sizeof(Item));
    if (first < shadow.items.size()) {
        m_snapshotter.m_shadows.rearranged(shadow);
    }
    shadow.items.insert(shadow.items.begin() + static_cast<Py_ssize_t>(first), objects.size(), Item());
    for (std::size_t position = first; PyObject * object : objects) {
        shadow.items[position++].object = Ref::borrow(object);
    }
    const std::size_t dirtyBefore = shadow.dirty.size();
    for (std::size_t position = first; position < first + objects.size(); ++position) {
        Item& item = shadow.items[position];
        item.value = m_snapshotter.takeConstant(item.object.get(), m_snapshotter.factsOf(item.object.get()));
        if (item.value == noValue) {
            item.value = store.none(noValue);
            shadow.dirty.push_back(position);
        }
    }
    absl::InlinedVector<ValueId, 1> elements(objects.size() / shadow.stride());
    for (std::size_t offset = 0; offset < elements.size(); ++offset) {
        elements[offset] = m_snapshotter.elementAt(shadow, index + offset);
    }
    for (const std::uint32_t position : std::span(shadow.dirty).subspan(dirtyBefore)) {
        shadow.items[position].value = noValue;
    }
    shadow.contents = store.spliced(shadow.contents, index, 0, elements);
    announce(shadow);
}

void ShadowEditor::remove(Shadow& shadow, std::size_t index) {
    const auto first = shadow.items.begin() + static_cast<Py_ssize_t>(index * shadow.stride());
    const auto rest = first + static_cast<Py_ssize_t>(shadow.stride());
    m_snapshotter.m_allowance.spendOnElements(shadow.items.end() - first, 1);
    if (rest != shadow.items.end()) {
        m_snapshotter.m_shadows.rearranged(shadow);
    }
    shadow.items.erase(first, rest);
    shadow.contents = m_snapshotter.m_store.spliced(shadow.contents, index, 1, std::span<const ValueId>());
    announce(shadow);
}

void ShadowEditor::stored(PyObject* container, PyObject* key, PyObject* value) {
    const TypeFacts& facts = m_snapshotter.factsOf(container);
    if (facts.layout == Layout::Array && facts.storesPlainly) {
        storedInArray(container, key);
        return;
    }
    if (const auto [shadow, growth] = editable(container, false); shadow != nullptr) {
        if (facts.layout == Layout::Dict) {
            if (storedInDict(*shadow, growth, key, value)) {
                return;
            }
        } else if (const auto index = plainIndex(key, m_snapshotter.factsOf(key)); index && growth == 0) {
            const Py_ssize_t position = *index < 0 ? *index + std::ssize(shadow->items) : *index;
            if (position >= 0 && position < std::ssize(shadow->items)) {
                replace(*shadow, position, value);
                return;
            }
        }
    }
    m_snapshotter.touch(container);
}

bool ShadowEditor::storedInDict(Shadow& shadow, Py_ssize_t growth, PyObject* key, PyObject* value) {
    if (growth == 1) {
        const std::size_t index = shadow.items.size() / 2;
        insert(shadow, index, std::array{key, value});
        notePosition(shadow, index);
        return true;
    }
    const auto index = growth == 0 ? indexOf(shadow, key) : std::nullopt;
    if (index) {
        replace(shadow, 2 * std::size_t{*index} + 1, value);
    }
    return index.has_value();
}

void ShadowEditor::inserted(PyObject* sequence, Py_ssize_t index, PyObject* item) {
    if (const auto [shadow, growth] = editable(sequence); growth == 1) {
        const Py_ssize_t size = std::ssize(shadow->items);
        insert(*shadow, std::clamp<Py_ssize_t>(index < 0 ? index + size : index, 0, size), std::span(&item, 1));
    } else {
        m_snapshotter.touch(sequence);
    }
}

void ShadowEditor::removed(PyObject* sequence, Py_ssize_t index) {
    const auto [shadow, growth] = editable(sequence);
    const Py_ssize_t size = growth == -1 ? std::ssize(shadow->items) : 0;
    if (index >= -size && index < size) {
        remove(*shadow, index < 0 ? index + size : index);
    } else {
        m_snapshotter.touch(sequence);
    }
}

void ShadowEditor::extended(PyObject* list) {
    const auto [shadow, growth] = editable(list);
    if (growth <= 0 || shadow->facts->layout != Layout::List) {
        m_snapshotter.touch(list);
        return;
    }
    m_snapshotter.m_allowance.spendOnElements(growth, 20);
    absl::InlinedVector<PyObject*, 8> objects;
    for (Py_ssize_t index = std::ssize(shadow->items); index < Py_SIZE(list); ++index) {
        objects.push_back(PyList_GetItem(list, index));
    }
    insert(*shadow, shadow->items.size(), objects);
}

/// Either moves items along one path from the root.
void ShadowEditor::sifted(PyObject* heap) {
    const auto [shadow, growth] = editable(heap);
    if (std::abs(growth) != 1 || shadow->facts->layout != Layout::List) {
        m_snapshotter.touch(heap);
        return;
    }
    const std::size_t size = Py_SIZE(heap);
    const auto itemAt = [&](std::size_t index) { return PyList_GetItem(heap, static_cast<Py_ssize_t>(index)); };
    absl::InlinedVector<std::size_t, usualHeapDepth> path;
    if (growth == 1) {
        insert(*shadow, size - 1, std::array{itemAt(size - 1)});
        for (std::size_t index = size - 1; index > 0;) {
            path.push_back(index = (index - 1) / 2);
        }
    } else {
        remove(*shadow, size);
        // It goes on to whichever child has moved up. Where one object occurs twice, that may seem true of both.
        path.resize(std::min<std::size_t>(size, 1));
        for (std::size_t next = 0; next < path.size(); ++next) {
            const std::size_t index = path[next];
            m_snapshotter.m_allowance.spend(10);
            for (const std::size_t child : {2 * index + 1, 2 * index + 2}) {
                if (child < size && shadow->items[child].object.get() == itemAt(index)) {
                    path.push_back(child);
                }
            }
        }
    }
    shiftAlong(*shadow, path);
}

/// A constant that has come from the next place on the path keeps its value, which spares looking it up among all
/// others.
void ShadowEditor::shiftAlong(Shadow& list, std::span<const std::size_t> path) {
    absl::InlinedVector<ValueStore::Replacement, usualHeapDepth> moved;
    for (; !path.empty(); path = path.subspan(1)) {
        PyObject* object = PyList_GetItem(list.object.get(), static_cast<Py_ssize_t>(path[0]));
        const Item* next = path.size() > 1 ? &list.items[path[1]] : nullptr;
        if (next != nullptr && next->object.get() == object && next->shadow == nullptr && next->value != noValue) {
            list.items[path[0]] = *next;
            moved.push_back({path[0], next->element});
        } else {
            replace(list, path[0], object);
        }
    }
    std::ranges::sort(moved, {}, &ValueStore::Replacement::position);
    list.contents = m_snapshotter.m_store.replaced(list.contents, moved);
}

bool ShadowEditor::queued(PyObject* queue) {
    static PyObject* const name = PyUnicode_InternFromString("queue");
    const Ref items = quietly(PyObject_GenericGetAttr(queue, name));
    const TypeFacts* facts = items ? &m_snapshotter.factsOf(items.get()) : nullptr;
    if (facts == nullptr || (facts->layout != Layout::List && facts->layout != Layout::Deque)) {
        return false;
    }
    if (facts->layout == Layout::List) {
        sifted(items.get()); // A stack is a heap in which nothing moves.
    } else if (editable(items.get()).second == 1) {
        inserted(items.get(), atEnd, quietly(PySequence_GetItem(items.get(), -1)).get());
    } else {
        removed(items.get(), 0);
    }
    m_snapshotter.touch(queue);
    return true;
}

void ShadowEditor::added(PyObject* set, PyObject* member) {
    const auto [shadow, growth] = editable(set);
    if (growth == 1 && isLarge(*shadow)) {
        insert(*shadow, shadow->items.size(), std::span(&member, 1));
        notePosition(*shadow, shadow->items.size() - 1);
    } else if (shadow == nullptr || growth != 0) {
        m_snapshotter.touch(set);
    }
}

void ShadowEditor::discarded(PyObject* container, PyObject* key) {
    const auto [shadow, growth] = editable(container);
    const auto index = growth == -1 && isLarge(*shadow) ? indexOf(*shadow, key) : std::nullopt;
    if (!index) {
        if (shadow == nullptr || growth != 0) {
            m_snapshotter.touch(container);
        }
        return;
    }
    // The last element fills the hole, so that no other has to move.
    const std::size_t stride = shadow->stride();
    const absl::InlinedVector<Item, 2> last(shadow->items.end() - static_cast<Py_ssize_t>(stride), shadow->items.end());
    shadow->positions->erase(identity(shadow->items[*index * stride]));
    remove(*shadow, shadow->items.size() / stride - 1);
    if (*index * stride < shadow->items.size()) {
        for (std::size_t position = *index * stride; const Item& item : last) {
            replace(*shadow, position++, item.object.get());
        }
        std::uint32_t& position = (*shadow->positions)[identity(last.front())];
        position = position == ambiguous ? ambiguous : *index;
    }
}

std::uint64_t ShadowEditor::identityOf(PyObject* key) {
    return identity(key, m_snapshotter.takeConstant(key, m_snapshotter.factsOf(key)));
}

std::optional<std::uint32_t> ShadowEditor::indexOf(Shadow& shadow, PyObject* key) {
    if (!shadow.positions) {
        m_snapshotter.m_allowance.spendOnElements(shadow.items.size(), 10);
        shadow.positions = std::make_unique<decltype(shadow.positions)::element_type>();
        for (std::size_t index = 0; index < shadow.items.size() / shadow.stride(); ++index) {
            notePosition(shadow, index);
        }
    }
    const auto found = shadow.positions->find(identityOf(key));
    return found == shadow.positions->end() || found->second == ambiguous ? std::nullopt : std::optional(found->second);
}

void ShadowEditor::notePosition(Shadow& shadow, std::size_t index) {
    if (shadow.positions) {
        const auto [position, isNew] =
            shadow.positions->emplace(identity(shadow.items[index * shadow.stride()]), index);
        position->second = isNew ? position->second : ambiguous;
    }
}

/// Both the array and the one whose memory it views are patched where their memory changed.
void ShadowEditor::storedInArray(PyObject* array, PyObject* key) {
    absl::InlinedVector<Py_ssize_t, 8> index;
    const Py_ssize_t axes = PyTuple_CheckExact(key) ? Py_SIZE(key) : 1;
    for (Py_ssize_t axis = 0; axis < axes; ++axis) {
        PyObject* part = PyTuple_CheckExact(key) ? PyTuple_GetItem(key, axis) : key;
        if (const auto position = plainIndex(part, m_snapshotter.factsOf(part))) {
            index.push_back(*position);
        }
    }
    const ArrayBuffer buffer(array);
    const auto cell = buffer && std::ssize(index) == axes ? buffer.memoryAt(index) : std::nullopt;
    const Ref owner = memoryOwner(array);
    ShadowCache& shadows = m_snapshotter.m_shadows;
    const std::array targets{shadows.find(array), owner.get() == array ? nullptr : shadows.find(owner.get())};
    const std::array patched{cell ? withMemory(targets[0], *cell) : noValue,
                             cell ? withMemory(targets[1], *cell) : noValue};
    m_snapshotter.touch(array);
    for (std::size_t which = 0; which < targets.size(); ++which) {
        if (patched[which] != noValue) {
            targets[which]->contents = targets[which]->outermost = patched[which];
            targets[which]->epoch = shadows.epoch();
        }
    }
    if (patched[0] != noValue && owner.get() != array) {
        m_snapshotter.subscribeToAllOf(owner.get(), *targets[0]);
    }
}

ValueId ShadowEditor::withMemory(const Shadow* array, std::string_view changed) {
    if (array == nullptr || array->facts->layout != Layout::Array || !m_snapshotter.m_shadows.isCurrent(*array)) {
        return noValue;
    }
    const ArrayBuffer buffer(array->object.get());
    const auto memory = buffer ? buffer.memory() : std::nullopt;
    if (!memory || memory->size() != array->bytes || changed.begin() < memory->begin() ||
        changed.end() > memory->end()) {
        return noValue;
    }
    ValueStore& store = m_snapshotter.m_store;
    const Value before = store[array->contents];
    const std::array parts{before[0].id(),
                           store.spliced(before[1].id(), changed.begin() - memory->begin(), changed.size(), changed)};
    return store.fromValues(Kind::Array, array->facts->name, parts);
}

ValueId ShadowEditor::takeAppended(PyObject* string, ValueId old, Py_ssize_t oldLength) {
    const ValueId value = m_snapshotter.m_leaves.readAppended(string, old, oldLength);
    return value != noValue ? value : m_snapshotter.take(string);
}

} // namespace waymark::python
