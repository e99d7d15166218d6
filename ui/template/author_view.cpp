#include "ui/template/author_view.h"

#include "core/task/source_text.h"
#include "ui/common/icons.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/document/document.h"
#include "ui/document/file_edits.h"
#include "ui/template/element_actions.h"
#include "ui/template/element_outline.h"
#include "ui/template/legend.h"
#include "ui/template/reason_view.h"
#include "ui/template/template_editor.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QSplitter>
#include <QTimer>
#include <QToolButton>

namespace waymark::ui {
namespace {

QSplitter* splitPanes(Qt::Orientation orientation, QWidget* first, QWidget* second, const QList<int>& sizes,
                      const QString& key) {
    auto* splitter = new QSplitter(orientation);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes(sizes);
    rememberSizes(splitter, key);
    return splitter;
}

QWidget* underHeader(QWidget* header, QWidget* content) {
    auto* pane = new QWidget;
    QVBoxLayout* column = tightColumn(pane);
    column->addWidget(header);
    column->addWidget(content, 1);
    return pane;
}

} // namespace

AuthorView::AuthorView(Document& document, LiveRegions& regions, QWidget* parent)
    : QWidget(parent), m_document(document), m_editor(new TemplateEditor(document, regions)),
      m_outline(new ElementOutline), m_reason(new ReasonView), m_actions(new ElementActions(regions, this)),
      m_nextUse(new QAction(icon("region-detected"), tr("Show Next Use in a Test"), this)),
      m_testTitle(Label::heading({})), m_testEditor(new FileEditor(document)) {
    m_nextUse->setShortcut(Qt::Key_F12);
    m_nextUse->setShortcutContext(Qt::WidgetShortcut);
    const QList<QAction*> actions = m_actions->all() + QList<QAction*>{m_nextUse};
    m_editor->addActions(actions);
    m_outline->addActions(actions);
    m_outline->setContextMenuPolicy(Qt::ActionsContextMenu);

    m_side = createSide();
    m_legend = createLegend(regions);
    m_testPane = createTestPane();
    QSplitter* editors =
        splitPanes(Qt::Vertical, underHeader(m_legend, m_editor), m_testPane, {2000, 1000}, "templateTest");
    QSplitter* whole =
        splitPanes(Qt::Horizontal, m_side, editors, {fontMetrics().horizontalAdvance(u'0') * 46, 1}, "template");
    whole->setStretchFactor(1, 1);
    tightColumn(this)->addWidget(whole);
    m_testPane->hide();
    startFocusAt(this, m_editor);

    connect(m_nextUse, &QAction::triggered, this, &AuthorView::showNextUse);
    connect(m_editor, &TemplateEditor::elementsChanged, this, &AuthorView::followEditor);
    connect(m_editor, &TemplateEditor::useActivated, this, &AuthorView::showUse);
    connect(m_reason, &ReasonView::useActivated, this, &AuthorView::showUse);
    connect(m_outline, &ElementOutline::picked, m_editor, &TemplateEditor::goToElement);
    connect(m_outline, &QTreeWidget::activated, m_editor, qOverload<>(&QWidget::setFocus));
    connect(&document, &Document::taskChanged, this, &AuthorView::followTask);
}

void AuthorView::open(const QString& path) {
    if (std::exchange(m_path, path) != path) {
        m_editor->openTemplate(path);
    }
    followTask();
}

void AuthorView::goToLine(int line) {
    if (line > 0) {
        m_editor->goToLine(line);
    }
    m_editor->setFocus();
}

QWidget* AuthorView::createSide() {
    QList<QWidget*> header{Label::heading(tr("Outline")), nullptr};
    for (QAction* action : m_actions->all()) {
        header.append(toolButton(action));
    }
    return splitPanes(Qt::Vertical, underHeader(headerStrip(header), m_outline), m_reason, {2000, 1000},
                      "templateSide");
}

QWidget* AuthorView::createLegend(const LiveRegions& regions) {
    // Most answers come before the eye could read this, so it waits a little.
    auto* busy = new Label({}, Tone::Muted);
    auto* patience = new QTimer(busy);
    patience->setSingleShot(true);
    patience->setInterval(std::chrono::milliseconds(400));
    connect(patience, &QTimer::timeout, busy,
            [busy, &regions] { busy->setText(regions.isUnderWay() ? tr("Finding the regions…") : QString()); });
    connect(&regions, &LiveRegions::changed, patience, qOverload<>(&QTimer::start));
    connect(&regions, &LiveRegions::answered, busy, &QLabel::clear);
    patience->start();

    auto* find = new QAction(icon("search"), tr("Find"), this);
    find->setToolTip(tr("Find (Ctrl+F), or replace (Ctrl+H)"));
    connect(find, &QAction::triggered, m_editor, [this] { m_editor->startFind(); });
    return headerStrip({new LegendEntry(regionLook(RegionOrigin::Manual)),
                        new LegendEntry(regionLook(RegionOrigin::Auto)),
                        new LegendEntry(regionLook(RegionOrigin::Ignored)), nullptr, busy, toolButton(find)});
}

QWidget* AuthorView::createTestPane() {
    auto* close = new QAction(icon("close", Tone::Muted), tr("Close the Test"), this);
    connect(close, &QAction::triggered, this, [this] {
        m_editor->setFocus();
        m_testPane->hide();
    });
    m_testTitle->setMinimumWidth(1);
    return underHeader(headerStrip({m_testTitle, nullptr, toolButton(close)}), m_testEditor);
}

const Element* AuthorView::currentElement() const {
    const qsizetype index = m_editor->currentElement();
    return index >= 0 ? &m_editor->regions()->elements.at(index) : nullptr;
}

void AuthorView::followTask() {
    const Task& task = m_document.task();
    const bool hasRegions = task.language == "java" && isJavaFile(m_path);
    m_side->setVisible(hasRegions);
    m_legend->setVisible(hasRegions);
    if (task.file(m_shownUse.type, m_shownUse.path) == nullptr) {
        m_testPane->hide();
    }
}

void AuthorView::followEditor() {
    const TemplateRegions* file = m_editor->regions();
    const qsizetype index = m_editor->currentElement();
    const Element* element = currentElement();
    m_outline->setElements(file != nullptr ? file->elements : QList<Element>());
    m_outline->setCurrentElement(index);
    m_reason->display(element, m_document.task());
    m_actions->setElement(m_path, index, m_document.task().regionsMode);
    m_nextUse->setEnabled(element != nullptr && !element->usedBy.isEmpty());
}

void AuthorView::showUse(const TestUse& use) {
    m_shownUse = use;
    const QString location = locationOf({use.type, use.path});
    m_testTitle->setText(location);
    m_testEditor->open(location);
    m_testPane->show();
    // The line can be centred only once the pane has its size.
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    m_testEditor->goToLine(use.line);
    m_testEditor->setHighlights(
        {m_testEditor->lineHighlight(use.line, wash(color(Tone::Undecided, palette()), palette()))});
}

void AuthorView::showNextUse() {
    const QList<TestUse> uses = currentElement()->usedBy;
    showUse(uses.at(m_testPane->isVisible() ? (uses.indexOf(m_shownUse) + 1) % uses.size() : 0));
}

} // namespace waymark::ui
