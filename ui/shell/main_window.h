#pragma once

#include "core/running/run_options.h"
#include "ui/common/latest_job.h"
#include "ui/shell/actions.h"

#include <QMainWindow>

namespace waymark::ui {

class Banner;
class RecoveryBanner;
class Workspace;
struct LooseFiles;
struct OpenedTask;

/// The Studio's window. It holds one thing at a time: the start page, a task, or a run on its own.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// The window is empty until it is told what to show.
    explicit MainWindow(RunOptions options = {}, QWidget* parent = nullptr);
    ~MainWindow() override;

    void showStartPage();
    /// Opens a task's folder or its meta.xml, a script, a footprint or a package, in the background. An example or a
    /// package opens as a copy that has no folder yet.
    void open(const QString& path);

    /// Null unless a task is open.
    [[nodiscard]] Workspace* workspace() const;

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void createFileMenu();
    void createOtherMenus();
    void newTask(const QString& language);
    void newTaskFromFiles(const LooseFiles& files, bool ask);
    void importPackage(const QString& path);
    void openDropped(const QStringList& paths);
    void openScript(const QString& path);
    /// Calls `read` in the background, and shows its task unless the user prefers to keep the present one.
    void openTask(const std::function<OpenedTask()>& read, bool startsWithDetails = false);
    /// Returns false if the user prefers to keep the present task.
    bool showTask(const OpenedTask& opened, bool startsWithDetails);
    void complain(const QString& message);
    [[nodiscard]] bool confirmClose() const;
    /// Removes what is on show, then shows what `create` makes.
    void replaceContent(const std::function<QWidget*()>& create);

    RunOptions m_options;
    Actions m_actions;
    QList<QAction*> m_waysToStart;
    Banner* m_banner;
    RecoveryBanner* m_recoveryBanner;
    QWidget* m_content = nullptr;
    LatestJob m_openJob;
};

} // namespace waymark::ui
