#pragma once

#include <QWidget>

class QTreeWidget;

namespace waymark {
struct Package;
} // namespace waymark

namespace waymark::ui {

class Banner;
class Label;

/// Lists exactly which files a package holds and who sees them, under the notes on what it leaves out.
class ContentsView : public QWidget {
    Q_OBJECT

public:
    explicit ContentsView(QWidget* parent = nullptr);

    void showPackage(const Package& package);
    /// Empties the list until the next package is known.
    void showWaiting();
    /// Says why there can be no package.
    void showFailure(const QString& message);

private:
    Label* m_totals;
    Banner* m_notes;
    QTreeWidget* m_entries;
};

} // namespace waymark::ui
