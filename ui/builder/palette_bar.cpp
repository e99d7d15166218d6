#include "ui/builder/palette_bar.h"

#include "ui/builder/annotation_mime.h"
#include "ui/builder/kind_looks.h"
#include "ui/builder/menu_button.h"
#include "ui/common/icons.h"
#include "ui/common/layouts.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDrag>
#include <QMenu>
#include <QMouseEvent>
#include <QToolButton>

namespace waymark::ui {
namespace {

class KindChip : public QToolButton {
public:
    KindChip(const KindInfo& kind, QAction* action) : m_kind(kind) {
        setDefaultAction(action);
        setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        setAutoRaise(true);
        setAccessibleName(PaletteBar::tr("Add %1").arg(titleOf(kind)));
        // The menu is the keyboard's way to the same actions.
        setFocusPolicy(Qt::NoFocus);
    }

protected:
    void mousePressEvent(QMouseEvent* event) override {
        m_pressedAt = event->pos();
        QToolButton::mousePressEvent(event);
    }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (!event->buttons().testFlag(Qt::LeftButton) ||
            (event->pos() - m_pressedAt).manhattanLength() < QApplication::startDragDistance()) {
            QToolButton::mouseMoveEvent(event);
            return;
        }
        auto* drag = new QDrag(this);
        drag->setMimeData(new AnnotationMimeData({newAnnotation(m_kind)}));
        drag->setPixmap(grab());
        setDown(false);
        drag->exec(Qt::CopyAction);
    }

private:
    const KindInfo& m_kind;
    QPoint m_pressedAt;
};

/// The kinds that are most often added by hand, in the order in which they get room.
constexpr std::array<std::string_view, 7> chipKeys{"value", "forbid-call", "before",      "or",
                                                   "not",   "and",         "require-call"};

} // namespace

PaletteBar::PaletteBar(QWidget* parent) : QWidget(parent), m_menu(new QMenu(tr("&Add"), this)) {
    m_menu->setIcon(icon("plus"));
    m_menu->setToolTipsVisible(true);
    std::map<std::string_view, QToolButton*> chips;
    bool amongLeaves = true;
    for (const KindInfo& kind : annotationKinds()) {
        if (std::exchange(amongLeaves, kind.arity == Arity::Leaf) != (kind.arity == Arity::Leaf)) {
            m_menu->addSeparator();
        }
        QAction* action = m_menu->addAction(iconOf(kind), titleOf(kind), this, [this, &kind] { Q_EMIT chosen(kind); });
        action->setToolTip(hintOf(kind));
        if (std::ranges::count(chipKeys, kind.key) > 0) {
            chips[kind.key] = new KindChip(kind, action);
        }
    }
    m_add = new MenuButton(m_menu, Qt::ToolButtonTextBesideIcon);
    m_menu->menuAction()->setToolTip(tr("Add an annotation of any kind (Insert)"));

    QList<QWidget*> parts{m_add};
    for (const std::string_view key : chipKeys) {
        m_chips.append(chips.at(key));
        parts.append(m_chips.last());
    }
    parts.append(nullptr);
    QWidget* strip = headerStrip(parts);
    strip->layout()->setSpacing(0);
    strip->layout()->setContentsMargins(spacing(this) / 2, 0, 0, 1);
    tightColumn(this)->addWidget(strip);
    layout()->setSizeConstraint(QLayout::SetNoConstraint);
}

QSize PaletteBar::minimumSizeHint() const {
    return {m_add->sizeHint().width(), QWidget::minimumSizeHint().height()};
}

void PaletteBar::resizeEvent(QResizeEvent* event) {
    int room = width() - m_add->sizeHint().width() - spacing(this) / 2;
    for (QToolButton* chip : std::as_const(m_chips)) {
        room -= chip->sizeHint().width();
        chip->setVisible(room >= 0);
    }
    QWidget::resizeEvent(event);
}

} // namespace waymark::ui
