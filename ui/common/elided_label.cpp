#include "ui/common/elided_label.h"

#include <QPainter>

namespace waymark::ui {

ElidedLabel::ElidedLabel(Tone tone, QWidget* parent) : Label({}, tone, parent) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).drawText(contentsRect(), Qt::AlignVCenter | Qt::TextSingleLine,
                            fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width()));
}

} // namespace waymark::ui
