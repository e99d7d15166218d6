#pragma once

#include "core/authoring/suggestions.h"
#include "ui/common/latest_job.h"
#include "ui/document/reference_entry.h"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QScrollArea;
class QStackedWidget;

namespace waymark::ui {

class Document;
class EmptyState;
class Label;
class Runs;

/// The solution and the passing samples as good runs, then the failing samples as bad ones.
[[nodiscard]] std::vector<MarkedRun> markedSamples(Runs& runs);

/// Lists the annotations that would tell good runs from bad ones, and adds them to a reference. While it is visible it
/// follows every edit and every run.
class SuggestionPanel : public QWidget {
    Q_OBJECT

public:
    /// Both must outlive the panel. `advice` says how to come by a bad run.
    SuggestionPanel(Document& document, Runs& runs, QString advice, QWidget* parent = nullptr);

    /// Runs to go by besides the solution and the samples.
    void setFurtherRuns(std::vector<MarkedRun> runs);
    /// The one to suggest for. If it is not editable, another is.
    void setReference(ReferenceId reference);

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] ReferenceId reference() const;
    void listReferences();
    void schedule();
    void start();
    void showSuggestions(const Suggestions& suggestions);
    void showNote(const QString& title, const QString& hint);
    void add(const Annotation& annotation);

    Document& m_document;
    Runs& m_runs;
    QString m_advice;
    std::vector<MarkedRun> m_further;
    QComboBox* m_target;
    Label* m_summary;
    QStackedWidget* m_pages;
    EmptyState* m_note;
    QScrollArea* m_cards;
    QTimer m_pause;
    LatestJob m_job;
};

} // namespace waymark::ui
