#pragma once

#include "ui/common/theme.h"

#include <QIcon>
#include <QLabel>

namespace waymark::ui {

/// A label whose text is always plain, in a tone that follows the theme.
class Label : public QLabel {
    Q_OBJECT

public:
    explicit Label(const QString& text = {}, Tone tone = Tone::Text, QWidget* parent = nullptr);

    /// A bold label, `scale` times the size of ordinary text.
    [[nodiscard]] static Label* heading(const QString& text, qreal scale = 1, QWidget* parent = nullptr);
    /// A muted label that wraps.
    [[nodiscard]] static Label* hint(const QString& text, QWidget* parent = nullptr);

    void setTone(Tone tone);

protected:
    void changeEvent(QEvent* event) override;

private:
    Tone m_tone;
};

/// Shows an icon, `lines` lines of text high.
class IconLabel : public QWidget {
    Q_OBJECT

public:
    explicit IconLabel(QIcon icon = {}, qreal lines = 1, QWidget* parent = nullptr);

    void setIcon(const QIcon& icon);
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QIcon m_icon;
    qreal m_lines;
};

} // namespace waymark::ui
