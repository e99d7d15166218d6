#include "ui/builder/tree_actions.h"

#include "ui/builder/annotation_mime.h"
#include "ui/builder/annotation_model.h"
#include "ui/builder/annotation_tree.h"
#include "ui/builder/kind_looks.h"
#include "ui/common/icons.h"
#include "ui/common/text.h"
#include "ui/document/document.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QScopedValueRollback>
#include <QShortcut>

namespace waymark::ui {

TreeActions::TreeActions(Document& document, AnnotationModel* model, AnnotationTree* tree, QMenu* addMenu)
    : QObject(tree), m_document(document), m_references(document.references()), m_model(model), m_tree(tree),
      m_menu(new QMenu(tree)) {
    m_menu->addMenu(addMenu);
    popUpOn(Qt::Key_Insert, addMenu);
    addKindMenus();
    addMoves();
    m_menu->addSeparator();
    addClipboard();

    tree->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(tree, &QWidget::customContextMenuRequested, this, [this](const QPoint& position) {
        update();
        m_menu->popup(m_tree->viewport()->mapToGlobal(position));
    });
    update();
}

QAction* TreeActions::add(QMenu* menu, const QString& text, const QKeySequence& keys, std::function<bool()> isAllowed,
                          std::function<void()> act) {
    QAction* action = menu->addAction(text, keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    action->setShortcutVisibleInContextMenu(true);
    m_tree->addAction(action);
    connect(action, &QAction::triggered, this, [this, action, act = std::move(act)] {
        update();
        if (action->isEnabled()) {
            const QScopedValueRollback acting(m_isActing, true);
            act();
        }
        update();
    });
    m_conditions.emplace_back(action, std::move(isAllowed));
    return action;
}

void TreeActions::addKindMenus() {
    m_wrapMenu = m_menu->addMenu(icon("wrap"), tr("&Wrap In"));
    m_wrapMenu->menuAction()->setIconText(tr("Wrap"));
    m_wrapMenu->menuAction()->setToolTip(tr("Put the selected annotations inside a group (Ctrl+G)"));
    m_wrapMenu->setToolTipsVisible(true);
    popUpOn(Qt::CTRL | Qt::Key_G, m_wrapMenu);
    add(
        m_menu, tr("&Unwrap"), Qt::CTRL | Qt::SHIFT | Qt::Key_G, [this] { return canUnwrap(m_references, single()); },
        [this] { unwrapAnnotation(m_document, single()); });
    QMenu* kindMenu = m_menu->addMenu(tr("C&hange To"));
    popUpOn(Qt::CTRL | Qt::Key_K, kindMenu);
    m_conditions.emplace_back(m_wrapMenu->menuAction(), [this] { return canEdit(m_references, m_ids); });
    m_conditions.emplace_back(kindMenu->menuAction(), [this] { return canEdit(m_references, {single()}); });

    for (const KindInfo& kind : annotationKinds()) {
        const auto canChange = [this, &kind] {
            const Annotation* annotation = m_references.annotation(single());
            return annotation != nullptr && &kindInfo(annotation->kind) != &kind && canChangeKind(*annotation, kind);
        };
        QAction* change =
            add(kindMenu, titleOf(kind), {}, canChange, [this, &kind] { changeKind(m_document, single(), kind); });
        change->setIcon(iconOf(kind));
        connect(kindMenu, &QMenu::aboutToShow, change, [change, canChange] { change->setVisible(canChange()); });
        if (kind.arity != Arity::Leaf) {
            QAction* wrap = add(
                m_wrapMenu, titleOf(kind), {}, [this, &kind] { return canWrap(m_references, m_ids, kind); },
                [this, &kind] { wrapAnnotations(m_document, m_ids, kind); });
            wrap->setIcon(iconOf(kind));
            wrap->setToolTip(hintOf(kind));
        }
    }
}

void TreeActions::addMoves() {
    QMenu* menu = m_menu->addMenu(tr("&Move"));
    const auto addMove = [&](const QString& text, Qt::Key key, Shift shift) {
        add(
            menu, text, Qt::ALT | key, [this, shift] { return placeFor(shift).has_value(); },
            [this, shift] { moveAnnotations(m_document, m_ids, placeFor(shift).value_or(Place())); });
    };
    addMove(tr("&Up"), Qt::Key_Up, Shift::Up);
    addMove(tr("&Down"), Qt::Key_Down, Shift::Down);
    addMove(tr("&Into the Group Beside It"), Qt::Key_Right, Shift::In);
    addMove(tr("&Out of Its Group"), Qt::Key_Left, Shift::Out);
}

void TreeActions::addClipboard() {
    const auto isEditable = [this] { return canEdit(m_references, m_ids); };
    add(m_menu, tr("Cu&t"), QKeySequence::Cut, isEditable, [this] {
        copy();
        removeAnnotations(m_document, tr("Cut"), m_ids);
    });
    add(m_menu, tr("&Copy"), QKeySequence::Copy, [this] { return !m_ids.empty(); }, [this] { copy(); });
    const auto canPaste = [this] {
        const ReferenceEntry* entry = m_references.find(m_model->reference());
        return entry == nullptr || entry->isEditable();
    };
    add(m_menu, tr("&Paste"), QKeySequence::Paste, canPaste, [this] { paste(); });
    add(m_menu, tr("Dup&licate"), Qt::CTRL | Qt::Key_D, isEditable,
        [this] { duplicateAnnotations(m_document, m_ids); });
    m_delete = add(m_menu, tr("&Delete"), QKeySequence::Delete, isEditable,
                   [this] { removeAnnotations(m_document, tr("Delete"), m_ids); });
    m_delete->setIcon(icon("trash"));
    m_delete->setToolTip(tr("Delete the selected annotations (Del)"));
}

void TreeActions::popUpOn(const QKeySequence& keys, QMenu* menu) {
    new QShortcut(keys, m_tree, this, [this, menu] { popUp(menu); }, Qt::WidgetShortcut);
    QAction* entry = menu->menuAction();
    entry->setIconText(entry->iconText());
    entry->setText(entry->text() + '\t' + keys.toString(QKeySequence::NativeText));
}

void TreeActions::popUp(QMenu* menu) {
    update();
    if (menu->menuAction()->isEnabled()) {
        menu->popup(m_tree->viewport()->mapToGlobal(m_tree->visualRect(m_tree->currentIndex()).bottomLeft()));
    }
}

void TreeActions::update() {
    if (m_isActing) {
        return;
    }
    m_ids = outermost(m_references, m_tree->selectedIds());
    for (const auto& [action, isAllowed] : m_conditions) {
        action->setEnabled(isAllowed());
    }
}

void TreeActions::copy() {
    QGuiApplication::clipboard()->setMimeData(new AnnotationMimeData(copiesOf(m_references, m_ids)));
}

void TreeActions::paste() {
    const QMimeData* data = QGuiApplication::clipboard()->mimeData();
    if (data == nullptr || !data->hasText()) {
        Q_EMIT failed(tr("There is nothing to paste. Copy annotations first, or the text of a reference file."));
        return;
    }
    try {
        std::vector<Annotation> annotations = AnnotationMimeData::annotationsIn(*data);
        Place at = placeNear(m_references, m_model->reference(), m_ids.empty() ? 0 : m_ids.back());
        while (at.parent != 0 && !canInsert(m_references, at, annotations)) {
            at = m_references.placeOf(at.parent);
            ++at.row;
        }
        insertAnnotations(m_document, tr("Paste"), at, std::move(annotations));
    } catch (const Error& error) {
        Q_EMIT failed(toQString(error.what()));
    }
}

std::optional<Place> TreeActions::placeFor(Shift shift) const {
    if (m_ids.empty()) {
        return std::nullopt;
    }
    const Place first = m_references.placeOf(m_ids.front());
    const Place last = m_references.placeOf(m_ids.back());
    const auto siblings = m_references.childrenOf(first.reference, first.parent);
    const bool hasPrevious = first.row > 0;
    const bool hasNext = last.parent == first.parent && last.row + 1 < std::ssize(siblings);
    std::vector<Place> candidates;
    if (shift == Shift::Up && hasPrevious) {
        candidates.push_back({first.reference, first.parent, first.row - 1});
    } else if (shift == Shift::Down && hasNext) {
        candidates.push_back({first.reference, first.parent, last.row + 2});
    } else if (shift == Shift::Out && first.parent != 0) {
        ++candidates.emplace_back(m_references.placeOf(first.parent)).row;
    } else if (shift == Shift::In) {
        if (hasPrevious) {
            const Annotation& above = siblings[first.row - 1];
            candidates.push_back({first.reference, above.id, static_cast<int>(above.children.size())});
        }
        if (hasNext) {
            candidates.push_back({first.reference, siblings[last.row + 1].id, 0});
        }
    }
    const auto legal = std::ranges::find_if(candidates, [this](auto to) { return canMove(m_references, m_ids, to); });
    return legal != candidates.end() ? std::optional(*legal) : std::nullopt;
}

} // namespace waymark::ui
