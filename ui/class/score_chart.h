#pragma once

#include <QWidget>

namespace waymark::ui {

class ClassFilter;

/// How many students pass, and the spread of their scores as bars. A click or the arrow keys show one bar's students.
class ScoreChart : public QWidget {
    Q_OBJECT

public:
    /// The filter must outlive the chart.
    explicit ScoreChart(ClassFilter& filter, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override;
    /// The whole height of a bar's place. Bars count from the one for no points.
    [[nodiscard]] QRectF barRect(int bar) const;

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    struct Bar {
        int passing = 0;
        int failing = 0;

        [[nodiscard]] int total() const { return passing + failing; }
    };

    void recount();
    void pick(int bar);
    [[nodiscard]] int barAt(const QPoint& point) const;
    [[nodiscard]] double scoreOf(int bar) const;
    [[nodiscard]] QString titleOf(int bar) const;
    void paintBar(QPainter& painter, int bar, int tallest) const;

    ClassFilter& m_filter;
    std::vector<Bar> m_bars;
    double m_maxScore = 0;
    bool m_hasWholeScores = true;
    QString m_headline;
    QString m_averages;
    int m_picked = -1;
};

} // namespace waymark::ui
