#pragma once

#include "ui/run/subject.h"

#include <QKeySequence>
#include <QObject>

#include <functional>

class QAction;
class QMenu;

namespace waymark::ui {

struct Scene;
class TimelineView;

/// Every command of a timeline, as an action whose keys work while the timeline has the focus.
class TimelineActions : public QObject {
    Q_OBJECT

public:
    explicit TimelineActions(TimelineView* view);

    /// The groups that belong on a toolbar.
    [[nodiscard]] const QList<QAction*>& stepping() const { return m_stepping; }
    [[nodiscard]] const QList<QAction*>& zooming() const { return m_zooming; }
    [[nodiscard]] QAction* nextDifference() const { return m_nextDifference; }

    /// Adds what can be done with `subject` and with the current row. `extent` is what was clicked, if anything.
    void populateMenu(QMenu* menu, const Subject& subject, StepRange extent) const;

private:
    QAction* add(const QString& text, const QList<QKeySequence>& keys, const std::function<void()>& perform,
                 const QString& iconName = {});
    void addStepping();
    void addViewing();
    void addSelecting();

    [[nodiscard]] const Scene& scene() const;
    void go(std::optional<Step> step) const;
    void goToChange(Direction direction) const;
    void goToMark(Direction direction) const;
    void goToDifference() const;
    void moveRow(Direction direction) const;
    void zoom(double factor) const;
    void extendBrush(std::optional<Step> to) const;
    void updateDifference() const;

    TimelineView* m_view;
    QList<QAction*> m_stepping;
    QList<QAction*> m_zooming;
    QAction* m_nextDifference = nullptr;
};

} // namespace waymark::ui
