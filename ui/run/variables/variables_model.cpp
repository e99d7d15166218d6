#include "ui/run/variables/variables_model.h"

#include "core/footprint/variables.h"
#include "core/value/cycle_targets.h"
#include "core/value/literal.h"
#include "ui/common/text.h"
#include "ui/run/variables/parts.h"
#include "ui/run/wording.h"

#include <QFontMetrics>
#include <QGuiApplication>

#include <set>

namespace waymark::ui {

namespace {

/// Follows each link of a value once, so that its tree has an end.
struct Links {
    explicit Links(Value outermost) : targets(outermost) {}

    Value follow(Value part) {
        return part.kind() == Kind::Cycle && followed.insert(part.cycleNumber()).second ? targets.resolve(part) : part;
    }

    CycleTargets targets;
    std::set<std::uint32_t> followed;
};

} // namespace

struct VariablesModel::Item {
    enum class Role { Root, Call, Value, Range };

    Role role = Role::Root;
    Item* parent = nullptr;
    QString name;
    QString key;
    std::optional<CallId> call; ///< None for the globals.

    // A Range has those of the Value that it is a part of.
    Step step = 0;
    QString variable;
    QString path;
    Value value;
    Value before;
    std::shared_ptr<Links> links; ///< Only inside a linked value.
    bool isChanged = false;
    /// The parts of `value` that lie below this item.
    std::size_t first = 0;
    std::size_t count = 0;

    /// Filled once, so that the addresses in indexes stay valid.
    std::optional<std::vector<Item>> children;

    void addParts();
    void addRanges(std::size_t size);
};

namespace {

constexpr std::size_t mostRows = 100;

/// How many parts go into each range, or 1 if they need none. An array is cut into its rows where it can be.
std::size_t rangeSize(Value value, std::size_t count) {
    std::size_t size = 1;
    if (const auto grid = value.kind() == Kind::Array ? Grid::of(value) : std::nullopt;
        grid && count > grid->columnCount()) {
        size = std::max<std::size_t>(grid->columnCount(), 1);
    }
    while (count > size * mostRows) {
        size *= mostRows;
    }
    return size;
}

} // namespace

void VariablesModel::Item::addParts() {
    for (std::size_t i = first; i < first + count; ++i) {
        Part part = partAt(value, i);
        part.value = links ? links->follow(part.value) : part.value;
        const Value earlier = earlierPart(before, value, i);
        children->push_back({.role = Role::Value,
                             .parent = this,
                             .name = part.name,
                             .key = key + part.path,
                             .step = step,
                             .variable = variable,
                             .path = path + part.path,
                             .value = part.value,
                             .before = earlier,
                             .links = links,
                             .isChanged = before && !isUnchanged(earlier, part.value),
                             .count = partCount(part.value)});
    }
}

void VariablesModel::Item::addRanges(std::size_t size) {
    const auto changed = firstChangedPart(before, value);
    for (std::size_t begin = first; begin < first + count; begin += size) {
        const std::size_t length = std::min(size, first + count - begin);
        const std::size_t last = begin + length - 1;
        children->push_back(
            {.role = Role::Range,
             .parent = this,
             .name = value.kind() == Kind::Array
                         ? QStringLiteral("%1 … %2").arg(partAt(value, begin).name, partAt(value, last).name)
                         : QStringLiteral("[%1 … %2]").arg(begin).arg(last),
             .key = key + QStringLiteral("<%1>").arg(begin),
             .step = step,
             .variable = variable,
             .path = path,
             .value = value,
             .before = before,
             .links = links,
             .isChanged = changed >= begin && changed <= last,
             .first = begin,
             .count = length});
    }
}

VariablesModel::VariablesModel(QObject* parent) : QAbstractItemModel(parent), m_root(std::make_unique<Item>()) {}

VariablesModel::~VariablesModel() = default;

void VariablesModel::setStep(SharedRun run, std::optional<Step> step) {
    beginResetModel();
    m_root = std::make_unique<Item>();
    m_run = std::move(run);
    m_step = step;
    endResetModel();
}

VariablesModel::Item& VariablesModel::itemAt(const QModelIndex& index) const {
    return index.isValid() ? *static_cast<Item*>(index.internalPointer()) : *m_root;
}

std::vector<VariablesModel::Item>& VariablesModel::childrenOf(Item& item) const {
    if (!item.children) {
        item.children.emplace();
        if (item.role == Item::Role::Root) {
            addCalls(item);
        } else if (item.role == Item::Role::Call) {
            addVariables(item);
        } else if (const std::size_t size = rangeSize(item.value, item.count); size > 1) {
            item.addRanges(size);
        } else {
            item.addParts();
        }
    }
    return *item.children;
}

void VariablesModel::addCalls(Item& root) const {
    if (!m_step) {
        return;
    }
    const Footprint& footprint = m_run->footprint();
    const std::vector<CallId> stack = m_run->calls().stackAt(*m_step);
    root.children->reserve(stack.size() + 1);
    for (auto call = stack.rbegin(); call != stack.rend(); ++call) {
        const QString function = Wording::function(footprint.sites[footprint.calls[*call].site].function);
        const QString key = QStringLiteral("%1 %2/").arg(call - stack.rbegin()).arg(function);
        root.children->push_back({.role = Item::Role::Call, .parent = &root, .key = key, .call = *call});
    }
    if (stack.empty() || !variablesAt(m_run->lanes(), std::nullopt, *m_step).empty()) {
        root.children->push_back({.role = Item::Role::Call,
                                  .parent = &root,
                                  .key = stack.empty() ? QStringLiteral("top/") : QStringLiteral("globals/")});
    }
}

void VariablesModel::addVariables(Item& call) const {
    const Lanes& lanes = m_run->lanes();
    const Footprint& footprint = m_run->footprint();
    std::vector<Variable> variables = variablesAt(lanes, call.call, *m_step);
    const bool isInnermost = &call == m_root->children->data();
    const auto newest = std::ranges::max_element(variables, {}, &Variable::step);
    const Step changedAt = isInnermost && newest != variables.end() ? newest->step : *m_step;

    const auto here = isInnermost ? lanes.laneAt(*m_step) : std::nullopt;
    if (here && lanes[*here].role != Lane::Role::Variable) {
        variables.push_back({*here, *m_step});
    }
    for (const auto& [id, step] : variables) {
        const Lane& lane = lanes[id];
        const bool isChanged = step == changedAt && lane.role == Lane::Role::Variable;

        const QString name = lane.role == Lane::Role::Results ? tr("result") : Wording::lane(lane);
        const Value value = footprint.valueAt(step);
        call.children->push_back({.role = Item::Role::Value,
                                  .parent = &call,
                                  .name = lane.role == Lane::Role::Variable ? name : QStringLiteral("→ ") + name,
                                  .key = call.key + name + u'/',
                                  .step = step,
                                  .variable = name,
                                  .value = value,
                                  .before = isChanged && !value.linkTable() ? valueBefore(lanes, step) : Value(),
                                  .links = value.linkTable() ? std::make_shared<Links>(value) : nullptr,
                                  .isChanged = isChanged,
                                  .count = partCount(value)});
    }
}

Subject VariablesModel::subjectAt(const QModelIndex& index) const {
    const Item& item = itemAt(index);
    if (item.call) {
        return {m_run, PointedCall{*item.call}};
    }
    if (item.role != Item::Role::Value || item.value.kind() == Kind::Cycle) {
        return {};
    }
    return {m_run, PointedValue{item.step, item.value, item.path}};
}

VariablesModel::State VariablesModel::stateAt(const QModelIndex& index) const {
    const Item& item = itemAt(index);
    return {item.value, item.before, item.variable + item.path};
}

QModelIndex VariablesModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, &childrenOf(itemAt(parent))[row]) : QModelIndex();
}

QModelIndex VariablesModel::parent(const QModelIndex& child) const {
    Item* above = itemAt(child).parent;
    if (above == nullptr || above->parent == nullptr) {
        return {};
    }
    return createIndex(static_cast<int>(above - above->parent->children->data()), 0, above);
}

int VariablesModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : static_cast<int>(childrenOf(itemAt(parent)).size());
}

int VariablesModel::columnCount(const QModelIndex& /*parent*/) const {
    return ColumnCount;
}

bool VariablesModel::hasChildren(const QModelIndex& parent) const {
    const Item& item = itemAt(parent);
    if (item.role == Item::Role::Root || parent.column() > 0) {
        return rowCount(parent) > 0;
    }
    if (item.role != Item::Role::Call) {
        return item.count > 0;
    }
    // A view asks this of every call of a deep recursion, and most have a parameter as their first step.
    const bool hasParameter =
        item.call && !m_run->footprint().siteAt(m_run->calls().steps(*item.call).begin).variable.empty();
    return hasParameter || rowCount(parent) > 0;
}

QString VariablesModel::text(const Item& item, int column) const {
    constexpr std::size_t valueLength = 120;
    if (item.role == Item::Role::Call) {
        const QString name = item.call ? Wording::call(*m_run, *item.call, 24, false) : tr("Globals");
        return column == NameColumn ? name : QString();
    }
    if (column == NameColumn) {
        return item.name;
    }
    const Value outermost = m_run->footprint().valueAt(item.step);
    const auto shown = [&](Value part, std::size_t length) {
        return toQString(display(part, length, item.links ? outermost : Value()));
    };
    if (item.role == Item::Role::Range) {
        QStringList parts;
        for (std::size_t i = 0; i < std::min<std::size_t>(item.count, 12); ++i) {
            parts << shown(partAt(item.value, item.first + i).value, 20);
        }
        return parts.join(QStringLiteral(", ")) + (item.count > 12 ? QStringLiteral(", …") : QString());
    }
    if (item.value.kind() == Kind::Cycle) {
        const Value target = CycleTargets(outermost).resolve(item.value);
        if (target.id() == outermost.id() || target == item.value) {
            return tr("↺ %1").arg(item.variable);
        }
        return tr("↺ the earlier %1").arg(shown(target, valueLength));
    }
    return shown(item.value, valueLength);
}

QVariant VariablesModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const Item& item = itemAt(index);
    const bool isValue = item.role == Item::Role::Value;
    switch (role) {
    case Qt::DisplayRole: return text(item, index.column());
    case Qt::SizeHintRole: return QSize(0, QFontMetrics(codeFont()).height() * 3 / 2);
    case KeyRole: return item.key;
    case ChangedRole: return item.isChanged;
    case Qt::AccessibleDescriptionRole: return item.isChanged ? tr("just changed") : QVariant();
    case Qt::BackgroundRole: {
        const QPalette palette = QGuiApplication::palette();
        return item.isChanged ? QBrush(wash(color(Tone::Undecided, palette), palette)) : QVariant();
    }
    case Qt::FontRole: {
        QFont font = index.column() == ValueColumn ? codeFont() : QFont();
        font.setBold(item.isChanged || (item.role == Item::Role::Call && index.row() == 0));
        return font;
    }
    case Qt::ToolTipRole: {
        if (!isValue) {
            return {};
        }
        QStringList lines{Wording::value(item.value, 600), Wording::type(item.value),
                          Wording::place(m_run->footprint(), item.step)};
        if (item.isChanged && item.before) {
            lines << tr("Before: %1").arg(Wording::value(item.before, 200));
        }
        return plainToolTip(lines.join(u'\n'));
    }
    default: return {};
    }
}

QVariant VariablesModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
        return {};
    }
    return section == NameColumn ? tr("Name") : tr("Value");
}

Qt::ItemFlags VariablesModel::flags(const QModelIndex& index) const {
    return QAbstractItemModel::flags(index) | (subjectAt(index) ? Qt::ItemIsDragEnabled : Qt::NoItemFlags);
}

QStringList VariablesModel::mimeTypes() const {
    return {QString::fromLatin1(SubjectMimeData::mimeType)};
}

QMimeData* VariablesModel::mimeData(const QModelIndexList& indexes) const {
    return indexes.isEmpty() ? nullptr : new SubjectMimeData(subjectAt(indexes.front()));
}

} // namespace waymark::ui
