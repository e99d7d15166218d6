#pragma once

#include <QApplication>
#include <QContextMenuEvent>
#include <QMenu>
#include <QTest>
#include <QTimer>

namespace waymark::test {

/// Clicks the entry of the open menu that reads `text`.
inline void choose(const QString& text) {
    QTRY_VERIFY2(qobject_cast<QMenu*>(QApplication::activePopupWidget()) != nullptr, qPrintable(text));
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    QStringList entries;
    for (QAction* action : menu->actions()) {
        entries.append(action->text().remove('&').section('\t', 0, 0));
        if (entries.last() == text && action->isEnabled()) {
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
            return;
        }
    }
    menu->close();
    QFAIL(qPrintable(text + " is not among: " + entries.join(" | ")));
}

/// Has `text` chosen from the menu that `open` shows, whether or not that blocks.
inline void chooseAfter(const std::function<void()>& open, const QString& text) {
    bool chosen = false;
    QObject scope;
    QTimer::singleShot(0, &scope, [&] {
        choose(text);
        chosen = true;
    });
    open();
    QTRY_VERIFY(chosen);
}

inline void chooseFromContextMenu(QWidget* widget, const QPoint& position, const QString& text) {
    QContextMenuEvent event(QContextMenuEvent::Mouse, position, widget->mapToGlobal(position));
    chooseAfter([&] { QApplication::sendEvent(widget, &event); }, text);
}

} // namespace waymark::test
