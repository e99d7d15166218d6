#pragma once

#include <QHeaderView>

namespace waymark::ui {

class ClassModel;

/// The top of the grid. Criteria have slanted titles, so that their columns can be narrow, over their pass rates.
class GridHeader : public QHeaderView {
    Q_OBJECT

public:
    /// The model must outlive the header.
    explicit GridHeader(const ClassModel& results, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override;
    /// The column that a point belongs to as the header is drawn, or -1.
    [[nodiscard]] int columnAt(const QPoint& point) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    [[nodiscard]] int slantHeight() const;
    [[nodiscard]] QRect footOf(int column) const;
    void paintCriterion(QPainter& painter, int column) const;
    void paintSections(QPainter& painter) const;
    void paintPlain(QPainter& painter, int column, const QRect& foot) const;

    const ClassModel& m_results;
};

} // namespace waymark::ui
