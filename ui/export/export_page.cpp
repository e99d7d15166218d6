#include "ui/export/export_page.h"

#include "ui/common/banner.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/document/document.h"
#include "ui/document/document_store.h"
#include "ui/document/names.h"
#include "ui/document/runs.h"
#include "ui/document/validation.h"
#include "ui/export/contents_view.h"
#include "ui/export/format_chooser.h"
#include "ui/problems/problems_view.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace waymark::ui {

ExportPage::ExportPage(Document& document, const DocumentStore& store, const Runs& runs, Validation& validation,
                       QWidget* parent)
    : QWidget(parent), m_document(document), m_store(store), m_runs(runs), m_validation(validation),
      m_banner(new Banner), m_export(new QPushButton(tr("Export…"))), m_formats(new FormatChooser),
      m_contents(new ContentsView) {
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->addLayout(createHeading());
    column->addWidget(m_formats);
    column->addWidget(m_banner); // Not on top, where it would push the formats away from under the pointer.
    column->addSpacing(spacing(this));
    column->addLayout(createValidation());
    column->addSpacing(spacing(this));
    column->addWidget(m_contents, 1);
    tightColumn(this)->addWidget(centredPage(content, 132));
    startFocusAt(this, m_export);

    connect(&m_listJob, &LatestJob::failed, m_contents, &ContentsView::showFailure);
    connect(&m_exportJob, &LatestJob::failed, this,
            [this](const QString& message) { m_banner->showMessage(Banner::Kind::Error, message); });
    connect(&m_exportJob, &LatestJob::runningChanged, m_export, &QWidget::setDisabled);
    connect(m_export, &QPushButton::clicked, this, &ExportPage::exportPackage);
    connect(m_formats, &FormatChooser::changed, this, &ExportPage::listEntries);
    connect(&store, &DocumentStore::saved, this, &ExportPage::listEntries);
    connect(&validation, &Validation::statusChanged, this, &ExportPage::followValidation);
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, [this] {
        if (m_waiting) {
            m_waiting.reset();
            m_banner->showMessage(Banner::Kind::Warning, tr("The task was edited while it was being checked, so "
                                                            "nothing was exported."));
        } else if (isVisible()) {
            m_banner->hide();
        }
        listEntries();
    });
}

QLayout* ExportPage::createHeading() {
    m_export->setDefault(true);
    auto* row = new QHBoxLayout;
    row->addWidget(Label::heading(tr("Export a package"), 1.4), 1);
    row->addWidget(m_export);
    return row;
}

QLayout* ExportPage::createValidation() {
    auto* mark = new IconLabel({}, 1.15);
    auto* summary = new Label;
    auto* heading = new QHBoxLayout;
    heading->addWidget(Label::heading(tr("Validation"), 1.1), 1);
    heading->addWidget(mark);
    heading->addWidget(summary);

    auto* problems = new ProblemsView(m_validation);
    connect(problems, &ProblemsView::activated, this, &ExportPage::problemActivated);
    auto* frame = new QFrame;
    frame->setFrameShape(QFrame::StyledPanel);
    tightColumn(frame)->addWidget(problems);

    const auto update = [this, mark, summary, frame] {
        mark->setIcon(problemSummaryIcon(m_validation));
        summary->setText(problemSummary(m_validation));
        const auto rows = static_cast<int>(std::clamp<qsizetype>(m_validation.problems().size(), 1, 4));
        frame->setFixedHeight(fontMetrics().height() * (1 + (2 * rows)));
    };
    connect(&m_validation, &Validation::statusChanged, this, update);
    update();

    auto* column = new QVBoxLayout;
    column->addLayout(heading);
    column->addWidget(frame);
    return column;
}

void ExportPage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    listEntries();
}

PackageOptions ExportPage::options() const {
    PackageOptions chosen = m_formats->options();
    chosen.taskId =
        m_store.folder().isEmpty() ? folderNameFor(m_document.task().name) : QDir(m_store.folder()).dirName();
    chosen.runOptions = m_runs.options();
    return chosen;
}

bool ExportPage::hasErrors() const {
    return m_validation.count(Problem::Severity::Error) > 0;
}

void ExportPage::listEntries() {
    if (!isVisible()) {
        return;
    }
    m_formats->setDetectsRegions(m_document.task().regionsMode == RegionsMode::Auto);
    m_contents->showWaiting();
    m_listJob.start([snapshot = m_document.snapshot(), chosen = options()](
                        const std::stop_token& stop) { return makePackage(snapshot.toTask(), chosen, stop); },
                    [this](const std::optional<Package>& package) { m_contents->showPackage(*package); });
}

bool ExportPage::confirmErrors() {
    QMessageBox question(QMessageBox::Warning, tr("Export"),
                         tr("The task has errors, so students may get wrong verdicts."), QMessageBox::Cancel, this);
    const QPushButton* anyway = question.addButton(tr("Export Anyway"), QMessageBox::AcceptRole);
    question.setDefaultButton(QMessageBox::Cancel);
    question.exec();
    return question.clickedButton() == anyway;
}

QString ExportPage::choosePath(const PackageOptions& chosen) {
    // The format is in the name, so that a package with the solution is not mistaken for the one to hand out.
    const QString name = chosen.taskId + u'-' + packageFormatName(chosen.format) + ".zip";
    const QDir beside = m_store.folder().isEmpty() ? QDir() : QFileInfo(m_store.folder()).dir();
    QFileDialog dialog(this, tr("Export"), beside.absoluteFilePath(name), tr("Zip archives (*.zip)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("zip");
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

void ExportPage::exportPackage() {
    const bool isKnownToFail = hasErrors() && !m_validation.isUnderWay();
    if (m_exportJob.isRunning() || (isKnownToFail && !confirmErrors())) {
        return;
    }
    Request request{options(), {}};
    request.path = choosePath(request.options);
    if (request.path.isEmpty()) {
        return;
    }
    if (isKnownToFail) {
        write(request);
        return;
    }
    m_waiting = request;
    m_banner->showMessage(Banner::Kind::Information, tr("Checking the task before it is exported…"));
    m_banner->addButton(tr("Cancel"), [this] { m_waiting.reset(); });
    followValidation();
}

void ExportPage::followValidation() {
    if (!m_waiting || m_validation.isUnderWay()) {
        return;
    }
    const Request request = *std::exchange(m_waiting, std::nullopt);
    if (m_validation.isComplete() && !hasErrors()) {
        write(request);
        return;
    }
    m_banner->showMessage(Banner::Kind::Warning,
                          hasErrors()
                              ? tr("Nothing was exported: the task has errors, so students may get wrong verdicts.")
                              : tr("Nothing was exported: the task’s runs were stopped before it was fully "
                                   "checked. Run All checks it."));
    m_banner->addButton(tr("Export Anyway"), [this, request] { write(request); });
}

void ExportPage::write(const Request& request) {
    m_banner->showMessage(Banner::Kind::Information, tr("Writing %1…").arg(request.path));
    m_exportJob.start(
        [snapshot = m_document.snapshot(), request](const std::stop_token& stop) {
            if (const std::optional<Package> package = makePackage(snapshot.toTask(), request.options, stop)) {
                writePackage(*package, request.path);
            }
            return request.path;
        },
        [this](const QString& path) { m_banner->showMessage(Banner::Kind::Success, tr("Exported to %1").arg(path)); });
}

} // namespace waymark::ui
