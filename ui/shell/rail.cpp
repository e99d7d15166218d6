#include "ui/shell/rail.h"

#include "ui/common/layouts.h"
#include "ui/common/theme.h"

#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>

namespace waymark::ui {

Rail::Rail(const QList<QAction*>& pages, const QList<QAction*>& tools, QWidget* parent) : QWidget(parent) {
    const int gap = spacing(this);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(gap / 2, gap / 2, (gap / 2) + 1, gap / 2);
    column->setSpacing(gap / 2);
    const auto add = [column](QToolButton* button, int iconSize, int height) {
        button->setIconSize({iconSize, iconSize});
        button->setMinimumHeight(height);
        button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        column->addWidget(button);
    };
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.9);
    for (QAction* page : pages) {
        QToolButton* button = toolButton(page, Qt::ToolButtonTextUnderIcon);
        button->setFont(small);
        add(button, 3 * gap, 0);
    }
    column->addStretch();
    for (QAction* tool : tools) {
        add(toolButton(tool), gap * 9 / 4, gap * 7 / 2);
    }
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
}

void Rail::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(width() - 1, 0, 1, height(), color(Tone::Line, palette()));
}

} // namespace waymark::ui
