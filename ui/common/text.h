#pragma once

#include <QString>

#include <filesystem>
#include <string_view>

namespace waymark::ui {

/// Core's strings are UTF-8.
[[nodiscard]] inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

[[nodiscard]] inline std::filesystem::path toPath(const QString& path) {
    return path.toStdU16String();
}

/// A tooltip that shows `text` as it is, line breaks and markup included. A very long one is cut short.
[[nodiscard]] QString plainToolTip(const QString& text);

/// A title for an action or button that shows `text` as it is, where `&` would mark a shortcut.
[[nodiscard]] QString plainMenuText(QString text);

} // namespace waymark::ui
