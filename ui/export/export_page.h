#pragma once

#include "core/export/package.h"
#include "core/grading/problems.h"
#include "ui/common/latest_job.h"

#include <QWidget>

class QPushButton;

namespace waymark::ui {

class Banner;
class ContentsView;
class Document;
class DocumentStore;
class FormatChooser;
class Runs;
class Validation;

/// The Export screen: a choice of format, the task's problems, exactly which files go in, and who sees them.
class ExportPage : public QWidget {
    Q_OBJECT

public:
    /// All four must outlive the page.
    ExportPage(Document& document, const DocumentStore& store, const Runs& runs, Validation& validation,
               QWidget* parent = nullptr);

    /// Asks where to put the package, waits for validation, then writes it in the background from the task as edited.
    void exportPackage();

Q_SIGNALS:
    void problemActivated(const waymark::Problem& problem);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Request {
        PackageOptions options;
        QString path;
    };

    [[nodiscard]] QLayout* createHeading();
    [[nodiscard]] QLayout* createValidation();
    [[nodiscard]] PackageOptions options() const;
    [[nodiscard]] bool hasErrors() const;
    [[nodiscard]] bool confirmErrors();
    [[nodiscard]] QString choosePath(const PackageOptions& chosen);
    void listEntries();
    void followValidation();
    void write(const Request& request);

    Document& m_document;
    const DocumentStore& m_store;
    const Runs& m_runs;
    Validation& m_validation;
    Banner* m_banner;
    QPushButton* m_export;
    FormatChooser* m_formats;
    ContentsView* m_contents;
    /// The export that waits for validation to end.
    std::optional<Request> m_waiting;
    LatestJob m_listJob;
    LatestJob m_exportJob;
};

} // namespace waymark::ui
