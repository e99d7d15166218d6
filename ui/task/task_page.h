#pragma once

#include "ui/common/latest_job.h"

#include <QWidget>

class QTreeView;

namespace waymark::ui {

class Banner;
class ContentPane;
class Document;
class OutlineModel;
class Runs;

/// The Task screen: an outline of the task beside the form, statement or file that is selected in it.
class TaskPage : public QWidget {
    Q_OBJECT

public:
    /// Both must outlive the page.
    TaskPage(Document& document, Runs& runs, QWidget* parent = nullptr);

    /// Shows a file at `line`, or a sample, a role's folder or, for "meta.xml", the form.
    void reveal(const QString& location, int line = 0);

Q_SIGNALS:
    /// The user wants to see the run with this key.
    void runRequested(const QString& key);

private:
    void createActions();
    void setUpOutline();
    void select(const QString& location);
    void showCurrent();
    void showMenu(const QPoint& position);
    void addNew();
    void chooseFiles();
    void importPaths(const QString& folder, const QStringList& paths);
    /// Makes an edit, or says why not.
    void attempt(const std::function<void()>& edit);
    [[nodiscard]] QModelIndex current() const;

    Document& m_document;
    OutlineModel* m_model;
    QTreeView* m_outline;
    Banner* m_banner;
    ContentPane* m_content = nullptr;
    QAction* m_addFiles = nullptr;
    QAction* m_addNew = nullptr;
    QAction* m_rename = nullptr;
    QAction* m_remove = nullptr;
    QAction* m_public = nullptr;
    QAction* m_showRun = nullptr;
    /// What is selected, which outlasts a reset of the model.
    QString m_location;
    LatestJob m_importJob;
};

} // namespace waymark::ui
