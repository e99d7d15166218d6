#include "ui/task/task_page.h"

#include "core/grading/submission.h"
#include "core/task/files.h"
#include "ui/common/banner.h"
#include "ui/common/drops.h"
#include "ui/common/icons.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/common/text.h"
#include "ui/document/document.h"
#include "ui/document/file_edits.h"
#include "ui/document/names.h"
#include "ui/document/runs.h"
#include "ui/task/content_pane.h"
#include "ui/task/folders.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QHeaderView>
#include <QMenu>
#include <QSplitter>
#include <QToolButton>
#include <QTreeView>

namespace waymark::ui {
namespace {

bool holdsSamples(const QString& folder) {
    return taskFolderAt(folder).value_or(Folder()).holds == Folder::Holds::Samples;
}

bool holdsPassing(const QString& folder) {
    return Sample{.shouldPass = true}.location().startsWith(folder);
}

/// A folder keeps its name, so that a package stays one.
FileMap readPaths(const QStringList& paths) {
    FileMap files;
    for (const QString& path : paths) {
        const QFileInfo info(QDir::cleanPath(path));
        if (!info.isDir()) {
            files.insert(info.fileName(), readWholeFile(path));
            continue;
        }
        const FileMap inside = readSubmission(path).files;
        for (const auto& [name, content] : inside.asKeyValueRange()) {
            files.insert(info.fileName() + u'/' + name, content);
        }
    }
    return files;
}

QList<Submission> readSamples(const Task& task, const QStringList& paths) {
    QList<Submission> samples;
    for (const QString& path : paths) {
        const Submission read = readSubmission(path);
        samples.append({read.name, arrangeSubmission(task, read.files)});
    }
    return samples;
}

} // namespace

TaskPage::TaskPage(Document& document, Runs& runs, QWidget* parent)
    : QWidget(parent), m_document(document), m_model(new OutlineModel(document, this)), m_outline(new QTreeView),
      m_banner(new Banner) {
    createActions();
    m_content =
        new ContentPane(document, runs, {m_addFiles, m_addNew}, {toolButton(m_showRun, Qt::ToolButtonTextBesideIcon)});
    acceptDroppedPaths(m_content,
                       [this](const QStringList& paths) { importPaths(m_model->folderOf(current()), paths); });
    setUpOutline();

    auto* side = new QWidget;
    tightColumn(side)->addWidget(headerStrip({Label::heading(tr("Task")), nullptr, toolButton(m_addFiles),
                                              toolButton(m_addNew), toolButton(m_rename), toolButton(m_remove)}));
    side->layout()->addWidget(m_outline);
    auto* splitter = new QSplitter;
    splitter->addWidget(side);
    splitter->addWidget(m_content);
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({fontMetrics().horizontalAdvance(u'0') * 42, 1});
    rememberSizes(splitter, "task");

    QVBoxLayout* column = tightColumn(this);
    column->addWidget(m_banner);
    column->addWidget(splitter, 1);
    startFocusAt(this, m_outline);

    const auto complain = [this](const QString& message) { m_banner->showMessage(Banner::Kind::Error, message); };
    connect(m_model, &OutlineModel::refused, this, complain);
    connect(&m_importJob, &LatestJob::failed, this, complain);
    connect(&document, &Document::taskChanged, this, [this] {
        m_banner->hide();
        showCurrent();
    });
    select(OutlineModel::detailsLocation);
}

void TaskPage::reveal(const QString& location, int line) {
    select(m_document.task().foundElsewhere.key(location, location));
    m_content->focusLine(line);
}

void TaskPage::createActions() {
    const auto add = [this](const QString& iconName, const QString& text, const QKeySequence& key, auto slot) {
        QAction* action = m_outline->addAction(icon(iconName), text, key, this, slot);
        action->setShortcutContext(Qt::WidgetShortcut);
        return action;
    };
    m_addFiles = add("plus", tr("Add Files…"), Qt::Key_Insert, [this] { chooseFiles(); });
    m_addNew = add("file-new", tr("New File"), Qt::ALT | Qt::Key_Insert, [this] { addNew(); });
    m_rename = add("rename", tr("Rename"), Qt::Key_F2, [this] { m_outline->edit(current()); });
    m_remove = add("trash", tr("Remove"), QKeySequence::Delete,
                   [this] { attempt([this] { removeEntries(m_document, {m_location}); }); });
    m_public =
        add("eye", tr("Public"), Qt::Key_Space, [this](bool isPublic) { setPublic(m_document, m_location, isPublic); });
    m_public->setCheckable(true);
    m_public->setIconVisibleInMenu(false);
    m_showRun = add("play", tr("Show Run"), {}, [this] { Q_EMIT runRequested(m_model->folderOf(current())); });
}

void TaskPage::setUpOutline() {
    m_outline->setAccessibleName(tr("Parts of the task"));
    m_outline->setModel(m_model);
    m_outline->setFrameShape(QFrame::NoFrame);
    m_outline->setUniformRowHeights(true);
    m_outline->setAllColumnsShowFocus(true);
    m_outline->setDragDropMode(QAbstractItemView::DragDrop);
    m_outline->setDragDropOverwriteMode(true); // The order is not the user's, so drop on rows and never between.
    m_outline->setEditTriggers(QAbstractItemView::SelectedClicked);
    m_outline->setContextMenuPolicy(Qt::CustomContextMenu);
    m_outline->header()->setStretchLastSection(false);
    m_outline->header()->setSectionsMovable(false);
    m_outline->header()->setSectionResizeMode(OutlineModel::NameColumn, QHeaderView::Stretch);
    m_outline->header()->setSectionResizeMode(OutlineModel::PublicColumn, QHeaderView::ResizeToContents);
    m_outline->expandToDepth(0);

    connect(m_outline, &QWidget::customContextMenuRequested, this, &TaskPage::showMenu);
    connect(m_outline, &QTreeView::activated, this, [this] { m_content->focusLine(0); });
    connect(m_outline->selectionModel(), &QItemSelectionModel::currentChanged, this, &TaskPage::showCurrent);
    connect(m_model, &OutlineModel::relocated, this, &TaskPage::select);
    connect(m_model, &OutlineModel::pathsDropped, this, &TaskPage::importPaths);
    connect(m_model, &QAbstractItemModel::modelReset, this, [this] {
        m_outline->expandToDepth(0);
        select(m_location);
    });
}

QModelIndex TaskPage::current() const {
    return m_outline->currentIndex().siblingAtColumn(OutlineModel::NameColumn);
}

void TaskPage::select(const QString& location) {
    const QModelIndex index = m_model->indexOf(location);
    m_outline->setCurrentIndex(index.isValid() ? index : m_model->indexOf(OutlineModel::detailsLocation));
    m_outline->scrollTo(current());
}

void TaskPage::showCurrent() {
    const QModelIndex index = current();
    if (!index.isValid()) {
        return;
    }
    m_location = m_model->locationOf(index);
    const QString folder = m_model->folderOf(index);
    const OutlineModel::Kind kind = m_model->kindOf(index);
    const bool isSample = kind == OutlineModel::Kind::Sample;
    const QVariant visibility = index.siblingAtColumn(OutlineModel::PublicColumn).data(Qt::CheckStateRole);

    m_addFiles->setText(holdsSamples(folder) ? tr("Add Samples…") : tr("Add Files…"));
    m_addNew->setText(holdsSamples(folder) ? tr("Start from the Solution") : tr("New File"));
    m_addFiles->setEnabled(!folder.isEmpty());
    m_addNew->setEnabled(!folder.isEmpty());
    m_rename->setEnabled(index.parent().isValid());
    m_remove->setEnabled(index.parent().isValid());
    m_public->setEnabled(visibility.isValid());
    m_public->setChecked(visibility.toInt() == Qt::Checked);
    m_showRun->setEnabled(folder == Runs::solutionKey ||
                          m_model->kindOf(m_model->indexOf(folder)) == OutlineModel::Kind::Sample);
    // A sample shows its first file, which is mostly its only one.
    m_content->display(kind, isSample ? m_model->locationOf(m_model->index(0, 0, index)) : m_location);
}

void TaskPage::showMenu(const QPoint& position) {
    QMenu menu(this);
    menu.addActions({m_addFiles, m_addNew});
    menu.addSeparator();
    menu.addActions({m_showRun, m_public, m_rename});
    QMenu* moves = menu.addMenu(tr("Move To"));
    for (const Folder& folder : taskFolders()) {
        if (!m_model->destination(m_location, folder.location).isEmpty()) {
            moves->addAction(folder.title, this,
                             [this, folder] { m_model->moveTo(QString(m_location), folder.location); });
        }
    }
    moves->setEnabled(!moves->isEmpty());
    menu.addAction(m_remove);
    menu.exec(m_outline->viewport()->mapToGlobal(position));
}

void TaskPage::addNew() {
    const QString folder = m_model->folderOf(current());
    attempt([&] {
        const Task& task = m_document.task();
        if (holdsSamples(folder)) {
            select(addSample(m_document, tr("sample"), holdsPassing(folder), task.contents(FileType::Solution)));
        } else {
            const bool isTest =
                folder == fileTypeName(FileType::Test) || folder == fileTypeName(FileType::AcceptanceTest);
            const bool isJava = task.language == "java";
            const QString suffix = isJava ? ".java" : ".py";
            const auto [stem, testStem] = isJava ? std::pair("New", "NewTest") : std::pair("new", "test_new");
            const auto isTaken = [&](const QString& each) {
                return contentAt(task, folder + u'/' + each + suffix).has_value();
            };
            const QString name = freeName(isTest ? testStem : stem, isTaken) + suffix;
            addFiles(m_document, folder, {{name, {}}});
            select(folder + u'/' + name);
        }
        m_outline->edit(current());
    });
}

void TaskPage::chooseFiles() {
    const QString folder = m_model->folderOf(current());
    importPaths(folder, QFileDialog::getOpenFileNames(this, m_addFiles->iconText()));
}

void TaskPage::importPaths(const QString& folder, const QStringList& paths) {
    if (paths.isEmpty() || folder.isEmpty()) {
        return;
    }
    if (holdsSamples(folder)) {
        m_importJob.start(
            [task = m_document.task(), paths](const std::stop_token&) { return readSamples(task, paths); },
            [this, folder](const QList<Submission>& samples) {
                attempt([&] {
                    for (const Submission& sample : samples) {
                        select(addSample(m_document, sample.name, holdsPassing(folder), sample.files));
                    }
                });
            });
        return;
    }
    m_importJob.start([paths](const std::stop_token&) { return readPaths(paths); },
                      [this, folder](const FileMap& files) {
                          attempt([&] {
                              addFiles(m_document, folder, files);
                              select(folder == statementFolder ? folder : folder + u'/' + files.keys().value(0));
                          });
                      });
}

void TaskPage::attempt(const std::function<void()>& edit) {
    try {
        edit();
    } catch (const Error& error) {
        m_banner->showMessage(Banner::Kind::Error, toQString(error.what()));
    }
}

} // namespace waymark::ui
