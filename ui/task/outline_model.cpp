#include "ui/task/outline_model.h"

#include "core/error.h"
#include "ui/common/drops.h"
#include "ui/common/icons.h"
#include "ui/common/text.h"
#include "ui/document/document.h"
#include "ui/document/file_edits.h"
#include "ui/task/folders.h"

#include <QMimeData>
#include <QTimer>

namespace waymark::ui {
namespace {

constexpr QLatin1StringView locationMimeType{"application/x-waymark-location"};

const char* outlineIconName(OutlineModel::Kind kind) {
    switch (kind) {
    case OutlineModel::Kind::Details: return "settings";
    case OutlineModel::Kind::Statement: return "file-text";
    case OutlineModel::Kind::Folder: return "folder";
    case OutlineModel::Kind::Sample: return "play";
    case OutlineModel::Kind::File: break;
    }
    return "file-code";
}

} // namespace

OutlineModel::OutlineModel(Document& document, QObject* parent)
    : QAbstractItemModel(parent), m_document(document), m_nodes(buildNodes()) {
    connect(&document, &Document::taskChanged, this, [this](Document::Changes changes) {
        if (changes.testFlag(Document::Change::Layout)) {
            refresh();
        }
    });
}

std::vector<OutlineModel::Node> OutlineModel::buildNodes() const {
    const Task& task = m_document.task();
    std::vector<Node> nodes(1);
    const auto add = [&](quintptr parent, Node node) {
        node.parent = parent;
        node.row = static_cast<int>(nodes[parent].children.size());
        nodes[parent].children.append(nodes.size());
        nodes.push_back(std::move(node));
        return nodes.size() - 1;
    };
    const auto addFileMap = [&](quintptr parent, const QString& folder, const FileMap& files) {
        for (const QString& path : files.keys()) {
            add(parent, {Kind::File, folder + u'/' + path, path});
        }
    };

    add(0, {Kind::Details, detailsLocation, tr("Details and settings")});
    addFileMap(add(0, {Kind::Statement, task.statement.location(), tr("Statement"),
                       tr("What students read. Drop its images here.")}),
               statementFolder, task.statement.attachments);
    for (const Folder& folder : taskFolders()) {
        const quintptr parent = add(0, {Kind::Folder, folder.location, folder.title, folder.purpose});
        for (const TaskFile& file : task.files) {
            if (fileTypeName(file.type) == folder.location) {
                const bool isChoice = file.type != FileType::Solution || file.isPublic;
                add(parent, {.kind = Kind::File,
                             .location = ui::locationOf(file),
                             .name = file.path,
                             .isPublic = isChoice ? std::optional(file.isPublic) : std::nullopt});
            }
        }
        for (const Sample& sample : task.samples) {
            if (sample.location().startsWith(folder.location + u'/')) {
                addFileMap(add(parent, {Kind::Sample, sample.location(), sample.name}), sample.location(),
                           sample.files);
            }
        }
    }
    return nodes;
}

void OutlineModel::refresh() {
    std::vector<Node> nodes = buildNodes();
    if (!std::ranges::equal(nodes, m_nodes, {}, &Node::location, &Node::location)) {
        beginResetModel();
        m_nodes = std::move(nodes);
        endResetModel();
        return;
    }
    for (quintptr id = 1; id < nodes.size(); ++id) {
        if (std::exchange(m_nodes[id].isPublic, nodes[id].isPublic) != nodes[id].isPublic) {
            const QModelIndex cell = createIndex(nodes[id].row, PublicColumn, id);
            Q_EMIT dataChanged(cell, cell);
        }
    }
}

OutlineModel::Kind OutlineModel::kindOf(const QModelIndex& index) const {
    return nodeAt(index).kind;
}

QString OutlineModel::locationOf(const QModelIndex& index) const {
    return nodeAt(index).location;
}

QString OutlineModel::folderOf(const QModelIndex& index) const {
    switch (nodeAt(index).kind) {
    case Kind::Details: return {};
    case Kind::Statement: return statementFolder;
    case Kind::File: return folderOf(index.parent());
    case Kind::Folder:
    case Kind::Sample: break;
    }
    return nodeAt(index).location;
}

QModelIndex OutlineModel::indexOf(const QString& location) const {
    for (QString path = location; !path.isEmpty(); path = path.section(u'/', 0, -2)) {
        const QString wanted = path == statementFolder ? m_document.task().statement.location() : path;
        if (const auto found = std::ranges::find(m_nodes, wanted, &Node::location); found != m_nodes.end()) {
            return createIndex(found->row, NameColumn, found - m_nodes.begin());
        }
    }
    return {};
}

QString OutlineModel::destination(const QString& location, const QString& folder) const {
    const QModelIndex source = indexOf(location);
    const std::optional<Folder> target = taskFolderAt(folder);
    const Kind accepted = target && target->holds == Folder::Holds::Samples ? Kind::Sample : Kind::File;
    const QString to = folder + u'/' + nodeAt(source).name;
    const bool fits = !folder.isEmpty() && locationOf(source) == location && kindOf(source) == accepted;
    return fits && to != location ? to : QString();
}

void OutlineModel::moveTo(const QString& location, const QString& folder) {
    if (const QString to = destination(location, folder); !to.isEmpty()) {
        relocate(location, to);
    }
}

void OutlineModel::relocate(const QString& from, const QString& to) {
    try {
        moveEntry(m_document, from, to);
        Q_EMIT relocated(to);
    } catch (const Error& error) {
        Q_EMIT refused(toQString(error.what()));
    }
}

QModelIndex OutlineModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, nodeAt(parent).children[row]) : QModelIndex();
}

QModelIndex OutlineModel::parent(const QModelIndex& child) const {
    const quintptr id = nodeAt(child).parent;
    return id == 0 ? QModelIndex() : createIndex(m_nodes[id].row, NameColumn, id);
}

int OutlineModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > NameColumn ? 0 : static_cast<int>(nodeAt(parent).children.size());
}

int OutlineModel::columnCount(const QModelIndex& /*parent*/) const {
    return ColumnCount;
}

QVariant OutlineModel::data(const QModelIndex& index, int role) const {
    const Node& node = nodeAt(index);
    if (index.column() == NameColumn) {
        return nameData(node, role);
    }
    if (!node.isPublic) {
        return {};
    }
    switch (role) {
    case Qt::CheckStateRole: return *node.isPublic ? Qt::Checked : Qt::Unchecked;
    case Qt::ToolTipRole:
    case Qt::AccessibleTextRole: return *node.isPublic ? tr("Students can see it") : tr("Hidden from students");
    default: return {};
    }
}

QVariant OutlineModel::nameData(const Node& node, int role) const {
    switch (role) {
    case Qt::DisplayRole:
    case Qt::EditRole: return node.name;
    case Qt::ToolTipRole: return plainToolTip(node.purpose.isEmpty() ? node.location : node.purpose);
    case Qt::DecorationRole: return icon(outlineIconName(node.kind), node.parent == 0 ? Tone::Accent : Tone::Muted);
    default: return {};
    }
}

QVariant OutlineModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
        return {};
    }
    return section == NameColumn ? tr("Name") : tr("Public");
}

Qt::ItemFlags OutlineModel::flags(const QModelIndex& index) const {
    if (!index.isValid()) {
        return {};
    }
    const Node& node = nodeAt(index);
    Qt::ItemFlags flags = Qt::ItemIsEnabled | Qt::ItemIsSelectable;
    flags.setFlag(Qt::ItemIsDropEnabled, node.kind != Kind::Details);
    flags.setFlag(Qt::ItemIsDragEnabled, node.parent != 0);
    flags.setFlag(Qt::ItemIsEditable, node.parent != 0 && index.column() == NameColumn);
    flags.setFlag(Qt::ItemIsUserCheckable, node.isPublic.has_value() && index.column() == PublicColumn);
    return flags;
}

bool OutlineModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const QString location = locationOf(index);
    if (role == Qt::CheckStateRole && flags(index).testFlag(Qt::ItemIsUserCheckable)) {
        setPublic(m_document, location, value.toInt() == Qt::Checked);
        return true;
    }
    const QString name = value.toString().trimmed();
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable) || name.isEmpty()) {
        return false;
    }
    // Renaming resets the model, which has to wait until the view has closed its editor.
    QTimer::singleShot(0, this,
                       [this, location, to = folderOf(index.parent()) + u'/' + name] { relocate(location, to); });
    return true;
}

Qt::DropActions OutlineModel::supportedDropActions() const {
    return Qt::CopyAction; // A move would let a file manager delete the original.
}

QStringList OutlineModel::mimeTypes() const {
    return {locationMimeType, "text/uri-list"};
}

QMimeData* OutlineModel::mimeData(const QModelIndexList& indexes) const {
    auto* data = new QMimeData;
    data->setData(locationMimeType, locationOf(indexes.value(0)).toUtf8());
    return data;
}

bool OutlineModel::canDropMimeData(const QMimeData* data, Qt::DropAction /*action*/, int /*row*/, int /*column*/,
                                   const QModelIndex& parent) const {
    const QString folder = folderOf(parent);
    if (data->hasFormat(locationMimeType)) {
        return !destination(QString::fromUtf8(data->data(locationMimeType)), folder).isEmpty();
    }
    return !folder.isEmpty() && !localPaths(data).isEmpty();
}

bool OutlineModel::dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                                const QModelIndex& parent) {
    if (!canDropMimeData(data, action, row, column, parent)) {
        return false;
    }
    if (data->hasFormat(locationMimeType)) {
        moveTo(QString::fromUtf8(data->data(locationMimeType)), folderOf(parent));
    } else {
        Q_EMIT pathsDropped(folderOf(parent), localPaths(data));
    }
    return true;
}

} // namespace waymark::ui
