#pragma once

#include "core/annotation/growth.h"
#include "ui/common/theme.h"

#include <QWidget>

namespace waymark::ui {

/// Steps against size, with the curve that was fitted to them. Points that the fit left out are hollow.
class GrowthPlot : public QWidget {
    Q_OBJECT

public:
    explicit GrowthPlot(QWidget* parent = nullptr);

    /// The curve has the tone of the verdict.
    void setFit(const GrowthFit& fit, Tone tone);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// From 0 to a round number.
    struct Axis {
        double tick = 1;
        int ticks = 1;

        [[nodiscard]] static Axis reaching(double largest, int mostTicks);
        [[nodiscard]] double end() const { return tick * ticks; }
    };

    [[nodiscard]] QRectF area() const;
    [[nodiscard]] QPointF placeOf(GrowthPoint point) const;
    [[nodiscard]] QString textOf(GrowthPoint point) const;
    void paintAxes(QPainter& painter) const;

    GrowthFit m_fit;
    Tone m_tone = Tone::Accent;
    Axis m_sizes;
    Axis m_steps;
};

} // namespace waymark::ui
