#include "ui/reference/pointing_actions.h"

#include "ui/common/icons.h"
#include "ui/common/text.h"
#include "ui/run/run_cursor.h"

#include <QMenu>

namespace waymark::ui {
namespace {

QIcon iconOfRole(Offer::Role role) {
    return role == Offer::Role::Forbid ? icon("kind-not", Tone::Unmet) : icon("check", Tone::Met);
}

} // namespace

PointingActions::PointingActions(RunCursor* cursor, const Runs& runs, QObject* parent)
    : QObject(parent), m_cursor(cursor), m_runs(runs),
      m_require(createAction(Offer::Role::Require, tr("Require"), Qt::CTRL | Qt::Key_Return)),
      m_forbid(createAction(Offer::Role::Forbid, tr("Forbid"), Qt::CTRL | Qt::SHIFT | Qt::Key_Return)) {
    connect(cursor, &RunCursor::menuRequested, this, &PointingActions::fill);
    connect(cursor, &RunCursor::subjectChanged, this, &PointingActions::followSubject);
    followSubject();
}

QAction* PointingActions::createAction(Offer::Role role, const QString& text, const QKeySequence& keys) {
    auto* action = new QAction(iconOfRole(role), text, this);
    action->setShortcut(keys);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    connect(action, &QAction::triggered, this, [this, role] {
        const std::vector<Offer> offers = offersFor(m_cursor->subject(), m_runs, m_cursor->playhead());
        if (const auto offer = std::ranges::find(offers, role, &Offer::role); offer != offers.end()) {
            Q_EMIT chosen(*offer);
        }
    });
    return action;
}

void PointingActions::followSubject() {
    const std::vector<Offer> offers = offersFor(m_cursor->subject(), m_runs, m_cursor->playhead());
    for (const auto& [action, role] : {std::pair(m_require, Offer::Role::Require), {m_forbid, Offer::Role::Forbid}}) {
        const auto offer = std::ranges::find(offers, role, &Offer::role);
        action->setEnabled(offer != offers.end());
        action->setToolTip(plainToolTip(
            action->isEnabled() ? tr("%1 (%2)").arg(offer->text, action->shortcut().toString(QKeySequence::NativeText))
                                : tr("Point at a value or a call first")));
    }
}

void PointingActions::fill(QMenu* menu, const Subject& subject) {
    QMenu* further = nullptr;
    for (const Offer& offer : offersFor(subject, m_runs, m_cursor->playhead())) {
        if (offer.role == Offer::Role::Further && further == nullptr) {
            further = menu->addMenu(tr("Other Variables of This Loop"));
        }
        (offer.role == Offer::Role::Further ? further : menu)
            ->addAction(iconOfRole(offer.role), plainMenuText(offer.text), this,
                        [this, offer] { Q_EMIT chosen(offer); });
    }
}

} // namespace waymark::ui
