#pragma once

#include "core/conversions.h"

#include <QString>

namespace waymark::ui {

/// A tooltip that shows `text` as it is, line breaks and markup included. A very long one is cut short.
[[nodiscard]] QString plainToolTip(const QString& text);

/// A title for an action or button that shows `text` as it is, where `&` would mark a shortcut.
[[nodiscard]] QString plainMenuText(QString text);

} // namespace waymark::ui
