#include "ui/common/layouts.h"

#include "ui/common/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QEvent>
#include <QPainter>
#include <QScrollArea>
#include <QSettings>
#include <QSplitter>
#include <QTimer>
#include <QToolButton>

namespace waymark::ui {
namespace {

/// Passes the focus of the widget that it watches on to its parent.
class FocusRelay : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::FocusIn) {
            qobject_cast<QWidget*>(parent())->setFocus();
        }
        return false;
    }
};

class HeaderStrip : public QWidget {
protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter(this).fillRect(0, height() - 1, width(), 1, color(Tone::Line, palette()));
    }
};

} // namespace

QVBoxLayout* tightColumn(QWidget* widget) {
    auto* column = new QVBoxLayout(widget);
    column->setContentsMargins({});
    column->setSpacing(0);
    return column;
}

QWidget* headerStrip(const QList<QWidget*>& parts) {
    auto* strip = new HeaderStrip;
    const int gap = spacing(strip);
    strip->setFixedHeight(gap * 9 / 2);
    auto* row = new QHBoxLayout(strip);
    row->setContentsMargins(gap, 0, gap / 2, 1);
    row->setSpacing(gap / 2);
    for (QWidget* part : parts) {
        if (part != nullptr) {
            row->addWidget(part);
        } else {
            row->addStretch(1);
        }
    }
    return strip;
}

QToolButton* toolButton(QAction* action, Qt::ToolButtonStyle style) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(style);
    button->setAutoRaise(true);
    button->setAccessibleName(action->iconText());
    return button;
}

QWidget* centredPage(QWidget* content, int characters) {
    content->setMaximumWidth(content->fontMetrics().horizontalAdvance(u'0') * characters);
    auto* page = new QWidget;
    const int margin = 2 * spacing(page);
    auto* row = new QHBoxLayout(page);
    row->setContentsMargins(margin, margin, margin, margin);
    row->addStretch();
    row->addWidget(content, 1);
    row->addStretch();

    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidgetResizable(true);
    area->setWidget(page);
    page->setBackgroundRole(QPalette::Base);
    return area;
}

void startFocusAt(QWidget* page, QWidget* first) {
    page->installEventFilter(new FocusRelay(first));
}

void rememberSizes(QSplitter* splitter, const QString& key) {
    const QString setting = "layout/" + key;
    splitter->restoreState(QSettings().value(setting).toByteArray());
    auto* pause = new QTimer(splitter); // Each change of the settings is a write to disk.
    pause->setSingleShot(true);
    pause->setInterval(std::chrono::milliseconds(200));
    QObject::connect(splitter, &QSplitter::splitterMoved, pause, qOverload<>(&QTimer::start));
    QObject::connect(pause, &QTimer::timeout, splitter,
                     [splitter, setting] { QSettings().setValue(setting, splitter->saveState()); });
}

} // namespace waymark::ui
