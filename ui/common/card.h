#pragma once

#include <QAbstractButton>

namespace waymark::ui {

/// A large button with an icon, a title and a line of description, all plain text.
class Card : public QAbstractButton {
    Q_OBJECT

public:
    /// A Choice is a framed card of one line that can be checked.
    enum class Look : std::uint8_t { Framed, Flat, Choice };

    Card(const QIcon& icon, const QString& title, const QString& description, Look look, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] int padding() const;

    Look m_look;
};

} // namespace waymark::ui
