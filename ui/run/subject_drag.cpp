#include "ui/run/subject_drag.h"

#include "ui/run/wording.h"

#include <QDrag>
#include <QPainter>
#include <QWidget>

namespace waymark::ui {

void dragSubject(QWidget* source, const Subject& subject) {
    const QString text = Wording::subject(subject);
    const int margin = spacing(source);
    const QSize size = QFontMetrics(codeFont()).size(Qt::TextSingleLine, text) + QSize(2 * margin, margin);
    const QColor accent = color(Tone::Accent, source->palette());

    QPixmap label(size * source->devicePixelRatioF());
    label.setDevicePixelRatio(source->devicePixelRatioF());
    label.fill(wash(accent, source->palette()));
    {
        QPainter painter(&label);
        painter.setPen(accent);
        painter.drawRect(QRect({}, size - QSize(1, 1)));
        painter.setPen(color(Tone::Text, source->palette()));
        painter.setFont(codeFont());
        painter.drawText(QRect({}, size), Qt::AlignCenter, text);
    }

    auto* drag = new QDrag(source);
    drag->setMimeData(new SubjectMimeData(subject));
    drag->setPixmap(label);
    drag->setHotSpot({-margin, -margin});
    drag->exec(Qt::CopyAction);
}

} // namespace waymark::ui
