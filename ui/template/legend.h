#pragma once

#include "ui/template/region_looks.h"

namespace waymark::ui {

/// One entry of the legend above an editor: a region's gutter mark, and its name on its tint.
class LegendEntry : public QWidget {
    Q_OBJECT

public:
    explicit LegendEntry(RegionLook look, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    RegionLook m_look;
};

} // namespace waymark::ui
