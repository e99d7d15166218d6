#include "ui/builder/annotation_edits.h"

#include "core/authoring/pointing.h"
#include "ui/builder/annotation_commands.h"
#include "ui/builder/kind_looks.h"
#include "ui/document/document.h"
#include "ui/document/names.h"
#include "ui/document/reference_edits.h"

#include <QCoreApplication>

#include <unordered_set>

namespace waymark::ui {
namespace {

/// Makes one undo step of the commands that are pushed while it lives.
class EditStep {
    Q_DECLARE_TR_FUNCTIONS(EditStep)

public:
    EditStep(Document& document, const QString& action) : m_document(document) {
        document.undoStack().beginMacro(action);
    }
    Q_DISABLE_COPY_MOVE(EditStep)
    ~EditStep() { m_document.undoStack().endMacro(); }

    void splice(const Place& at, int leaving, std::vector<Annotation> arriving = {}) {
        m_document.undoStack().push(new SpliceAnnotations(m_document.references(), at, leaving, std::move(arriving)));
    }

    /// Neighbours go together, since each removal costs every view a relayout.
    void remove(const AnnotationIds& ids) {
        for (auto id = ids.rbegin(); id != ids.rend();) {
            Place first = m_document.references().placeOf(*id++);
            int count = 1;
            while (id != ids.rend() &&
                   m_document.references().placeOf(*id) == Place{first.reference, first.parent, first.row - 1}) {
                --first.row;
                ++count;
                ++id;
            }
            splice(first, count);
        }
    }

private:
    Document& m_document;
};

bool isEditableReference(const References& references, ReferenceId id) {
    const ReferenceEntry* entry = references.find(id);
    return entry != nullptr && entry->isEditable();
}

/// The rows that lead from the top level down to an annotation.
std::vector<int> rowsTo(const References& references, AnnotationId id) {
    std::vector<int> rows;
    for (; id != 0; id = references.placeOf(id).parent) {
        rows.push_back(references.placeOf(id).row);
    }
    std::ranges::reverse(rows);
    return rows;
}

/// Whether `parent` may get `added` more children, the tallest of which has `levels` levels.
bool hasRoom(const References& references, AnnotationId parent, std::ptrdiff_t added, std::size_t levels) {
    if (const Annotation* group = references.annotation(parent)) {
        const auto count = static_cast<std::size_t>(std::ssize(group->children) + added);
        if (count > 0 && !allowsChildCount(group->kind, count)) {
            return false;
        }
    }
    return rowsTo(references, parent).size() + levels <= maxAnnotationDepth;
}

std::size_t tallestOf(const References& references, const AnnotationIds& ids) {
    std::size_t levels = 0;
    for (const AnnotationId id : ids) {
        levels = std::max(levels, depth(*references.annotation(id)));
    }
    return levels;
}

Place placeAfter(const References& references, AnnotationId id, std::ptrdiff_t count) {
    Place place = references.placeOf(id);
    while (!hasRoom(references, place.parent, count, 0)) {
        place = references.placeOf(place.parent);
    }
    ++place.row;
    return place;
}

/// Whether the annotations are neighbours, and `place` is among them or next to them.
bool areAlreadyAt(const References& references, const AnnotationIds& ids, const Place& place) {
    const int first = references.placeOf(ids.front()).row;
    const int end = references.placeOf(ids.back()).row + 1;
    return std::ranges::all_of(ids, [&](AnnotationId id) { return references.placeOf(id).parent == place.parent; }) &&
           end - first == std::ssize(ids) && first <= place.row && place.row <= end;
}

bool needsAnyInside(const KindInfo& group, const AnnotationIds& ids) {
    return group.arity == Arity::One && ids.size() > 1;
}

} // namespace

AnnotationIds outermost(const References& references, const AnnotationIds& ids) {
    const std::unordered_set<AnnotationId> chosen(ids.begin(), ids.end());
    std::vector<std::pair<std::vector<int>, AnnotationId>> sorted;
    for (const AnnotationId id : chosen) {
        if (references.annotation(id) == nullptr) {
            continue;
        }
        AnnotationId around = references.placeOf(id).parent;
        while (around != 0 && !chosen.contains(around)) {
            around = references.placeOf(around).parent;
        }
        if (around == 0) {
            sorted.emplace_back(rowsTo(references, id), id);
        }
    }
    std::ranges::sort(sorted);
    AnnotationIds result;
    for (const auto& [rows, id] : sorted) {
        result.push_back(id);
    }
    return result;
}

std::vector<Annotation> copiesOf(const References& references, const AnnotationIds& ids) {
    std::vector<Annotation> copies;
    for (const AnnotationId id : ids) {
        copies.push_back(*references.annotation(id));
    }
    return copies;
}

Place placeNear(const References& references, ReferenceId reference, AnnotationId current) {
    const Annotation* annotation = references.annotation(current);
    if (annotation == nullptr) {
        return {reference, 0, static_cast<int>(references.childrenOf(reference, 0).size())};
    }
    if (arity(annotation->kind) != Arity::Leaf && annotation->children.empty()) {
        return {reference, current, 0};
    }
    return placeAfter(references, current, 1);
}

Annotation newAnnotation(const KindInfo& kind) {
    Annotation annotation{.kind = kind.make()};
    if (auto* value = std::get_if<ValueAnnotation>(&annotation.kind)) {
        value->scope = fairScope();
    } else if (auto* attributes = std::get_if<AttributeAnnotation>(&annotation.kind)) {
        attributes->expected = Literal::parse("Node(key=1)");
        attributes->scope = fairScope();
    } else if (auto* complexity = std::get_if<TimeComplexityAnnotation>(&annotation.kind)) {
        complexity->classes = {Growth::Linear};
        complexity->atMost = true;
    } else if (auto* order = std::get_if<BeforeAnnotation>(&annotation.kind)) {
        order->occurrences = Occurrences::Any;
    }
    return annotation;
}

bool canInsert(const References& references, const Place& at, std::span<const Annotation> annotations) {
    return !annotations.empty() && (at.reference == 0 || isEditableReference(references, at.reference)) &&
           std::ranges::all_of(annotations, [&](const Annotation& annotation) {
               return hasRoom(references, at.parent, std::ssize(annotations), depth(annotation));
           });
}

void insertAnnotations(Document& document, const QString& action, Place at, std::vector<Annotation> annotations) {
    if (!canInsert(document.references(), at, annotations)) {
        return;
    }
    std::ranges::for_each(annotations, renewIds);
    EditStep step(document, action);
    if (at.reference == 0) {
        at.reference = addReference(document, folderNameFor(document.task().name));
    }
    step.splice(at, 0, std::move(annotations));
}

bool canEdit(const References& references, const AnnotationIds& ids) {
    return !ids.empty() && references.annotation(ids.front()) != nullptr &&
           isEditableReference(references, references.placeOf(ids.front()).reference);
}

void removeAnnotations(Document& document, const QString& action, const AnnotationIds& ids) {
    if (canEdit(document.references(), ids)) {
        EditStep(document, action).remove(ids);
    }
}

void duplicateAnnotations(Document& document, const AnnotationIds& ids) {
    const References& references = document.references();
    if (canEdit(references, ids)) {
        insertAnnotations(document, EditStep::tr("Duplicate"), placeAfter(references, ids.back(), std::ssize(ids)),
                          copiesOf(references, ids));
    }
}

bool canMove(const References& references, const AnnotationIds& ids, const Place& to) {
    if (!canEdit(references, ids) || references.placeOf(ids.front()).reference != to.reference) {
        return false;
    }
    for (AnnotationId around = to.parent; around != 0; around = references.placeOf(around).parent) {
        if (std::ranges::count(ids, around) > 0) {
            return false;
        }
    }
    const auto arriving =
        std::ranges::count_if(ids, [&](auto id) { return references.placeOf(id).parent != to.parent; });
    return hasRoom(references, to.parent, arriving, tallestOf(references, ids));
}

void moveAnnotations(Document& document, const AnnotationIds& ids, Place to) {
    References& references = document.references();
    if (!canMove(references, ids, to) || areAlreadyAt(references, ids, to)) {
        return;
    }
    const EditStep step(document, EditStep::tr("Move"));
    for (const AnnotationId id : ids) {
        if (const Place from = references.placeOf(id);
            from != to && Place{from.reference, from.parent, from.row + 1} != to) {
            document.undoStack().push(new MoveAnnotation(references, id, to));
        }
        to.row = references.placeOf(id).row + 1;
    }
}

bool canWrap(const References& references, const AnnotationIds& ids, const KindInfo& group) {
    return canEdit(references, ids) && group.arity != Arity::Leaf &&
           hasRoom(references, references.placeOf(ids.front()).parent, 0,
                   tallestOf(references, ids) + (needsAnyInside(group, ids) ? 2 : 1));
}

void wrapAnnotations(Document& document, const AnnotationIds& ids, const KindInfo& group) {
    const References& references = document.references();
    if (!canWrap(references, ids, group)) {
        return;
    }
    std::vector<Annotation> wrapper{newAnnotation(group)};
    std::vector<Annotation>& children = wrapper.front().children;
    children = copiesOf(references, ids);
    // Points count only at the top level, which the children may be leaving.
    wrapper.front().points = std::ranges::max_element(children, {}, &Annotation::points)->points;
    if (needsAnyInside(group, ids)) {
        children = {Annotation{.kind = OrAnnotation{}, .children = std::move(children)}};
    }
    const Place at = references.placeOf(ids.front());
    EditStep step(document, EditStep::tr("Wrap in %1").arg(titleOf(group)));
    step.remove(ids);
    step.splice(at, 0, std::move(wrapper));
}

bool canUnwrap(const References& references, AnnotationId id) {
    return canEdit(references, {id}) && !references.annotation(id)->children.empty() &&
           hasRoom(references, references.placeOf(id).parent, std::ssize(references.annotation(id)->children) - 1, 0);
}

void unwrapAnnotation(Document& document, AnnotationId id) {
    const References& references = document.references();
    if (canUnwrap(references, id)) {
        EditStep(document, EditStep::tr("Unwrap"))
            .splice(references.placeOf(id), 1, references.annotation(id)->children);
    }
}

bool canChangeKind(const Annotation& annotation, const KindInfo& kind) {
    const AnnotationKind other = kind.make();
    if (arity(annotation.kind) != Arity::Leaf) {
        return kind.arity != Arity::Leaf &&
               (annotation.children.empty() || allowsChildCount(other, annotation.children.size()));
    }
    const ValueQuery* query = valueQuery(annotation.kind);
    if (std::holds_alternative<AttributeAnnotation>(other)) {
        return query != nullptr && query->expected.value().kind() == Kind::Object && query->conditions.empty();
    }
    return other.index() == annotation.kind.index() || (query != nullptr && valueQuery(other) != nullptr) ||
           (importQuery(annotation.kind) != nullptr && importQuery(other) != nullptr) ||
           (callQuery(annotation.kind) != nullptr && callQuery(other) != nullptr);
}

void changeKind(Document& document, AnnotationId id, const KindInfo& kind) {
    const Annotation* annotation = document.references().annotation(id);
    if (annotation == nullptr || &kindInfo(annotation->kind) == &kind || !canChangeKind(*annotation, kind)) {
        return;
    }
    editOptions(document, EditStep::tr("Change to %1").arg(titleOf(kind)), {id}, [&](Annotation& options) {
        AnnotationKind changed = newAnnotation(kind).kind;
        if (ValueQuery* query = valueQuery(changed)) {
            // The kinds of observation that suit one of these would make the other miss.
            std::set<ObservationKind> kinds = std::move(query->scope.kinds);
            *query = *valueQuery(options.kind);
            query->scope.kinds = std::move(kinds);
        } else if (CallQuery* call = callQuery(changed)) {
            *call = *callQuery(options.kind);
        } else if (ImportQuery* import = importQuery(changed)) {
            *import = *importQuery(options.kind);
        } else if (auto* collection = std::get_if<CollectionAnnotation>(&changed)) {
            collection->ordered = orderOf(options.kind).has_value();
        }
        options.kind = std::move(changed);
    });
}

void editOptions(Document& document, const QString& action, const AnnotationIds& ids,
                 const std::function<void(Annotation&)>& change, const QString& mergeKey) {
    if (!canEdit(document.references(), ids)) {
        return;
    }
    std::vector<Annotation> edited;
    bool changes = false;
    for (const AnnotationId id : ids) {
        const Annotation before = optionsOf(*document.references().annotation(id));
        change(edited.emplace_back(before));
        changes = changes || edited.back() != before;
    }
    if (changes) {
        document.undoStack().push(new SetOptions(action, document.references(), std::move(edited), mergeKey));
    }
}

void reviseAnnotations(Document& document, const QString& action, std::vector<Annotation> revisions) {
    const References& references = document.references();
    std::optional<EditStep> step;
    for (Annotation& revised : revisions) {
        if (revised == *references.annotation(revised.id)) {
            continue;
        }
        if (!step) {
            step.emplace(document, action);
        }
        const Place at = references.placeOf(revised.id);
        step->splice(at, 1, {std::move(revised)});
    }
}

} // namespace waymark::ui
