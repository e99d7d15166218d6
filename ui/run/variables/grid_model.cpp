#include "ui/run/variables/grid_model.h"

#include "ui/run/wording.h"

#include <QGuiApplication>

namespace waymark::ui {

namespace {

/// A table's headers keep a record for each section, and a few bytes of a footprint can stand for billions.
int sectionCount(std::size_t count) {
    return static_cast<int>(std::min<std::size_t>(count, 1'000'000));
}

} // namespace

void GridModel::setGrid(std::optional<Grid> grid, std::optional<Grid> before) {
    // A grid that keeps its shape keeps its place in the view.
    if (grid && m_grid && grid->rowCount() == m_grid->rowCount() && grid->columnCount() == m_grid->columnCount() &&
        rowCount() > 0 && columnCount() > 0) {
        m_grid = grid;
        m_before = before;
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        Q_EMIT headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
        Q_EMIT headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
        return;
    }
    beginResetModel();
    m_grid = grid;
    m_before = before;
    endResetModel();
}

int GridModel::rowCount(const QModelIndex& parent) const {
    return m_grid && !parent.isValid() ? sectionCount(m_grid->rowCount()) : 0;
}

int GridModel::columnCount(const QModelIndex& parent) const {
    return m_grid && !parent.isValid() ? sectionCount(m_grid->columnCount()) : 0;
}

QVariant GridModel::data(const QModelIndex& index, int role) const {
    const Value cell = index.isValid() ? m_grid->at(index.row(), index.column()) : Value();
    if (!cell) {
        return {};
    }
    const auto isChanged = [&] { return m_before && !isUnchanged(m_before->at(index.row(), index.column()), cell); };
    switch (role) {
    case Qt::DisplayRole: return Wording::value(cell, 60);
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | (isNumber(cell.kind()) ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    case Qt::BackgroundRole: {
        const QPalette palette = QGuiApplication::palette();
        return isChanged() ? QBrush(wash(color(Tone::Undecided, palette), palette)) : QVariant();
    }
    case Qt::FontRole: {
        QFont font;
        font.setBold(isChanged());
        return font;
    }
    default: return {};
    }
}

QVariant GridModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (!m_grid || role != Qt::DisplayRole) {
        return {};
    }
    return orientation == Qt::Horizontal ? m_grid->columnLabel(section) : m_grid->rowLabel(section);
}

} // namespace waymark::ui
