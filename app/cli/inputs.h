#pragma once

#include "core/annotation/annotation.h"
#include "core/running/run_options.h"

/// What several commands do with the files that they are given.
namespace waymark::cli {

/// Reads reference JSON, or compiles a PyBryt script in the sandbox. A `name` that is empty stands for the file's.
[[nodiscard]] std::vector<Reference> readReferences(const QString& path, const QString& name,
                                                    const RunOptions& runOptions);

[[nodiscard]] Limits limitsWithTimeout(std::optional<double> seconds);

/// Each of a run's failures as a line with its place.
[[nodiscard]] std::vector<std::string> errorsOf(const Footprint& footprint);

/// A file for each name, given `-d DESTINATION`: that itself for a single one, unless it is a folder or ends in a
/// slash, and otherwise NAME + `suffix` in that folder, which is made if need be.
[[nodiscard]] QStringList destinationFiles(const QString& destination, const QStringList& names, const QString& suffix);

/// Throws if writing `output` would replace one of `inputs`.
void requireNoInput(const QString& output, const QStringList& inputs);

} // namespace waymark::cli
