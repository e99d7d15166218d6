#pragma once

#include <QChar>

namespace waymark {

/// Whether XML would not give this character back. It has no way to write most control characters, not even as
/// references, and it changes a carriage return.
[[nodiscard]] constexpr bool isLostInXml(QChar character) {
    const char16_t unit = character.unicode();
    return (unit < u' ' && unit != u'\t' && unit != u'\n') || unit >= 0xfffe;
}

} // namespace waymark
