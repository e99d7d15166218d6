#pragma once

#include <QList>

class QAction;
class QSplitter;
class QToolButton;
class QVBoxLayout;
class QWidget;

namespace waymark::ui {

/// A layout for `widget` that stacks its parts with no margins or gaps.
QVBoxLayout* tightColumn(QWidget* widget);

/// The strip at the top of a pane, with a line below it. A null part stretches.
[[nodiscard]] QWidget* headerStrip(const QList<QWidget*>& parts);

/// A flat button for `action`, named by it.
[[nodiscard]] QToolButton* toolButton(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);

/// Lets `content` scroll, centred and at most `characters` wide.
[[nodiscard]] QWidget* centredPage(QWidget* content, int characters);

/// Has `first` take the focus that is given to `page`. With a focus proxy, Tab would skip all that comes before it.
void startFocusAt(QWidget* page, QWidget* first);

/// Restores the sizes that the user last gave the splitter known by `key`, and saves those given from now on.
void rememberSizes(QSplitter* splitter, const QString& key);

} // namespace waymark::ui
