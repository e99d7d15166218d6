#include "ui/shell/script_page.h"

#include "core/footprint/footprint_file.h"
#include "core/notebook/notebook.h"
#include "core/python/runner/script.h"
#include "ui/common/icons.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/common/text.h"
#include "ui/run/run_viewer.h"
#include "ui/shell/actions.h"
#include "ui/shell/preferences.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QToolButton>

namespace waymark::ui {
namespace {

SharedRun runOrLoad(const QString& path, const RunOptions& options, const std::stop_token& stop) {
    const QString name = QFileInfo(path).fileName();
    if (isPythonProgram(path)) {
        std::optional<ScriptRun> run = runScript(readScript(path), {}, options, stop);
        return run ? loadRun(std::move(run->footprint), name) : nullptr;
    }
    return openRun(path);
}

} // namespace

bool ScriptPage::canOpen(const QString& path) {
    return isPythonProgram(path) || path.endsWith(toQString(footprintExtension)) || isFootprintFile(toPath(path));
}

ScriptPage::ScriptPage(const QString& path, RunOptions options, Actions& actions, QWidget* parent)
    : QWidget(parent), m_path(path), m_options(std::move(options)), m_viewer(new RunViewer) {
    setWindowTitle(QFileInfo(path).fileName());

    auto* makeTask = new QAction(icon("task"), tr("Make a Task of It…"), this);
    makeTask->setEnabled(isPythonProgram(path));
    connect(makeTask, &QAction::triggered, this, [this] { Q_EMIT taskRequested(m_path); });
    auto* again = new QAction(icon("refresh"), isPythonProgram(path) ? tr("Run Again") : tr("Reload"), this);
    connect(again, &QAction::triggered, this, &ScriptPage::start);
    auto* folder = new Label(shortPath(QFileInfo(path).path()), Tone::Muted);
    folder->setMinimumWidth(1);
    const auto button = [](QAction* action) { return toolButton(action, Qt::ToolButtonTextBesideIcon); };
    QVBoxLayout* column = tightColumn(this);
    column->addWidget(headerStrip(
        {Label::heading(windowTitle()), folder, nullptr, button(again), button(actions.stop), button(makeTask)}));
    column->addWidget(m_viewer, 1);
    startFocusAt(this, m_viewer);

    actions.runAll->setEnabled(true);
    connect(actions.runAll, &QAction::triggered, this, &ScriptPage::start);
    connect(actions.stop, &QAction::triggered, this, [this] {
        m_job.stop();
        m_viewer->setPlaceholder(tr("Stopped"), tr("Press F5 to start again."));
    });
    connect(&m_job, &LatestJob::runningChanged, actions.stop, &QAction::setEnabled);
    connect(&m_job, &LatestJob::failed, this, [this](const QString& message) {
        m_viewer->setRun(nullptr);
        m_viewer->setPlaceholder(tr("There is no run to show"), message);
    });

    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::milliseconds(250));
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_pause, qOverload<>(&QTimer::start));
    connect(&m_pause, &QTimer::timeout, this, &ScriptPage::start);
    start();
}

void ScriptPage::start() {
    m_watcher.addPath(m_path); // It forgets a file that an editor has replaced.
    m_viewer->setPlaceholder(isPythonProgram(m_path) ? tr("Running…") : tr("Loading…"), {});
    m_job.start([path = m_path, options = withPreferredPython(m_options)](
                    const std::stop_token& stop) { return runOrLoad(path, options, stop); },
                [this](SharedRun run) { m_viewer->setRun(std::move(run)); });
}

} // namespace waymark::ui
