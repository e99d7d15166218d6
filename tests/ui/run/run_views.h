#pragma once

#include "core/value/literal.h"
#include "ui/run/run_cursor.h"
#include "ui/run/run_viewer.h"

#include <QApplication>
#include <QContextMenuEvent>
#include <QMenu>
#include <QTest>

namespace waymark::test {

/// A viewer in an active window of a small screen's size.
class ShownViewer : public ui::RunViewer {
public:
    explicit ShownViewer(const ui::SharedRun& run) {
        resize(1280, 680);
        setRun(run);
        show();
        activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(this));
    }

    [[nodiscard]] const Footprint& footprint() const { return runCursor()->run()->footprint(); }
    [[nodiscard]] Step playhead() const { return runCursor()->playhead().value(); }

    [[nodiscard]] const Lane& lane(const std::string& function, const std::string& variable) const {
        const Lanes& lanes = runCursor()->run()->lanes();
        return lanes[lanes.findLike({.function = function, .variable = variable}).value()];
    }

    /// What the subject is, which must be of that type.
    template <typename Pointed>
    [[nodiscard]] Pointed pointed() const {
        return std::get<Pointed>(runCursor()->subject().what);
    }

    [[nodiscard]] QString pointedText() const {
        return QString::fromStdString(display(pointed<ui::PointedValue>().value));
    }
};

/// Asks for a context menu as the platform does after a right click or the Menu key.
inline QMenu* openContextMenu(QWidget* widget, QContextMenuEvent::Reason reason, QPoint position = {}) {
    QContextMenuEvent event(reason, position, widget->mapToGlobal(position));
    QApplication::sendEvent(widget, &event);
    return qobject_cast<QMenu*>(QApplication::activePopupWidget());
}

} // namespace waymark::test
