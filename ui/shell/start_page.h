#pragma once

#include "ui/common/latest_job.h"

#include <QWidget>

namespace waymark::ui {

/// What the window offers while nothing is open.
class StartPage : public QWidget {
    Q_OBJECT

public:
    /// Each action becomes a card, with its status tip as the description.
    explicit StartPage(const QList<QAction*>& ways, QWidget* parent = nullptr);

Q_SIGNALS:
    /// A recent task or an example.
    void folderChosen(const QString& folder);
    void pathsDropped(const QStringList& paths);

private:
    [[nodiscard]] QLayout* createRecent();
    [[nodiscard]] QLayout* createExamples();

    LatestJob m_examplesJob;
};

} // namespace waymark::ui
