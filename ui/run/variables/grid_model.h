#pragma once

#include "ui/run/variables/parts.h"

#include <QAbstractTableModel>

namespace waymark::ui {

/// The cells of a Grid, with those that just changed highlighted. The run that has the values must outlive their use.
class GridModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    void setGrid(std::optional<Grid> grid, std::optional<Grid> before);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::optional<Grid> m_grid;
    std::optional<Grid> m_before;
};

} // namespace waymark::ui
