#include "ui/class/class_status.h"

#include "ui/class/class_session.h"
#include "ui/common/icons.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/common/text.h"

#include <QAction>
#include <QBoxLayout>
#include <QFileInfo>
#include <QProgressBar>
#include <QToolButton>

namespace waymark::ui {
namespace {

QString describeSession(ClassSession& session) {
    const int total = session.model().rowCount();
    const int done = session.model().gradedCount();
    QStringList parts{total == 1 ? ClassStatus::tr("1 student") : ClassStatus::tr("%1 students").arg(total)};
    if (session.batch() != nullptr && session.batch()->roster().platform != Platform::Plain) {
        parts.prepend(platformName(session.batch()->roster().platform));
    }
    if (session.activity() == ClassSession::Activity::Reading) {
        parts << ClassStatus::tr("reading…");
    } else if (done < total) {
        parts << ClassStatus::tr("%1 done").arg(done);
    } else if (session.activity() == ClassSession::Activity::Scoring) {
        parts << ClassStatus::tr("scoring…");
    }
    return parts.join(" · ");
}

} // namespace

ClassStatus::ClassStatus(ClassSession& session, QWidget* parent) : QWidget(parent) {
    Label* name = Label::heading({});
    auto* details = new Label({}, Tone::Muted);
    details->setObjectName("classStatus");
    auto* progress = new QProgressBar;
    progress->setAccessibleName(tr("Progress of the class"));
    progress->setTextVisible(false);
    progress->setFixedSize(20 * spacing(this), spacing(this));
    auto* stop = new QAction(icon("stop", Tone::Unmet), tr("Stop"), this);
    auto* resume = new QAction(icon("play", Tone::Met), tr("Resume"), this);
    connect(stop, &QAction::triggered, &session, &ClassSession::stop);
    connect(resume, &QAction::triggered, &session, &ClassSession::resume);
    QToolButton* stopButton = toolButton(stop, Qt::ToolButtonTextBesideIcon);
    QToolButton* resumeButton = toolButton(resume, Qt::ToolButtonTextBesideIcon);
    stopButton->setAccessibleName(tr("Stop the class"));

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(spacing(this) / 2, 0, 0, 0);
    row->setSpacing(spacing(this));
    // The buttons come before the text that changes, so that they do not move from under the pointer.
    for (QWidget* part : std::initializer_list<QWidget*>{name, progress, stopButton, resumeButton, details}) {
        row->addWidget(part);
    }

    const auto update = [=, this, &session] {
        const ClassModel& results = session.model();
        const bool isUnfinished = results.gradedCount() < results.rowCount() && !session.isOutdated();
        const bool isIdle = session.activity() == ClassSession::Activity::None;
        name->setText(name->fontMetrics().elidedText(QFileInfo(session.download()).fileName(), Qt::ElideMiddle,
                                                     40 * spacing(this)));
        name->setToolTip(plainToolTip(session.download()));
        details->setText(describeSession(session));
        progress->setMaximum(results.rowCount());
        progress->setValue(results.gradedCount());
        progress->setVisible(isUnfinished);
        stopButton->setVisible(isUnfinished && !isIdle);
        resumeButton->setVisible(isUnfinished && isIdle && session.obstacle().isEmpty());
    };
    connect(&session, &ClassSession::statusChanged, this, update);
    connect(&session.model(), &ClassModel::resultsChanged, this, update);
    update();
}

} // namespace waymark::ui
