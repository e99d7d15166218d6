#pragma once

#include <QStringView>

namespace waymark::ui {

/// One stretch of a text that was replaced by another.
struct TextChange {
    qsizetype start = 0;
    qsizetype removed = 0;
    qsizetype added = 0;

    /// The shortest one that turns `before` into `after`.
    [[nodiscard]] static TextChange between(QStringView before, QStringView after);
};

} // namespace waymark::ui
