#include "ui/template/template_editor.h"

#include "ui/document/document.h"
#include "ui/document/file_edits.h"
#include "ui/document/live_regions.h"
#include "ui/template/reason_view.h"
#include "ui/template/region_looks.h"

#include <QApplication>
#include <QLayout>
#include <QMenu>
#include <QScrollBar>
#include <QTextBlock>

namespace waymark::ui {

TemplateEditor::TemplateEditor(Document& document, const LiveRegions& regions, QWidget* parent)
    : FileEditor(document, parent), m_document(document), m_regions(regions), m_card(new ReasonView(this)) {
    m_card->setObjectName("hoverCard");
    m_card->setFrameShape(StyledPanel);
    m_card->setBackgroundRole(QPalette::Window);
    m_card->setFont(QGuiApplication::font());
    m_card->setAttribute(Qt::WA_NoMousePropagation);
    m_card->hide();
    viewport()->setMouseTracking(true);

    connect(m_card, &ReasonView::useActivated, m_card, &QWidget::hide);
    connect(m_card, &ReasonView::useActivated, this, &TemplateEditor::useActivated);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, m_card, &QWidget::hide);
    connect(&regions, &LiveRegions::changed, this, &TemplateEditor::showRegions);
    connect(&regions, &LiveRegions::answered, this, &TemplateEditor::showProblems);
    connect(this, &FileEditor::followed, this, &TemplateEditor::showRegions);
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &TemplateEditor::elementsChanged);
    connect(this, &CodeEditor::gutterClicked, this, &CodeEditor::goToLine);
}

void TemplateEditor::openTemplate(const QString& path) {
    m_path = path;
    open(locationOf({FileType::Template, path}));
    showRegions();
    showProblems();
}

const TemplateRegions* TemplateEditor::regions() const {
    return isReadOnly() ? nullptr : m_regions.file(m_path);
}

qsizetype TemplateEditor::currentElement() const {
    return elementNear(textCursor().position());
}

void TemplateEditor::goToElement(qsizetype element) {
    const auto position = static_cast<int>(regions()->elements.at(element).nameRange.start);
    QTextCursor cursor = textCursor();
    cursor.setPosition(position);
    revealLine(lineOf(position));
    setTextCursor(cursor);
}

bool TemplateEditor::event(QEvent* event) {
    if (event->type() == QEvent::Leave || event->type() == QEvent::KeyPress || event->type() == QEvent::Hide) {
        m_card->hide();
    }
    return FileEditor::event(event);
}

bool TemplateEditor::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        explain(static_cast<QHelpEvent*>(event)->pos());
        return true;
    }
    if (event->type() == QEvent::MouseButtonPress ||
        (event->type() == QEvent::MouseMove && !m_cardZone.contains(static_cast<QMouseEvent*>(event)->pos()))) {
        m_card->hide();
    }
    return FileEditor::viewportEvent(event);
}

void TemplateEditor::contextMenuEvent(QContextMenuEvent* event) {
    m_card->hide();
    const QTextCursor clicked = cursorForPosition(event->pos());
    const bool isInSelection =
        textCursor().selectionStart() <= clicked.position() && clicked.position() <= textCursor().selectionEnd();
    if (event->reason() == QContextMenuEvent::Mouse && !isInSelection) {
        setTextCursor(clicked);
    }
    const std::unique_ptr<QMenu> menu(createStandardContextMenu());
    // Undo and redo are the window's, so the editor's own would always be grey.
    for (const char* name : {"edit-undo", "edit-redo"}) {
        delete menu->findChild<QAction*>(name);
    }
    if (regions() != nullptr) {
        menu->insertActions(menu->actions().value(0), actions());
    }
    menu->exec(event->globalPos());
}

/// In the indentation before an element, or just after it, the user means that element and not the type around it.
qsizetype TemplateEditor::elementNear(int position) const {
    const TemplateRegions* file = regions();
    const QTextBlock block = document()->findBlock(position);
    if (file == nullptr || !block.isValid()) {
        return -1;
    }
    const QString line = block.text();
    const QStringView code = QStringView(line).trimmed();
    const qsizetype first = block.position() + (code.data() - line.data());
    return file->elementAt(code.isEmpty() ? position : std::clamp<qsizetype>(position, first, first + code.size() - 1));
}

void TemplateEditor::showRegions() {
    QList<Shade> shades;
    QMap<int, QIcon> marks;
    if (const TemplateRegions* file = regions()) {
        const QMap<RegionOrigin, RegionLook> looks{{RegionOrigin::Manual, regionLook(RegionOrigin::Manual)},
                                                   {RegionOrigin::Auto, regionLook(RegionOrigin::Auto)},
                                                   {RegionOrigin::Ignored, regionLook(RegionOrigin::Ignored)}};
        for (const LockedSpan& span : file->spans) {
            shades.append(looks[file->elements.at(span.element).origin].shade(span.range));
        }
        for (const Element& element : file->elements) {
            if (element.origin == RegionOrigin::Ignored) {
                shades.append(looks[element.origin].shade(
                    {element.range.start, element.body ? element.body->start : element.range.end}));
            }
            if (element.origin != RegionOrigin::Unprotected) {
                marks.insert(lineOf(element.nameRange.start), looks[element.origin].mark);
            }
        }
    }
    setShades(shades);
    setGutterMarks(marks);
    Q_EMIT elementsChanged();
}

void TemplateEditor::showProblems() {
    const TaskFile* file = m_document.task().file(FileType::Template, m_path);
    QMap<int, Note> notes;
    for (const Problem& problem : m_regions.problems()) {
        if (file != nullptr && problem.location == m_document.task().location(*file)) {
            notes.insert(
                static_cast<int>(problem.line),
                {problem.message, problem.severity == Problem::Severity::Error ? Tone::Unmet : Tone::Undecided});
        }
    }
    setNotes(notes);
}

void TemplateEditor::explain(const QPoint& point) {
    const QTextCursor cursor = cursorForPosition(point);
    const auto isUnderPointer = [&](const Shade& shade) {
        return shade.start <= cursor.position() && cursor.position() <= shade.end;
    };
    const QRect caret = cursorRect(cursor);
    const bool isOnText = lineAt(point) > 0 && std::abs(caret.x() - point.x()) < 2 * spacing(this);
    const qsizetype element = elementNear(cursor.position());
    if (m_card->isVisible() || !isOnText || element < 0 || std::ranges::none_of(shades(), isUnderPointer)) {
        return;
    }
    m_card->display(&regions()->elements.at(element), m_document.task());
    m_card->fitList();
    const int width = std::min(76 * spacing(this), viewport()->width());
    QRect place(std::clamp(point.x() - (4 * spacing(this)), 0, viewport()->width() - width), caret.bottom() + 2, width,
                m_card->layout()->totalHeightForWidth(width));
    if (place.bottom() > viewport()->height() && caret.top() > place.height()) {
        place.moveBottom(caret.top() - 2);
    }
    m_cardZone = place.united(caret);
    m_card->setGeometry(place.translated(viewport()->pos()));
    m_card->show();
    m_card->raise();
}

} // namespace waymark::ui
