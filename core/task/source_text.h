#pragma once

#include <QByteArray>
#include <QString>

namespace waymark {

/// By its suffix, in any letter case.
[[nodiscard]] bool isJavaFile(const QString& path);

/// A source file's text without a byte order mark and with `\n` for each line end. It is read as UTF-16 or UTF-32 if a
/// byte order mark says so, else as UTF-8 if the bytes are valid in it, else as Windows-1252.
[[nodiscard]] QString decodeSource(const QByteArray& content);

/// The reverse, for a text that was edited: it has the encoding, byte order mark and line ends of `original`. It is
/// UTF-8 if that encoding lacks one of the characters.
[[nodiscard]] QByteArray encodeSource(const QString& text, const QByteArray& original);

} // namespace waymark
