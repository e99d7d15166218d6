#pragma once

#include <QAbstractButton>
#include <QAccessible>
#include <QApplication>
#include <QDialog>
#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QTest>
#include <QTimer>

namespace waymark::test {

/// What a screen reader calls the widget.
inline QString spokenName(QWidget* widget) {
    const QString name = widget->accessibleName();
    return name.isEmpty() ? QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name) : name;
}

/// The visible widget of that name, or null.
template <typename Widget = QAbstractButton>
Widget* control(const QWidget* within, const QString& name) {
    for (Widget* widget : within->findChildren<Widget*>()) {
        if (widget->isVisible() && spokenName(widget) == name) {
            return widget;
        }
    }
    return nullptr;
}

/// Clicks the button of that name, once there is one.
inline void press(const QWidget* within, const QString& name) {
    QTRY_VERIFY2(control(within, name) != nullptr, qPrintable(name));
    QTest::mouseClick(control(within, name), Qt::LeftButton);
}

/// The classes of the visible controls that have no name.
inline QStringList unnamedControls(const QWidget* within) {
    QStringList unnamed;
    for (QWidget* widget : within->findChildren<QWidget*>()) {
        const bool isControl = (widget->focusPolicy() & Qt::TabFocus) != 0 || widget->inherits("QAbstractButton");
        // Qt's own icons inside a line edit are out of our reach.
        const bool isPartOfField = widget->parent()->inherits("QLineEdit");
        if (widget->isVisible() && isControl && !isPartOfField && widget->focusProxy() == nullptr &&
            spokenName(widget).isEmpty()) {
            unnamed.append(QStringLiteral("%1 in %2")
                               .arg(widget->metaObject()->className(), widget->parent()->metaObject()->className()));
        }
    }
    return unnamed;
}

/// The names of the controls that pressing Tab again and again never gets to.
inline QStringList controlsThatTabSkips(QWidget* window) {
    QList<QWidget*> skipped = window->findChildren<QWidget*>();
    skipped.removeIf([](const QWidget* widget) {
        // In a group of buttons, the arrow keys lead on from the one that is checked.
        const auto* button = qobject_cast<const QAbstractButton*>(widget);
        const bool isAlternative = button != nullptr && button->group() != nullptr && !button->isChecked();
        return isAlternative || !widget->isVisible() || !widget->isEnabled() ||
               (widget->focusPolicy() & Qt::TabFocus) == 0 || widget->focusProxy() != nullptr;
    });
    for (qsizetype presses = 2 * skipped.size(); presses > 0; --presses) {
        QTest::keyClick(window->windowHandle(), Qt::Key_Tab);
        skipped.removeAll(window->focusWidget());
    }
    QStringList names;
    std::ranges::transform(skipped, std::back_inserter(names), spokenName);
    return names;
}

/// Has `answer` work the next modal dialog that opens.
inline void onDialog(const std::function<void(QDialog*)>& answer) {
    QTimer::singleShot(10, qApp, [answer] {
        if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
            answer(dialog);
        } else {
            onDialog(answer);
        }
    });
}

inline void answerWith(const QString& button) {
    onDialog([button](QDialog* dialog) { press(dialog, button); });
}

/// Types `path` into the next file dialog.
inline void chooseFile(const QString& path) {
    onDialog([path](QDialog* dialog) {
        auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
        QVERIFY(name != nullptr);
        name->setText(path);
        dialog->accept();
    });
}

inline void drop(QWidget* target, const QMimeData& data, const QPoint& position) {
    QDragEnterEvent enter(position, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(target, &enter);
    QDragMoveEvent move(position, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(target, &move);
    QDropEvent release(position, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(target, &release);
}

inline void dropPaths(QWidget* target, const QStringList& paths, const QPoint& position = {5, 5}) {
    QList<QUrl> urls;
    std::ranges::transform(paths, std::back_inserter(urls), QUrl::fromLocalFile);
    QMimeData data;
    data.setUrls(urls);
    drop(target, data, position);
}

} // namespace waymark::test
