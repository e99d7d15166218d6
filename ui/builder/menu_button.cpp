#include "ui/builder/menu_button.h"

#include <QMenu>
#include <QStyleOption>

namespace waymark::ui {

MenuButton::MenuButton(QMenu* menu, Qt::ToolButtonStyle style) {
    setDefaultAction(menu->menuAction());
    setPopupMode(InstantPopup);
    setToolButtonStyle(style);
    setAutoRaise(true);
    setAccessibleName(menu->menuAction()->iconText());
}

void MenuButton::initStyleOption(QStyleOptionToolButton* option) const {
    QToolButton::initStyleOption(option);
    // The style would squeeze an arrow into the corner.
    option->features.setFlag(QStyleOptionToolButton::HasMenu, false);
}

} // namespace waymark::ui
