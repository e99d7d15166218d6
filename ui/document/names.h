#pragma once

#include <QString>

#include <functional>

namespace waymark::ui {

/// `wanted` with whatever a file's name cannot hold replaced, and `-2` and so on added while `isTaken`.
[[nodiscard]] QString freeName(const QString& wanted, const std::function<bool(const QString&)>& isTaken);

/// What a task's folder and package are called by default: "Insertion sort" gives "insertion-sort".
[[nodiscard]] QString folderNameFor(const QString& title);

} // namespace waymark::ui
