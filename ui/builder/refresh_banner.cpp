#include "ui/builder/refresh_banner.h"

#include "ui/builder/annotation_edits.h"
#include "ui/common/icons.h"
#include "ui/common/labels.h"
#include "ui/common/text.h"
#include "ui/document/document.h"
#include "ui/document/runs.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QPushButton>
#include <QTreeWidget>

namespace waymark::ui {
namespace {

/// By Origin::submission.
std::map<std::string, SharedRun> runsToTakeFrom(const Runs& runs) {
    std::map<std::string, SharedRun> current;
    for (const Runs::Submission& submission : runs.submissions()) {
        const SharedRun run = runs.state(submission.key) == Runs::State::Done ? runs.run(submission.key) : nullptr;
        const std::string origin = submission.key == Runs::solutionKey ? std::string() : submission.key.toStdString();
        if (run && canRefreshFrom(run->footprint(), origin)) {
            current.emplace(origin, run);
        }
    }
    return current;
}

/// `samples` are the task's. Only a refresh that was asked for speaks of a sample without a run.
Refresh refreshFrom(const std::map<std::string, SharedRun>& runs, const QList<Sample>& samples,
                    std::span<const Annotation> annotations, bool isRequested) {
    std::map<std::string, Pointer> pointers;
    for (const auto& [submission, run] : runs) {
        pointers.try_emplace(submission, run->index(), run->lanes(), submission);
    }
    return refresh(annotations, [&](const std::string& submission) {
        const auto found = pointers.find(submission);
        if (found == pointers.end() && isRequested) {
            const bool exists = std::ranges::count(samples, toQString(submission), &Sample::location) > 0;
            throw Error((exists ? RefreshBanner::tr("Its sample has not run to its end.")
                                : RefreshBanner::tr("Its sample is no longer in the task."))
                            .toStdString());
        }
        return found != pointers.end() ? &found->second : nullptr;
    });
}

QTreeWidget* tableOf(const std::vector<RefreshChange>& changes) {
    auto* table = new QTreeWidget;
    table->setAccessibleName(RefreshBanner::tr("Changes"));
    table->setHeaderLabels({RefreshBanner::tr("Change"), RefreshBanner::tr("Before"), RefreshBanner::tr("Now")});
    table->setUniformRowHeights(true);
    const std::array<std::pair<QString, QIcon>, 4> looks{
        {{RefreshBanner::tr("Changed"), icon("refresh", Tone::Accent)},
         {RefreshBanner::tr("Added"), icon("plus", Tone::Met)},
         {RefreshBanner::tr("Removed"), icon("minus", Tone::Unmet)},
         {RefreshBanner::tr("Left"), icon("warning", Tone::Undecided)}}};
    QTreeWidgetItem* group = nullptr;
    for (const RefreshChange& change : changes) {
        if (group == nullptr || group->text(0) != toQString(change.place)) {
            group = new QTreeWidgetItem(table, {toQString(change.place)});
            group->setFirstColumnSpanned(true);
        }
        const auto& [word, picture] = looks.at(static_cast<std::size_t>(change.kind));
        auto* row = new QTreeWidgetItem(group, {word, toQString(change.before), toQString(change.after)});
        row->setIcon(0, picture);
        for (const int column : {1, 2}) {
            row->setFont(column, change.kind == RefreshChange::Kind::Lost ? table->font() : codeFont());
            row->setToolTip(column, plainToolTip(row->text(column)));
        }
    }
    table->expandAll();
    table->header()->setSectionResizeMode(QHeaderView::Stretch);
    table->header()->setSectionResizeMode(0, QHeaderView::Fixed);
    table->header()->resizeSection(0, 20 * spacing(table));
    return table;
}

} // namespace

RefreshBanner::RefreshBanner(Document& document, const Runs& runs, QWidget* parent)
    : Banner(parent), m_document(document), m_runs(runs) {
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &RefreshBanner::start);
    connect(&runs, &Runs::runChanged, this, &RefreshBanner::schedule);
    connect(&document.references(), &References::changed, this, &RefreshBanner::schedule);
    schedule();
}

void RefreshBanner::refreshNow() {
    m_isRequested = true;
    schedule();
}

void RefreshBanner::schedule() {
    m_job.stop();
    m_pause.start(std::chrono::milliseconds(m_isRequested ? 0 : 300));
}

void RefreshBanner::start() {
    auto runs = runsToTakeFrom(m_runs);
    if (m_isRequested && !runs.contains({})) {
        m_isRequested = false;
        m_announced.clear();
        showMessage(Kind::Warning, tr("Values can be refreshed once the solution has run and passed its tests."));
        return;
    }
    auto annotations = std::make_shared<std::vector<Annotation>>();
    for (const ReferenceEntry& entry : m_document.references().entries()) {
        if (entry.isEditable()) {
            std::ranges::copy(entry.reference.annotations, std::back_inserter(*annotations));
        }
    }
    m_job.start([runs = std::move(runs), samples = m_document.task().samples, annotations, isRequested = m_isRequested](
                    const std::stop_token&) { return refreshFrom(runs, samples, *annotations, isRequested); },
                [this](Refresh found) {
                    if (!std::exchange(m_isRequested, false)) {
                        announce(found);
                    } else if (found.changes.empty()) {
                        showMessage(Kind::Success, tr("Every value is up to date."));
                    } else {
                        const bool changesAnything = found.changesAnything();
                        if (changesAnything) {
                            reviseAnnotations(m_document, tr("Refresh Values"), std::move(found.annotations));
                        }
                        hide();
                        showChanges(found.changes, changesAnything);
                    }
                });
}

void RefreshBanner::announce(const Refresh& found) {
    if (found.changes.empty()) {
        hide();
    } else if (found.changes != m_announced && found.changesAnything()) {
        showMessage(Kind::Warning, tr("The run no longer gives the values that were taken from it."));
        addButton(tr("Refresh"), [this] { refreshNow(); });
    } else if (found.changes != m_announced) {
        showMessage(Kind::Warning, tr("Some values came from a place that is no longer in the run."));
        addButton(tr("Show"), [this] { showChanges(m_announced, false); });
    }
    m_announced = found.changes;
}

void RefreshBanner::showChanges(const std::vector<RefreshChange>& changes, bool canUndo) {
    auto* dialog = new QDialog(window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(canUndo ? tr("Values Refreshed") : tr("Values Left as They Were"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok);
    connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    if (canUndo) {
        QUndoStack& stack = m_document.undoStack();
        QPushButton* undo = buttons->addButton(tr("Undo"), QDialogButtonBox::ActionRole);
        connect(undo, &QPushButton::clicked, dialog, &QDialog::reject);
        connect(undo, &QPushButton::clicked, &stack, &QUndoStack::undo);
        connect(&stack, &QUndoStack::indexChanged, undo, &QWidget::hide);
    }
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(Label::hint(canUndo
                                      ? tr("Whatever stays has kept its messages, points and other options.")
                                      : tr("These still count as they are. To renew one, delete it and point again.")));
    column->addWidget(tableOf(changes));
    column->addWidget(buttons);
    dialog->resize(90 * spacing(this), 50 * spacing(this));
    buttons->button(QDialogButtonBox::Ok)->setFocus();
    dialog->open();
}

} // namespace waymark::ui
