#pragma once

#include <QWidget>

#include <cstdint>

namespace waymark::ui {

class Document;
class Runs;

/// The Reference screen: the builder, the run on show with its source and variables, and the timeline, kept in step.
class ReferencePage : public QWidget {
    Q_OBJECT

public:
    /// Both must outlive the page.
    ReferencePage(Document& document, Runs& runs, QWidget* parent = nullptr);
    ~ReferencePage() override;

    /// Shows the reference of that name, and selects the annotation with that id if there is one.
    void reveal(const QString& reference, std::uint64_t annotation = 0);
    /// Shows the run of a submission, named by its folder in the task: `solution`, `samples/fail/selection`.
    void showRun(const QString& submission);
};

} // namespace waymark::ui
