#pragma once

#include "core/authoring/refresh.h"
#include "ui/common/banner.h"
#include "ui/common/latest_job.h"

#include <QTimer>

namespace waymark::ui {

class Document;
class Runs;

/// Appears when a run no longer gives the values that were taken from it, and takes them again.
class RefreshBanner : public Banner {
    Q_OBJECT

public:
    /// Both must outlive this.
    RefreshBanner(Document& document, const Runs& runs, QWidget* parent = nullptr);

    /// Refreshes every reference as one undo step, and shows what changed.
    void refreshNow();

private:
    void schedule();
    void start();
    void announce(const Refresh& found);
    void showChanges(const std::vector<RefreshChange>& changes, bool canUndo);

    Document& m_document;
    const Runs& m_runs;
    /// What the user was last told of, which is not said again once it has been dismissed.
    std::vector<RefreshChange> m_announced;
    bool m_isRequested = false;
    QTimer m_pause;
    LatestJob m_job;
};

} // namespace waymark::ui
