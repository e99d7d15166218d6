#include "ui/shell/workspace.h"

#include "ui/class/class_page.h"
#include "ui/common/icons.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/export/export_page.h"
#include "ui/problems/problems_view.h"
#include "ui/reference/reference_page.h"
#include "ui/shell/actions.h"
#include "ui/shell/preferences.h"
#include "ui/shell/rail.h"
#include "ui/shell/run_status.h"
#include "ui/shell/save_banner.h"
#include "ui/task/task_page.h"
#include "ui/template/template_page.h"

#include <QBoxLayout>
#include <QSplitter>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolButton>

namespace waymark::ui {

Workspace::Workspace(const OpenedTask& opened, RunOptions options, Actions& actions, QWidget* parent)
    : QWidget(parent), m_actions(actions), m_options(std::move(options)), m_document(opened.task),
      m_store(m_document, opened), m_runs(m_document), m_regionHelper(m_options.sandbox),
      m_regions(m_document, RegionFinder(m_regionHelper)), m_validation(m_document, m_runs, m_regions),
      m_banner(new SaveBanner(m_document, m_store)), m_pages(new QStackedWidget) {
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(m_pages);
    splitter->addWidget(createProblemsPanel());
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(0, 1);
    splitter->setSizes({1, 9 * fontMetrics().height()});
    rememberSizes(splitter, "problems");

    auto* work = new QWidget;
    QVBoxLayout* column = tightColumn(work);
    column->addWidget(m_banner);
    column->addWidget(splitter, 1);
    column->addWidget(createStatusBar());

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(new Rail(actions.pages->actions(), {actions.undo, actions.redo, actions.save}));
    row->addWidget(work, 1);

    connectActions();
    connect(&m_store, &DocumentStore::saved, this, &Workspace::followFolder);
    connect(&m_document, &Document::taskChanged, this, &Workspace::updateRunOptions);
    connect(&m_document, &Document::taskChanged, this, &Workspace::updateTitle);
    connect(&m_document.undoStack(), &QUndoStack::cleanChanged, this, &Workspace::updateTitle);
    followFolder();
    if (!opened.drafts.isEmpty()) {
        m_pages->addWidget(pageWidget(Page::Template));
        m_templatePage->recover(opened.drafts);
    }
}

Workspace::~Workspace() {
    // The views use members, which die before QWidget would delete them.
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    m_actions.undoGroup->setActiveStack(nullptr);
}

QWidget* Workspace::createProblemsPanel() {
    auto* view = new ProblemsView(m_validation);
    auto* panel = new QWidget(this);
    auto* close = new QAction(icon("close", Tone::Muted), tr("Close Problems"), panel);
    tightColumn(panel)->addWidget(headerStrip({Label::heading(tr("Problems")), nullptr, toolButton(close)}));
    panel->layout()->addWidget(view);
    panel->setVisible(m_actions.problems->isChecked());
    connect(close, &QAction::triggered, m_actions.problems, &QAction::trigger);
    connect(m_actions.problems, &QAction::toggled, panel, [this, panel, view](bool shown) {
        panel->setVisible(shown);
        (shown && !m_validation.problems().isEmpty() ? view : m_pages->currentWidget())->setFocus();
    });
    connect(view, &ProblemsView::activated, this, &Workspace::reveal);
    return panel;
}

QStatusBar* Workspace::createStatusBar() {
    auto* bar = new QStatusBar;
    bar->setSizeGripEnabled(false);

    auto* summary = new QAction(bar);
    summary->setCheckable(true);
    summary->setChecked(m_actions.problems->isChecked());
    summary->setToolTip(m_actions.problems->toolTip());
    connect(summary, &QAction::triggered, m_actions.problems, &QAction::setChecked);
    connect(m_actions.problems, &QAction::toggled, summary, &QAction::setChecked);
    QToolButton* button = toolButton(summary, Qt::ToolButtonTextBesideIcon);
    const auto summarise = [this, summary, button] {
        summary->setText(problemSummary(m_validation));
        summary->setIcon(problemSummaryIcon(m_validation));
        button->setAccessibleName(tr("Problems: %1").arg(summary->text()));
    };
    connect(&m_validation, &Validation::statusChanged, bar, summarise);
    summarise();
    if (!m_options.sandbox.isEnabled) {
        bar->addPermanentWidget(new Label(tr("No sandbox"), Tone::Undecided));
    }
    bar->addPermanentWidget(new RunStatus(m_runs, m_actions.runAll, m_actions.stop));
    bar->addPermanentWidget(button);

    auto* place = new Label({}, Tone::Muted);
    place->setIndent(spacing(this));
    place->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    bar->addWidget(place, 1);
    const auto showPlace = [this, place] {
        place->setText(m_store.folder().isEmpty() ? tr("Not saved yet") : shortPath(m_store.folder()));
    };
    showPlace();

    // Undo may change a page that is not on show, so say what it did.
    const auto say = [bar](const QString& message) { bar->showMessage(message, 4000); };
    connect(&m_store, &DocumentStore::saved, bar, showPlace);
    connect(&m_store, &DocumentStore::saved, bar, [say] { say(tr("Saved")); });
    connect(&m_store, &DocumentStore::reloaded, bar, [say] { say(tr("Reloaded after a change on disk")); });
    connect(m_actions.undo, &QAction::triggered, bar,
            [this, say] { say(tr("Undone: %1").arg(m_actions.undoGroup->redoText())); });
    connect(m_actions.redo, &QAction::triggered, bar,
            [this, say] { say(tr("Redone: %1").arg(m_actions.undoGroup->undoText())); });
    return bar;
}

void Workspace::connectActions() {
    const auto serve = [this](QAction* action, auto slot) {
        action->setEnabled(true);
        connect(action, &QAction::triggered, this, slot);
    };
    serve(m_actions.save, [this] { m_banner->save(); });
    serve(m_actions.saveAs, [this] { m_banner->saveAs(); });
    serve(m_actions.runAll, [this] {
        updateRunOptions();
        m_runs.runAll();
    });
    serve(m_actions.stop, [this] { m_runs.stop(); });
    serve(m_actions.exportTask, [this] {
        showPage(Page::Export);
        m_exportPage->exportPackage();
    });
    for (const Page page : {Page::Task, Page::Template, Page::Reference, Page::Class, Page::Export}) {
        serve(m_actions.pages->actions().at(static_cast<int>(page)), [this, page] { showPage(page); });
    }
    m_actions.problems->setEnabled(true);
    updateUndoStack();
    connect(&m_runs, &Runs::progressed, this, &Workspace::updateStop);
}

void Workspace::updateStop() {
    m_actions.stop->setEnabled(m_runs.isBusy() || (m_classPage != nullptr &&
                                                   m_classPage->session().activity() != ClassSession::Activity::None));
}

QWidget* Workspace::pageWidget(Page page) {
    switch (page) {
    case Page::Task:
        if (m_taskPage == nullptr) {
            m_taskPage = new TaskPage(m_document, m_runs);
            connect(m_taskPage, &TaskPage::runRequested, this, &Workspace::showRun);
        }
        return m_taskPage;
    case Page::Template:
        if (m_templatePage == nullptr) {
            m_templatePage = new TemplatePage(m_document, m_regions, m_runs);
            connect(m_templatePage, &TemplatePage::runRequested, this, &Workspace::showRun);
            connect(m_templatePage, &TemplatePage::viewChanged, this, &Workspace::updateUndoStack);
            connect(m_templatePage, &TemplatePage::viewChanged, this, &Workspace::updateTitle);
            connect(m_templatePage, &TemplatePage::draftsChanged, &m_store, &DocumentStore::setDrafts);
        }
        return m_templatePage;
    case Page::Reference:
        if (m_referencePage == nullptr) {
            m_referencePage = new ReferencePage(m_document, m_runs);
            connect(m_referencePage, &ReferencePage::editRequested, this,
                    [this](const QString& location) { revealFile(location, 0); });
        }
        return m_referencePage;
    case Page::Class:
        if (m_classPage == nullptr) {
            m_classPage = new ClassPage(m_document, m_runs);
            connect(m_actions.stop, &QAction::triggered, &m_classPage->session(), &ClassSession::stop);
            connect(&m_classPage->session(), &ClassSession::statusChanged, this, &Workspace::updateStop);
            connect(m_classPage, &ClassPage::runRequested, this,
                    [this](const QString& key, const QString& test, AnnotationId annotation) {
                        showPage(Page::Reference);
                        m_referencePage->showRunAt(key, test, annotation);
                    });
        }
        return m_classPage;
    case Page::Export: break;
    }
    if (m_exportPage == nullptr) {
        m_exportPage = new ExportPage(m_document, m_store, m_runs, m_validation);
        connect(m_exportPage, &ExportPage::problemActivated, this, &Workspace::reveal);
    }
    return m_exportPage;
}

bool Workspace::showsTemplate() const {
    return m_templatePage != nullptr && m_pages->currentWidget() == m_templatePage;
}

void Workspace::showPage(Page page) {
    QWidget* widget = pageWidget(page);
    if (m_pages->indexOf(widget) < 0) {
        m_pages->addWidget(widget);
    }
    // Asked first, since the stack gives the focus to whichever control of a new page comes first.
    QWidget* focus = widget->focusWidget() != nullptr ? widget->focusWidget() : widget;
    m_pages->setCurrentWidget(widget);
    updateUndoStack();
    updateTitle();
    m_actions.pages->actions().at(static_cast<int>(page))->setChecked(true);
    focus->setFocus();
}

void Workspace::showRun(const QString& key) {
    showPage(Page::Reference);
    m_referencePage->showRun(key);
}

void Workspace::reveal(const Problem& problem) {
    const Task& task = m_document.task();
    for (const TaskFile& file : task.missingFiles) {
        if (task.location(file) == problem.location && task.file(file.type, file.path) == nullptr) {
            offerToUnlist(file);
            return;
        }
    }
    const References& references = m_document.references();
    const auto inFile = std::ranges::find(references.entries(), problem.location, &ReferenceEntry::location);
    const ReferenceEntry* entry = inFile == references.entries().end() ? nullptr : &*inFile;
    if (references.annotation(problem.annotation) != nullptr) {
        entry = references.find(references.placeOf(problem.annotation).reference);
    }
    const bool isRun =
        m_runs.run(problem.location) != nullptr && !m_document.task().contents(FileType::Solution).isEmpty();
    if (isRun) {
        showRun(problem.location);
    }
    if (entry != nullptr) {
        const QString name = entry->name;
        showPage(Page::Reference);
        m_referencePage->reveal(name, problem.annotation);
    } else if (!isRun) {
        revealFile(problem.location, static_cast<int>(problem.line));
    }
}

bool Workspace::confirmClose() {
    if (m_templatePage != nullptr && !m_templatePage->confirmClose()) {
        showPage(Page::Template);
        return false;
    }
    return m_banner->confirmClose();
}

void Workspace::revealFile(const QString& location, int line) {
    const Task& task = m_document.task();
    const auto file =
        std::ranges::find(task.files, location, [&](const TaskFile& each) { return task.location(each); });
    if (file != task.files.end() && file->type == FileType::Template) {
        showPage(Page::Template);
        m_templatePage->reveal(file->path, line);
        return;
    }
    showPage(Page::Task);
    m_taskPage->reveal(location, line);
}

void Workspace::offerToUnlist(const TaskFile& missing) {
    const QString location = m_document.task().location(missing);
    m_banner->showMessage(
        Banner::Kind::Warning,
        tr("%1 is missing. Put it back in the task’s folder, or take it off the list.").arg(location));
    m_banner->addButton(tr("Take Off the List"), [this, missing, location] {
        m_document.edit(tr("Remove %1").arg(location), [&](Task& task) { task.missingFiles.removeAll(missing); });
    });
}

void Workspace::followFolder() {
    if (!m_store.folder().isEmpty()) {
        addRecentTask(m_store.folder());
    }
    updateRunOptions();
    updateTitle();
}

void Workspace::updateRunOptions() {
    RunOptions options = withPreferredPython(m_options, m_document.task().settings.interpreter);
    if (!m_store.folder().isEmpty()) {
        options.sandbox.hiddenPaths.append(m_store.folder());
    }
    m_runs.setOptions(options);
}

void Workspace::updateUndoStack() {
    QUndoStack* stack = showsTemplate() ? m_templatePage->undoStack() : &m_document.undoStack();
    if (stack != nullptr) {
        m_actions.undoGroup->addStack(stack);
    }
    m_actions.undoGroup->setActiveStack(stack);
}

void Workspace::updateTitle() {
    const QString name = m_document.task().name.isEmpty() ? tr("Untitled task") : m_document.task().name;
    const QString title = m_document.isModified() ? name + " *" : name;
    setWindowTitle(showsTemplate() && m_templatePage->isStudentView() ? tr("%1 – Student’s view").arg(title) : title);
}

} // namespace waymark::ui
