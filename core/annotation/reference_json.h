#pragma once

#include "core/annotation/annotation.h"

#include <filesystem>

namespace waymark {

/// The newest version of the format, and the one that is written. docs/annotations.md describes it.
inline constexpr int referenceFormatVersion = 1;

/// The text of a reference file. Equal references give equal text, and an edit changes only its own lines.
/// Throws Error for a tree that is too deep to be read again.
[[nodiscard]] std::string referenceToJson(const Reference& reference);

/// `fileName` is for messages, and its stem names a reference that has no name. The annotations get new ids.
/// Throws Error, which names the file, the place and the cause.
[[nodiscard]] Reference referenceFromJson(std::string_view text, std::string_view fileName);

/// Reads a reference file. Throws Error.
[[nodiscard]] Reference loadReference(const std::filesystem::path& path);

} // namespace waymark
