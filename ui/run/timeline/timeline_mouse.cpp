#include "ui/run/timeline/timeline_mouse.h"

#include "ui/common/text.h"
#include "ui/run/subject_drag.h"
#include "ui/run/timeline/hit_test.h"
#include "ui/run/timeline/timeline_view.h"

#include <QApplication>
#include <QGestureEvent>
#include <QMouseEvent>
#include <QScrollBar>
#include <QToolTip>

#include <cmath>

namespace waymark::ui {

TimelineMouse::TimelineMouse(TimelineView* view) : QObject(view), m_view(view) {
    view->viewport()->setMouseTracking(true);
    view->viewport()->grabGesture(Qt::PinchGesture);
    connect(view->runCursor(), &RunCursor::runChanged, this, [this] {
        m_gesture = Gesture::None;
        m_subject = {};
    });
}

bool TimelineMouse::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (!event->isPointerEvent() && event->type() != QEvent::Leave && event->type() != QEvent::ToolTip &&
        event->type() != QEvent::Gesture) {
        return false;
    }
    if (m_view->scene().rows.empty()) {
        return false;
    }
    switch (event->type()) {
    case QEvent::MouseButtonPress: press(*static_cast<QMouseEvent*>(event)); break;
    case QEvent::MouseMove: move(*static_cast<QMouseEvent*>(event)); break;
    case QEvent::MouseButtonRelease: release(*static_cast<QMouseEvent*>(event)); break;
    case QEvent::MouseButtonDblClick: doubleClick(*static_cast<QMouseEvent*>(event)); break;
    case QEvent::Wheel: wheel(*static_cast<QWheelEvent*>(event)); break;
    case QEvent::Leave: m_view->setPointer(std::nullopt); return false;
    case QEvent::NativeGesture:
        if (const auto* gesture = static_cast<QNativeGestureEvent*>(event);
            gesture->gestureType() == Qt::ZoomNativeGesture) {
            zoom(1 + gesture->value(), gesture->position());
        }
        break;
    case QEvent::Gesture:
        if (const auto* pinch =
                static_cast<QPinchGesture*>(static_cast<QGestureEvent*>(event)->gesture(Qt::PinchGesture))) {
            m_gesture = Gesture::None;
            zoom(pinch->scaleFactor(), m_view->viewport()->mapFromGlobal(pinch->centerPoint()));
        }
        break;
    case QEvent::ToolTip: {
        const auto* help = static_cast<QHelpEvent*>(event);
        const QString text = toolTipAt(m_view->scene(), help->pos());
        QToolTip::showText(help->globalPos(), text.isEmpty() ? text : plainToolTip(text), m_view->viewport(),
                           QRect(help->pos() - QPoint(4, 4), QSize(9, 9)));
        break;
    }
    default: return false;
    }
    return true;
}

double TimelineMouse::trackX(QPointF position) const {
    return position.x() - m_view->scene().metrics.gutter + 0.5;
}

void TimelineMouse::press(const QMouseEvent& event) {
    if (event.button() != Qt::LeftButton && event.button() != Qt::MiddleButton) {
        return;
    }
    const Scene& scene = m_view->scene();
    const Hit hit = hitTest(scene, event.pos());
    m_pressed = event.pos();
    m_scale = scene.scale;
    m_scrollY = scene.scrollY;
    m_subject = event.button() == Qt::LeftButton ? subjectOf(scene, hit) : Subject();

    const auto isIn = [&](Row::Kind kind) {
        return hit.area == Hit::Area::Track && hit.row != nullptr && hit.row->kind == kind;
    };
    if (event.button() == Qt::MiddleButton) {
        m_gesture = Gesture::Pan;
    } else if (isIn(Row::Kind::Overview)) {
        m_gesture = Gesture::Overview;
        if (!m_scale.visible().contains(hit.step)) {
            m_scale = m_scale.centredOn(hit.step + 0.5);
        }
        move(event);
    } else if (hit.area == Hit::Area::Track && event.modifiers().testFlag(Qt::ShiftModifier)) {
        m_gesture = Gesture::Brush;
        m_view->setCurrentRow(isIn(Row::Kind::Lane) ? hit.row->key : QString());
    } else if (isIn(Row::Kind::Ruler)) {
        m_gesture = Gesture::Scrub;
        move(event);
    } else {
        m_gesture = Gesture::Undecided;
    }
}

void TimelineMouse::move(const QMouseEvent& event) {
    const Scene& scene = m_view->scene();
    const QPoint moved = event.pos() - m_pressed;
    const Step step = scene.scale.stepAt(trackX(event.position()));
    m_view->setPointer(event.pos());

    if (m_gesture == Gesture::Undecided && moved.manhattanLength() >= QApplication::startDragDistance()) {
        const bool canPan = !m_scale.showsAll() && trackX(m_pressed) >= 0 && std::abs(moved.x()) > std::abs(moved.y());
        if (m_subject && !canPan) {
            dragOut();
            return;
        }
        m_gesture = Gesture::Pan;
    }
    switch (m_gesture) {
    case Gesture::Pan:
        // A drag that set out sideways and then leaves by the top was meant to carry its value away.
        if (m_subject && event.pos().y() < -2 * scene.metrics.line) {
            m_view->setScale(m_scale);
            m_view->verticalScrollBar()->setValue(m_scrollY);
            dragOut();
            return;
        }
        m_view->viewport()->setCursor(Qt::ClosedHandCursor);
        m_view->setScale(m_scale.panned(moved.x()));
        m_view->verticalScrollBar()->setValue(m_scrollY - moved.y());
        break;
    case Gesture::Overview:
        m_view->setScale(m_scale.panned(-moved.x() * scene.wholeScale().stepsPerPixel() / m_scale.stepsPerPixel()));
        break;
    case Gesture::Scrub:
        m_view->runCursor()->setPlayhead(
            scene.scale.stepAt(std::clamp(trackX(event.position()), 0.0, scene.scale.width() - 1)));
        break;
    case Gesture::Brush: {
        const Step anchor = m_scale.stepAt(trackX(m_pressed));
        m_view->runCursor()->setBrush(StepRange{std::min(anchor, step), std::max(anchor, step) + 1});
        break;
    }
    case Gesture::None:
    case Gesture::Undecided: break;
    }
}

void TimelineMouse::dragOut() {
    m_gesture = Gesture::None;
    m_view->viewport()->unsetCursor();
    const Subject subject = std::exchange(m_subject, {});
    m_view->runCursor()->setSubject(subject);
    dragSubject(m_view, subject);
}

void TimelineMouse::release(const QMouseEvent& event) {
    const Gesture gesture = std::exchange(m_gesture, Gesture::None);
    m_subject = {};
    m_view->viewport()->unsetCursor();
    if (gesture == Gesture::Undecided) {
        click(m_pressed);
    } else if (gesture == Gesture::Brush && event.pos() == m_pressed) {
        const Step playhead = m_view->scene().playhead();
        const Step step = m_scale.stepAt(trackX(m_pressed));
        m_view->runCursor()->setBrush(StepRange{std::min(playhead, step), std::max(playhead, step) + 1});
    } else if (gesture == Gesture::Overview && m_scale.showsAll()) {
        m_view->runCursor()->setPlayhead(m_scale.stepAt(trackX(event.position())));
    }
}

void TimelineMouse::click(QPoint position) {
    const Hit hit = hitTest(m_view->scene(), position);
    const Row row = hit.row != nullptr ? *hit.row : Row();
    const auto mark = hit.marks ? std::optional(*hit.marks->leader) : std::nullopt;
    RunCursor* cursor = m_view->runCursor();

    if (hit.area == Hit::Area::Button && row.kind == Row::Kind::Lane && hit.row != nullptr) {
        m_view->togglePinned(row.key);
        return;
    }
    m_view->setCurrentRow(row.canBeCurrent() ? row.key : QString());
    if (hit.area != Hit::Area::Track && row.canFold) {
        m_view->toggleFolded(row.key);
    } else if (mark) {
        m_view->activate(*mark);
    } else {
        if (hit.area == Hit::Area::Track) {
            cursor->setBrush(std::nullopt);
            cursor->setPlayhead(hit.step);
        }
        if (hit.subject) {
            cursor->setSubject(hit.subject);
        }
    }
}

void TimelineMouse::doubleClick(const QMouseEvent& event) {
    const Hit hit = hitTest(m_view->scene(), event.pos());
    if (event.button() == Qt::LeftButton && !hit.extent.empty()) {
        m_view->zoomTo(hit.extent);
    } else {
        press(event);
    }
}

void TimelineMouse::wheel(const QWheelEvent& event) {
    const Scene& scene = m_view->scene();
    const QPoint turn = event.angleDelta();
    const double notches = turn.y() / double{QWheelEvent::DefaultDeltasPerStep};
    if (std::abs(turn.x()) > std::abs(turn.y())) {
        m_view->setScale(scene.scale.panned(event.pixelDelta().isNull() ? turn.x() : event.pixelDelta().x()));
    } else if (trackX(event.position()) < 0 || event.modifiers().testFlag(Qt::ShiftModifier)) {
        m_view->verticalScrollBar()->setValue(scene.scrollY - static_cast<int>(notches * 2 * scene.metrics.line));
    } else {
        zoom(std::pow(1.4, notches), event.position());
    }
}

void TimelineMouse::zoom(double factor, QPointF position) {
    if (factor > 0) {
        m_view->setScale(m_view->scene().scale.zoomed(factor, std::max(trackX(position), 0.0)));
    }
}

} // namespace waymark::ui
