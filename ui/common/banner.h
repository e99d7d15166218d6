#pragma once

#include "ui/common/theme.h"

#include <QWidget>

#include <functional>

class QHBoxLayout;
class QToolButton;

namespace waymark::ui {

class IconLabel;
class Label;

/// A strip with a plain-text message and its buttons, for what need not interrupt. Hidden until it has a message.
class Banner : public QWidget {
    Q_OBJECT

public:
    enum class Kind { Information, Success, Warning, Error };

    explicit Banner(QWidget* parent = nullptr);

    /// Replaces the message before it, and removes that one's buttons.
    void showMessage(Kind kind, const QString& text);
    /// Adds a button to the present message. Pressing it hides the banner, then calls `action`.
    void addButton(const QString& text, std::function<void()> action);
    /// Whether there is a button that only dismisses the message, as there is at first.
    void setClosable(bool closable);

    [[nodiscard]] QString text() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone m_tone = Tone::Accent;
    IconLabel* m_icon;
    Label* m_text;
    QHBoxLayout* m_buttons;
    QToolButton* m_close;
};

} // namespace waymark::ui
