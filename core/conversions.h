#pragma once

#include <QString>

#include <filesystem>
#include <string_view>

/// Between Qt's strings and those of the parts of core that do without Qt.
namespace waymark {

/// Core's strings are UTF-8.
[[nodiscard]] inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text);
}

[[nodiscard]] inline std::filesystem::path toPath(const QString& path) {
    return path.toStdU16String();
}

} // namespace waymark
