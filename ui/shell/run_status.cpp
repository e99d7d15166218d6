#include "ui/shell/run_status.h"

#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/document/runs.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QTimer>
#include <QToolButton>

namespace waymark::ui {
namespace {

int countRuns(const Runs& runs, Runs::State state) {
    const auto stateOf = [&](const Runs::Submission& submission) { return runs.state(submission.key); };
    return static_cast<int>(std::ranges::count(runs.submissions(), state, stateOf));
}

QString describeRuns(const Runs& runs) {
    for (const Runs::Submission& submission : runs.submissions()) {
        if (runs.state(submission.key) == Runs::State::Running) {
            return RunStatus::tr("Running %1…").arg(submission.name);
        }
    }
    if (runs.isBusy()) {
        return RunStatus::tr("Running…");
    }
    const qsizetype total = runs.submissions().size();
    if (const int failed = countRuns(runs, Runs::State::Failed); failed > 0) {
        return RunStatus::tr("%1 of %2 could not run").arg(failed).arg(total);
    }
    const int done = countRuns(runs, Runs::State::Done);
    return done == total ? RunStatus::tr("Runs are up to date")
                         : RunStatus::tr("%1 of %2 runs are up to date").arg(done).arg(total);
}

} // namespace

RunStatus::RunStatus(Runs& runs, QAction* runAll, QAction* stop, QWidget* parent) : QWidget(parent) {
    auto* text = new Label({}, Tone::Muted);
    auto* progress = new QProgressBar;
    progress->setAccessibleName(tr("Progress of the runs"));
    progress->setTextVisible(false);
    progress->setFixedSize(12 * spacing(this), spacing(this));
    QToolButton* runButton = toolButton(runAll, Qt::ToolButtonTextBesideIcon);
    QToolButton* stopButton = toolButton(stop, Qt::ToolButtonTextBesideIcon);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    for (QWidget* part : std::initializer_list<QWidget*>{text, progress, runButton, stopButton}) {
        row->addWidget(part);
    }

    const auto update = [=, &runs] {
        const auto total = static_cast<int>(runs.submissions().size());
        text->setText(describeRuns(runs));
        progress->setMaximum(total);
        progress->setValue(total - countRuns(runs, Runs::State::Waiting) - countRuns(runs, Runs::State::Running));
        progress->setVisible(runs.isBusy());
        stopButton->setVisible(runs.isBusy());
        runButton->setVisible(!runs.isBusy());
    };
    // One edit changes the state of every run.
    auto* soon = new QTimer(this);
    soon->setSingleShot(true);
    connect(&runs, &Runs::progressed, soon, qOverload<>(&QTimer::start));
    connect(soon, &QTimer::timeout, this, update);
    update();
}

} // namespace waymark::ui
