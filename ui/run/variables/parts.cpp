#include "ui/run/variables/parts.h"

#include "core/value/match.h"
#include "core/value/value_store.h"
#include "ui/common/text.h"
#include "ui/run/numbers.h"
#include "ui/run/wording.h"

namespace waymark::ui {

namespace {

constexpr std::size_t labelLength = 40;

/// The list, set or dict that holds a value's parts in their order.
Value holderOf(Value value) {
    switch (value.kind()) {
    case Kind::Array:
    case Kind::Series: return value[1];
    case Kind::Frame: return value[2];
    case Kind::Set:
    case Kind::Dict:
    case Kind::Object: return value;
    default: return isList(value.kind()) ? value : Value();
    }
}

Value elementOrNone(Value list, std::size_t index) {
    return list && isList(list.kind()) && index < list.size() ? list[index] : Value();
}

QString labelAt(Value labels, std::size_t index) {
    const Value label = elementOrNone(labels, index);
    return label ? Wording::value(label, labelLength) : QString::number(index);
}

std::size_t dimensionOf(Value array, std::size_t axis) {
    const Value size = array[0][axis];
    return size.kind() == Kind::Integer ? static_cast<std::size_t>(std::max<std::int64_t>(size.integer(), 0)) : 0;
}

QString cellIndex(Value array, std::size_t index) {
    QStringList indices;
    for (std::size_t axis = array[0].size(); axis-- > 0;) {
        const std::size_t size = std::max<std::size_t>(dimensionOf(array, axis), 1);
        indices.prepend(QString::number(index % size));
        index /= size;
    }
    return indices.join(QStringLiteral(", "));
}

/// The count of leading elements that lie in pieces which both lists share.
std::size_t sharedPrefix(Value before, Value list) {
    const ValueStore& store = list.store();
    std::size_t shared = 0;
    for (ValueId left = before.id(), right = list.id(); store.node(left).height > 0 && store.node(right).height > 0;) {
        const auto lefts = store.node(left).payload();
        const auto rights = store.node(right).payload();
        const auto [leftPiece, rightPiece] = std::ranges::mismatch(lefts, rights);
        std::for_each(lefts.begin(), leftPiece, [&](ValueId piece) { shared += store[piece].size(); });
        if (leftPiece == lefts.end() || rightPiece == rights.end()) {
            break;
        }
        left = *leftPiece;
        right = *rightPiece;
    }
    return shared;
}

} // namespace

std::size_t partCount(Value value) {
    const Value holder = holderOf(value);
    return holder ? holder.size() : 0;
}

Part partAt(Value value, std::size_t index) {
    const auto subscript = [](const QString& text) { return u'[' + text + u']'; };
    const Value element = holderOf(value)[index];
    switch (value.kind()) {
    case Kind::Object: {
        const QString name = toQString(element[0].bytes(labelLength));
        return {name, u'.' + name, element[1]};
    }
    case Kind::Dict: {
        const QString key = Wording::value(element[0], labelLength);
        return {key, subscript(key), element[1]};
    }
    case Kind::Series:
    case Kind::Frame: {
        const QString label = labelAt(value[value.kind() == Kind::Series ? 0 : 1], index);
        return {label, subscript(label), element};
    }
    case Kind::Set: return {QStringLiteral("•"), QStringLiteral("{%1}").arg(index), element};
    default: {
        const QString name = subscript(value.kind() == Kind::Array ? cellIndex(value, index) : QString::number(index));
        return {name, name, element};
    }
    }
}

Value earlierPart(Value before, Value value, std::size_t index) {
    if (!before || before.kind() != value.kind()) {
        return {};
    }
    const Value earlier = holderOf(before);
    if (isList(earlier.kind())) {
        return elementOrNone(earlier, index);
    }
    // Members move when another is added or removed, though seldom far.
    constexpr std::size_t reach = 64;
    const bool isSet = value.kind() == Kind::Set;
    const Value key = isSet ? value[index] : value[index][0];
    for (std::size_t i = index - std::min(index, reach); i < std::min(index + reach, earlier.size()); ++i) {
        if (const Value member = earlier[i]; (isSet ? member : member[0]) == key) {
            return isSet ? member : member[1];
        }
    }
    return {};
}

bool isUnchanged(Value before, Value value) {
    if (!before || !value) {
        return before == value;
    }
    return value.id() == noValue ? matches(before, value, {.atol = 0.0}) : before == value;
}

std::optional<std::size_t> firstChangedPart(Value before, Value value) {
    if (!before || before.kind() != value.kind() || before == value || partCount(value) == 0) {
        return std::nullopt;
    }
    const Value earlier = holderOf(before);
    const Value holder = holderOf(value);
    const std::size_t first = sharedPrefix(earlier, holder);
    for (std::size_t i = first; i < std::min(first + 2 * Node::maxBytes, holder.size()); ++i) {
        if (i >= earlier.size() || !isUnchanged(earlier[i], holder[i])) {
            return i;
        }
    }
    return std::nullopt;
}

std::optional<Part> firstChange(Value before, Value value) {
    constexpr int deepest = 8;
    std::optional<Part> change;
    for (int depth = 0; depth < deepest && value.kind() != Kind::Set; ++depth) {
        const auto index = firstChangedPart(before, value);
        if (!index) {
            break;
        }
        const Part part = partAt(value, *index);
        change = {part.name, (change ? change->path : QString()) + part.path, part.value};
        before = earlierPart(before, value, *index);
        value = part.value;
    }
    return change;
}

std::optional<Grid> Grid::of(Value value) {
    if (value.kind() == Kind::Frame) {
        return Grid(value, value[0].size(), value[2].size());
    }
    if (value.kind() == Kind::Array && value[0].size() == 2 && value[1].size() > 0) {
        return Grid(value, dimensionOf(value, 0), dimensionOf(value, 1));
    }
    if (value.kind() != Kind::Sequence || value.size() == 0) {
        return std::nullopt;
    }
    // The width of a long list of rows is judged by a few of them, the last included.
    constexpr std::size_t judged = 32;
    std::size_t columns = 0;
    for (std::size_t i = 0; i <= judged; ++i) {
        const Value row = value[i * (value.size() - 1) / judged];
        if (!isList(row.kind())) {
            return std::nullopt;
        }
        columns = std::max(columns, row.size());
    }
    return columns > 0 ? std::optional(Grid(value, value.size(), columns)) : std::nullopt;
}

Value Grid::at(std::size_t row, std::size_t column) const {
    if (row >= m_rows || column >= m_columns) {
        return {};
    }
    switch (m_value.kind()) {
    case Kind::Frame: return elementOrNone(m_value[2][column], row);
    case Kind::Array: return elementOrNone(m_value[1], row * m_columns + column);
    default: return elementOrNone(m_value[row], column);
    }
}

QString Grid::rowLabel(std::size_t row) const {
    return labelAt(m_value.kind() == Kind::Frame ? m_value[0] : Value(), row);
}

QString Grid::columnLabel(std::size_t column) const {
    const Value label = elementOrNone(m_value.kind() == Kind::Frame ? m_value[1] : Value(), column);
    if (label && label.kind() == Kind::Text) {
        return toQString(label.bytes(labelLength));
    }
    return label ? Wording::value(label, labelLength) : QString::number(column);
}

bool Grid::isNumeric() const {
    const auto isNumberOrAbsent = [](Value cell) { return !cell || isPlottable(cell); };
    return m_value.kind() != Kind::Frame && isNumberOrAbsent(at(0, 0)) && isNumberOrAbsent(at(m_rows - 1, 0)) &&
           isNumberOrAbsent(at(m_rows - 1, m_columns - 1)) && isNumberOrAbsent(at(m_rows / 2, m_columns / 2));
}

} // namespace waymark::ui
