#pragma once

#include <QStringList>

#include <functional>

class QMimeData;
class QWidget;

namespace waymark::ui {

/// The files and folders on this computer that a drag carries.
[[nodiscard]] QStringList localPaths(const QMimeData* data);

/// Lets files and folders be dropped on `widget`. `dropped` is called once the drag is over.
void acceptDroppedPaths(QWidget* widget, std::function<void(const QStringList&)> dropped);

} // namespace waymark::ui
