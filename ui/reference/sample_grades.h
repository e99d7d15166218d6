#pragma once

#include "ui/common/latest_job.h"
#include "ui/document/grade_result.h"
#include "ui/document/runs.h"

#include <QMap>
#include <QTimer>

namespace waymark::ui {

/// How each submission fares under the references as they are now, worked out in the background.
class SampleGrades : public QObject {
    Q_OBJECT

public:
    /// Both must outlive this.
    SampleGrades(const Document& document, const Runs& runs, QObject* parent = nullptr);

    /// Nothing while its run is not at hand.
    [[nodiscard]] std::optional<GradeResult> result(const QString& key) const;
    /// Whether it is known to come out otherwise than it is filed. The solution is filed as passing.
    [[nodiscard]] bool isMisfiled(const Runs::Submission& submission) const;

Q_SIGNALS:
    void changed();

private:
    void start();

    const Document& m_document;
    const Runs& m_runs;
    QMap<QString, GradeResult> m_results;
    QTimer m_pause;
    LatestJob m_job;
};

} // namespace waymark::ui
