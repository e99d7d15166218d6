#pragma once

#include "core/java/java_helper.h"
#include "ui/document/document.h"
#include "ui/document/document_store.h"
#include "ui/document/live_regions.h"
#include "ui/document/runs.h"
#include "ui/document/validation.h"

#include <QWidget>

class QStackedWidget;
class QStatusBar;

namespace waymark::ui {

class Actions;
class ClassPage;
class ExportPage;
class ReferencePage;
class SaveBanner;
class TaskPage;
class TemplatePage;

/// One open task with its pages, its Problems panel and its status bar. A page is built when it is first shown.
class Workspace : public QWidget {
    Q_OBJECT

public:
    enum class Page : std::uint8_t { Task, Template, Reference, Class, Export };

    /// `actions` must outlive it.
    Workspace(const OpenedTask& opened, RunOptions options, Actions& actions, QWidget* parent = nullptr);
    ~Workspace() override;

    [[nodiscard]] Document& document() { return m_document; }
    [[nodiscard]] const DocumentStore& store() const { return m_store; }
    [[nodiscard]] Runs& runs() { return m_runs; }
    [[nodiscard]] const LiveRegions& regions() const { return m_regions; }
    [[nodiscard]] const Validation& validation() const { return m_validation; }

    void showPage(Page page);
    /// Shows the run with that key on the Reference page.
    void showRun(const QString& key);
    /// Goes to the problem's culprit.
    void reveal(const Problem& problem);

    /// Asks what to do with unsaved edits, and returns whether to go on.
    [[nodiscard]] bool confirmClose();

private:
    [[nodiscard]] QWidget* createProblemsPanel();
    [[nodiscard]] QStatusBar* createStatusBar();
    [[nodiscard]] QWidget* pageWidget(Page page);
    [[nodiscard]] bool showsTemplate() const;
    void connectActions();
    void revealFile(const QString& location, int line);
    void offerToUnlist(const TaskFile& missing);
    void followFolder();
    void updateRunOptions();
    void updateUndoStack();
    void updateStop();
    void updateTitle();

    Actions& m_actions;
    RunOptions m_options;
    Document m_document;
    DocumentStore m_store;
    Runs m_runs;
    /// Not the shared one, or regions would wait while samples and students' work compile.
    JavaHelper m_regionHelper;
    LiveRegions m_regions;
    Validation m_validation;
    SaveBanner* m_banner;
    QStackedWidget* m_pages;
    TaskPage* m_taskPage = nullptr;
    TemplatePage* m_templatePage = nullptr;
    ReferencePage* m_referencePage = nullptr;
    ClassPage* m_classPage = nullptr;
    ExportPage* m_exportPage = nullptr;
};

} // namespace waymark::ui
