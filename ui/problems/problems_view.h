#pragma once

#include "core/grading/problems.h"

#include <QWidget>

namespace waymark::ui {

class Validation;

/// The list of a task's problems, or a line that says why it is empty.
class ProblemsView : public QWidget {
    Q_OBJECT

public:
    /// `validation` must outlive the view.
    explicit ProblemsView(Validation& validation, QWidget* parent = nullptr);

Q_SIGNALS:
    /// The user wants to see the culprit.
    void activated(const waymark::Problem& problem);
};

/// "No problems", "1 error, 2 warnings".
[[nodiscard]] QString problemSummary(const Validation& validation);
[[nodiscard]] QIcon problemSummaryIcon(const Validation& validation);

} // namespace waymark::ui
