#pragma once

#include "core/running/run_options.h"
#include "ui/common/latest_job.h"

#include <QFileSystemWatcher>
#include <QTimer>
#include <QWidget>

namespace waymark::ui {

class Actions;
class RunViewer;

/// A script or a saved footprint on its own, without a task. It runs or loads again when its file changes.
class ScriptPage : public QWidget {
    Q_OBJECT

public:
    /// `actions` must outlive it.
    ScriptPage(const QString& path, RunOptions options, Actions& actions, QWidget* parent = nullptr);

    [[nodiscard]] static bool canOpen(const QString& path);

Q_SIGNALS:
    /// The user wants a task that has this script as its solution.
    void taskRequested(const QString& path);

private:
    void start();

    QString m_path;
    RunOptions m_options;
    RunViewer* m_viewer;
    QFileSystemWatcher m_watcher;
    QTimer m_pause;
    LatestJob m_job;
};

} // namespace waymark::ui
