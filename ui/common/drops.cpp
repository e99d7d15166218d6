#include "ui/common/drops.h"

#include <QDropEvent>
#include <QMimeData>
#include <QTimer>
#include <QWidget>

namespace waymark::ui {
namespace {

class PathDropFilter : public QObject {
public:
    PathDropFilter(QWidget* widget, std::function<void(const QStringList&)> dropped)
        : QObject(widget), m_dropped(std::move(dropped)) {}

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        auto* drag = dynamic_cast<QDropEvent*>(event);
        const QStringList paths = drag != nullptr ? localPaths(drag->mimeData()) : QStringList();
        if (paths.isEmpty()) {
            return false;
        }
        drag->setDropAction(Qt::CopyAction);
        drag->accept();
        if (event->type() == QEvent::Drop) {
            // A dialog opened during the drop would block the program that the files came from.
            QTimer::singleShot(0, this, [this, paths] { m_dropped(paths); });
        }
        return true;
    }

private:
    std::function<void(const QStringList&)> m_dropped;
};

} // namespace

QStringList localPaths(const QMimeData* data) {
    QStringList paths;
    for (const QUrl& url : data->urls()) {
        if (url.isLocalFile()) {
            paths.append(url.toLocalFile());
        }
    }
    return paths;
}

void acceptDroppedPaths(QWidget* widget, std::function<void(const QStringList&)> dropped) {
    widget->setAcceptDrops(true);
    widget->installEventFilter(new PathDropFilter(widget, std::move(dropped)));
}

} // namespace waymark::ui
