#include "ui/document/references.h"

#include <algorithm>

namespace waymark::ui {

const ReferenceEntry* References::find(ReferenceId id) const {
    const auto found = std::ranges::find(m_entries, id, &ReferenceEntry::id);
    return found == m_entries.end() ? nullptr : &*found;
}

const ReferenceEntry* References::findByName(const QString& name) const {
    const auto found = std::ranges::find(m_entries, name, &ReferenceEntry::name);
    return found == m_entries.end() ? nullptr : &*found;
}

const Annotation* References::annotation(AnnotationId id) const {
    const auto found = m_places.find(id);
    if (found == m_places.end()) {
        return nullptr;
    }
    const Place& place = found->second;
    return &childrenOf(place.reference, place.parent)[place.row];
}

std::span<const Annotation> References::childrenOf(ReferenceId reference, AnnotationId parent) const {
    if (parent == 0) {
        const ReferenceEntry* owner = find(reference);
        return owner != nullptr ? owner->reference.annotations : std::span<const Annotation>();
    }
    const Annotation* owner = annotation(parent);
    return owner != nullptr ? owner->children : std::span<const Annotation>();
}

void References::insert(Place at, std::vector<Annotation> annotations) {
    const auto count = static_cast<int>(annotations.size());
    if (count == 0) {
        return;
    }
    Q_EMIT aboutToInsert(at, count);
    attach(at, std::move(annotations));
    Q_EMIT inserted(at, count);
    Q_EMIT changed(at.reference);
}

std::vector<Annotation> References::take(Place first, int count) {
    if (count == 0) {
        return {};
    }
    Q_EMIT aboutToTake(first, count);
    std::vector<Annotation> annotations = detach(first, count);
    Q_EMIT taken(first, count);
    Q_EMIT changed(first.reference);
    return annotations;
}

Place References::move(AnnotationId id, Place to) {
    const Place from = placeOf(id);
    const bool amongSiblings = from.parent == to.parent;
    if (amongSiblings && (to.row == from.row || to.row == from.row + 1)) {
        return from;
    }
    Place landing = to;
    Place back = from;
    if (amongSiblings && to.row > from.row) {
        --landing.row;
    } else if (amongSiblings) {
        ++back.row;
    }
    Q_EMIT aboutToMove(from, to);
    attach(landing, detach(from, 1));
    Q_EMIT moved(from, to);
    Q_EMIT changed(from.reference);
    return back;
}

Annotation References::replaceOptions(Annotation options) {
    const Place place = placeOf(options.id);
    Annotation& target = siblingsAt(place)[place.row];
    options.children = std::exchange(target.children, {});
    std::swap(target, options);
    Q_EMIT optionsChanged(place.reference, options.id);
    Q_EMIT changed(place.reference);
    return options;
}

void References::add(ReferenceEntry entry) {
    const ReferenceId id = entry.id;
    Q_EMIT aboutToReset(id);
    remember(entry.reference.annotations, {.reference = id});
    m_entries.push_back(std::move(entry));
    announceReset(id);
}

ReferenceEntry References::remove(ReferenceId id) {
    Q_EMIT aboutToReset(id);
    const auto found = std::ranges::find(m_entries, id, &ReferenceEntry::id);
    ReferenceEntry removed = std::move(*found);
    m_entries.erase(found);
    forget(removed.reference.annotations);
    announceReset(id);
    return removed;
}

void References::rename(ReferenceId id, const QString& name, const std::string& innerName,
                        const std::string& displayName) {
    ReferenceEntry& renamed = entry(id);
    renamed.name = name;
    renamed.reference.name = innerName;
    renamed.reference.displayName = displayName;
    std::ranges::sort(m_entries, {}, &ReferenceEntry::name);
    Q_EMIT listChanged();
    Q_EMIT changed(id);
}

ReferenceEntry References::replace(ReferenceEntry entry) {
    const ReferenceId id = entry.id;
    Q_EMIT aboutToReset(id);
    ReferenceEntry& target = this->entry(id);
    forget(target.reference.annotations);
    remember(entry.reference.annotations, {.reference = id});
    std::swap(target, entry);
    announceReset(id);
    return entry;
}

ReferenceEntry& References::entry(ReferenceId id) {
    return *std::ranges::find(m_entries, id, &ReferenceEntry::id);
}

std::vector<Annotation>& References::siblingsAt(const Place& place) {
    if (place.parent == 0) {
        return entry(place.reference).reference.annotations;
    }
    const Place above = placeOf(place.parent);
    return siblingsAt(above)[above.row].children;
}

void References::attach(const Place& at, std::vector<Annotation> annotations) {
    std::vector<Annotation>& siblings = siblingsAt(at);
    for (const Annotation& later : std::span(siblings).subspan(at.row)) {
        m_places[later.id].row += static_cast<int>(annotations.size());
    }
    remember(annotations, at);
    siblings.insert(siblings.begin() + at.row, std::move_iterator(annotations.begin()),
                    std::move_iterator(annotations.end()));
}

std::vector<Annotation> References::detach(const Place& first, int count) {
    std::vector<Annotation>& siblings = siblingsAt(first);
    const auto begin = siblings.begin() + first.row;
    std::vector<Annotation> annotations(std::make_move_iterator(begin), std::make_move_iterator(begin + count));
    siblings.erase(begin, begin + count);
    forget(annotations);
    for (const Annotation& later : std::span(siblings).subspan(first.row)) {
        m_places[later.id].row -= count;
    }
    return annotations;
}

void References::remember(std::span<const Annotation> annotations, Place first) {
    for (const Annotation& annotation : annotations) {
        m_places[annotation.id] = first;
        remember(annotation.children, {.reference = first.reference, .parent = annotation.id});
        ++first.row;
    }
}

void References::forget(std::span<const Annotation> annotations) {
    for (const Annotation& annotation : annotations) {
        m_places.erase(annotation.id);
        forget(annotation.children);
    }
}

void References::announceReset(ReferenceId id) {
    std::ranges::sort(m_entries, {}, &ReferenceEntry::name);
    Q_EMIT wasReset(id);
    Q_EMIT listChanged();
    Q_EMIT changed(id);
}

} // namespace waymark::ui
