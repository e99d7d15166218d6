#include "ui/class/class_page.h"

#include "ui/builder/menu_button.h"
#include "ui/class/class_grid.h"
#include "ui/class/class_status.h"
#include "ui/class/grade_writer.h"
#include "ui/class/grid_pane.h"
#include "ui/class/group_list.h"
#include "ui/class/score_chart.h"
#include "ui/class/student_actions.h"
#include "ui/class/student_pane.h"
#include "ui/common/banner.h"
#include "ui/common/drops.h"
#include "ui/common/empty_state.h"
#include "ui/common/icons.h"
#include "ui/common/layouts.h"
#include "ui/common/text.h"
#include "ui/document/document.h"
#include "ui/suggest/suggestion_panel.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QTabWidget>

namespace waymark::ui {
namespace {

void showLines(QWidget* parent, const QStringList& lines) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(ClassPage::tr("Notes"));
    auto* text = new QPlainTextEdit(lines.join('\n'));
    text->setAccessibleName(dialog->windowTitle());
    text->setReadOnly(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(text);
    column->addWidget(buttons);
    dialog->resize(80 * spacing(parent), 40 * spacing(parent));
    dialog->open();
}

} // namespace

ClassPage::ClassPage(Document& document, Runs& runs, QWidget* parent)
    : QWidget(parent), m_document(document), m_runs(runs), m_session(document, runs), m_filter(m_session.model()),
      m_grid(new ClassGrid(m_filter)), m_actions(new StudentActions(document, runs, m_session, *m_grid, this)),
      m_pages(new QStackedWidget), m_welcome(new EmptyState("class", {}, {})), m_notice(new Banner),
      m_holdUp(new Banner) {
    m_notice->setObjectName("notice");
    m_holdUp->setObjectName("holdUp");
    m_holdUp->setClosable(false);
    QWidget* top = createTop();
    auto* panes = new QSplitter;
    panes->setChildrenCollapsible(false);
    panes->addWidget(new GridPane(m_filter, m_grid, *m_actions));
    panes->addWidget(createSide());
    panes->setSizes({7200, 2800});
    rememberSizes(panes, "class/panes");
    createWelcome();
    m_pages->addWidget(m_welcome);
    m_pages->addWidget(panes);

    QVBoxLayout* column = tightColumn(this);
    column->addWidget(top);
    column->addWidget(m_holdUp);
    column->addWidget(m_notice);
    column->addWidget(m_pages, 1);
    top->hide();
    acceptDroppedPaths(this, [this](const QStringList& paths) { openPaths(paths); });

    connect(m_actions, &StudentActions::runRequested, this, &ClassPage::runRequested);
    connect(m_actions, &StudentActions::succeeded, this, [this](const QString& message) { report(message, {}); });
    connect(m_actions, &StudentActions::failed, this, &ClassPage::complain);
    connect(&document.references(), &References::changed, m_notice, &QWidget::hide);
    connect(&m_session, &ClassSession::failed, this, &ClassPage::complain);
    connect(&m_session, &ClassSession::statusChanged, this, &ClassPage::showStatus);
    connect(&m_session, &ClassSession::opened, this, [this, top, panes] {
        top->show();
        m_pages->setCurrentWidget(panes);
        m_grid->setFocus();
        m_notice->hide();
        if (const QStringList& skipped = m_session.batch()->roster().skipped; !skipped.isEmpty()) {
            report(tr("Not all of the download was taken."), skipped);
        }
    });
    showStatus();
}

ClassPage::~ClassPage() {
    // The views use members, which die before QWidget would delete them.
    m_session.disconnect();
    m_grid->selectionModel()->disconnect();
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    delete m_actions;
}

QWidget* ClassPage::createTop() {
    auto* open = new QMenu(tr("Open"), this);
    open->setIcon(icon("folder"));
    open->addAction(tr("A &Zip…"), this, &ClassPage::chooseZip);
    open->addAction(tr("A &Folder…"), this, &ClassPage::chooseFolder);
    open->addAction(icon("refresh"), tr("&This Download Again"), this, [this] { openPaths({m_session.download()}); });
    auto* writer = new GradeWriter(m_document, m_session, this);
    connect(writer, &GradeWriter::written, this, &ClassPage::report);
    connect(writer, &GradeWriter::failed, this, &ClassPage::complain);
    return headerStrip({new ClassStatus(m_session), nullptr, new MenuButton(open, Qt::ToolButtonTextBesideIcon),
                        new MenuButton(writer, Qt::ToolButtonTextBesideIcon)});
}

QWidget* ClassPage::createSide() {
    auto* groups = new GroupList(m_filter);
    auto* student = new StudentPane(m_session.model(), *m_actions);
    auto* suggestions = new SuggestionPanel(
        m_document, m_runs, tr("Select students and mark them Good or Bad. The task’s samples count too."));
    auto* tabs = new QTabWidget;
    tabs->setDocumentMode(true);
    tabs->tabBar()->setExpanding(true);
    tabs->tabBar()->setAccessibleName(tr("Details"));
    tabs->setTabToolTip(tabs->addTab(groups, tr("Groups")), tr("Students who fail alike"));
    tabs->setTabToolTip(tabs->addTab(student, tr("Feedback")), tr("Exactly what the selected student gets"));
    tabs->setTabToolTip(tabs->addTab(suggestions, tr("Suggest")), tr("Annotations that tell good work from bad"));

    const auto followGrid = [this, tabs, groups, student] {
        student->setStudent(m_grid->currentStudent());
        if (m_grid->hasFocus() && m_grid->selectedStudents().size() == 1 && tabs->currentWidget() == groups) {
            tabs->setCurrentWidget(student);
        }
    };
    connect(m_grid->selectionModel(), &QItemSelectionModel::selectionChanged, student, followGrid);
    connect(m_grid->selectionModel(), &QItemSelectionModel::currentChanged, student, followGrid);
    const auto followMarks = [this, suggestions] { suggestions->setFurtherRuns(markedStudents(m_session)); };
    connect(&m_session.model(), &ClassModel::marksChanged, suggestions, followMarks);
    connect(&m_session, &ClassSession::statusChanged, suggestions, followMarks);

    auto* side = new QWidget;
    side->setMinimumWidth(34 * spacing(this));
    QVBoxLayout* column = tightColumn(side);
    column->addWidget(new ScoreChart(m_filter));
    column->addWidget(tabs, 1);
    return side;
}

void ClassPage::createWelcome() {
    QPushButton* first = m_welcome->addButton(tr("Choose a Zip…"));
    connect(first, &QPushButton::clicked, this, &ClassPage::chooseZip);
    connect(m_welcome->addButton(tr("Choose a Folder…")), &QPushButton::clicked, this, &ClassPage::chooseFolder);
    if (const QString last = m_session.download(); QFileInfo::exists(last)) {
        first = m_welcome->addButton(tr("Reopen the Last"));
        first->setToolTip(plainToolTip(last));
        connect(first, &QPushButton::clicked, this, [this, last] { openPaths({last}); });
    }
    first->setDefault(true);
    startFocusAt(this, first);
}

void ClassPage::chooseZip() {
    const QString path = QFileDialog::getOpenFileName(
        this, tr("Choose a Download"), QFileInfo(m_session.download()).path(), tr("Zip archives (*.zip)"));
    openPaths(path.isEmpty() ? QStringList() : QStringList{path});
}

void ClassPage::chooseFolder() {
    const QString path =
        QFileDialog::getExistingDirectory(this, tr("Choose a Download"), QFileInfo(m_session.download()).path());
    openPaths(path.isEmpty() ? QStringList() : QStringList{path});
}

void ClassPage::openPaths(const QStringList& paths) {
    if (paths.size() > 1) {
        complain(tr("Drop the one folder or zip that holds all of the students’ work."));
    } else if (paths.size() == 1) {
        m_notice->hide();
        m_session.open(QDir::cleanPath(paths.first()));
    }
}

void ClassPage::showStatus() {
    const bool isReading = m_session.activity() == ClassSession::Activity::Reading;
    m_welcome->setText(isReading ? tr("Reading the download…") : tr("Drop your class’s submissions here"),
                       tr("A zip or folder from Moodle, Canvas or Gradescope, or any folder with a file, folder or "
                          "zip for each student. Their code runs in a sandbox."));
    const QString obstacle = m_session.batch() != nullptr ? m_session.obstacle() : QString();
    m_grid->setOutdated(m_session.isOutdated() || !obstacle.isEmpty());
    if (!obstacle.isEmpty()) {
        m_holdUp->showMessage(Banner::Kind::Warning, obstacle);
    } else if (m_session.isOutdated() && !isReading) {
        m_holdUp->showMessage(
            Banner::Kind::Warning,
            tr("These results are outdated: the task’s files or limits have changed since they ran."));
        m_holdUp->addButton(tr("Run Again"), [this] { m_session.resume(); });
    } else {
        m_holdUp->hide();
    }
}

void ClassPage::report(const QString& message, const QStringList& warnings) {
    if (warnings.isEmpty()) {
        m_notice->showMessage(Banner::Kind::Success, message);
        return;
    }
    m_notice->showMessage(Banner::Kind::Warning, message + '\n' + warnings.first());
    if (warnings.size() > 1) {
        m_notice->addButton(tr("Show All %1").arg(warnings.size()), [this, warnings] { showLines(this, warnings); });
    }
}

void ClassPage::complain(const QString& message) {
    m_notice->showMessage(Banner::Kind::Error, message);
}

} // namespace waymark::ui
