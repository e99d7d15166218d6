#pragma once

#include "core/running/run_options.h"
#include "ui/common/theme.h"

#include <QStringList>

#include <optional>

namespace waymark::ui {

// What the Studio remembers for its user, in QSettings.

/// "system", "light" or "dark".
[[nodiscard]] std::optional<Theme> themeNamed(const QString& name);
[[nodiscard]] Theme preferredTheme();
void setPreferredTheme(Theme theme);

/// Empty for the default.
[[nodiscard]] QString preferredPython();
void setPreferredPython(const QString& interpreter);
/// Adds the preferred Python, unless the command line, the environment or `taskSetting` names one.
[[nodiscard]] RunOptions withPreferredPython(RunOptions options, const QString& taskSetting = {});

/// The folders of tasks, the latest first.
[[nodiscard]] QStringList recentTasks();
void addRecentTask(const QString& folder);

/// Where a file dialog starts: beside the latest task.
[[nodiscard]] QString usualFolder();

/// With `~` for the home folder.
[[nodiscard]] QString shortPath(const QString& path);

} // namespace waymark::ui
