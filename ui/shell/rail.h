#pragma once

#include <QWidget>

namespace waymark::ui {

/// The strip down the left of the window: the pages in the order of the work, and below them a few tools.
class Rail : public QWidget {
    Q_OBJECT

public:
    Rail(const QList<QAction*>& pages, const QList<QAction*>& tools, QWidget* parent = nullptr);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace waymark::ui
