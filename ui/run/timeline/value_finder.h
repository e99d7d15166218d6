#pragma once

#include "core/footprint/step_range.h"
#include "ui/common/latest_job.h"

#include <QWidget>

class QLineEdit;

namespace waymark::ui {

class Label;
class TimelineView;

/// The field in which a value is typed to find it on a timeline, with the count of matches and buttons to visit them.
class ValueFinder : public QWidget {
    Q_OBJECT

public:
    explicit ValueFinder(TimelineView* view, QWidget* parent = nullptr);

    /// Goes to the neighbouring match, round the ends of the run, once the search has finished.
    void visit(Direction direction);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void search();
    void updateStatus();

    TimelineView* m_view;
    QLineEdit* m_field;
    Label* m_status;
    QString m_problem;
    std::optional<Direction> m_pendingVisit;
    LatestJob m_job;
};

} // namespace waymark::ui
