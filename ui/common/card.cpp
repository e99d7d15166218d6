#include "ui/common/card.h"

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
    setCheckable(look == Look::Choice);
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

int Card::padding() const {
    switch (m_look) {
    case Look::Framed: return spacing(this) * 3 / 2;
    case Look::Choice: return spacing(this) * 5 / 4;
    case Look::Flat: break;
    }
    return spacing(this) * 3 / 4;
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
    const bool isFramed = m_look != Look::Flat;
    const QColor accent = color(Tone::Accent, palette());
    const QColor resting = palette().color(isFramed ? QPalette::AlternateBase : QPalette::Base);
    const bool showsFocus = hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange);
    const QColor outline = isFramed ? color(Tone::Line, palette()) : Qt::transparent;
    const qreal line = isChecked() ? 2 : 1;
    painter.setPen(QPen(showsFocus || isChecked() || (isFramed && underMouse()) ? accent : outline, line,
                        showsFocus && isChecked() ? Qt::DotLine : Qt::SolidLine));
    painter.setBrush(underMouse() || isChecked() ? wash(accent, palette(), isDown() ? 0.16F : 0.08F) : resting);
    painter.drawRoundedRect(QRectF(rect()) - (QMarginsF(0.5, 0.5, 0.5, 0.5) * line), 6, 6);

    const int gap = spacing(this);
    const int side = isFramed ? 3 * gap : gap * 5 / 2;
    QRect room = rect().marginsRemoved(QMargins() + padding());
    const bool wraps = m_look == Look::Framed;
    icon().paint(&painter, room.left(), wraps ? room.top() : room.center().y() - (side / 2), side, side);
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
    painter.drawText(room, wraps ? Qt::TextWordWrap : Qt::TextSingleLine,
                     wraps ? accessibleDescription()
                           : fontMetrics().elidedText(accessibleDescription(), Qt::ElideRight, room.width()));
}

} // namespace waymark::ui
