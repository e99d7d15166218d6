#include "ui/reference/reference_page.h"

#include "ui/builder/annotation_model.h"
#include "ui/builder/annotation_panel.h"
#include "ui/builder/annotation_tree.h"
#include "ui/builder/builder_panel.h"
#include "ui/builder/explanation_view.h"
#include "ui/builder/inspector.h"
#include "ui/builder/reviewer.h"
#include "ui/common/banner.h"
#include "ui/common/drops.h"
#include "ui/common/empty_state.h"
#include "ui/common/icons.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/document/document.h"
#include "ui/reference/pointing_actions.h"
#include "ui/reference/run_picker.h"
#include "ui/reference/verdict_strip.h"
#include "ui/run/output/output_view.h"
#include "ui/run/run_cursor.h"
#include "ui/run/source/source_view.h"
#include "ui/run/timeline/timeline_panel.h"
#include "ui/run/timeline/timeline_view.h"
#include "ui/run/variables/variables_view.h"
#include "ui/suggest/suggestion_panel.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QShortcut>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

namespace waymark::ui {
namespace {

/// The parts share the room by their weights, however small the splitter is at first.
QSplitter* splitterOf(Qt::Orientation orientation, const QList<std::pair<QWidget*, int>>& parts, const QString& key) {
    auto* splitter = new QSplitter(orientation);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const auto& [part, weight] : parts) {
        splitter->addWidget(part);
        sizes.append(weight * 100);
    }
    splitter->setSizes(sizes);
    rememberSizes(splitter, key);
    return splitter;
}

} // namespace

ReferencePage::ReferencePage(Document& document, Runs& runs, QWidget* parent)
    : QWidget(parent), m_document(document), m_runs(runs), m_cursor(new RunCursor(this)),
      m_reviewer(new Reviewer(document, runs, this)), m_builder(new BuilderPanel(document, runs)),
      m_picker(new RunPicker(document, runs)), m_verdict(new VerdictStrip), m_notice(new Banner),
      m_outdated(new Banner), m_source(new QStackedWidget), m_noRun(new EmptyState("play", {}, {})),
      m_tabs(new QTabWidget), m_annotation(new AnnotationPanel(document)), m_output(new OutputView(m_cursor)),
      m_feedback(new QPlainTextEdit), m_timeline(new TimelinePanel(m_cursor)),
      m_compare(new QAction(icon("side-by-side"), tr("Compare"), this)),
      m_suggest(new QAction(icon("suggest"), tr("Suggest"), this)),
      m_suggestions(new SuggestionPanel(
          document, runs, tr("Add a sample that should fail, such as a right answer by the wrong method."))) {
    createLayout();
    createTimelineTools();
    connectBuilder();
    connectRun();
    connect(m_reviewer, &Reviewer::reviewed, this, &ReferencePage::showReview);
    startFocusAt(this, m_builder->tree());
    followSelection();
    followRun();
}

QWidget* ReferencePage::createRunPane() {
    QPushButton* again = m_noRun->addButton(tr("Run"));
    connect(again, &QPushButton::clicked, &m_runs, &Runs::runAll);
    connect(&m_runs, &Runs::progressed, again, [this, again] { again->setVisible(!m_runs.isBusy()); });
    again->setVisible(!m_runs.isBusy());
    m_source->addWidget(m_noRun);
    m_source->addWidget(new SourceView(m_cursor));

    m_outdated->setObjectName("outdated");
    m_outdated->setClosable(false);

    auto* pane = new QWidget;
    QVBoxLayout* column = tightColumn(pane);
    column->addWidget(headerStrip({m_picker}));
    column->addWidget(m_notice);
    column->addWidget(m_outdated);
    column->addWidget(m_verdict);
    column->addWidget(m_source, 1);
    acceptDroppedPaths(pane, [this](const QStringList& paths) { m_picker->tryPaths(paths); });
    return pane;
}

QWidget* ReferencePage::createTabs() {
    m_feedback->setAccessibleName(tr("Feedback as the student sees it"));
    m_feedback->setPlaceholderText(tr("What the student is told appears here once the submission has run."));
    m_feedback->setReadOnly(true);
    m_feedback->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_feedback->setFrameShape(QFrame::NoFrame);
    m_feedback->setFont(codeFont());
    m_feedback->document()->setDocumentMargin(spacing(this));

    m_tabs->setMinimumWidth(32 * spacing(this));
    m_tabs->setDocumentMode(true);
    m_tabs->setUsesScrollButtons(false);
    m_tabs->setElideMode(Qt::ElideRight);
    m_tabs->tabBar()->setExpanding(true);
    m_tabs->tabBar()->setAccessibleName(tr("Details"));
    m_tabs->addTab(m_annotation, tr("Annotation"));
    m_tabs->addTab(new VariablesView(m_cursor), tr("Variables"));
    m_tabs->addTab(m_output, tr("Output"));
    m_tabs->setTabToolTip(m_tabs->addTab(m_feedback, tr("Feedback")), tr("Exactly what the student gets"));
    return m_tabs;
}

QWidget* ReferencePage::createSidePane() {
    auto* close = new QAction(icon("close", Tone::Muted), tr("Close Suggestions"), this);
    auto* suggestions = new QWidget;
    QVBoxLayout* column = tightColumn(suggestions);
    column->addWidget(headerStrip({Label::heading(tr("Suggestions")), nullptr, toolButton(close)}));
    column->addWidget(m_suggestions, 1);
    auto* pane = new QStackedWidget;
    pane->addWidget(createTabs());
    pane->addWidget(suggestions);

    m_suggest->setCheckable(true);
    m_suggest->setToolTip(tr("Propose annotations that tell the samples that should pass from those that should fail"));
    connect(m_suggest, &QAction::toggled, pane, &QStackedWidget::setCurrentIndex);
    // Whoever picks or makes an annotation wants to see it.
    const auto showTabs = [this] { m_suggest->setChecked(false); };
    connect(close, &QAction::triggered, this, showTabs);
    connect(m_builder->tree(), &AnnotationTree::picked, this, showTabs);
    connect(m_builder, &BuilderPanel::pointed, this, showTabs);
    connect(m_builder, &BuilderPanel::editRequested, this, showTabs);
    connect(m_verdict, &VerdictStrip::messageRequested, this, showTabs);
    connect(m_verdict, &VerdictStrip::failureRequested, this, showTabs);
    return pane;
}

void ReferencePage::createLayout() {
    QSplitter* panes =
        splitterOf(Qt::Horizontal, {{m_builder, 32}, {createRunPane(), 38}, {createSidePane(), 30}}, "reference/panes");
    tightColumn(this)->addWidget(splitterOf(Qt::Vertical, {{panes, 56}, {m_timeline, 44}}, "reference/rows"));
}

void ReferencePage::createTimelineTools() {
    auto* pointing = new PointingActions(m_cursor, m_runs, this);
    connect(pointing, &PointingActions::chosen, m_builder, &BuilderPanel::take);
    m_compare->setCheckable(true);
    m_compare->setToolTip(tr("Show the solution’s run beside this one, with the first difference marked"));
    connect(m_compare, &QAction::toggled, this, &ReferencePage::followRun);
    for (QAction* action : {pointing->requireAction(), pointing->forbidAction(), m_suggest, m_compare}) {
        addAction(action);
        m_timeline->addToolWidget(toolButton(action, Qt::ToolButtonTextBesideIcon));
    }
}

void ReferencePage::connectBuilder() {
    connect(m_builder, &BuilderPanel::selectionChanged, this, &ReferencePage::followSelection);
    connect(m_builder, &BuilderPanel::pointed, this, [this] {
        // Someone who is picking values among the variables is not done with them.
        if (!m_tabs->currentWidget()->isAncestorOf(focusWidget())) {
            m_tabs->setCurrentWidget(m_annotation);
        }
    });
    connect(m_builder, &BuilderPanel::editRequested, this, [this] {
        m_tabs->setCurrentWidget(m_annotation);
        m_annotation->inspector()->startEditing();
    });
    connect(m_builder->tree(), &AnnotationTree::picked, this, [this] { send(Errand::GoToSelection); });
    connect(m_annotation->explanation(), &ExplanationView::placeClicked, this, &ReferencePage::goTo);
    connect(m_verdict, &VerdictStrip::messageRequested, this, &ReferencePage::writeFailureMessage);
    const auto goToFailure = [this] { send(Errand::GoToFailure); };
    connect(m_verdict, &VerdictStrip::failureRequested, this, goToFailure);
    new QShortcut(Qt::Key_F8, this, this, goToFailure, Qt::WidgetWithChildrenShortcut);
}

void ReferencePage::connectRun() {
    connect(m_picker, &RunPicker::picked, this, [this] {
        m_notice->hide();
        followRun();
        send(Errand::GoToFailure);
    });
    connect(m_picker, &RunPicker::editRequested, this, &ReferencePage::editRequested);
    connect(m_picker, &RunPicker::failed, this,
            [this](const QString& message) { m_notice->showMessage(Banner::Kind::Error, message); });
    const auto followIfShown = [this](const QString& key) {
        if (key == m_picker->current() || key == Runs::solutionKey) {
            followRun();
        }
    };
    connect(&m_runs, &Runs::runChanged, this, followIfShown);
    connect(&m_runs, &Runs::stateChanged, this, followIfShown);
    connect(m_cursor, &RunCursor::playheadMoved, this, &ReferencePage::followPlayhead);
    connect(m_timeline, &TimelinePanel::markClicked, this, [this](quint64 id) {
        m_builder->tree()->select({id});
        m_tabs->setCurrentWidget(m_annotation);
    });
}

void ReferencePage::reveal(const QString& reference, AnnotationId annotation) {
    if (const ReferenceEntry* entry = m_document.references().findByName(reference)) {
        m_builder->reveal(entry->id, annotation);
        m_suggest->setChecked(false);
        m_tabs->setCurrentWidget(m_annotation);
        send(Errand::GoToSelection);
    }
}

void ReferencePage::showRun(const QString& key) {
    m_picker->setCurrent(key);
}

void ReferencePage::showRunAt(const QString& key, const QString& test, AnnotationId annotation) {
    m_suggest->setChecked(false);
    showRun(key);
    if (const References& references = m_document.references(); references.annotation(annotation) != nullptr) {
        m_builder->reveal(references.placeOf(annotation).reference, annotation);
        m_tabs->setCurrentWidget(m_annotation);
        send(Errand::ZoomToSelection);
    } else if (!test.isEmpty()) {
        m_wantedTest = test;
        send(Errand::GoToTest);
    }
}

void ReferencePage::followSelection() {
    const AnnotationTree* tree = m_builder->tree();
    m_annotation->setAnnotations(tree->selectedIds());
    m_suggestions->setReference(m_builder->model()->reference());
    m_reviewer->setViewpoint({m_builder->model()->reference(), tree->currentId(), m_picker->current()});
}

void ReferencePage::followRun() {
    const QString& key = m_picker->current();
    const SharedRun run = m_runs.run(key);
    const SharedRun solution = m_runs.run(Runs::solutionKey);
    if (run != m_cursor->run()) {
        m_cursor->setRun(run);
        m_annotation->inspector()->offerNamesOf({solution, run});
    }
    m_compare->setEnabled(key != Runs::solutionKey);
    m_cursor->setComparedRun(m_compare->isChecked() && m_compare->isEnabled() ? solution : nullptr);
    m_source->setCurrentIndex(run ? 1 : 0);
    const auto isOutdated = [this](const QString& each) {
        return m_runs.run(each) && m_runs.state(each) == Runs::State::Idle;
    };
    if (isOutdated(key) || isOutdated(Runs::solutionKey)) {
        m_outdated->showMessage(Banner::Kind::Warning,
                                tr("Running was stopped, so these verdicts may be out of date."));
        m_outdated->addButton(tr("Run"), [this] { m_runs.runAll(); });
    } else {
        m_outdated->hide();
    }
    if (!run) {
        QString title = tr("Running…");
        QString hint = tr("The tests run in a sandbox while every value is recorded.");
        if (m_runs.state(key) == Runs::State::Failed) {
            title = tr("It could not be run");
            hint = m_runs.error(key);
        } else if (m_runs.state(key) == Runs::State::Idle) {
            title = tr("It has not run");
            hint = tr("Run it to see what it computes.");
        }
        m_noRun->setText(title, hint);
        m_timeline->setPlaceholder(tr("No run yet"), tr("The values that it computes will appear here."));
    }
    followSelection();
}

void ReferencePage::followPlayhead() {
    const Review& review = m_reviewer->review();
    if (m_isMovingPlayhead || review.run != m_cursor->run()) {
        return;
    }
    m_errand = Errand::None;
    AnnotationId found = 0;
    for (const Mark& mark : review.marks.marks) {
        if (mark.step == m_cursor->playhead() && (found == 0 || mark.id == review.viewpoint.annotation)) {
            found = mark.id;
        }
    }
    if (found != 0 && m_builder->tree()->selectedIds().size() <= 1) {
        m_builder->tree()->select({found});
    }
}

void ReferencePage::showReview() {
    const Review& review = m_reviewer->review();
    m_builder->model()->setStandings(review.onSolution, review.onRun);
    m_annotation->explanation()->setExplanation(review.explanation, review.run ? review.run->name() : QString());
    m_verdict->setReview(review);
    m_timeline->setMarks(review.marks);
    if (m_feedback->toPlainText() != review.report) {
        m_feedback->setPlainText(review.report);
    }
    runErrand();
}

void ReferencePage::send(Errand errand) {
    m_errand = errand;
    runErrand();
}

void ReferencePage::runErrand() {
    const Review& review = m_reviewer->review();
    if (m_reviewer->isBusy() || !review.grade) {
        return;
    }
    const Errand errand = std::exchange(m_errand, Errand::None);
    if ((errand == Errand::GoToSelection || errand == Errand::ZoomToSelection) && review.explanation &&
        review.explanation->step) {
        if (errand == Errand::ZoomToSelection) {
            zoomToTestAt(*review.explanation->step);
        }
        goTo(*review.explanation->step);
    } else if (errand == Errand::GoToTest) {
        goToTest();
    } else if (errand == Errand::GoToFailure && !review.grade->passed && !review.run->footprint().failures.empty()) {
        // What a run that broke off did not get to is beside the point.
        m_tabs->setCurrentWidget(m_output);
        goTo(std::max<Step>(review.run->footprint().failures.front().step, 1) - 1);
    } else if (errand == Errand::GoToFailure && review.culprit != 0) {
        m_builder->tree()->select({review.culprit});
        m_tabs->setCurrentWidget(m_annotation);
        send(Errand::ZoomToSelection);
    } else if (errand == Errand::GoToFailure && !review.grade->passed) {
        m_tabs->setCurrentWidget(m_output);
    }
}

void ReferencePage::zoomToTestAt(Step step) {
    // A test that has this share of the timeline can be read where it is, among the others.
    constexpr Step legibleShare = 4;
    const Footprint& footprint = m_cursor->run()->footprint();
    for (const StepRange steps : stepsOfTest(footprint, footprint.testAt(step))) {
        if (steps.contains(step) && steps.size() < footprint.stepCount() / legibleShare) {
            m_timeline->view()->zoomTo(steps);
        }
    }
}

void ReferencePage::goToTest() {
    const Footprint& footprint = m_cursor->run()->footprint();
    const std::optional<TestId> test = footprint.findTest(m_wantedTest.toStdString());
    const bool hasPassed = test && footprint.tests[*test].outcome == Outcome::Passed;
    std::vector<StepRange> stretches = test ? stepsOfTest(footprint, *test) : std::vector<StepRange>();
    std::erase_if(stretches, [](StepRange steps) { return steps.empty(); });
    if (!stretches.empty()) {
        m_timeline->view()->zoomTo({stretches.front().begin, stretches.back().end});
        goTo(hasPassed ? stretches.front().begin : stretches.back().end - 1);
    }
    if (!hasPassed) {
        m_tabs->setCurrentWidget(m_output);
    }
}

void ReferencePage::goTo(Step step) {
    const QScopedValueRollback moving(m_isMovingPlayhead, true);
    m_cursor->setPlayhead(step);
}

void ReferencePage::writeFailureMessage() {
    // A message on the top-level annotation is given whichever of its parts is missed.
    const References& references = m_document.references();
    AnnotationId id = m_reviewer->review().culprit;
    while (references.annotation(id) != nullptr && references.placeOf(id).parent != 0) {
        id = references.placeOf(id).parent;
    }
    m_builder->tree()->select({id});
    m_tabs->setCurrentWidget(m_annotation);
    m_annotation->inspector()->startEditing("failureMessage");
}

} // namespace waymark::ui
