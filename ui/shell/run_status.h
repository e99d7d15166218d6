#pragma once

#include <QWidget>

namespace waymark::ui {

class Runs;

/// Says what is running and how far it has got, with a button to stop or to run again.
class RunStatus : public QWidget {
    Q_OBJECT

public:
    /// `runs` must outlive it.
    RunStatus(Runs& runs, QAction* runAll, QAction* stop, QWidget* parent = nullptr);
};

} // namespace waymark::ui
