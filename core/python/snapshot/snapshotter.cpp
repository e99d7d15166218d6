#include "core/python/snapshot/snapshotter.h"

namespace waymark::python {
namespace {

constexpr int maxConstantDepth = 2;
constexpr std::size_t maxSpareItems = 8; // The spare list becomes the next shadow's, however small that is.
constexpr std::size_t maxKnownViews = 4096;
constexpr std::size_t deepInside = 32;
constexpr std::uint64_t visitUnits = 60;
constexpr std::uint64_t newItemUnits = 20;
constexpr std::uint64_t newNodeUnits = 400; // Looking it up among millions misses every cache.

Kind kindOf(Layout layout) {
    switch (layout) {
    case Layout::Set: return Kind::Set;
    case Layout::Dict: return Kind::Dict;
    case Layout::Object: return Kind::Object;
    case Layout::Array: return Kind::Array;
    case Layout::Series: return Kind::Series;
    case Layout::Frame: return Kind::Frame;
    default: return Kind::Sequence;
    }
}

/// Whether setting that many elements one by one makes fewer nodes than building them all anew.
bool areFew(std::size_t changed, std::size_t size) {
    return changed * 2 * Node::maxChildren <= size || changed == 1;
}

/// Members of sets and keys are paired by their summaries, which see through no link.
bool suitsLinks(const Shadow& holder, std::size_t position) {
    const Layout layout = holder.facts->layout;
    return layout == Layout::Dict ? position % 2 == 1 : layout != Layout::Set && layout < Layout::Array;
}

} // namespace

Snapshotter::Snapshotter(ValueStore& store)
    : m_store(store), m_types(store), m_leaves(store, m_allowance), m_items(m_allowance), m_links(store) {}

void Snapshotter::forget() {
    m_depth = 0;
    m_finalised.clear();
    m_refilled.clear();
    m_mustForget = m_hasTables = false;
    m_items.done();
    m_latestStrings = {};
    m_shadows.clear();
    m_links.close();
    ++m_changes;
}

void Snapshotter::beginTest() {
    forget();
    m_links.allow();
    m_changeDetector.clear();
}

bool Snapshotter::hasChanged(const void* watcher, ValueId before, ValueId after) {
    const auto finding = m_changeDetector.compare(reinterpret_cast<std::uintptr_t>(watcher), before, after);
    m_allowance.spend(finding.effort * newItemUnits);
    return finding.hasChanged;
}

void Snapshotter::stopHoldingInstances() {
    m_holdsInstances = false;
    forget();
}

void Snapshotter::touch(PyObject* object) {
    ++m_changes;
    const auto outdate = [&](const void* address) {
        if (Shadow* shadow = m_shadows.find(address); shadow != nullptr && shadow->epoch != Shadow::frozen) {
            shadow->epoch = Shadow::stale;
            m_shadows.announceChange(*shadow);
        }
    };
    outdate(object);
    if (m_types.of(object).layout == Layout::Array) {
        outdate(memoryOwner(object).get());
        if (m_hasTables) {
            touchAll(); // pandas hands out arrays that are a table's own memory.
        }
    }
}

bool Snapshotter::isFinalised(const TypeFacts& facts) const {
    const bool takesWeakReferences =
        facts.layout == Layout::Object || facts.layout == Layout::Set || facts.layout == Layout::Deque;
    return facts.isFinalised || (!m_holdsInstances && takesWeakReferences);
}

bool Snapshotter::isCyclic(const Shadow& shadow) const {
    return shadow.contents != noValue && m_store.node(shadow.contents).cyclic != 0 && !m_links.isOpen();
}

ValueId Snapshotter::takeRemembered(PyObject* object, const TypeFacts& facts) {
    if (facts.layout <= Layout::Tuple) {
        if (const ValueId constant = takeConstant(object, facts); constant != noValue) {
            return m_latestConstant = constant;
        }
        if (facts.layout != Layout::Tuple) {
            return m_leaves.read(object, facts);
        }
    }
    if (m_links.isDue()) {
        m_shadows.clear();
        m_links.open();
    }
    const ValueId value = takeContainer(object, facts);
    if (m_links.isOpen() && m_links.isRefused()) {
        forget();
        return takeContainer(object, facts);
    }
    return value;
}

ValueId Snapshotter::takeContainer(PyObject* object, const TypeFacts& facts) {
    m_shadows.sweepIfDue();
    Shadow& shadow = m_shadows.findOrAdd(object, facts);
    bool isKnown = false;
    if (m_shadows.hasRightItems(shadow)) {
        // Nothing should have changed it unseen, but this much is cheap to check.
        const auto size = ItemReader::sizeOf(object, facts);
        if (size && *size * shadow.stride() != shadow.items.size()) {
            touch(object);
        }
        isKnown = shadow.outermost != noValue;
    }
    if (isKnown && !m_links.isOpen()) {
        return shadow.outermost;
    }
    ++m_walk;
    if (!isKnown) {
        walk(shadow);
        m_links.update(shadow);
    }
    while (Shadow* linked = m_shadows.nextToRelink()) {
        if (!m_shadows.isCurrent(*linked)) {
            walk(*linked);
        }
        m_links.update(*linked);
    }
    const ValueId value = m_links.outermost(shadow.outermost = shadow.contents);
    if (!m_finalised.empty()) {
        m_mustForget = m_mustForget || isCyclic(shadow); // Then more of it may lead to them than we have marked.
        releaseFinalised();
    }
    return value;
}

ValueId Snapshotter::takeConstant(PyObject* object, const TypeFacts& facts, int depth) {
    if (facts.isFinalised) {
        return noValue;
    }
    if (facts.layout == Layout::Str || facts.layout == Layout::Bytes) {
        const Py_ssize_t length = facts.layout == Layout::Str ? PyUnicode_GetLength(object) : Py_SIZE(object);
        if (std::cmp_greater(length, Node::maxBytes)) {
            return takeLongString(object, facts);
        }
    }
    if (!mayChange(facts.layout)) {
        return m_leaves.read(object, facts);
    }
    std::array<ValueId, Node::maxChildren> all{};
    if (facts.layout != Layout::Tuple || depth == maxConstantDepth || Py_SIZE(object) > std::ssize(all)) {
        return noValue;
    }
    const auto elements = std::span(all).first(Py_SIZE(object));
    for (Py_ssize_t index = 0; ValueId & element : elements) {
        PyObject* item = PyTuple_GetItem(object, index++);
        element = takeConstant(item, m_types.of(item), depth + 1);
        if (element == noValue) {
            return noValue;
        }
    }
    return m_store.fromValues(Kind::Sequence, facts.name, elements);
}

ValueId Snapshotter::takeLongString(PyObject* string, const TypeFacts& facts) {
    if (m_depth == 0) {
        m_shadows.sweepIfDue();
    }
    Shadow& shadow = m_shadows.findOrAdd(string, facts);
    if (shadow.contents == noValue) {
        const ValueId continued = takeContinuation(string);
        shadow.contents = continued != noValue ? continued : m_leaves.read(string, facts);
        shadow.epoch = Shadow::frozen;
        shadow.bytes = m_store.node(shadow.contents).size;
        m_shadows.addWeight(shadow.bytes);
    }
    if (PyUnicode_CheckExact(string) && m_latestStrings[0].first.get() != string) {
        m_latestStrings[1] = std::exchange(m_latestStrings[0], {Ref::borrow(string), shadow.contents});
    }
    return shadow.contents;
}

ValueId Snapshotter::takeContinuation(PyObject* string) {
    for (const auto& [start, value] : m_latestStrings) {
        if (start && PyUnicode_CheckExact(string) &&
            PyUnicode_Tailmatch(string, start.get(), 0, PY_SSIZE_T_MAX, -1) == 1) {
            m_allowance.spendOnBytes(m_store.node(value).size / 4);
            return m_leaves.readAppended(string, value, PyUnicode_GetLength(start.get()));
        }
    }
    return noValue;
}

/// Depth first, on a stack of its own, since a linked list is as deep as it is long.
void Snapshotter::walk(Shadow& root) {
    m_nextCycleNumber = 0;
    open(root);
    while (m_depth > 0) {
        Visit& visit = m_visits[m_depth - 1];
        if (visit.next < visit.count()) {
            advance(visit);
            continue;
        }
        close(visit);
        if (--m_depth > 0) {
            accept(m_visits[m_depth - 1], visit.shadow->contents);
        }
    }
}

void Snapshotter::open(Shadow& shadow) {
    m_allowance.spend(visitUnits);
    if (m_depth == m_visits.size()) {
        m_visits.emplace_back();
    }
    Visit& visit = m_visits[m_depth++];
    visit.shadow = &shadow;
    visit.next = 0;
    visit.wasRefilled = false;
    visit.changedItems.clear();
    visit.coversAllItems = !m_shadows.hasRightItems(shadow) || isCyclic(shadow);
    shadow.walk = m_walk;
    shadow.cycleNumber = m_nextCycleNumber++;
    shadow.isOpen = true;
    shadow.holdsFinalised = isFinalised(*shadow.facts);
    if (!m_shadows.hasRightItems(shadow)) {
        shadow.outermost = noValue;
        if (!readWhole(shadow)) {
            refill(visit);
        }
    } else if (shadow.dirty.size() > 1) {
        std::ranges::sort(shadow.dirty); // Cycles are numbered in the order of the items.
        shadow.dirty.erase(std::ranges::unique(shadow.dirty).begin(), shadow.dirty.end());
    }
}

/// Reads a container of bytes or plain numbers, which has no items.
bool Snapshotter::readWhole(Shadow& shadow) {
    PyObject* object = shadow.object.get();
    if (shadow.facts->layout == Layout::ByteArray) {
        shadow.bytes = PyByteArray_Size(object);
        shadow.contents = m_leaves.readBytes(shadow.facts->name, {PyByteArray_AsString(object), shadow.bytes});
    } else if (shadow.facts->layout == Layout::Array) {
        const Ref owner = memoryOwner(object);
        if (owner.get() != object) {
            subscribeToAllOf(owner.get(), shadow);
        }
        ArrayBuffer buffer(object);
        if (!buffer) {
            return false;
        }
        shadow.bytes = buffer.byteCount();
        shadow.contents = readView(buffer, shadow, m_shadows.find(owner.get()));
    } else {
        return false;
    }
    m_shadows.addWeight(shadow.bytes);
    return true;
}

/// A loop makes the same view, such as `matrix.T`, again and again.
ValueId Snapshotter::readView(ArrayBuffer& buffer, const Shadow& view, const Shadow* owner) {
    const ValueId type = view.facts->name;
    if (owner == nullptr || owner->bytes == 0 || !m_shadows.isCurrent(*owner) || buffer.byteCount() <= Node::maxBytes) {
        return m_leaves.readArray(buffer, type, view.contents);
    }
    if (m_views.size() == maxKnownViews) {
        m_views.clear();
    }
    auto key = buffer.viewpoint();
    key.insert(key.end(), {type, owner->firstArrangement, owner->contents});
    const auto known = m_views.find(key);
    return known != m_views.end() ? known->second
                                  : m_views.emplace(key, m_leaves.readArray(buffer, type, view.contents)).first->second;
}

void Snapshotter::subscribeToAllOf(PyObject* object, Shadow& subscriber) {
    if (const TypeFacts& facts = m_types.of(object); mayChange(facts.layout) && !facts.isFinalised) {
        auto& subscriptions = m_shadows.findOrAdd(object, facts).subscriptions;
        subscriptions.push_back({&subscriber, Subscription::everyItem, subscriber.arrangement});
    }
}

/// Brings the items in line with the container, keeping what is known of those that stayed or shifted together.
void Snapshotter::refill(Visit& visit) {
    Shadow& shadow = *visit.shadow;
    std::vector<Item>& items = shadow.items;
    m_hasTables = m_hasTables || shadow.facts->layout > Layout::Array;
    const auto objects = m_items.read(shadow);
    const auto addressOf = [](const Item& item) { return item.object.get(); };
    if (shadow.contents == noValue || !std::ranges::equal(objects, items, {}, {}, addressOf)) {
        visit.wasRefilled = true;
        visit.elementsBefore.clear();
        for (std::size_t index = shadow.stride() - 1; index < items.size(); index += shadow.stride()) {
            visit.elementsBefore.push_back(items[index].element);
        }
        m_allowance.spendOnElements(objects.size(), 10);
        m_shadows.addWeight((objects.size() - std::min(objects.size(), items.size())) * sizeof(Item));
        m_refilled.reserve(objects.size());
        bool shifted = false;
        for (std::size_t index = 0; index < objects.size(); ++index) {
            const auto isAt = [&](std::size_t old) {
                return old < items.size() && addressOf(items[old]) == objects[index];
            };
            const std::size_t old = isAt(index) ? index : index + items.size() - objects.size();
            if (isAt(old)) {
                shifted = shifted || old != index;
                m_refilled.push_back(std::move(items[old]));
            } else {
                m_refilled.push_back({Ref::borrow(objects[index])});
            }
        }
        if (shifted) {
            m_shadows.rearranged(shadow);
        }
        shadow.positions.reset();
        items.swap(m_refilled);
    }
    if (PyObject* dict = m_items.exposedDict()) {
        subscribeToAllOf(dict, shadow);
    }
    m_refilled.clear();
    if (m_refilled.capacity() > maxSpareItems) {
        m_refilled.shrink_to_fit();
    }
    m_items.done();
}

void Snapshotter::advance(Visit& visit) {
    Shadow& shadow = *visit.shadow;
    Item* item = &shadow.items[visit.position()];
    while (item->shadow == nullptr && item->value != noValue) {
        if (++visit.next == visit.count()) {
            return;
        }
        item = &shadow.items[visit.position()];
    }
    if (item->shadow == nullptr) {
        m_allowance.spend(newItemUnits);
        PyObject* object = item->object.get();
        const TypeFacts& facts = m_types.of(object);
        if (const ValueId constant = takeConstant(object, facts); constant != noValue) {
            accept(visit, constant);
            return;
        }
        if (!mayChange(facts.layout)) {
            shadow.holdsFinalised = true;
            accept(visit, m_leaves.read(object, facts));
            return;
        }
        item->shadow = &m_shadows.findOrAdd(object, facts);
    }
    Shadow& inner = *item->shadow;
    if (m_links.takes(inner)) {
        link(visit, inner);
    } else if (inner.walk == m_walk) {
        accept(visit, inner.isOpen || isCyclic(inner) ? m_store.cycle(inner.cycleNumber) : inner.contents);
    } else if (m_shadows.isCurrent(inner) && !isCyclic(inner)) {
        accept(visit, inner.contents);
    } else {
        open(inner);
    }
}

/// Whatever is current leads only to entries that are current or are about to be.
void Snapshotter::link(Visit& visit, Shadow& inner) {
    if (inner.link == Shadow::unlinked || !m_shadows.isCurrent(inner)) {
        m_shadows.relink(inner);
    }
    accept(visit, m_links.linkTo(inner), true);
}

void Snapshotter::accept(Visit& visit, ValueId value, bool isLink) {
    Shadow& shadow = *visit.shadow;
    const std::uint32_t position = visit.position();
    Item& item = shadow.items[position];
    if (m_links.isOpen() && m_store.node(value).cyclic != 0 && !suitsLinks(shadow, position)) {
        m_links.refuse();
    }
    if (Shadow* inner = item.shadow; inner != nullptr && !isLink) {
        m_allowance.spend(newItemUnits / 2);
        shadow.holdsFinalised = shadow.holdsFinalised || inner->holdsFinalised;
        if (std::exchange(item.notice, inner->notices) != inner->notices) {
            inner->subscriptions.push_back({&shadow, position, shadow.arrangement});
        }
    }
    if (std::exchange(item.value, value) != value && !visit.wasRefilled) {
        visit.changedItems.push_back(position);
    }
    ++visit.next;
}

void Snapshotter::close(Visit& visit) {
    Shadow& shadow = *visit.shadow;
    if (shadow.contents != noValue && (m_depth > deepInside || isCyclic(shadow))) {
        m_links.noteRereading(shadow);
    }
    if (shadow.holdsFinalised) {
        m_finalised.push_back(&shadow);
        if (m_links.isOpen()) {
            m_links.refuse(); // Links hide what leads to it.
        }
        // If it was held before, shadows that this walk never meets may lead to it.
        m_mustForget = m_mustForget || (shadow.contents != noValue && shadow.bytes == 0);
    }
    const std::size_t nodesBefore = m_store.size();
    shadow.contents = updatedContents(visit);
    if (m_depth > 1 && shadow.items.size() <= Node::maxChildren) {
        m_allowance.spend((m_store.size() - nodesBefore) * newNodeUnits); // A linked structure is all of these.
    }
    shadow.dirty.clear();
    shadow.isOpen = false;
    shadow.epoch = m_shadows.epoch();
    if (!isCyclic(shadow)) {
        shadow.outermost = shadow.contents;
        m_nextCycleNumber = shadow.cycleNumber;
    }
    const auto isConstant = [](const Item& item) { return item.shadow == nullptr; };
    if (shadow.facts->layout == Layout::Tuple && visit.wasRefilled && std::ranges::all_of(shadow.items, isConstant)) {
        shadow.epoch = Shadow::frozen;
    }
}

void Snapshotter::releaseFinalised() {
    if (m_mustForget) {
        forget();
    }
    for (Shadow* shadow : std::exchange(m_finalised, {})) {
        m_shadows.release(*shadow);
    }
}

ValueId Snapshotter::elementAt(Shadow& shadow, std::size_t index) {
    if (shadow.stride() == 1) {
        return shadow.items[index].element = shadow.items[index].value;
    }
    const std::array pair{shadow.items[2 * index].value, shadow.items[2 * index + 1].value};
    ValueId& entry = shadow.items[2 * index + 1].element;
    if (entry == noValue || !std::ranges::equal(m_store.node(entry).payload(), pair)) {
        entry = m_store.entry(pair[0], pair[1]);
    }
    return entry;
}

ValueId Snapshotter::updatedContents(Visit& visit) {
    Shadow& shadow = *visit.shadow;
    const std::size_t size = shadow.items.size() / shadow.stride();
    if (!visit.wasRefilled && (visit.changedItems.empty() || areFew(visit.changedItems.size(), size))) {
        m_replacements.clear();
        for (const std::uint32_t position : visit.changedItems) {
            const std::size_t index = position / shadow.stride();
            const ValueId before = shadow.items[(index + 1) * shadow.stride() - 1].element;
            if (const ValueId after = elementAt(shadow, index); after != before) {
                m_replacements.push_back({index, after});
            }
        }
        return m_store.replaced(shadow.contents, m_replacements);
    }
    const Kind kind = kindOf(shadow.facts->layout);
    if (kind >= Kind::Array && size == 0) {
        return m_store.opaque(shadow.facts->name); // Its reader failed.
    }
    m_elements.resize(size);
    for (std::size_t index = 0; index < size; ++index) {
        m_elements[index] = elementAt(shadow, index);
    }
    const bool mayShare = visit.wasRefilled && size > Node::maxChildren && !visit.elementsBefore.empty();
    const ValueId shared = mayShare ? edited(shadow.contents, visit.elementsBefore, m_elements) : noValue;
    return shared != noValue ? shared : m_store.fromValues(kind, shadow.facts->name, m_elements);
}

/// `contents` turned from `before` into `after`, or noValue if too little of it would stay.
ValueId Snapshotter::edited(ValueId contents, std::span<const ValueId> before, std::span<const ValueId> after) {
    const std::size_t size = after.size();
    while (!before.empty() && !after.empty() && before.back() == after.back()) {
        before = before.first(before.size() - 1);
        after = after.first(after.size() - 1);
    }
    const std::size_t common = std::min(before.size(), after.size());
    m_replacements.clear();
    for (std::size_t index = 0; index < common; ++index) {
        if (before[index] != after[index]) {
            m_replacements.push_back({index, after[index]});
        }
    }
    std::size_t spliceAt = common;
    const std::size_t stretch = m_replacements.empty() ? 0 : common - m_replacements.front().position;
    if (m_replacements.size() * 2 * Node::maxChildren < stretch) {
        contents = m_store.replaced(contents, m_replacements);
    } else if (stretch > size / 2) {
        return noValue;
    } else {
        spliceAt -= stretch;
    }
    const bool isDone = spliceAt == before.size() && spliceAt == after.size();
    return isDone ? contents : m_store.spliced(contents, spliceAt, before.size() - spliceAt, after.subspan(spliceAt));
}

} // namespace waymark::python
