#include "ui/common/labels.h"

#include <QApplication>
#include <QPainter>

namespace waymark::ui {

Label::Label(const QString& text, Tone tone, QWidget* parent) : QLabel(parent), m_tone(tone) {
    setTextFormat(Qt::PlainText);
    setText(text);
    setTone(tone);
}

Label* Label::heading(const QString& text, qreal scale, QWidget* parent) {
    auto* label = new Label(text, Tone::Text, parent);
    QFont font = label->font();
    font.setWeight(QFont::DemiBold);
    font.setPointSizeF(font.pointSizeF() * scale);
    label->setFont(font);
    return label;
}

Label* Label::hint(const QString& text, QWidget* parent) {
    auto* label = new Label(text, Tone::Muted, parent);
    label->setWordWrap(true);
    return label;
}

void Label::setTone(Tone tone) {
    m_tone = tone;
    QPalette toned;
    for (const auto role : {QPalette::WindowText, QPalette::Text}) {
        toned.setColor(role, color(tone, QApplication::palette()));
    }
    setPalette(toned);
}

void Label::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange &&
        palette().color(QPalette::WindowText) != color(m_tone, QApplication::palette())) {
        setTone(m_tone);
    }
    QLabel::changeEvent(event);
}

IconLabel::IconLabel(QIcon icon, qreal lines, QWidget* parent)
    : QWidget(parent), m_icon(std::move(icon)), m_lines(lines) {
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void IconLabel::setIcon(const QIcon& icon) {
    m_icon = icon;
    update();
}

QSize IconLabel::sizeHint() const {
    const int side = qRound(fontMetrics().height() * m_lines);
    return {side, side};
}

void IconLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    m_icon.paint(&painter, rect());
}

} // namespace waymark::ui
