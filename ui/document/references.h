#pragma once

#include "ui/document/reference_entry.h"

#include <QObject>

#include <unordered_map>

namespace waymark::ui {

/// A row among the children of `parent`, or among the top-level annotations of `reference` if `parent` is 0.
struct Place {
    ReferenceId reference = 0;
    AnnotationId parent = 0;
    int row = 0;
    bool operator==(const Place&) const = default;
};

/// The references of the open task, and the smallest changes to them. Only undo commands make changes; the signals
/// around each are those that an item model needs. Pointers and spans last until the next change.
class References : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// In order of name.
    [[nodiscard]] const std::vector<ReferenceEntry>& entries() const { return m_entries; }
    /// Null if there is none.
    [[nodiscard]] const ReferenceEntry* find(ReferenceId id) const;
    [[nodiscard]] const ReferenceEntry* findByName(const QString& name) const;

    /// Null if there is none. This and the next two take time by the depth of the tree, not by its size.
    [[nodiscard]] const Annotation* annotation(AnnotationId id) const;
    /// The annotation must exist.
    [[nodiscard]] Place placeOf(AnnotationId id) const { return m_places.at(id); }
    /// Empty if there is no such parent.
    [[nodiscard]] std::span<const Annotation> childrenOf(ReferenceId reference, AnnotationId parent) const;

    /// The ids in `annotations` must be new to the task.
    void insert(Place at, std::vector<Annotation> annotations);
    /// Removes `count` neighbours, and returns them with their ids.
    std::vector<Annotation> take(Place first, int count = 1);
    /// Moves within a reference. `to.row` counts rows before the move, as for QAbstractItemModel::beginMoveRows, and
    /// must not lie inside the annotation. Returns the `to` that moves it back. A move to where it is emits nothing.
    Place move(AnnotationId id, Place to);
    /// Gives the annotation `options.id` everything of `options` but the children. Returns what it had, childless.
    Annotation replaceOptions(Annotation options);

    // ui/document/reference_edits.h has the commands for these.
    void add(ReferenceEntry entry);
    ReferenceEntry remove(ReferenceId id);
    /// `innerName` is Reference::name, which a loaded file need not share with its own name.
    void rename(ReferenceId id, const QString& name, const std::string& innerName, const std::string& displayName);
    /// Puts `entry` in the place of the one with its id, as when a script has compiled. Returns that one.
    ReferenceEntry replace(ReferenceEntry entry);

Q_SIGNALS:
    void aboutToInsert(waymark::ui::Place first, int count);
    void inserted(waymark::ui::Place first, int count);
    void aboutToTake(waymark::ui::Place first, int count);
    void taken(waymark::ui::Place first, int count);
    void aboutToMove(waymark::ui::Place from, waymark::ui::Place to);
    void moved(waymark::ui::Place from, waymark::ui::Place to);
    void optionsChanged(waymark::ui::ReferenceId reference, waymark::AnnotationId id);

    /// The whole entry is about to be added, removed or replaced: a model of it resets.
    void aboutToReset(waymark::ui::ReferenceId reference);
    /// find() now says whether it exists.
    void wasReset(waymark::ui::ReferenceId reference);
    /// Entries came or went, or their names or states changed.
    void listChanged();

    /// Follows each of the changes above. One command may make many, so evaluate on a zero timer.
    void changed(waymark::ui::ReferenceId reference);

private:
    [[nodiscard]] ReferenceEntry& entry(ReferenceId id);
    [[nodiscard]] std::vector<Annotation>& siblingsAt(const Place& place);
    void attach(const Place& at, std::vector<Annotation> annotations);
    std::vector<Annotation> detach(const Place& first, int count);
    void remember(std::span<const Annotation> annotations, Place first);
    void forget(std::span<const Annotation> annotations);
    void announceReset(ReferenceId id);

    std::vector<ReferenceEntry> m_entries;
    std::unordered_map<AnnotationId, Place> m_places;
};

} // namespace waymark::ui
