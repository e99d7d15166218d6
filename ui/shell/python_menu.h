#pragma once

#include <QMenu>

namespace waymark::ui {

/// Lets the user choose the Python that runs tasks which name none: one on PATH, or any other.
class PythonMenu : public QMenu {
    Q_OBJECT

public:
    explicit PythonMenu(QWidget* parent = nullptr);

Q_SIGNALS:
    /// The preference has been set.
    void chosen();

private:
    void fill();
    void choose(const QString& interpreter);
};

} // namespace waymark::ui
