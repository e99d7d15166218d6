#include "ui/run/timeline/canvas.h"

#include "ui/common/icons.h"

#include <cmath>

namespace waymark::ui {

QRect Canvas::box(const StepScale& scale, StepRange steps, const QRect& band) {
    const auto pixel = [&](Step step) {
        return static_cast<int>(std::floor(std::clamp(scale.x(step), -2.0, scale.width() + 2)));
    };
    const int left = pixel(steps.begin);
    return {left, band.top(), std::max(pixel(steps.end) - left, 1), band.height()};
}

void Canvas::outline(const QRect& box, const QColor& color, int thickness) const {
    fill({box.left(), box.top(), box.width(), thickness}, color);
    fill({box.left(), box.bottom() + 1 - thickness, box.width(), thickness}, color);
    fill({box.left(), box.top(), thickness, box.height()}, color);
    fill({box.right() + 1 - thickness, box.top(), thickness, box.height()}, color);
}

int Canvas::text(const QRect& box, const QString& text, const QColor& color, Qt::Alignment alignment,
                 const QFont* font) const {
    if (box.width() < metrics().line / 2) {
        return 0;
    }
    m_painter.setFont(font != nullptr ? *font : metrics().font);
    const QFontMetrics measure = m_painter.fontMetrics();
    QString shown = text.left(box.width() / 2);
    int width = measure.horizontalAdvance(shown);
    if (width > box.width()) {
        shown = measure.elidedText(shown, Qt::ElideRight, box.width());
        if (shown.size() < 3) {
            return 0;
        }
        width = measure.horizontalAdvance(shown);
    }
    write(box, shown, width, color, alignment);
    return width;
}

void Canvas::code(const QRect& box, const QString& text, const QColor& color, Qt::Alignment alignment) const {
    m_painter.setFont(metrics().codeFont);
    write(box, text, static_cast<int>(static_cast<double>(text.size()) * metrics().codeWidth), color, alignment);
}

std::size_t Canvas::codeRoom(int width) const {
    return static_cast<std::size_t>(std::max(width, 0) / metrics().codeWidth);
}

void Canvas::write(const QRect& box, const QString& text, int width, const QColor& color,
                   Qt::Alignment alignment) const {
    const int spare = box.width() - width;
    const int indent = alignment.testFlag(Qt::AlignRight)     ? spare
                       : alignment.testFlag(Qt::AlignHCenter) ? spare / 2
                                                              : 0;
    const QFontMetrics measure = m_painter.fontMetrics();
    m_painter.setPen(color);
    // Drawing at a point takes a fraction of the time that laying text out in a rectangle does.
    m_painter.drawText(box.left() + indent, box.top() + (box.height() - measure.height()) / 2 + measure.ascent(), text);
}

void Canvas::icon(const QString& name, Tone tone, QPoint centre) const {
    const int size = glyphSize();
    ui::icon(name, tone).paint(&m_painter, {centre.x() - size / 2, centre.y() - size / 2, size, size});
}

} // namespace waymark::ui
