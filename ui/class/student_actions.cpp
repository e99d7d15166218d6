#include "ui/class/student_actions.h"

#include "ui/builder/reviewer.h"
#include "ui/class/class_grid.h"
#include "ui/class/class_session.h"
#include "ui/class/looks.h"
#include "ui/common/icons.h"
#include "ui/common/text.h"
#include "ui/document/document.h"
#include "ui/document/file_edits.h"
#include "ui/document/reference_edits.h"
#include "ui/document/runs.h"
#include "ui/suggest/suggestion_panel.h"

namespace waymark::ui {
namespace {

/// More would crowd the solution and the samples out of the run picker.
constexpr qsizetype maxStudentsInRuns = 5;

MarkedRun markedRunOf(const Batch& batch, int student, bool isGood) {
    return {batch.roster().students[student].name.toStdString(), isGood, std::nullopt,
            [batch, student](const std::stop_token& stop) { return batch.footprint(student, stop); }};
}

/// The part of an annotation at which a run goes wrong, or the whole.
AnnotationId culpritIn(const AnnotationResult& result) {
    if (result.reason == Reason::OrderBroken && result.reversed) {
        return result.reversed->later;
    }
    const auto unmet = std::ranges::find(result.children, false, &AnnotationResult::isMet);
    return result.reason == Reason::ChildUnmet && unmet != result.children.end() ? culpritIn(*unmet) : result.id;
}

/// What best sets the first run apart from the bad ones, with the prohibitions of the reference that it came closest
/// to, as far as it keeps them: a second method is no licence to call what the task is about.
Reference referenceFrom(std::span<const MarkedRun> runs, const Reference& closest, const ReferenceResult& result,
                        const std::stop_token& stop) {
    Reference reference;
    const Suggestions found = suggest(runs, {}, std::nullopt, {}, stop).value_or(Suggestions());
    const auto best = std::ranges::find_if(
        found.ranked, [](const Suggestion& each) { return !each.annotation.is<ForbidCallAnnotation>(); });
    if (best == found.ranked.end()) {
        throw Error(StudentActions::tr("Nothing in this run sets it apart from the bad ones, so a reference that it "
                                       "satisfies would let them pass too.")
                        .toStdString());
    }
    reference.annotations.push_back(best->annotation);
    double replacedPoints = 0;
    for (std::size_t row = 0; row < closest.annotations.size(); ++row) {
        if (result.results[row].isMet() && !result.results[row].step) {
            renewIds(reference.annotations.emplace_back(closest.annotations[row]));
        } else if (result.results[row].counts) {
            replacedPoints += closest.annotations[row].points;
        }
    }
    // Or the prohibitions alone would earn a larger share here, and raise the scores of those who fit neither.
    reference.annotations.front().points = replacedPoints;
    return reference;
}

} // namespace

std::vector<MarkedRun> markedStudents(ClassSession& session) {
    const ClassModel& results = session.model();
    std::vector<MarkedRun> runs;
    for (int student = 0; student < results.rowCount() && !session.isOutdated(); ++student) {
        if (results.mark(student) != ClassModel::Mark::None && results.grade(student) != nullptr) {
            runs.push_back(markedRunOf(*session.batch(), student, results.mark(student) == ClassModel::Mark::Good));
        }
    }
    return runs;
}

/// A student's files, with the very run that was graded if that still holds.
struct StudentActions::Work {
    QString name;
    FileMap files;
    SharedRun run;

    static Work of(const Batch& batch, int student, bool withRun, const std::stop_token& stop) {
        Work work{batch.roster().students[student].name, batch.files(student)};
        if (auto footprint = withRun ? batch.footprint(student, stop) : nullptr) {
            work.run = std::make_shared<const LoadedRun>(std::move(footprint), work.name);
        }
        return work;
    }
};

StudentActions::StudentActions(Document& document, Runs& runs, ClassSession& session, ClassGrid& grid, QObject* parent)
    : QObject(parent), openRun(new QAction(icon("reference"), tr("&Open on the Timeline"), this)),
      markGood(new QAction(icon("good", Tone::Met), tr("Mark &Good"), this)),
      markBad(new QAction(icon("bad", Tone::Unmet), tr("Mark &Bad"), this)),
      keepAsPassing(new QAction(tr("Keep as a Sample That Should &Pass"), this)),
      keepAsFailing(new QAction(tr("Keep as a Sample That Should &Fail"), this)),
      startReference(new QAction(icon("plus"), tr("Start a &Reference from This Run"), this)),
      runAgain(new QAction(icon("refresh"), tr("Run &Again"), this)), m_document(document), m_runs(runs),
      m_session(session), m_grid(grid) {
    openRun->setIconText(tr("Timeline"));
    openRun->setToolTip(tr("Open this run on the timeline, at the test or annotation of the current cell (Enter)"));
    markGood->setIconText(tr("Good"));
    markGood->setToolTip(tr("Have Suggest look for what these students meet (Ctrl+G)"));
    markGood->setShortcut(Qt::CTRL | Qt::Key_G);
    markBad->setIconText(tr("Bad"));
    markBad->setToolTip(tr("Have Suggest look for what these students fail (Ctrl+B)"));
    markBad->setShortcut(Qt::CTRL | Qt::Key_B);
    for (QAction* action : {markGood, markBad}) {
        action->setCheckable(true);
    }
    connect(openRun, &QAction::triggered, this, &StudentActions::openCurrent);
    connect(markGood, &QAction::triggered, this, [this] { toggleMark(ClassModel::Mark::Good); });
    connect(markBad, &QAction::triggered, this, [this] { toggleMark(ClassModel::Mark::Bad); });
    connect(keepAsPassing, &QAction::triggered, this, [this] { keepCurrent(true); });
    connect(keepAsFailing, &QAction::triggered, this, [this] { keepCurrent(false); });
    connect(startReference, &QAction::triggered, this, &StudentActions::startReferenceFromCurrent);
    connect(runAgain, &QAction::triggered, this, [this] { m_session.runAgain(m_grid.selectedStudents()); });

    connect(&grid, &ClassGrid::activated, openRun, &QAction::trigger);
    connect(grid.selectionModel(), &QItemSelectionModel::selectionChanged, this, &StudentActions::update);
    connect(grid.selectionModel(), &QItemSelectionModel::currentChanged, this, &StudentActions::update);
    connect(&session.model(), &ClassModel::resultsChanged, this, &StudentActions::update);
    connect(&session, &ClassSession::statusChanged, this, &StudentActions::update);
    connect(&m_job, &LatestJob::failed, this, &StudentActions::failed);
    update();
}

void StudentActions::update() {
    const ClassModel& results = m_session.model();
    const QList<int> selected = m_grid.selectedStudents();
    for (const auto& [action, mark] : {std::pair(markGood, ClassModel::Mark::Good), {markBad, ClassModel::Mark::Bad}}) {
        action->setEnabled(!selected.isEmpty());
        action->setChecked(!selected.isEmpty() && std::ranges::all_of(selected, [&results, wanted = mark](int student) {
            return results.mark(student) == wanted;
        }));
    }
    const int student = m_grid.currentStudent();
    for (QAction* action : {openRun, keepAsPassing, keepAsFailing, runAgain}) {
        action->setEnabled(student >= 0);
    }
    const Grade* grade = student >= 0 ? results.grade(student) : nullptr;
    startReference->setEnabled(grade != nullptr && resultOf(*grade) == GradeResult::FitsNoReference &&
                               !m_session.isOutdated() && m_session.obstacle().isEmpty() &&
                               m_session.activity() != ClassSession::Activity::Scoring);
}

void StudentActions::toggleMark(ClassModel::Mark mark) {
    const bool isWanted = (mark == ClassModel::Mark::Good ? markGood : markBad)->isChecked();
    m_session.model().setMark(m_grid.selectedStudents(), isWanted ? mark : ClassModel::Mark::None);
    update();
}

QString StudentActions::addToRuns(Work work) {
    // The task may have been edited while the run was on its way.
    QString key = m_runs.addSubmission(work.name, work.files, m_session.isOutdated() ? nullptr : std::move(work.run));
    m_added.removeAll(key);
    m_added << key;
    if (m_added.size() > maxStudentsInRuns) {
        m_runs.removeSubmission(m_added.takeFirst());
    }
    return key;
}

void StudentActions::openCurrent() {
    const int student = m_grid.currentStudent();
    const Grade* grade = m_session.model().grade(student);
    const ClassModel::Heading* column = m_session.model().heading(m_grid.currentIndex().column());
    QString test;
    AnnotationId annotation = 0;
    if (column != nullptr && !column->criterion.reference) {
        test = column->title;
    } else if (column != nullptr && grade != nullptr) {
        annotation = culpritIn(grade->references[*column->criterion.reference].results[column->criterion.position]);
    }
    const bool hasRun = grade != nullptr && !m_session.isOutdated();
    m_job.start(
        [batch = *m_session.batch(), student, hasRun](const std::stop_token& stop) {
            return Work::of(batch, student, hasRun, stop);
        },
        [this, test, annotation](Work work) { Q_EMIT runRequested(addToRuns(std::move(work)), test, annotation); });
}

void StudentActions::keepCurrent(bool shouldPass) {
    m_job.start([batch = *m_session.batch(), student = m_grid.currentStudent()](
                    const std::stop_token& stop) { return Work::of(batch, student, false, stop); },
                [this, shouldPass](const Work& work) {
                    try {
                        // A task is passed on to others, so it should not name students.
                        const QString location = addSample(m_document, "from-class", shouldPass, work.files);
                        Q_EMIT succeeded(tr("The work of %1 is now the sample %2.").arg(work.name, location));
                    } catch (const Error& error) {
                        Q_EMIT failed(toQString(error.what()));
                    }
                });
}

void StudentActions::startReferenceFromCurrent() {
    const int student = m_grid.currentStudent();
    const Grade& grade = *m_session.model().grade(student);
    std::vector<MarkedRun> runs = markedSamples(m_runs);
    std::ranges::move(markedStudents(m_session), std::back_inserter(runs));
    const MarkedRun own = markedRunOf(*m_session.batch(), student, true);
    std::erase_if(runs, [&](const MarkedRun& run) { return run.isGood || (!run.submission && run.name == own.name); });
    runs.insert(runs.begin(), own);
    const auto nearest = usableReferences(m_document)[*grade.chosenReference];
    m_job.start(
        [batch = *m_session.batch(), student, runs, closest = nearest.second,
         result = grade.references[*grade.chosenReference]](const std::stop_token& stop) {
            return std::pair(referenceFrom(runs, closest, result, stop), Work::of(batch, student, true, stop));
        },
        [this, name = m_document.references().find(nearest.first)->name](std::pair<Reference, Work> made) {
            // `NAME-2` comes after NAME, so that those who fit neither still get the older one's messages.
            const ReferenceId id = addReference(m_document, name, std::move(made.first));
            const AnnotationId first = m_document.references().childrenOf(id, 0).front().id;
            Q_EMIT runRequested(addToRuns(std::move(made.second)), {}, first);
        });
}

} // namespace waymark::ui
