#pragma once

#include <QWidget>

class QHBoxLayout;
class QPushButton;

namespace waymark::ui {

class Label;

/// Stands in for a view that has nothing to show, and says what to do next. All of its text is plain.
class EmptyState : public QWidget {
    Q_OBJECT

public:
    EmptyState(const QString& iconName, const QString& title, const QString& hint, QWidget* parent = nullptr);

    void setText(const QString& title, const QString& hint);
    QPushButton* addButton(const QString& text);

private:
    Label* m_title;
    Label* m_hint;
    QHBoxLayout* m_buttons;
};

} // namespace waymark::ui
