#pragma once

#include "core/grading/class_results.h"

#include <QListWidget>
#include <QTimer>

namespace waymark::ui {

class ClassFilter;

/// The groups of students who fail alike, the largest first. Selecting one shows only its students.
class GroupList : public QListWidget {
    Q_OBJECT

public:
    /// The filter must outlive the list.
    explicit GroupList(ClassFilter& filter, QWidget* parent = nullptr);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refill();
    void followSelection();

    ClassFilter& m_filter;
    /// One for each item.
    std::vector<FailureGroup> m_groups;
    /// Whether the selection is changing for another reason than the user's choice, or the subset for that reason.
    bool m_isInStep = false;
    QTimer m_soon;
};

} // namespace waymark::ui
