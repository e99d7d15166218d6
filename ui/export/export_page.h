#pragma once

#include "core/export/stef.h"
#include "core/grading/problems.h"
#include "ui/common/latest_job.h"

#include <QWidget>

class QPushButton;
class QTreeWidget;

namespace waymark::ui {

class Banner;
class Document;
class DocumentStore;
class Label;
class Validation;

/// The Export screen: the task's problems, exactly which files go into the package, and who sees them.
class ExportPage : public QWidget {
    Q_OBJECT

public:
    /// All three must outlive the page.
    ExportPage(Document& document, const DocumentStore& store, Validation& validation, QWidget* parent = nullptr);

    /// Asks where to put the package, then writes it in the background from the task as edited.
    void exportPackage();

Q_SIGNALS:
    void problemActivated(const waymark::Problem& problem);

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] QLayout* createHeading();
    [[nodiscard]] QLayout* createValidation();
    [[nodiscard]] QString taskId() const;
    [[nodiscard]] bool confirmUnready();
    void listEntries();
    void showEntries(const QList<PackageEntry>& entries);

    Document& m_document;
    const DocumentStore& m_store;
    Validation& m_validation;
    Banner* m_banner;
    QPushButton* m_export;
    Label* m_totals;
    QTreeWidget* m_entries;
    LatestJob m_listJob;
    LatestJob m_exportJob;
};

} // namespace waymark::ui
