#pragma once

#include "ui/builder/offers.h"

#include <QObject>

class QAction;
class QMenu;

namespace waymark::ui {

class RunCursor;

/// Offers annotations for what the user points at: in the run views' context menus, and as Require and Forbid.
class PointingActions : public QObject {
    Q_OBJECT

public:
    PointingActions(RunCursor* cursor, const Runs& runs, QObject* parent = nullptr);

    [[nodiscard]] QAction* requireAction() const { return m_require; }
    [[nodiscard]] QAction* forbidAction() const { return m_forbid; }

Q_SIGNALS:
    void chosen(const waymark::ui::Offer& offer);

private:
    [[nodiscard]] QAction* createAction(Offer::Role role, const QString& text, const QKeySequence& keys);
    void followSubject();
    void fill(QMenu* menu, const Subject& subject);

    RunCursor* m_cursor;
    const Runs& m_runs;
    QAction* m_require;
    QAction* m_forbid;
};

} // namespace waymark::ui
