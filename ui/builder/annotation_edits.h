#pragma once

#include "ui/document/references.h"

#include <functional>

namespace waymark::ui {

class Document;

using AnnotationIds = std::vector<AnnotationId>;

/// Those of `ids` that exist and lie inside none of the others, in the order of the tree.
[[nodiscard]] AnnotationIds outermost(const References& references, const AnnotationIds& ids);
/// Copies with the same ids.
[[nodiscard]] std::vector<Annotation> copiesOf(const References& references, const AnnotationIds& ids);
/// Inside `current` if it is an empty group, else the next place after it that has room, else the reference's end.
[[nodiscard]] Place placeNear(const References& references, ReferenceId reference, AnnotationId current);

/// An annotation of a kind as the builder starts it: fair to other correct code, like one made by pointing.
[[nodiscard]] Annotation newAnnotation(const KindInfo& kind);

// Each edit is one step on the document's undo stack, and does nothing unless its `can` function allows it. Where an
// edit takes several ids, they are from outermost().

[[nodiscard]] bool canInsert(const References& references, const Place& at, std::span<const Annotation> annotations);
/// The annotations get new ids. A place without a reference starts a new one.
void insertAnnotations(Document& document, const QString& action, Place at, std::vector<Annotation> annotations);

[[nodiscard]] bool canEdit(const References& references, const AnnotationIds& ids);
void removeAnnotations(Document& document, const QString& action, const AnnotationIds& ids);
void duplicateAnnotations(Document& document, const AnnotationIds& ids);

/// `to.row` counts the rows before the move.
[[nodiscard]] bool canMove(const References& references, const AnnotationIds& ids, const Place& to);
void moveAnnotations(Document& document, const AnnotationIds& ids, Place to);

/// The group takes the place of the first. A Not around several means none of them, so it gets an Any in between.
[[nodiscard]] bool canWrap(const References& references, const AnnotationIds& ids, const KindInfo& group);
void wrapAnnotations(Document& document, const AnnotationIds& ids, const KindInfo& group);

[[nodiscard]] bool canUnwrap(const References& references, AnnotationId id);
void unwrapAnnotation(Document& document, AnnotationId id);

/// Only to a kind that can keep what the annotation holds: its value, its callee or its children.
[[nodiscard]] bool canChangeKind(const Annotation& annotation, const KindInfo& kind);
void changeKind(Document& document, AnnotationId id, const KindInfo& kind);

/// Applies `change` to the options of each annotation, which it gets without children. If it throws, nothing changes.
/// Successive edits of the same annotations that share a `mergeKey` are one step, as typing is.
void editOptions(Document& document, const QString& action, const AnnotationIds& ids,
                 const std::function<void(Annotation&)>& change, const QString& mergeKey = {});

/// Puts each revision in the place of the annotation with its id, in whichever reference that is.
void reviseAnnotations(Document& document, const QString& action, std::vector<Annotation> revisions);

} // namespace waymark::ui
