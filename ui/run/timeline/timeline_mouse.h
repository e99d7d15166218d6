#pragma once

#include "core/footprint/step_scale.h"
#include "ui/run/subject.h"

#include <QObject>
#include <QPoint>

class QMouseEvent;
class QWheelEvent;

namespace waymark::ui {

class TimelineView;

/// Turns the mouse, the wheel and pinching over a timeline's viewport into changes of its view and cursor.
class TimelineMouse : public QObject {
    Q_OBJECT

public:
    explicit TimelineMouse(TimelineView* view);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum class Gesture { None, Undecided, Pan, Scrub, Brush, Overview };

    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void click(QPoint position);
    void doubleClick(const QMouseEvent& event);
    void wheel(const QWheelEvent& event);
    void zoom(double factor, QPointF position);
    void dragOut();
    [[nodiscard]] double trackX(QPointF position) const;

    TimelineView* m_view;
    Gesture m_gesture = Gesture::None;
    // How things stood when the button went down.
    QPoint m_pressed;
    StepScale m_scale;
    int m_scrollY = 0;
    Subject m_subject;
};

} // namespace waymark::ui
