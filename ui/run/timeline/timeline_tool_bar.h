#pragma once

#include <QWidget>

class QHBoxLayout;

namespace waymark::ui {

class TimelineView;

/// The strip above a timeline: the lane filter, buttons for stepping and zooming, and the value finder.
class TimelineToolBar : public QWidget {
    Q_OBJECT

public:
    explicit TimelineToolBar(TimelineView* view, QWidget* parent = nullptr);

    void addToolWidget(QWidget* widget);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QHBoxLayout* m_tools;
};

} // namespace waymark::ui
