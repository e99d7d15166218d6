#include "core/grading/run_checker.h"

#include "core/annotation/description.h"
#include "core/authoring/inputs.h"
#include "core/authoring/refresh.h"
#include "core/footprint/cells.h"
#include "core/grading/grader.h"
#include "core/notebook/notebook.h"

#include <QCoreApplication>

#include <algorithm>

namespace waymark {
namespace {

struct CheckerText {
    Q_DECLARE_TR_FUNCTIONS(RunChecker)
};

QString titleOf(const Annotation& annotation) {
    return QString::fromStdString(annotation.name.empty() ? describe(annotation) : annotation.name);
}

void addInputProblems(std::span<const Annotation> annotations, const QString& location, Evaluator& evaluator,
                      QList<Problem>& problems) {
    for (const Annotation& annotation : annotations) {
        if (isMetByInputs(annotation, evaluator)) {
            problems.append({.severity = Problem::Severity::Warning,
                             .message = CheckerText::tr("The tests' inputs alone satisfy “%1”, whatever the code does.")
                                            .arg(titleOf(annotation)),
                             .location = location,
                             .annotation = annotation.id});
        } else if (!orderOf(annotation.kind)) { // An order may well start from the input.
            addInputProblems(annotation.children, location, evaluator, problems);
        }
    }
}

/// The first step of `first` at which `second` did something else. How far a run is recorded depends on the clock, and
/// how threads take turns on chance, so neither counts.
std::optional<Step> firstDifference(const Footprint& first, const Footprint& second) {
    Step end = std::min(first.stepCount(), second.stepCount());
    for (const Footprint* run : {&first, &second}) {
        end = run->gaps.empty() ? end : std::min(end, run->gaps.front().step);
        for (const Call& call : run->calls) {
            end = call.thread == run->calls[0].thread ? end : std::min(end, call.begin);
        }
    }
    std::vector<ValueId> sameInSecond;
    for (Step step = 0; step < end; ++step) {
        const ValueId value = first.observations[step].value;
        sameInSecond.resize(std::max<std::size_t>(sameInSecond.size(), value + 1), noValue);
        if (first.testAt(step) == whileLoading || sameInSecond[value] == second.observations[step].value) {
            continue;
        }
        // Chance shows in small values before it reaches large ones, and their texts take constant time.
        if (display(first.valueAt(step)) != display(second.valueAt(step))) {
            return step;
        }
        sameInSecond[value] = second.observations[step].value;
    }
    return std::nullopt;
}

QSet<std::size_t> satisfiedIn(const Grade& grade) {
    QSet<std::size_t> indexes;
    for (std::size_t index = 0; index < grade.references.size(); ++index) {
        if (grade.references[index].satisfied) {
            indexes << index;
        }
    }
    return indexes;
}

} // namespace

RunFindings& RunFindings::operator+=(const RunFindings& other) {
    problems += other.problems;
    satisfiedReferences += other.satisfiedReferences;
    return *this;
}

void RunChecker::addReference(Reference reference, const QString& location) {
    m_references.push_back(std::move(reference));
    m_locations << location;
}

Grade RunChecker::grade(const FootprintIndex& index) const {
    Evaluator evaluator(index, m_runner);
    std::vector<ReferenceResult> results;
    results.reserve(m_references.size());
    for (const Reference& reference : m_references) {
        results.push_back(evaluator.evaluate(reference));
    }
    return gradeRun(m_task, index.footprint(), std::move(results));
}

QList<Problem> RunChecker::staleValues(ComparedRun run, const std::string& submission) const {
    if (!canRefreshFrom(run.index.footprint(), submission)) {
        return {};
    }
    Pointer pointer(run.index, run.lanes, submission);
    const auto pointerFor = [&](const std::string& wanted) { return wanted == submission ? &pointer : nullptr; };
    QList<Problem> problems;
    for (std::size_t index = 0; index < m_references.size(); ++index) {
        QSet<AnnotationId> reported;
        for (const RefreshChange& change : refresh(m_references[index].annotations, pointerFor).changes) {
            if (reported.contains(change.annotation)) {
                continue;
            }
            reported << change.annotation;
            const QString place = QString::fromStdString(change.place);
            problems.append({.severity = Problem::Severity::Warning,
                             .message = change.kind == RefreshChange::Kind::Lost
                                            ? CheckerText::tr("The values from %1 cannot be taken again. %2")
                                                  .arg(place, QString::fromStdString(change.after))
                                            : CheckerText::tr("The values from %1 are stale. Refresh them.").arg(place),
                             .location = m_locations[static_cast<qsizetype>(index)],
                             .annotation = change.annotation});
        }
    }
    return problems;
}

RunFindings RunChecker::checkSolution(ComparedRun run) const {
    const Grade earned = grade(run.index);
    QList<Problem> problems = solutionProblems(m_task, run.index.footprint(), earned, m_references);
    Evaluator evaluator(run.index, m_runner);
    for (std::size_t index = 0; index < m_references.size(); ++index) {
        addInputProblems(m_references[index].annotations, m_locations[static_cast<qsizetype>(index)], evaluator,
                         problems);
    }
    return {problems + staleValues(run, {}), satisfiedIn(earned)};
}

RunFindings RunChecker::checkSample(const Sample& sample, ComparedRun run) const {
    const Grade earned = grade(run.index);
    return {sampleProblems(sample, earned) + staleValues(run, sample.location().toStdString()),
            sample.shouldPass ? satisfiedIn(earned) : QSet<std::size_t>()};
}

QList<Problem> RunChecker::checkUnsatisfied(const RunFindings& all) const {
    if (all.satisfiedReferences.isEmpty()) {
        return {}; // That is an error of the solution already.
    }
    QList<Problem> problems;
    for (std::size_t index = 0; index < m_references.size(); ++index) {
        if (!all.satisfiedReferences.contains(index)) {
            problems.append({.severity = Problem::Severity::Warning,
                             .message = CheckerText::tr("Neither the solution nor a passing sample satisfies “%1”, yet "
                                                        "it counts in scores. Add a sample that does, or remove it.")
                                            .arg(QString::fromStdString(m_references[index].name)),
                             .location = m_locations[static_cast<qsizetype>(index)]});
        }
    }
    return problems;
}

QList<Problem> RunChecker::checkTemplate(const Footprint& run) const {
    const auto file = std::ranges::find(m_task.files, FileType::Template, &TaskFile::type);
    if (file == m_task.files.end() || !evaluateRun(m_task, run, m_references, m_runner).passed) {
        return {};
    }
    return {{.message = CheckerText::tr("The untouched template passes. Take the solution out of it, or add a test or "
                                        "an annotation that it fails."),
             .location = m_task.location(*file)}};
}

QList<Problem> RunChecker::checkRepeat(ComparedRun first, const Footprint& second) const {
    const Grade one = grade(first.index);
    const Grade other = evaluateRun(m_task, second, m_references, m_runner);
    const QString solution = fileTypeName(FileType::Solution);
    QList<Problem> problems;
    for (std::size_t test = 0; test < std::min(one.tests.size(), other.tests.size()); ++test) {
        if ((one.tests[test].outcome == Outcome::Passed) != (other.tests[test].outcome == Outcome::Passed)) {
            const QString name = QString::fromStdString(one.tests[test].name);
            problems.append({.message = CheckerText::tr("The solution passes %1 in only one of two runs.").arg(name),
                             .location = solution,
                             .test = name});
        }
    }
    for (std::size_t index = 0; index < m_references.size(); ++index) {
        const std::vector<Annotation>& annotations = m_references[index].annotations;
        for (std::size_t row = 0; row < annotations.size(); ++row) {
            if (one.references[index].results[row].isMet() != other.references[index].results[row].isMet()) {
                problems.append({.message = CheckerText::tr("The solution meets “%1” in only one of two runs.")
                                                .arg(titleOf(annotations[row])),
                                 .location = m_locations[static_cast<qsizetype>(index)],
                                 .annotation = annotations[row].id});
            }
        }
    }
    const Footprint& footprint = first.index.footprint();
    if (const std::optional<Step> step = firstDifference(footprint, second)) {
        const Site& site = footprint.siteAt(*step);
        const TaskFile* file =
            site.line == 0 ? nullptr
                           : m_task.file(FileType::Solution, QString::fromStdString(footprint.files[site.file].path));
        problems.append({.severity = Problem::Severity::Warning,
                         .message = CheckerText::tr("Two runs of the solution differ: one has %1 where the other has "
                                                    "%2. Seed random numbers, and leave the clock out of annotations.")
                                        .arg(QString::fromStdString(display(footprint.valueAt(*step), 30)),
                                             QString::fromStdString(display(second.valueAt(*step), 30))),
                         .location = file != nullptr ? m_task.location(*file) : solution,
                         .line = file != nullptr ? site.line : 0,
                         .cellPlace = file != nullptr && isNotebook(file->path)
                                          ? QString::fromStdString(describeLine(footprint, site))
                                          : QString()});
    }
    return problems;
}

} // namespace waymark
