#pragma once

#include "core/annotation/annotation.h"

#include <QIcon>

namespace waymark::ui {

[[nodiscard]] QString titleOf(const KindInfo& kind);
/// A sentence on when the kind is met.
[[nodiscard]] QString hintOf(const KindInfo& kind);
/// The drawing resources/icons/kind-KEY.svg.
[[nodiscard]] QIcon iconOf(const KindInfo& kind);

} // namespace waymark::ui
