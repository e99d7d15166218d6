#pragma once

#include "core/task/task.h"

#include <optional>

namespace waymark::ui {

/// A place in a task where files go, as the instructor knows it.
struct Folder {
    enum class Holds : std::uint8_t { Files, Samples };

    QString location;
    QString title;
    /// What belongs in it.
    QString purpose;
    Holds holds = Holds::Files;
};

/// The roles of files, then the passing and the failing samples.
[[nodiscard]] QList<Folder> taskFolders();

[[nodiscard]] std::optional<Folder> taskFolderAt(const QString& location);

} // namespace waymark::ui
