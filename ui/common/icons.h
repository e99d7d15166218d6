#pragma once

#include "ui/common/theme.h"

#include <QIcon>

namespace waymark::ui {

/// The drawing resources/icons/NAME.svg, in `tone` of whatever the application's palette is when it is painted.
/// Drawings are lines of width 1.75 on a 24 by 24 grid. Only their shape counts, not their own colour.
[[nodiscard]] QIcon icon(const QString& name, Tone tone = Tone::Text);

} // namespace waymark::ui
