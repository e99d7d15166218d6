#include "ui/shell/preferences.h"

#include <QDir>
#include <QSettings>

namespace waymark::ui {
namespace {

constexpr QLatin1StringView themeSetting{"theme"};
constexpr QLatin1StringView pythonSetting{"python"};
constexpr QLatin1StringView recentSetting{"recentTasks"};

/// In the order of Theme.
QStringList themeNames() {
    return {"system", "light", "dark"};
}

} // namespace

std::optional<Theme> themeNamed(const QString& name) {
    const qsizetype index = themeNames().indexOf(name.toLower());
    return index < 0 ? std::nullopt : std::optional(static_cast<Theme>(index));
}

Theme preferredTheme() {
    return themeNamed(QSettings().value(themeSetting).toString()).value_or(Theme::System);
}

void setPreferredTheme(Theme theme) {
    QSettings().setValue(themeSetting, themeNames().at(static_cast<qsizetype>(theme)));
}

QString preferredPython() {
    return QSettings().value(pythonSetting).toString();
}

void setPreferredPython(const QString& interpreter) {
    QSettings().setValue(pythonSetting, interpreter);
}

RunOptions withPreferredPython(RunOptions options, const QString& taskSetting) {
    if (options.interpreter.isEmpty() && qEnvironmentVariableIsEmpty("WAYMARK_PYTHON") && taskSetting.isEmpty()) {
        options.interpreter = preferredPython();
    }
    return options;
}

QStringList recentTasks() {
    return QSettings().value(recentSetting).toStringList();
}

void addRecentTask(const QString& folder) {
    constexpr qsizetype mostRecent = 8;
    QStringList folders = recentTasks();
    if (folders.value(0) == folder) {
        return; // Every save comes here, and writing the settings waits for the disk.
    }
    folders.prepend(folder);
    folders.removeDuplicates();
    QSettings().setValue(recentSetting, folders.mid(0, mostRecent));
}

QString usualFolder() {
    const QStringList recent = recentTasks();
    return recent.isEmpty() ? QDir::currentPath() : QFileInfo(recent.first()).path();
}

QString shortPath(const QString& path) {
    return path.startsWith(QDir::homePath() + u'/') ? u'~' + path.mid(QDir::homePath().size()) : path;
}

} // namespace waymark::ui
