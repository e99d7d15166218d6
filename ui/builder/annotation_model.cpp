#include "ui/builder/annotation_model.h"

#include "core/annotation/description.h"
#include "core/authoring/refresh.h"
#include "ui/builder/annotation_mime.h"
#include "ui/builder/kind_looks.h"
#include "ui/builder/offers.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/document/document.h"

namespace waymark::ui {

namespace {

/// The test that all of a group's children look in, or nothing.
std::string sharedTestOf(const Annotation& group) {
    const Scope* first = group.children.empty() ? nullptr : scopeOf(group.children.front().kind);
    const bool isShared = first != nullptr && std::ranges::all_of(group.children, [&](const Annotation& child) {
                              return scopeOf(child.kind) != nullptr && scopeOf(child.kind)->test == first->test;
                          });
    return isShared ? first->test : std::string();
}

} // namespace

AnnotationModel::AnnotationModel(Document& document, const Runs& runs, QObject* parent)
    : QAbstractItemModel(parent), m_document(document), m_references(document.references()), m_runs(runs) {
    followReferences();
}

void AnnotationModel::followReferences() {
    // Each slot runs only for this model's reference, which the first argument of every signal names.
    const auto follow = [this]<typename First, typename... Rest>(void (References::*signal)(First, Rest...),
                                                                 auto slot) {
        connect(&m_references, signal, this, [this, slot](First first, Rest... rest) {
            if (Place{first}.reference == m_reference) {
                slot(first, rest...);
            }
        });
    };
    follow(&References::aboutToInsert,
           [this](Place at, int count) { beginInsertRows(indexOf(at.parent), at.row, at.row + count - 1); });
    follow(&References::inserted, [this](auto...) { endInsertRows(); });
    follow(&References::aboutToTake,
           [this](Place at, int count) { beginRemoveRows(indexOf(at.parent), at.row, at.row + count - 1); });
    follow(&References::taken, [this](auto...) { endRemoveRows(); });
    follow(&References::aboutToMove, [this](Place from, Place to) {
        beginMoveRows(indexOf(from.parent), from.row, from.row, indexOf(to.parent), to.row);
    });
    follow(&References::moved, [this](auto...) { endMoveRows(); });
    follow(&References::optionsChanged,
           [this](ReferenceId /*reference*/, AnnotationId id) { Q_EMIT dataChanged(indexOf(id), indexOf(id)); });
    follow(&References::aboutToReset, [this](auto...) { beginResetModel(); });
    follow(&References::wasReset, [this](auto...) { endResetModel(); });
}

void AnnotationModel::setReference(ReferenceId reference) {
    beginResetModel();
    m_reference = reference;
    m_standings = {};
    endResetModel();
}

void AnnotationModel::setStandings(const Standings& solution, const Standings& run) {
    announceStandings(0, std::exchange(m_standings, {solution, run}));
}

void AnnotationModel::announceStandings(AnnotationId parent, const std::array<Standings, 2>& before) {
    const auto differs = [&](AnnotationId id, std::size_t side) {
        return before[side].contains(id) != m_standings[side].contains(id) ||
               before[side].value(id) != m_standings[side].value(id);
    };
    AnnotationId first = 0;
    AnnotationId last = 0;
    for (const Annotation& child : m_references.childrenOf(m_reference, parent)) {
        if (differs(child.id, 0) || differs(child.id, 1)) {
            first = first == 0 ? child.id : first;
            last = child.id;
        }
        if (!child.children.empty()) {
            announceStandings(child.id, before);
        }
    }
    if (first != 0) {
        Q_EMIT dataChanged(indexOf(first, SolutionColumn), indexOf(last, RunColumn));
    }
}

QModelIndex AnnotationModel::indexOf(AnnotationId id, int column) const {
    if (m_references.annotation(id) == nullptr || m_references.placeOf(id).reference != m_reference) {
        return {};
    }
    return createIndex(m_references.placeOf(id).row, column, id);
}

QModelIndex AnnotationModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent)) {
        return {};
    }
    return createIndex(row, column, m_references.childrenOf(m_reference, idOf(parent))[row].id);
}

QModelIndex AnnotationModel::parent(const QModelIndex& child) const {
    const bool exists = m_references.annotation(idOf(child)) != nullptr;
    return exists ? indexOf(m_references.placeOf(idOf(child)).parent) : QModelIndex();
}

int AnnotationModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : static_cast<int>(m_references.childrenOf(m_reference, idOf(parent)).size());
}

int AnnotationModel::columnCount(const QModelIndex& /*parent*/) const {
    return ColumnCount;
}

QVariant AnnotationModel::data(const QModelIndex& index, int role) const {
    const Annotation* annotation = m_references.annotation(idOf(index));
    if (annotation == nullptr) {
        return {};
    }
    if (index.column() == SentenceColumn) {
        return sentenceData(*annotation, role);
    }
    const Standings& standings = m_standings.at(index.column() - SolutionColumn);
    const auto standing = standings.constFind(annotation->id);
    if (standing == standings.constEnd()) {
        return {};
    }
    switch (role) {
    case Qt::DecorationRole: return standing->icon();
    case Qt::ToolTipRole:
    case Qt::AccessibleTextRole: return standing->text();
    default: return {};
    }
}

QVariant AnnotationModel::sentenceData(const Annotation& annotation, int role) const {
    constexpr std::size_t toolTipLength = 400;
    switch (role) {
    case Qt::DisplayRole: return toQString(describe(annotation));
    case DetailRole: return detailOf(annotation);
    case Qt::AccessibleTextRole: return QString(toQString(describe(annotation)) + ' ' + detailOf(annotation));
    case Qt::DecorationRole: return iconOf(kindInfo(annotation.kind));
    case Qt::FontRole: return annotation.is<ValueAnnotation>() ? codeFont() : QVariant();
    case Qt::ToolTipRole: {
        const Scope* scope = scopeOf(annotation.kind);
        QStringList lines{toQString(describe(annotation, toolTipLength)),
                          scope != nullptr ? toQString(describe(*scope)) : hintOf(kindInfo(annotation.kind)),
                          annotation.origin ? tr("Taken from %1").arg(toQString(describe(*annotation.origin))) : "",
                          toQString(annotation.failureMessage)};
        lines.removeAll(QString());
        return plainToolTip(lines.join('\n'));
    }
    default: return {};
    }
}

QString AnnotationModel::detailOf(const Annotation& annotation) const {
    // What the row above already says is not said again.
    const Annotation* parent = m_references.annotation(m_references.placeOf(annotation.id).parent);
    const bool isOneOfEveryTest = parent != nullptr && parent->origin && parent->origin->everyTest;
    QStringList parts{toQString(annotation.name)};
    if (const Scope* own = scopeOf(annotation.kind)) {
        Scope scope = *own;
        if (scope.kinds == fairScope().kinds) {
            scope.kinds.clear();
        }
        if (parent != nullptr && scope.test == sharedTestOf(*parent)) {
            scope.test.clear();
        }
        parts.append(toQString(describe(scope)));
    } else {
        parts.append(toQString(describe(Scope{.test = sharedTestOf(annotation)})));
        if (annotation.origin && !isOneOfEveryTest) {
            Origin origin = *annotation.origin;
            origin.test.clear();
            parts.append(toQString(describe(origin)));
        }
    }
    if (parent == nullptr && annotation.points != 1) {
        parts.append(tr("%1 points").arg(annotation.points));
    }
    parts.removeAll(QString());
    return parts.join(" · ");
}

QVariant AnnotationModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= ColumnCount) {
        return {};
    }
    switch (role) {
    case Qt::DisplayRole: return QStringList{tr("Annotation"), tr("Solution"), tr("Run")}.at(section);
    case Qt::ToolTipRole:
        return QStringList{tr("A submission must meet every top-level annotation"), tr("The verdict on the solution"),
                           tr("The verdict on the run on show")}
            .at(section);
    case Qt::TextAlignmentRole:
        return int(Qt::AlignVCenter | (section == SentenceColumn ? Qt::AlignLeading : Qt::AlignHCenter));
    default: return {};
    }
}

Qt::ItemFlags AnnotationModel::flags(const QModelIndex& index) const {
    const Annotation* annotation = m_references.annotation(idOf(index));
    if (annotation == nullptr) {
        return Qt::ItemIsDropEnabled;
    }
    Qt::ItemFlags flags = Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsDragEnabled;
    flags.setFlag(Qt::ItemIsDropEnabled, arity(annotation->kind) != Arity::Leaf);
    return flags;
}

QStringList AnnotationModel::mimeTypes() const {
    return {AnnotationMimeData::mimeType, SubjectMimeData::mimeType};
}

QMimeData* AnnotationModel::mimeData(const QModelIndexList& indexes) const {
    AnnotationIds ids;
    std::ranges::transform(indexes, std::back_inserter(ids), idOf);
    return new AnnotationMimeData(copiesOf(m_references, outermost(m_references, ids)));
}

Qt::DropActions AnnotationModel::supportedDropActions() const {
    return Qt::MoveAction | Qt::CopyAction;
}

const AnnotationModel::Load& AnnotationModel::loadOf(const QMimeData* data) const {
    if (m_loaded == data) {
        return m_load;
    }
    m_loaded = data;
    m_load = {};
    try {
        if (data->hasFormat(AnnotationMimeData::mimeType)) {
            m_load.annotations = AnnotationMimeData::annotationsIn(*data);
        } else if (const auto offers = offersFor(SubjectMimeData::subjectOf(data), m_runs); !offers.empty()) {
            Proposal proposal = offers.front().make();
            m_load = {{std::move(proposal.annotation)}, std::move(proposal.caution)};
        }
    } catch (const Error& error) {
        m_load.refusal = toQString(error.what());
    }
    return m_load;
}

QString AnnotationModel::refusalOf(const QMimeData* data) const {
    return loadOf(data).refusal;
}

Place AnnotationModel::dropPlace(int row, const QModelIndex& parent) const {
    return {m_reference, idOf(parent), row >= 0 ? row : rowCount(parent.siblingAtColumn(SentenceColumn))};
}

AnnotationIds AnnotationModel::movedBy(const QMimeData* data, Qt::DropAction action) const {
    const auto* own = qobject_cast<const AnnotationMimeData*>(data);
    return own != nullptr && action == Qt::MoveAction ? outermost(m_references, own->ids()) : AnnotationIds();
}

bool AnnotationModel::canDropMimeData(const QMimeData* data, Qt::DropAction action, int row, int /*column*/,
                                      const QModelIndex& parent) const {
    const AnnotationIds moved = movedBy(data, action);
    return moved.empty() ? canInsert(m_references, dropPlace(row, parent), loadOf(data).annotations)
                         : canMove(m_references, moved, dropPlace(row, parent));
}

bool AnnotationModel::dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                                   const QModelIndex& parent) {
    if (!canDropMimeData(data, action, row, column, parent)) {
        return false;
    }
    const Place at = dropPlace(row, parent);
    if (const AnnotationIds moved = movedBy(data, action); !moved.empty()) {
        moveAnnotations(m_document, moved, at);
    } else if (const Load& load = loadOf(data); data->hasFormat(AnnotationMimeData::mimeType)) {
        insertAnnotations(m_document, tr("Add Annotation"), at, load.annotations);
    } else {
        Q_EMIT proposed({load.annotations.front(), load.caution}, at);
    }
    return true;
}

} // namespace waymark::ui
