#include "ui/template/legend.h"

#include <QPainter>

namespace waymark::ui {

LegendEntry::LegendEntry(RegionLook look, QWidget* parent) : QWidget(parent), m_look(std::move(look)) {
    setAccessibleName(m_look.name);
    setToolTip(m_look.meaning);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

QSize LegendEntry::sizeHint() const {
    return {fontMetrics().horizontalAdvance(m_look.name) + (4 * spacing(this)), spacing(this) * 11 / 4};
}

void LegendEntry::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(Qt::NoPen);
    for (const QBrush& brush : {palette().base(), m_look.shade({}).brush(palette())}) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setBrush(brush);
        painter.drawRoundedRect(rect(), 4, 4);
    }
    const int gap = spacing(this);
    const int side = fontMetrics().height() - 2;
    m_look.mark.paint(&painter, gap * 2 / 3, (height() - side) / 2, side, side);
    painter.setPen(color(Tone::Text, palette()));
    painter.drawText(rect().adjusted(3 * gap, 0, 0, 0), Qt::AlignVCenter, m_look.name);
}

} // namespace waymark::ui
