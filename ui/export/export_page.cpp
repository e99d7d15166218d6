#include "ui/export/export_page.h"

#include "ui/common/banner.h"
#include "ui/common/icons.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/document/document.h"
#include "ui/document/document_store.h"
#include "ui/document/names.h"
#include "ui/document/validation.h"
#include "ui/problems/problems_view.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QHeaderView>
#include <QMessageBox>
#include <QPushButton>
#include <QTreeWidget>

namespace waymark::ui {
namespace {

enum EntryColumn : std::uint8_t { PathColumn, AudienceColumn, SizeColumn };

} // namespace

ExportPage::ExportPage(Document& document, const DocumentStore& store, Validation& validation, QWidget* parent)
    : QWidget(parent), m_document(document), m_store(store), m_validation(validation), m_banner(new Banner),
      m_export(new QPushButton(tr("Export…"))), m_totals(new Label({}, Tone::Muted)), m_entries(new QTreeWidget) {
    m_entries->setAccessibleName(tr("Files in the package"));
    m_entries->setHeaderLabels({tr("File"), tr("Students"), tr("Size")});
    m_entries->headerItem()->setTextAlignment(SizeColumn, Qt::AlignRight | Qt::AlignVCenter);
    m_entries->setRootIsDecorated(false);
    m_entries->setUniformRowHeights(true);
    m_entries->setTextElideMode(Qt::ElideMiddle);
    m_entries->header()->setStretchLastSection(false);
    m_entries->header()->setSectionResizeMode(PathColumn, QHeaderView::Stretch);

    auto* contentsHeading = new QHBoxLayout;
    contentsHeading->addWidget(Label::heading(tr("Contents"), 1.1), 1);
    contentsHeading->addWidget(m_totals);

    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->addLayout(createHeading());
    column->addSpacing(spacing(this));
    column->addLayout(createValidation());
    column->addSpacing(spacing(this));
    column->addLayout(contentsHeading);
    column->addWidget(m_entries, 1);
    QVBoxLayout* page = tightColumn(this);
    page->addWidget(m_banner);
    page->addWidget(centredPage(content, 110), 1);
    startFocusAt(this, m_export);

    const auto complain = [this](const QString& message) { m_banner->showMessage(Banner::Kind::Error, message); };
    connect(&m_listJob, &LatestJob::failed, m_entries, &QTreeWidget::clear);
    connect(&m_listJob, &LatestJob::failed, this, complain);
    connect(&m_exportJob, &LatestJob::failed, this, complain);
    connect(&m_exportJob, &LatestJob::runningChanged, m_export, &QWidget::setDisabled);
    connect(m_export, &QPushButton::clicked, this, &ExportPage::exportPackage);
    connect(&document.undoStack(), &QUndoStack::indexChanged, m_banner, &QWidget::hide);
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, &ExportPage::listEntries);
    connect(&store, &DocumentStore::saved, this, &ExportPage::listEntries);
}

QLayout* ExportPage::createHeading() {
    auto* words = new QVBoxLayout;
    words->addWidget(Label::heading(tr("Export as STEF"), 1.4));
    words->addWidget(Label::hint(tr("A zip of the whole task in Subato’s format. It holds the solution and the hidden "
                                    "tests, so give it to the platform or to colleagues, never to students.")));
    m_export->setDefault(true);
    auto* row = new QHBoxLayout;
    row->addLayout(words, 1);
    row->addSpacing(4 * spacing(this));
    row->addWidget(m_export, 0, Qt::AlignTop);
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

QString ExportPage::taskId() const {
    return m_store.folder().isEmpty() ? folderNameFor(m_document.task().name) : QDir(m_store.folder()).dirName();
}

void ExportPage::listEntries() {
    if (isVisible()) {
        m_listJob.start([snapshot = m_document.snapshot(),
                         id = taskId()](const std::stop_token&) { return stefEntries(snapshot.toTask(), id); },
                        [this](const QList<PackageEntry>& entries) { showEntries(entries); });
    }
}

void ExportPage::showEntries(const QList<PackageEntry>& entries) {
    m_entries->clear();
    qint64 bytes = 0;
    for (const PackageEntry& entry : entries) {
        auto* row =
            new QTreeWidgetItem(m_entries, {entry.path, entry.visibleToStudents ? tr("Can see it") : tr("Hidden"),
                                            locale().formattedDataSize(entry.content.size(), 1)});
        row->setIcon(AudienceColumn, entry.visibleToStudents ? icon("eye", Tone::Accent) : icon("lock", Tone::Muted));
        row->setTextAlignment(SizeColumn, Qt::AlignRight | Qt::AlignVCenter);
        bytes += entry.content.size();
    }
    m_totals->setText(tr("%1 files, %2. Students can see %3.")
                          .arg(entries.size())
                          .arg(locale().formattedDataSize(bytes, 1))
                          .arg(std::ranges::count(entries, true, &PackageEntry::visibleToStudents)));
}

bool ExportPage::confirmUnready() {
    const bool hasErrors = m_validation.count(Problem::Severity::Error) > 0;
    if (!hasErrors && m_validation.isComplete()) {
        return true;
    }
    QMessageBox question(QMessageBox::Warning, tr("Export"),
                         hasErrors ? tr("The task has errors, so students may get wrong verdicts.")
                                   : tr("The task has not been fully checked yet."),
                         QMessageBox::Cancel, this);
    const QPushButton* anyway = question.addButton(tr("Export Anyway"), QMessageBox::AcceptRole);
    question.setDefaultButton(QMessageBox::Cancel);
    question.exec();
    return question.clickedButton() == anyway;
}

void ExportPage::exportPackage() {
    if (m_exportJob.isRunning() || !confirmUnready()) {
        return;
    }
    const QDir beside = m_store.folder().isEmpty() ? QDir() : QFileInfo(m_store.folder()).dir();
    QFileDialog dialog(this, tr("Export as STEF"), beside.absoluteFilePath(taskId() + ".zip"),
                       tr("Zip archives (*.zip)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("zip");
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    m_exportJob.start(
        [snapshot = m_document.snapshot(), id = taskId(),
         path = dialog.selectedFiles().value(0)](const std::stop_token&) {
            exportStef(snapshot.toTask(), id, path);
            return path;
        },
        [this](const QString& path) { m_banner->showMessage(Banner::Kind::Success, tr("Exported to %1").arg(path)); });
}

} // namespace waymark::ui
