#include "ui/shell/card.h"

#include "ui/common/text.h"
#include "ui/common/theme.h"

#include <QKeyEvent>
#include <QPainter>

namespace waymark::ui {

Card::Card(const QIcon& icon, const QString& title, const QString& description, Look look, QWidget* parent)
    : QAbstractButton(parent), m_look(look) {
    setIcon(icon);
    setAccessibleName(title);
    setAccessibleDescription(description);
    setToolTip(look == Look::Flat ? plainToolTip(description) : QString());
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

int Card::padding() const {
    return m_look == Look::Framed ? 2 * spacing(this) : spacing(this) * 3 / 4;
}

QSize Card::sizeHint() const {
    const int lines = m_look == Look::Framed ? 3 : 2;
    return {0, (2 * padding()) + (lines * fontMetrics().lineSpacing()) + (spacing(this) / 3)};
}

void Card::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        click();
    } else {
        QAbstractButton::keyPressEvent(event);
    }
}

void Card::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const bool isFramed = m_look == Look::Framed;
    const QColor accent = color(Tone::Accent, palette());
    const QColor resting = palette().color(isFramed ? QPalette::AlternateBase : QPalette::Base);
    const bool showsFocus = hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange);
    const QColor outline = isFramed ? color(Tone::Line, palette()) : Qt::transparent;
    painter.setPen(showsFocus || (isFramed && underMouse()) ? accent : outline);
    painter.setBrush(underMouse() ? wash(accent, palette(), isDown() ? 0.16F : 0.08F) : resting);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);

    const int gap = spacing(this);
    const int side = isFramed ? 3 * gap : gap * 5 / 2;
    QRect room = rect().marginsRemoved(QMargins() + padding());
    icon().paint(&painter, room.left(), isFramed ? room.top() : room.center().y() - (side / 2), side, side);
    room.setLeft(room.left() + side + (gap * 3 / 2));

    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    painter.setFont(bold);
    painter.setPen(color(Tone::Text, palette()));
    painter.drawText(room, Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(accessibleName(), Qt::ElideRight, room.width()));
    room.setTop(room.top() + fontMetrics().lineSpacing() + (gap / 3));
    painter.setFont(font());
    painter.setPen(color(Tone::Muted, palette()));
    painter.drawText(room, isFramed ? Qt::TextWordWrap : Qt::TextSingleLine,
                     isFramed ? accessibleDescription()
                              : fontMetrics().elidedText(accessibleDescription(), Qt::ElideRight, room.width()));
}

} // namespace waymark::ui
