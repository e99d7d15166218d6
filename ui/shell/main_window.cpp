#include "ui/shell/main_window.h"

#include "core/export/import.h"
#include "core/task/new_task.h"
#include "core/task/task_folder.h"
#include "ui/common/icons.h"
#include "ui/common/layouts.h"
#include "ui/common/text.h"
#include "ui/shell/new_task_dialog.h"
#include "ui/shell/preferences.h"
#include "ui/shell/python_menu.h"
#include "ui/shell/recovery_banner.h"
#include "ui/shell/script_page.h"
#include "ui/shell/start_page.h"
#include "ui/shell/workspace.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QSettings>

namespace waymark::ui {
namespace {

constexpr QLatin1StringView geometrySetting{"layout/window"};
constexpr QLatin1StringView problemsSetting{"layout/showProblems"};

bool isTaskPath(const QFileInfo& path) {
    return path.fileName() == "meta.xml" || QDir(path.filePath()).exists("meta.xml");
}

OpenedTask readTaskOrExample(const QString& folder) {
    const bool isExample =
        std::ranges::any_of(exampleFolders(), [&](const QDir& example) { return example == QDir(folder); });
    return isExample ? OpenedTask{.task = withNewTrackingId(loadTask(folder))} : OpenedTask::fromFolder(folder);
}

bool isPackagePath(const QFileInfo& path) {
    return QStringList{"zip", "xml"}.contains(path.suffix(), Qt::CaseInsensitive);
}

/// A task that protects its template and has no reference has nothing to show on the Reference page.
Workspace::Page firstPageOf(const OpenedTask& opened) {
    const Task& task = opened.task;
    const bool isAboutRegions = task.regionsMode != RegionsMode::Off && task.references.isEmpty();
    return isAboutRegions || !opened.drafts.isEmpty() ? Workspace::Page::Template : Workspace::Page::Reference;
}

} // namespace

MainWindow::MainWindow(RunOptions options, QWidget* parent)
    : QMainWindow(parent), m_options(std::move(options)), m_banner(new Banner), m_recoveryBanner(new RecoveryBanner) {
    setWindowIcon(QIcon(":/icons/waymark.svg"));
    setCentralWidget(new QWidget);
    QVBoxLayout* column = tightColumn(centralWidget());
    column->addWidget(m_recoveryBanner);
    column->addWidget(m_banner);
    createFileMenu();
    createOtherMenus();

    const QSettings settings;
    if (!restoreGeometry(settings.value(geometrySetting).toByteArray())) {
        resize((QSize(180, 110) * spacing(this)).boundedTo(screen()->availableSize() * 0.96));
    }
    m_actions.problems->setChecked(settings.value(problemsSetting).toBool());

    connect(&m_openJob, &LatestJob::failed, this, &MainWindow::complain);
    connect(m_recoveryBanner, &RecoveryBanner::recoveryChosen, this,
            [this](const QString& path) { openTask([path] { return OpenedTask::fromRecovery(path); }); });
    m_recoveryBanner->offer();
}

MainWindow::~MainWindow() {
    delete m_content; // It uses the actions.
}

void MainWindow::createFileMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    const auto addWay = [&](const QString& iconName, const QString& text, const QKeySequence& key,
                            const QString& description, auto slot) {
        m_waysToStart.append(menu->addAction(icon(iconName, Tone::Accent), text, key, this, slot));
        m_waysToStart.last()->setStatusTip(description);
    };
    addWay("file-code", tr("New Task from &Files…"), Qt::CTRL | Qt::SHIFT | Qt::Key_N,
           tr("Start from a solution and its tests, or drop them on this page."),
           [this] { newTaskFromFiles({}, true); });
    addWay("file-new", tr("&New Python Task"), QKeySequence::New,
           tr("Start from a small working task with a unittest file."), [this] { newTask("python"); });
    addWay("template", tr("New &Java Task"), {}, tr("Start from a small working task with a JUnit test."),
           [this] { newTask("java"); });
    menu->addSeparator();
    addWay("folder", tr("&Open Task…"), QKeySequence::Open,
           tr("Choose a task’s folder, the one that holds its meta.xml."),
           [this] { open(QFileDialog::getExistingDirectory(this, tr("Open Task"), usualFolder())); });
    addWay("import", tr("&Import Package…"), Qt::CTRL | Qt::Key_I,
           tr("Bring in a task from a STEF or ProFormA package."), [this] {
               importPackage(
                   QFileDialog::getOpenFileName(this, tr("Import Package"), usualFolder(),
                                                tr("STEF and ProFormA packages (*.zip *.xml);;All files (*)")));
           });
    addWay("play", tr("Open Scri&pt or Footprint…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O,
           tr("Explore a Python program or a saved run on the timeline."), [this] {
               open(QFileDialog::getOpenFileName(
                   this, tr("Open Script or Footprint"), usualFolder(),
                   tr("Scripts, notebooks and footprints (*.py *.ipynb *.footprint);;All files (*)")));
           });

    const auto addFolders = [&](const QString& title, QStringList (*list)(), QString (*label)(const QString&)) {
        QMenu* folders = menu->addMenu(title);
        connect(menu, &QMenu::aboutToShow, folders, [this, folders, list, label] {
            folders->clear();
            for (const QString& folder : list()) {
                folders->addAction(plainMenuText(label(folder)), this, [this, folder] { open(folder); });
            }
            folders->setEnabled(!folders->isEmpty());
        });
    };
    addFolders(tr("Open &Recent"), recentTasks, shortPath);
    addFolders(tr("Open &Example"), exampleFolders, [](const QString& folder) { return QDir(folder).dirName(); });
    menu->addSeparator();
    menu->addActions({m_actions.save, m_actions.saveAs, m_actions.exportTask});
    menu->addSeparator();
    menu->addAction(m_actions.close);
    menu->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, qApp, &QApplication::closeAllWindows);
    connect(m_actions.close, &QAction::triggered, this, [this] {
        if (confirmClose()) {
            showStartPage();
        }
    });
}

void MainWindow::createOtherMenus() {
    menuBar()->addMenu(tr("&Edit"))->addActions({m_actions.undo, m_actions.redo});

    QMenu* view = menuBar()->addMenu(tr("&View"));
    view->addActions(m_actions.pages->actions());
    view->addSeparator();
    view->addAction(m_actions.problems);
    QMenu* themes = view->addMenu(tr("T&heme"));
    auto* choices = new QActionGroup(themes);
    for (const QString& name : {tr("&System"), tr("&Light"), tr("&Dark")}) {
        const auto theme = static_cast<Theme>(choices->actions().size());
        QAction* action = choices->addAction(themes->addAction(name, this, [theme] {
            setPreferredTheme(theme);
            applyTheme(theme);
        }));
        action->setCheckable(true);
        action->setChecked(theme == appliedTheme());
    }

    QMenu* run = menuBar()->addMenu(tr("&Run"));
    run->addActions({m_actions.runAll, m_actions.stop});
    run->addSeparator();
    auto* pythons = new PythonMenu(this);
    run->addMenu(pythons);
    connect(pythons, &PythonMenu::chosen, m_actions.runAll, &QAction::trigger);

    QMenu* help = menuBar()->addMenu(tr("&Help"));
    help->addAction(tr("&About Waymark Studio"), this, [this] {
        QMessageBox::about(this, tr("About Waymark Studio"),
                           tr("Waymark Studio %1\n\nAuthor references, preview runs and export programming tasks.\n"
                              "Free software under the MIT licence.")
                               .arg(QApplication::applicationVersion()));
    });
    help->addAction(tr("About &Qt"), qApp, &QApplication::aboutQt);
}

Workspace* MainWindow::workspace() const {
    return qobject_cast<Workspace*>(m_content);
}

void MainWindow::showStartPage() {
    replaceContent([this] {
        auto* page = new StartPage(m_waysToStart);
        // Queued, since what these do may delete the page.
        connect(page, &StartPage::folderChosen, this, &MainWindow::open, Qt::QueuedConnection);
        connect(page, &StartPage::pathsDropped, this, &MainWindow::openDropped, Qt::QueuedConnection);
        return page;
    });
    m_actions.close->setEnabled(false);
    m_recoveryBanner->offer();
}

void MainWindow::open(const QString& path) {
    if (path.isEmpty()) {
        return;
    }
    const QFileInfo info(path);
    if (!info.exists()) {
        complain(tr("%1: there is no such file or folder.").arg(path));
    } else if (info.isDir() || isTaskPath(info)) {
        const QString folder = info.isDir() ? info.absoluteFilePath() : info.absolutePath();
        const QString present = workspace() != nullptr ? workspace()->store().folder() : QString();
        if (present.isEmpty() || QDir(present) != QDir(folder)) {
            openTask([folder] { return readTaskOrExample(folder); });
        }
    } else if (isPackagePath(info)) {
        importPackage(path);
    } else if (ScriptPage::canOpen(path)) {
        openScript(info.absoluteFilePath());
    } else {
        complain(tr("%1: the Studio opens a task’s folder, a package, a Python script, a notebook or a footprint, and "
                    "this is none of them.")
                     .arg(path));
    }
}

void MainWindow::newTask(const QString& language) {
    openTask([language] { return OpenedTask{.task = starterTask(tr("New task"), language)}; }, true);
}

void MainWindow::importPackage(const QString& path) {
    if (path.isEmpty()) {
        return;
    }
    m_openJob.start([path](const std::stop_token&) { return readPackage(path); },
                    [this, name = QFileInfo(path).fileName()](const ImportedTask& imported) {
                        if (showTask({.task = imported.task}, true)) {
                            const QString summary = tr("Imported %1 as %2. Save the task to give it a folder.");
                            m_banner->showMessage(
                                imported.notes.isEmpty() ? Banner::Kind::Success : Banner::Kind::Warning,
                                (QStringList{summary.arg(name, imported.format)} + imported.notes).join(u'\n'));
                        }
                    });
}

void MainWindow::newTaskFromFiles(const LooseFiles& files, bool ask) {
    NewTaskDialog dialog(files, this);
    if (!ask || dialog.exec() == QDialog::Accepted) {
        openTask(
            [chosen = dialog.files(), name = dialog.taskName()] { return OpenedTask{.task = chosen.toTask(name)}; });
    }
}

void MainWindow::openDropped(const QStringList& paths) {
    const QFileInfo first(paths.first());
    // Java cannot run without a task, so one such file is the start of a task.
    if (paths.size() == 1 && first.suffix() != "java" && (first.isFile() || isTaskPath(first))) {
        open(paths.first());
        return;
    }
    LooseFiles files;
    files.add(paths);
    const bool isPlain = files.pathsOf(FileType::Solution).size() == 1 && !files.pathsOf(FileType::Test).isEmpty() &&
                         files.pathsOf(FileType::Include).isEmpty();
    newTaskFromFiles(files, !isPlain);
}

void MainWindow::openScript(const QString& path) {
    if (workspace() != nullptr) {
        auto* other = new MainWindow(m_options);
        other->setAttribute(Qt::WA_DeleteOnClose);
        other->openScript(path);
        other->show();
        return;
    }
    m_openJob.stop();
    replaceContent([&] {
        auto* page = new ScriptPage(path, m_options, m_actions);
        connect(
            page, &ScriptPage::taskRequested, this,
            [this](const QString& script) { newTaskFromFiles({{{script, FileType::Solution}}}, true); },
            Qt::QueuedConnection);
        return page;
    });
}

void MainWindow::openTask(const std::function<OpenedTask()>& read, bool startsWithDetails) {
    m_openJob.start([read](const std::stop_token&) { return read(); },
                    [this, startsWithDetails](const OpenedTask& opened) { showTask(opened, startsWithDetails); });
}

bool MainWindow::showTask(const OpenedTask& opened, bool startsWithDetails) {
    if (!confirmClose()) {
        return false;
    }
    replaceContent([&] {
        auto* workspace = new Workspace(opened, m_options, m_actions);
        workspace->showPage(startsWithDetails ? Workspace::Page::Task : firstPageOf(opened));
        connect(&workspace->store(), &DocumentStore::saved, m_banner, &QWidget::hide);
        return workspace;
    });
    if (opened.recovery) {
        m_recoveryBanner->offer();
    }
    return true;
}

void MainWindow::complain(const QString& message) {
    if (m_content == nullptr) {
        showStartPage();
    }
    m_banner->showMessage(Banner::Kind::Error, message);
}

bool MainWindow::confirmClose() const {
    return workspace() == nullptr || workspace()->confirmClose();
}

void MainWindow::replaceContent(const std::function<QWidget*()>& create) {
    delete std::exchange(m_content, nullptr);
    m_actions.disableAll();
    m_actions.close->setEnabled(true);
    m_banner->hide();

    m_content = create();
    QWidget* focus = m_content->focusWidget() != nullptr ? m_content->focusWidget() : m_content;
    static_cast<QVBoxLayout*>(centralWidget()->layout())->addWidget(m_content, 1);
    m_content->show();
    focus->setFocus();
    setWindowTitle(m_content->windowTitle());
    connect(m_content, &QWidget::windowTitleChanged, this, &QWidget::setWindowTitle);
}

bool MainWindow::event(QEvent* event) {
    if (event->type() == QEvent::ThemeChange && appliedTheme() == Theme::System) {
        applyTheme(Theme::System); // The desktop may have turned light or dark.
    }
    return QMainWindow::event(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(confirmClose());
    if (event->isAccepted()) {
        QSettings settings;
        settings.setValue(geometrySetting, saveGeometry());
        settings.setValue(problemsSetting, m_actions.problems->isChecked());
    }
}

} // namespace waymark::ui
