#pragma once

#include "core/footprint/extremes.h"
#include "ui/run/variables/parts.h"

#include <QWidget>

namespace waymark::ui {

/// Draws a list of numbers as bars, or a grid of them as a heat map. The run that has the values must outlive their
/// use.
class ValuePlot : public QWidget {
    Q_OBJECT

public:
    explicit ValuePlot(QWidget* parent = nullptr);

    /// `before` is the same list in its previous state, or no value.
    void showBars(Value list, Value before);
    void showHeatMap(const Grid& grid, std::optional<Grid> before);
    void clear();

    /// Of the numbers that are drawn.
    [[nodiscard]] Bounds bounds() const { return m_bounds; }
    /// Whether there were too many numbers to read them all.
    [[nodiscard]] bool isSampled() const { return m_isSampled; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void takeBounds();
    [[nodiscard]] QRectF plotArea() const;
    void paintBars(QPainter& painter) const;
    void paintHeatMap(QPainter& painter) const;
    void writeNumber(QPainter& painter, const QRectF& box, Value number, bool isChanged) const;
    [[nodiscard]] QString toolTipAt(QPointF position) const;

    Value m_list;
    Value m_listBefore;
    std::optional<Grid> m_grid;
    std::optional<Grid> m_gridBefore;
    /// What is drawn, row by row.
    std::vector<double> m_numbers;
    std::size_t m_columns = 0;
    Bounds m_bounds;
    bool m_isSampled = false;
};

} // namespace waymark::ui
