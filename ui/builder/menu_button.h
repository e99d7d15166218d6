#pragma once

#include <QToolButton>

namespace waymark::ui {

/// A flat button that opens a menu, and takes its name, icon and state from the menu's action.
class MenuButton : public QToolButton {
    Q_OBJECT

public:
    explicit MenuButton(QMenu* menu, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);

protected:
    void initStyleOption(QStyleOptionToolButton* option) const override;
};

} // namespace waymark::ui
