#include "ui/template/student_view.h"

#include "core/error.h"
#include "core/notebook/notebook.h"
#include "core/task/source_text.h"
#include "ui/builder/menu_button.h"
#include "ui/common/banner.h"
#include "ui/common/empty_state.h"
#include "ui/common/icons.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/common/text.h"
#include "ui/document/document.h"
#include "ui/document/file_edits.h"
#include "ui/document/live_regions.h"
#include "ui/document/runs.h"
#include "ui/template/legend.h"
#include "ui/template/student_editor.h"

#include <QBoxLayout>
#include <QMenu>
#include <QStackedWidget>
#include <QToolButton>

namespace waymark::ui {

StudentView::StudentView(Document& document, LiveRegions& regions, Runs& runs, QWidget* parent)
    : QWidget(parent), m_document(document), m_regions(regions), m_runs(runs), m_legend(new LegendEntry(lockedLook())),
      m_banner(new Banner), m_stack(new QStackedWidget), m_waiting(new EmptyState("lock", {}, {})) {
    m_stack->addWidget(m_waiting);
    QVBoxLayout* column = tightColumn(this);
    column->addWidget(createHeader());
    column->addWidget(m_banner);
    column->addWidget(m_stack, 1);
    connect(&regions, &LiveRegions::answered, this, &StudentView::showCopy);
    connect(&document, &Document::taskChanged, this, &StudentView::draftsChanged);
}

QWidget* StudentView::createHeader() {
    QAction* run = addAction(icon("play"), tr("Run"), Qt::CTRL | Qt::Key_Return, this,
                             [this] { Q_EMIT runRequested(m_runs.addSubmission(tr("Student’s view"), files())); });
    run->setToolTip(tr("Run what is typed here as a submission (Ctrl+Enter)"));
    QAction* again = addAction(icon("refresh"), tr("Start Again"), this, &StudentView::startAgain);
    again->setToolTip(tr("Go back to the template’s text"));

    auto* menu = new QMenu(tr("Keep as Sample"), this);
    menu->setIcon(icon("plus"));
    menu->addAction(tr("That Should &Pass"), this, [this] { keep(true); });
    menu->addAction(tr("That Should &Fail"), this, [this] { keep(false); });
    m_actions = {run, again, menu->menuAction()};

    auto* promise = new Label(tr("What you type here never changes the template."), Tone::Muted);
    promise->setIndent(spacing(this));
    return headerStrip({m_legend, promise, nullptr, toolButton(run, Qt::ToolButtonTextBesideIcon),
                        new MenuButton(menu, Qt::ToolButtonTextBesideIcon),
                        toolButton(again, Qt::ToolButtonTextBesideIcon)});
}

void StudentView::open(const QString& path) {
    if (std::exchange(m_path, path) != path) {
        showCopy();
    }
}

QUndoStack* StudentView::undoStack() const {
    return editor() != nullptr ? &editor()->undoStack() : nullptr;
}

bool StudentView::hasUnkeptWork() const {
    const FileMap work = files();
    const auto isTypedIn = [&](const Copy& copy) {
        return work.contains(copy.source.path) && copy.editor->draft() != copy.source.text;
    };
    return std::ranges::any_of(m_copies, isTypedIn) &&
           std::ranges::count(m_document.task().samples, work, &Sample::files) == 0;
}

QList<StudentDraft> StudentView::drafts() const {
    QList<StudentDraft> drafts;
    for (const auto& [path, copy] : m_copies.asKeyValueRange()) {
        if (StudentDraft draft = copy.editor->toDraft(); draft.typed != draft.original) {
            draft.path = path;
            drafts.append(draft);
        }
    }
    return !drafts.isEmpty() && hasUnkeptWork() ? drafts : QList<StudentDraft>();
}

void StudentView::recover(const StudentDraft& draft) {
    TemplateRegions source{.path = draft.path, .text = draft.original.first()};
    for (qsizetype index = 0; index < draft.locked.size(); ++index) {
        source.readOnly.append({source.text.size(), source.text.size() + draft.locked[index].size()});
        source.text += draft.locked[index] + draft.original[index + 1];
    }
    m_copies.insert(draft.path, createCopy(source))->editor->recover(draft);
}

StudentView::Copy StudentView::createCopy(const TemplateRegions& source) {
    auto* editor = new StudentEditor(source);
    m_stack->addWidget(editor);
    // Queued, since a history also signals as it dies.
    connect(&editor->undoStack(), &QUndoStack::indexChanged, this, &StudentView::draftsChanged, Qt::QueuedConnection);
    return {source, editor};
}

void StudentView::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    showCopy();
}

StudentEditor* StudentView::editor() const {
    return qobject_cast<StudentEditor*>(m_stack->currentWidget());
}

TemplateRegions StudentView::source() const {
    const TemplateRegions* file = m_regions.file(m_path);
    return file != nullptr
               ? *file
               : TemplateRegions{
                     .path = m_path,
                     .text = decodeSource(withCellTexts(m_document.task().contents(FileType::Template))[m_path])};
}

bool StudentView::isOutdated(const Copy& copy) const {
    const TemplateRegions present = source();
    return present.text != copy.source.text || present.readOnly != copy.source.readOnly;
}

FileMap StudentView::files() const {
    FileMap files = m_document.task().contents(FileType::Template);
    for (const auto& [path, copy] : m_copies.asKeyValueRange()) {
        if (files.contains(path) && !copy.editor->undoStack().isClean()) {
            const QString draft = copy.editor->draft();
            files[path] = isNotebook(path) ? notebookOf(draft.toUtf8()) : encodeSource(draft, files[path]);
        }
    }
    return files;
}

void StudentView::showCopy() {
    if (!isVisible()) {
        return;
    }
    const auto known = m_copies.constFind(m_path);
    const bool hasTyping = known != m_copies.cend() && !known->editor->undoStack().isClean();
    const bool isSure = !m_regions.isUnderWay() && m_regions.error().isEmpty();
    if (!isSure && !hasTyping) {
        // With only some of the regions, it would let through what a student's editor refuses.
        m_waiting->setText(m_regions.isUnderWay() ? tr("Finding the regions…") : tr("The regions are not all known"),
                           m_regions.isUnderWay() ? QString() : tr("The student’s view needs the detected ones too."));
        display(m_waiting);
        return;
    }
    Copy& copy = m_copies[m_path];
    m_banner->hide();
    if (copy.editor == nullptr || (!hasTyping && isOutdated(copy))) {
        const std::unique_ptr<StudentEditor> old(copy.editor);
        copy = createCopy(source());
        display(copy.editor);
        copy.editor->ensureCursorVisible();
        return;
    }
    if (isSure && isOutdated(copy)) {
        m_banner->showMessage(Banner::Kind::Warning,
                              tr("The template or its regions have changed since you began to type in this copy."));
        m_banner->addButton(tr("Discard the Copy"), [this] { startAgain(); });
    }
    display(copy.editor);
}

void StudentView::display(QWidget* view) {
    const bool hadFocus = hasFocus() || m_stack->currentWidget()->hasFocus();
    m_stack->setCurrentWidget(view);
    m_legend->setHidden(editor() == nullptr || editor()->shades().isEmpty());
    setFocusProxy(editor());
    if (hadFocus) {
        setFocus();
    }
    for (QAction* action : std::as_const(m_actions)) {
        action->setEnabled(editor() != nullptr);
    }
    Q_EMIT undoStackChanged();
}

void StudentView::startAgain() {
    if (isOutdated(m_copies[m_path])) {
        editor()->undoStack().setClean();
        showCopy();
    } else {
        editor()->startAgain();
    }
    setFocus();
}

void StudentView::keep(bool shouldPass) {
    try {
        const QString location = addSample(m_document, tr("student-view"), shouldPass, files());
        m_banner->showMessage(Banner::Kind::Success, tr("Kept as %1.").arg(location));
        m_banner->addButton(tr("Show Run"), [this, location] { Q_EMIT runRequested(location); });
    } catch (const Error& error) {
        m_banner->showMessage(Banner::Kind::Error, toQString(error.what()));
    }
}

} // namespace waymark::ui
