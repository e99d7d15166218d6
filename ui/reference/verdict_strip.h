#pragma once

#include <QWidget>

class QToolButton;

namespace waymark::ui {

class IconLabel;
class Label;
struct Review;

/// The grade of the run on show in a line, and the first thing that its student would be told is wrong.
class VerdictStrip : public QWidget {
    Q_OBJECT

public:
    explicit VerdictStrip(QWidget* parent = nullptr);

    /// Hides itself while there is no grade.
    void setReview(const Review& review);

Q_SIGNALS:
    void failureRequested();
    /// The reference fails the run without a word, and the user wants to write one.
    void messageRequested();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    IconLabel* m_icon;
    Label* m_verdict;
    Label* m_message;
    QToolButton* m_show;
    QToolButton* m_write;
    bool m_passes = false;
};

} // namespace waymark::ui
