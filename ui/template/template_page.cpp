#include "ui/template/template_page.h"

#include "core/notebook/notebook.h"
#include "ui/common/banner.h"
#include "ui/common/empty_state.h"
#include "ui/common/icons.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/document/document.h"
#include "ui/document/file_edits.h"
#include "ui/document/live_regions.h"
#include "ui/task/file_editor.h"
#include "ui/template/author_view.h"
#include "ui/template/student_view.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMessageBox>
#include <QPushButton>
#include <QStackedWidget>
#include <QToolButton>

namespace waymark::ui {

TemplatePage::TemplatePage(Document& document, LiveRegions& regions, Runs& runs, QWidget* parent)
    : QWidget(parent), m_document(document), m_regions(regions), m_viewerMark(new IconLabel({}, 1.25)),
      m_viewer(Label::heading({})), m_files(new QComboBox), m_modeCaption(new Label({}, Tone::Muted)),
      m_mode(new QComboBox), m_asStudent(new QAction(icon("student"), tr("View as Student"), this)),
      m_banner(new Banner), m_views(new QStackedWidget), m_author(new AuthorView(document, regions)),
      m_student(new StudentView(document, regions, runs)),
      m_noTemplate(new EmptyState("template", tr("This task has no template"),
                                  tr("A template is the file that students start from. Add one here, or drop yours "
                                     "on Template on the Task page."))),
      m_notText(new EmptyState("file", tr("This file cannot be edited here"), FileEditor::describeLimit())) {
    for (QWidget* view : std::initializer_list<QWidget*>{m_author, m_student, m_noTemplate, m_notText}) {
        m_views->addWidget(view);
    }
    QVBoxLayout* column = tightColumn(this);
    column->addWidget(createHeader());
    column->addWidget(m_banner);
    column->addWidget(m_views, 1);
    startFocusAt(this, m_author);

    connect(m_noTemplate->addButton(tr("Add an Empty Template")), &QPushButton::clicked, this,
            &TemplatePage::addTemplates);
    connect(m_student, &StudentView::runRequested, this, &TemplatePage::runRequested);
    connect(m_student, &StudentView::undoStackChanged, this, &TemplatePage::viewChanged);
    connect(m_student, &StudentView::draftsChanged, this, [this] { Q_EMIT draftsChanged(m_student->drafts()); });
    connect(&document, &Document::taskChanged, this, &TemplatePage::followTask);
    connect(&regions, &LiveRegions::answered, this, &TemplatePage::showState);
    followTask();
}

void TemplatePage::reveal(const QString& path, int line) {
    m_asStudent->setChecked(false);
    m_files->setCurrentText(path);
    m_author->goToLine(line);
}

bool TemplatePage::isStudentView() const {
    return m_asStudent->isChecked();
}

QUndoStack* TemplatePage::undoStack() const {
    if (!isStudentView()) {
        return &m_document.undoStack();
    }
    return m_views->currentWidget() == m_student ? m_student->undoStack() : nullptr;
}

bool TemplatePage::confirmClose() {
    if (!m_student->hasUnkeptWork()) {
        return true;
    }
    QMessageBox question(QMessageBox::Question, tr("Student’s View"),
                         tr("What you typed in the student’s view is not saved with the task, unless you keep it as "
                            "a sample."),
                         QMessageBox::Discard, window());
    QPushButton* back = question.addButton(tr("Go Back to It"), QMessageBox::RejectRole);
    question.setDefaultButton(back);
    question.exec();
    const bool goesBack = question.clickedButton() == back;
    if (goesBack) {
        m_asStudent->setChecked(true);
    }
    return !goesBack;
}

void TemplatePage::recover(const QList<StudentDraft>& drafts) {
    for (const StudentDraft& draft : drafts) {
        m_student->recover(draft);
        m_files->setCurrentText(draft.path);
    }
    m_asStudent->setChecked(m_asStudent->isEnabled());
}

QWidget* TemplatePage::createHeader() {
    m_viewer->setMinimumWidth(m_viewer->fontMetrics().horizontalAdvance(tr("Instructor’s view")) + (2 * spacing(this)));
    m_files->setAccessibleName(tr("Template file"));
    m_files->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_files->setMaximumWidth(48 * spacing(this));
    connect(m_files, &QComboBox::currentIndexChanged, this, &TemplatePage::showView);

    m_mode->setAccessibleName(tr("Protected regions"));
    m_mode->addItems({tr("Off"), tr("Manual"), tr("Manual and detected")});
    m_mode->setToolTip(tr("Manual regions come from annotations in the source.\n"
                          "Detected ones are the types, methods and fields that the tests use."));
    connect(m_mode, &QComboBox::activated, this, [this](int index) {
        m_document.edit(tr("Change Protected Regions"),
                        [index](Task& task) { task.regionsMode = static_cast<RegionsMode>(index); });
    });

    m_asStudent->setCheckable(true);
    m_asStudent->setShortcut(Qt::Key_F6);
    m_asStudent->setToolTip(tr("Try the template with its regions enforced (F6)"));
    connect(m_asStudent, &QAction::toggled, this, [this] {
        showView();
        m_views->currentWidget()->setFocus();
    });
    return headerStrip({m_viewerMark, m_viewer, m_files, nullptr, m_modeCaption, m_mode,
                        toolButton(m_asStudent, Qt::ToolButtonTextBesideIcon)});
}

void TemplatePage::followTask() {
    const Task& task = m_document.task();
    QStringList paths;
    for (const TaskFile& file : task.files) {
        if (file.type == FileType::Template) {
            paths.append(file.path);
        }
    }
    if (std::exchange(m_paths, paths) != paths) {
        const QSignalBlocker blocker(m_files);
        const QString shown = m_files->currentText();
        m_files->clear();
        m_files->addItems(paths);
        m_files->setCurrentText(shown);
    }
    m_files->setHidden(paths.isEmpty());

    // A task in another language keeps the switch for as long as it needs turning off.
    const bool hasSwitch = task.language == "java" || task.regionsMode != RegionsMode::Off;
    m_modeCaption->setText(hasSwitch ? tr("Protected regions") : tr("Protected regions are for Java tasks"));
    m_mode->setVisible(hasSwitch);
    m_mode->setCurrentIndex(static_cast<int>(task.regionsMode));
    m_asStudent->setEnabled(!paths.isEmpty());
    m_asStudent->setChecked(isStudentView() && !paths.isEmpty());
    showView();
}

void TemplatePage::showView() {
    const QString path = m_files->currentText();
    const TaskFile* file = m_document.task().file(FileType::Template, path);
    m_author->open(path);
    if (file == nullptr) {
        m_views->setCurrentWidget(m_noTemplate);
    } else if (!isNotebook(path) && !FileEditor::canEdit(file->content)) {
        m_views->setCurrentWidget(m_notText);
    } else {
        m_student->open(path);
        m_views->setCurrentWidget(isStudentView() ? static_cast<QWidget*>(m_student) : m_author);
    }
    m_viewer->setText(isStudentView() ? tr("Student’s view") : tr("Instructor’s view"));
    m_viewer->setTone(isStudentView() ? Tone::Accent : Tone::Text);
    m_viewerMark->setIcon(isStudentView() ? icon("student", Tone::Accent) : icon("rename"));
    m_mode->setEnabled(!isStudentView());
    showState();
    Q_EMIT viewChanged();
}

void TemplatePage::showState() {
    const Task& task = m_document.task();
    QString state;
    if (!m_regions.error().isEmpty()) {
        state = tr("Only manual regions are shown, since detection failed. %1").arg(m_regions.error());
    } else if (task.regionsMode == RegionsMode::Auto && task.contents(FileType::Test).isEmpty() &&
               task.contents(FileType::AcceptanceTest).isEmpty()) {
        state = tr("Nothing is detected, since the task has no tests. Add them on the Task page.");
    }
    if (std::exchange(m_state, state) == state) {
        return;
    }
    if (state.isEmpty()) {
        m_banner->hide();
    } else if (m_regions.error().isEmpty()) {
        m_banner->showMessage(Banner::Kind::Information, state);
    } else {
        m_banner->showMessage(Banner::Kind::Error, state);
        m_banner->addButton(tr("Try Again"), [this] {
            m_state.clear();
            m_regions.refresh();
        });
    }
}

void TemplatePage::addTemplates() {
    // They start empty, so that they give nothing away.
    FileMap files = m_document.task().contents(FileType::Solution);
    std::ranges::fill(files, QByteArray());
    if (files.isEmpty()) {
        files.insert(m_document.task().language == "java" ? "Exercise.java" : "exercise.py", {});
    }
    addFiles(m_document, fileTypeName(FileType::Template), files);
    m_author->setFocus();
}

} // namespace waymark::ui
