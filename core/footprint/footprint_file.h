#pragma once

#include "core/footprint/footprint.h"

#include <filesystem>

namespace waymark {

inline constexpr std::string_view footprintExtension = ".footprint";

/// Replaces `path` in one step. Throws Error.
void saveFootprint(const Footprint& footprint, const std::filesystem::path& path);

/// A file that was cut short gives what it holds, with status Limit and a failure that says so. A damaged or newer
/// file throws Error.
[[nodiscard]] Footprint loadFootprint(const std::filesystem::path& path);
/// The same, but a file that was cut short throws Error too.
[[nodiscard]] Footprint loadWholeFootprint(const std::filesystem::path& path);

/// Adds what happened in `later`, which has no timestamps, after all that `footprint` holds.
void appendFootprint(Footprint& footprint, const Footprint& later);

/// Judges by the first bytes, whatever the name.
[[nodiscard]] bool isFootprintFile(const std::filesystem::path& path);

} // namespace waymark
