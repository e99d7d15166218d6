#include "ui/suggest/suggestion_panel.h"

#include "core/grading/grader.h"
#include "core/python/runner/code_sandbox.h"
#include "ui/builder/annotation_edits.h"
#include "ui/builder/reviewer.h"
#include "ui/common/empty_state.h"
#include "ui/common/icons.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/document/document.h"
#include "ui/document/runs.h"
#include "ui/suggest/suggestion_card.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QScrollArea>
#include <QStackedWidget>

namespace waymark::ui {
namespace {

QString summaryOf(const Suggestions& found) {
    const QString basis = SuggestionPanel::tr("From %1 good and %2 bad runs.").arg(found.goodRuns).arg(found.badRuns);
    if (found.uncaughtRuns == 0) {
        return SuggestionPanel::tr("%1 Every bad one fails already.").arg(basis);
    }
    return found.uncaughtRuns == 1
               ? SuggestionPanel::tr("%1 One bad run passes today.").arg(basis)
               : SuggestionPanel::tr("%1 %2 bad runs pass today.").arg(basis, QString::number(found.uncaughtRuns));
}

} // namespace

std::vector<MarkedRun> markedSamples(Runs& runs) {
    using enum Runs::Submission::Kind;
    std::vector<MarkedRun> marked;
    for (const Runs::Submission& each : runs.submissions()) {
        if (each.kind == Other) {
            continue;
        }
        const SharedRun known = runs.state(each.key) == Runs::State::Done ? runs.run(each.key) : nullptr;
        const auto load = [known, grader = runs.grader(), files = runs.files(each.key)](
                              const std::stop_token& stop) -> std::shared_ptr<const Footprint> {
            if (known) {
                return {known, &known->footprint()};
            }
            std::optional<Footprint> run = grader.run(files, stop);
            return run ? std::make_shared<const Footprint>(std::move(*run)) : nullptr;
        };
        marked.push_back({each.name.toStdString(), each.kind != FailingSample,
                          each.kind == Solution ? std::string() : each.key.toStdString(), load});
    }
    return marked;
}

SuggestionPanel::SuggestionPanel(Document& document, Runs& runs, QString advice, QWidget* parent)
    : QWidget(parent), m_document(document), m_runs(runs), m_advice(std::move(advice)), m_target(new QComboBox),
      m_summary(Label::hint({})), m_pages(new QStackedWidget), m_note(new EmptyState("suggest", {}, {})),
      m_cards(new QScrollArea) {
    m_target->setAccessibleName(tr("Reference to add to"));
    m_target->setToolTip(m_target->accessibleName());
    m_summary->setObjectName("suggestionSummary");
    m_cards->setFrameShape(QFrame::NoFrame);
    m_cards->setFocusPolicy(Qt::NoFocus);
    m_cards->setWidgetResizable(true);
    m_cards->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_pages->addWidget(m_note);
    m_pages->addWidget(m_cards);
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);

    const int gap = spacing(this);
    auto* top = new QVBoxLayout;
    top->setContentsMargins(gap * 3 / 2, gap, gap, 0);
    top->setSpacing(gap / 2);
    top->addWidget(m_target);
    top->addWidget(m_summary);
    QVBoxLayout* column = tightColumn(this);
    column->addLayout(top);
    column->addWidget(m_pages, 1);

    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::milliseconds(100));
    connect(&m_pause, &QTimer::timeout, this, &SuggestionPanel::start);
    connect(&m_job, &LatestJob::failed, this, [this](const QString& why) { showNote(tr("No suggestions"), why); });
    connect(m_target, &QComboBox::currentIndexChanged, this, &SuggestionPanel::schedule);
    connect(&document.references(), &References::listChanged, this, &SuggestionPanel::listReferences);
    connect(&document.references(), &References::changed, this, &SuggestionPanel::schedule);
    connect(&runs, &Runs::progressed, this, &SuggestionPanel::schedule);
    showNote(tr("Comparing the runs…"), {});
    listReferences();
}

void SuggestionPanel::setFurtherRuns(std::vector<MarkedRun> runs) {
    m_further = std::move(runs);
    schedule();
}

void SuggestionPanel::setReference(ReferenceId reference) {
    m_target->setCurrentIndex(std::max(m_target->findData(qulonglong{reference}), 0));
}

ReferenceId SuggestionPanel::reference() const {
    return m_target->currentData().toULongLong();
}

void SuggestionPanel::listReferences() {
    const ReferenceId before = reference();
    m_target->clear();
    for (const ReferenceEntry& entry : m_document.references().entries()) {
        if (entry.isEditable()) {
            m_target->addItem(icon("reference"), entry.name, qulonglong{entry.id});
        }
    }
    m_target->setVisible(m_target->count() > 1);
    setReference(before);
}

void SuggestionPanel::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    schedule();
}

void SuggestionPanel::schedule() {
    m_job.stop();
    if (m_cards->isAncestorOf(focusWidget())) {
        m_cards->setFocus(); // So that Tab goes on to the first of the next cards.
    }
    if (m_cards->widget() != nullptr) {
        m_cards->widget()->setEnabled(false);
    }
    m_pause.start();
}

void SuggestionPanel::start() {
    if (!isVisible() || m_runs.isBusy()) {
        return;
    }
    std::vector<MarkedRun> marked = markedSamples(m_runs);
    marked.insert(marked.end(), m_further.begin(), m_further.end());
    if (std::ranges::all_of(marked, &MarkedRun::isGood)) {
        showNote(tr("No bad run to compare with"), m_advice);
        return;
    }
    std::vector<Reference> references;
    std::optional<std::size_t> target;
    for (auto& [id, each] : usableReferences(m_document)) {
        target = id == reference() ? references.size() : target;
        references.push_back(std::move(each));
    }
    m_job.start(
        [marked, references, options = m_runs.options(), python = m_document.task().settings.interpreter,
         target](const std::stop_token& stop) {
            return suggest(marked, references, target, sandboxedCodeRunner(options, python, stop), stop);
        },
        [this](const std::optional<Suggestions>& found) { showSuggestions(found.value_or(Suggestions())); });
}

void SuggestionPanel::showSuggestions(const Suggestions& suggestions) {
    if (suggestions.ranked.empty()) {
        showNote(tr("Nothing more sets them apart"),
                 tr("No further value, order or call separates the good runs from the bad. A test with another input "
                    "may."));
        return;
    }
    auto* list = new QWidget;
    QVBoxLayout* column = tightColumn(list);
    for (const Suggestion& suggestion : suggestions.ranked) {
        auto* card = new SuggestionCard(suggestion, suggestions);
        connect(card, &SuggestionCard::chosen, this, [this, annotation = suggestion.annotation] { add(annotation); });
        column->addWidget(card);
    }
    column->addStretch();
    m_cards->setWidget(list);
    list->setBackgroundRole(QPalette::Base);
    m_summary->setText(summaryOf(suggestions));
    m_summary->show();
    m_pages->setCurrentWidget(m_cards);
}

void SuggestionPanel::showNote(const QString& title, const QString& hint) {
    m_note->setText(title, hint);
    m_summary->hide();
    m_pages->setCurrentWidget(m_note);
}

void SuggestionPanel::add(const Annotation& annotation) {
    const Place end = placeNear(m_document.references(), reference(), 0);
    insertAnnotations(m_document, tr("Add Suggestion"), end, {annotation});
}

} // namespace waymark::ui
