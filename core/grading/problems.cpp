#include "core/grading/problems.h"

#include "core/annotation/description.h"
#include "core/footprint/cells.h"
#include "core/notebook/notebook.h"
#include "core/python/runner/script.h"
#include "core/python/runner/test_runner.h"

#include <QCoreApplication>

namespace waymark {
namespace {

struct Text {
    Q_DECLARE_TR_FUNCTIONS(Problems)
};

constexpr auto warning = Problem::Severity::Warning;
const QString metaLocation = "meta.xml";

QString firstLine(const std::string& text) {
    return QString::fromStdString(text).section('\n', 0, 0);
}

bool namesATest(const std::string& name, const Footprint& footprint) {
    return std::ranges::any_of(footprint.tests, [&](const TestResult& test) { return testMatches(name, test); });
}

void addFileProblems(const Task& task, const TaskFile& file, QList<Problem>& problems) {
    const auto add = [&](Problem::Severity severity, const QString& message) {
        problems.append({severity, message, task.location(file)});
    };
    const bool hasSolution = !task.contents(FileType::Solution).isEmpty();
    if (file.type == FileType::Template && hasSolution && task.file(FileType::Solution, file.path) == nullptr) {
        add(warning, Text::tr("The solution has no file %1 to go with this template.").arg(file.path));
    }
    if (file.type == FileType::Solution && file.isPublic) {
        add(Problem::Severity::Error, Text::tr("%1 is part of the solution, but students can see it.").arg(file.path));
    }
    if ((isTestFile(file) || file.type == FileType::Include) && expectedPaths(task).contains(file.path)) {
        add(Problem::Severity::Error,
            Text::tr("This file would replace the student's %1. Rename one of them.").arg(file.path));
    }
    if (file.type == FileType::AcceptanceTest && task.file(FileType::Test, file.path) != nullptr) {
        add(Problem::Severity::Error,
            Text::tr("A test and an acceptance test are both called %1. Rename one of them.").arg(file.path));
    }
    if (isTestFile(file) && (file.path.endsWith(".in") || file.path.endsWith(".out"))) {
        const QString partner = file.path.section('.', 0, -2) + (file.path.endsWith(".in") ? ".out" : ".in");
        if (task.file(file.type, partner) == nullptr) {
            add(warning, Text::tr("%1 is no test without %2.").arg(file.path, partner));
        }
    }
}

void addAnnotationProblems(const Annotation& annotation, const QString& location, const Footprint* solution,
                           QList<Problem>& problems) {
    const auto add = [&](Problem::Severity severity, const QString& message) {
        problems.append({.severity = severity, .message = message, .location = location, .annotation = annotation.id});
    };
    if (arity(annotation.kind) != Arity::Leaf && annotation.children.empty()) {
        const QString title = QString::fromUtf8(kindInfo(annotation.kind).title);
        if (annotation.is<OrAnnotation>() || annotation.is<XorAnnotation>() || annotation.is<NotAnnotation>()) {
            add(Problem::Severity::Error, Text::tr("“%1” is empty, so no run meets it.").arg(title));
        } else {
            add(warning, Text::tr("“%1” is empty, so every run meets it.").arg(title));
        }
    }
    const Scope* scope = scopeOf(annotation.kind);
    if (solution != nullptr && scope != nullptr && !scope->test.empty() && !namesATest(scope->test, *solution)) {
        add(Problem::Severity::Error,
            Text::tr("“%1” looks only in %2, but the task has no such test.")
                .arg(QString::fromStdString(describe(annotation)), QString::fromStdString(scope->test)));
    }
    for (const Annotation& child : annotation.children) {
        addAnnotationProblems(child, location, solution, problems);
    }
}

Problem solutionFailure(const Task& task, const Footprint& footprint, const Failure& failure, const QString& message) {
    const TaskFile* file = task.file(FileType::Solution, QString::fromStdString(failure.file));
    return {.message = message,
            .location = file != nullptr ? task.location(*file) : fileTypeName(FileType::Solution),
            .line = file != nullptr ? failure.line : 0,
            .cellPlace = file != nullptr && isNotebook(file->path)
                             ? QString::fromStdString(describeLine(footprint, failure))
                             : QString()};
}

void addRunProblems(const Task& task, const Footprint& footprint, QList<Problem>& problems) {
    for (const Failure& failure : footprint.failures) {
        if (isCompileError(failure) || failure.test == noTest) {
            problems << solutionFailure(task, footprint, failure,
                                        Text::tr("The solution does not run: %1").arg(firstLine(failure.message)));
        } else if (failure.test == whileLoading) {
            problems << solutionFailure(
                task, footprint, failure,
                Text::tr("A statement fails while the solution loads: %1").arg(firstLine(failure.message)));
            problems.last().severity = warning;
        }
    }
}

void addTestProblems(const Task& task, const Footprint& footprint, QList<Problem>& problems) {
    for (TestId id = 0; id < footprint.tests.size(); ++id) {
        const TestResult& test = footprint.tests[id];
        if (test.outcome == Outcome::Passed || isSwitchedOff(test)) {
            continue;
        }
        const auto failure = std::ranges::find(footprint.failures, id, &Failure::test);
        const QString name = QString::fromStdString(test.name);
        problems << solutionFailure(task, footprint, failure != footprint.failures.end() ? *failure : Failure(),
                                    Text::tr("The solution does not pass %1: %2").arg(name, firstLine(test.message)));
        problems.last().test = name;
    }
}

/// A reference's name is its file's, unless the file says otherwise.
QString locationOfReference(const Task& task, const Grade& grade, std::size_t index) {
    if (std::cmp_equal(task.references.size(), grade.references.size())) {
        return task.references[static_cast<qsizetype>(index)].location();
    }
    const auto file =
        std::ranges::find(task.references, QString::fromStdString(grade.references[index].name), &TaskReference::name);
    return file == task.references.end() ? "references" : file->location();
}

void addUnmetAnnotations(const Task& task, const Grade& grade, std::span<const Reference> references,
                         QList<Problem>& problems) {
    if (!grade.chosenReference || std::ranges::any_of(grade.references, &ReferenceResult::satisfied)) {
        return;
    }
    const std::size_t index = *grade.chosenReference;
    for (const AnnotationResult& result : grade.references[index].results) {
        const Annotation* annotation =
            index < references.size() ? findAnnotation(references[index].annotations, result.id) : nullptr;
        if (annotation != nullptr && result.counts && !result.isMet()) {
            const std::string title = annotation->name.empty() ? describe(*annotation) : annotation->name;
            problems.append({.message = Text::tr("The solution does not meet “%1”.").arg(QString::fromStdString(title)),
                             .location = locationOfReference(task, grade, index),
                             .annotation = result.id});
        }
    }
}

QString whyItFails(const Grade& grade) {
    if (!grade.violations.empty()) {
        return Text::tr("it changes the protected %1").arg(QString::fromStdString(grade.violations.front().element));
    }
    for (const TestGrade& test : grade.tests) {
        if (test.outcome != Outcome::Passed && !isSwitchedOff({.outcome = test.outcome, .message = test.message})) {
            return Text::tr("it does not pass %1").arg(QString::fromStdString(test.name));
        }
    }
    return grade.status == Status::Ok
               ? Text::tr("it satisfies no reference")
               : Text::tr("its run ends with the status %1").arg(QString::fromUtf8(grade.statusName()));
}

} // namespace

bool hasMissingFiles(const Task& task) {
    return std::ranges::any_of(task.missingFiles,
                               [&](const TaskFile& file) { return task.file(file.type, file.path) == nullptr; });
}

QList<Problem> taskProblems(const Task& task) {
    QList<Problem> problems;
    const FileMap solution = task.contents(FileType::Solution);
    if (solution.isEmpty() && !hasMissingFiles(task)) {
        problems.append(
            {.message = Text::tr("The task has no solution. Add one, so that its tests and references can be checked."),
             .location = metaLocation});
    }
    const bool hasTests = std::ranges::any_of(task.files, isTestFile);
    if (!hasTests && !hasMissingFiles(task)) {
        problems.append({warning, Text::tr("The task has no tests, so submissions run as scripts."), metaLocation});
    }
    if (task.language == "python" && !solution.isEmpty() && (!hasTests || !ioPairs(task).isEmpty())) {
        const QString main = mainProgram(task, solution);
        if (main.isEmpty()) {
            problems.append({.message = Text::tr("The solution has several files. Choose the main program."),
                             .location = metaLocation});
        } else if (!solution.contains(main) && task.file(FileType::Include, main) == nullptr) {
            problems.append({.message = Text::tr("The main program %1 is missing from the solution.").arg(main),
                             .location = metaLocation});
        }
    }
    for (const TaskFile& file : task.missingFiles) {
        if (task.file(file.type, file.path) == nullptr) {
            problems.append(
                {.message = Text::tr("meta.xml lists %1, but it is missing. Restore it, or remove its line.")
                                .arg(task.location(file)),
                 .location = task.location(file)});
        }
    }
    for (const TaskFile& file : task.files) {
        addFileProblems(task, file, problems);
    }
    return problems;
}

QList<Problem> referenceProblems(const Reference& reference, const QString& location, const Footprint* solution) {
    QList<Problem> problems;
    if (reference.annotations.empty()) {
        problems.append({warning,
                         Text::tr("The reference “%1” has no annotations, so every run satisfies it.")
                             .arg(QString::fromStdString(reference.name)),
                         location});
    }
    for (const Annotation& annotation : reference.annotations) {
        addAnnotationProblems(annotation, location, solution, problems);
    }
    return problems;
}

QList<Problem> solutionProblems(const Task& task, const Footprint& footprint, const Grade& grade,
                                std::span<const Reference> references) {
    QList<Problem> problems;
    addRunProblems(task, footprint, problems);
    for (const Violation& violation : grade.violations) {
        problems << solutionFailure(
            task, footprint, {.file = violation.path, .line = violation.line},
            Text::tr("The solution breaks a protected region: %1").arg(firstLine(violation.message)));
    }
    // All else would follow from the syntax error.
    if (!grade.isCompileError) {
        addTestProblems(task, footprint, problems);
        addUnmetAnnotations(task, grade, references, problems);
    }
    for (const QString& name : task.settings.testPoints.keys()) {
        if (!namesATest(name.toStdString(), footprint)) {
            problems.append(
                {warning, Text::tr("Points are set for %1, but the task has no such test.").arg(name), metaLocation});
        }
    }
    return problems;
}

QList<Problem> sampleProblems(const Sample& sample, const Grade& grade) {
    if (grade.passed == sample.shouldPass) {
        return {};
    }
    return {{.message = sample.shouldPass
                            ? Text::tr("The sample %1 should pass, but %2.").arg(sample.name, whyItFails(grade))
                            : Text::tr("The sample %1 should fail, but it passes.").arg(sample.name),
             .location = sample.location()}};
}

} // namespace waymark
