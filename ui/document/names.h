#pragma once

#include <QString>

#include <functional>

namespace waymark {
struct Task;
} // namespace waymark

namespace waymark::ui {

/// `wanted` with whatever a file's name cannot hold replaced, and `-2` and so on added while `isTaken`.
[[nodiscard]] QString freeName(const QString& wanted, const std::function<bool(const QString&)>& isTaken);

/// What a task's folder and package are called by default: "Insertion sort" gives "insertion-sort".
[[nodiscard]] QString folderNameFor(const QString& title);

/// "java" gives "Java".
[[nodiscard]] QString languageTitle(const QString& language);

/// What to call a file, folder or zip that someone handed in. A file with the name that the task asks of everyone goes
/// by its folder's.
[[nodiscard]] QString nameForSubmission(const Task& task, const QString& path);

} // namespace waymark::ui
