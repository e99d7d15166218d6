#include "ui/builder/menu_button.h"

#include <QCursor>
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
    // The pointer left while the menu had it, so the button was never told.
    if (!rect().contains(mapFromGlobal(QCursor::pos()))) {
        option->state.setFlag(QStyle::State_MouseOver, false);
    }
}

} // namespace waymark::ui
