#include "ui/builder/builder_panel.h"

#include "ui/builder/annotation_model.h"
#include "ui/builder/annotation_tree.h"
#include "ui/builder/kind_looks.h"
#include "ui/builder/menu_button.h"
#include "ui/builder/offers.h"
#include "ui/builder/palette_bar.h"
#include "ui/builder/reference_picker.h"
#include "ui/builder/refresh_banner.h"
#include "ui/builder/tree_actions.h"
#include "ui/common/icons.h"
#include "ui/common/layouts.h"
#include "ui/common/text.h"
#include "ui/document/document.h"
#include "ui/document/reference_edits.h"

#include <QBoxLayout>
#include <QMenu>
#include <QShortcut>
#include <QToolButton>

namespace waymark::ui {

BuilderPanel::BuilderPanel(Document& document, const Runs& runs, QWidget* parent)
    : QWidget(parent), m_document(document), m_model(new AnnotationModel(document, runs, this)),
      m_tree(new AnnotationTree(m_model)), m_picker(new ReferencePicker(document)), m_palette(new PaletteBar),
      m_actions(new TreeActions(document, m_model, m_tree, m_palette->menu())), m_readOnly(new Banner),
      m_notice(new Banner) {
    auto* stale = new RefreshBanner(document, runs);
    auto* refresh = new QAction(icon("refresh"), tr("Refresh Values"), this);
    refresh->setToolTip(tr("Take the values that were made by pointing from the solution again"));
    connect(refresh, &QAction::triggered, stale, &RefreshBanner::refreshNow);
    auto* wrap = new MenuButton(m_actions->wrapMenu(), Qt::ToolButtonTextBesideIcon);
    m_readOnly->setClosable(false);
    m_notice->setObjectName("notice");

    QVBoxLayout* column = tightColumn(this);
    column->addWidget(headerStrip({m_picker, toolButton(refresh), wrap, toolButton(m_actions->deleteAction())}));
    column->addWidget(m_palette);
    column->addWidget(m_tree, 1);
    // Below the tree, a banner that comes during a drag does not move the rows from under the pointer.
    column->addWidget(m_readOnly);
    column->addWidget(stale);
    column->addWidget(m_notice);

    connect(m_picker, &ReferencePicker::currentChanged, this, [this] {
        m_model->setReference(m_picker->current());
        showReference();
    });
    connect(m_picker, &ReferencePicker::failed, this, &BuilderPanel::warn);
    connect(m_actions, &TreeActions::failed, this, &BuilderPanel::warn);
    connect(m_tree, &AnnotationTree::dragRefused, this, &BuilderPanel::warn);
    connect(m_palette, &PaletteBar::chosen, this, &BuilderPanel::addKind);
    connect(m_model, &AnnotationModel::proposed, this, &BuilderPanel::addProposal);
    connect(m_tree, &QTreeView::doubleClicked, this, &BuilderPanel::editRequested);
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter, Qt::Key_F2}) {
        new QShortcut(key, m_tree, this, &BuilderPanel::editRequested, Qt::WidgetShortcut);
    }
    connect(m_tree->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (m_touchedReference == 0) {
            announceSelection();
        }
    });
    followEdits();
    m_model->setReference(m_picker->current());
    showReference();
}

void BuilderPanel::followEdits() {
    const References* references = &m_document.references();
    connect(references, &References::inserted, this, &BuilderPanel::touch);
    connect(references, &References::aboutToMove, this, [this](const Place& from) { touch(from, 1); });
    connect(references, &References::taken, this, [this](const Place& first) {
        m_touchedReference = first.reference;
        m_vacated = first;
    });
    connect(references, &References::optionsChanged, this,
            [this, references](ReferenceId /*reference*/, AnnotationId id) { touch(references->placeOf(id), 1); });
    connect(references, &References::listChanged, this, &BuilderPanel::showReference);
    connect(&m_document.undoStack(), &QUndoStack::indexChanged, this, &BuilderPanel::settle);
}

void BuilderPanel::touch(const Place& first, int count) {
    m_touchedReference = first.reference;
    for (const Annotation& annotation :
         m_document.references().childrenOf(first.reference, first.parent).subspan(first.row, count)) {
        m_touched.push_back(annotation.id);
    }
}

void BuilderPanel::settle() {
    if (m_touchedReference == 0) {
        return;
    }
    const References& references = m_document.references();
    AnnotationIds touched = std::exchange(m_touched, {});
    std::erase_if(touched, [&](AnnotationId id) { return references.annotation(id) == nullptr; });
    if (const auto vacated = std::exchange(m_vacated, {}); vacated && touched.empty()) {
        const auto rest = references.childrenOf(vacated->reference, vacated->parent);
        touched = {rest.empty() ? vacated->parent : rest[std::min<std::size_t>(vacated->row, rest.size() - 1)].id};
    }
    if (std::ranges::none_of(touched, [this](AnnotationId id) { return m_model->indexOf(id).isValid(); })) {
        m_picker->setCurrent(m_touchedReference);
    }
    if (!std::ranges::equal(touched, m_tree->selectedIds())) {
        m_tree->select(touched);
    }
    m_touchedReference = 0;
    m_notice->hide();
    announceSelection();
}

void BuilderPanel::announceSelection() {
    m_actions->update();
    Q_EMIT selectionChanged();
}

void BuilderPanel::showReference() {
    using enum ReferenceEntry::State;
    const ReferenceEntry* entry = m_document.references().find(m_model->reference());
    const ReferenceEntry::State state = entry != nullptr ? entry->state : Editable;
    m_palette->setEnabled(state == Editable);
    m_palette->menu()->menuAction()->setEnabled(state == Editable);
    m_readOnly->hide();
    if (state == Compiled) {
        m_readOnly->showMessage(Banner::Kind::Information, tr("This comes from a PyBryt file, so it is read-only."));
        m_readOnly->addButton(tr("Make Editable"), [this] { convertReference(m_document, m_model->reference()); });
    }
    if (state == Unreadable) {
        m_tree->setPlaceholder(tr("This reference cannot be read"), entry->error);
    } else if (state == Compiling) {
        m_tree->setPlaceholder(tr("Reading the PyBryt reference…"), {});
    } else {
        m_tree->setPlaceholder(tr("What should a good solution do?"),
                               tr("Right-click a line of the source, or a value or a lane on the timeline, and choose "
                                  "Require or Forbid. You can also drag values here."));
    }
    announceSelection();
}

void BuilderPanel::reveal(ReferenceId reference, AnnotationId annotation) {
    m_picker->setCurrent(reference);
    m_tree->select({annotation});
}

void BuilderPanel::addKind(const KindInfo& kind) {
    const Place at = placeNear(m_document.references(), m_model->reference(), m_tree->currentId());
    insertAnnotations(m_document, tr("Add %1").arg(titleOf(kind)), at, {newAnnotation(kind)});
    if (kind.arity == Arity::Leaf) {
        Q_EMIT editRequested();
    } else {
        m_tree->setFocus();
    }
}

void BuilderPanel::take(const Offer& offer) {
    const References& references = m_document.references();
    const Place near = placeNear(references, m_model->reference(), m_tree->currentId());
    try {
        addProposal(offer.make(), near.parent == m_tree->currentId() ? near : placeNear(references, near.reference, 0));
    } catch (const Error& error) {
        warn(toQString(error.what()));
    }
}

void BuilderPanel::addProposal(const Proposal& proposal, const Place& at) {
    const References& references = m_document.references();
    if (!canInsert(references, at, {&proposal.annotation, 1})) {
        warn(tr("This reference cannot be changed. Make it editable, or start a new one."));
        return;
    }
    const auto siblings = references.childrenOf(at.reference, at.parent);
    const auto twin = std::ranges::find_if(siblings, [&](const Annotation& sibling) {
        return sibling.kind == proposal.annotation.kind && sibling.children == proposal.annotation.children;
    });
    // Inside an order, the same value may well be wanted twice.
    if (twin != siblings.end() && at.parent == 0) {
        m_tree->select({twin->id});
        m_notice->showMessage(Banner::Kind::Information, tr("The reference already asks for that."));
        return;
    }
    insertAnnotations(m_document, tr("Add Annotation"), at, {proposal.annotation});
    if (!proposal.caution.empty()) {
        warn(toQString(proposal.caution));
    }
    Q_EMIT pointed();
}

void BuilderPanel::warn(const QString& message) {
    m_notice->showMessage(Banner::Kind::Warning, message);
}

} // namespace waymark::ui
