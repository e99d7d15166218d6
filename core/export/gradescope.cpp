#include "core/export/gradescope.h"

#include "core/annotation/reference_json.h"
#include "core/annotation/report.h"
#include "core/export/runtime_bundle.h"
#include "core/grading/feedback.h"
#include "core/process/child.h"
#include "core/python/runner/interpreter.h"
#include "core/task/files.h"
#include "core/task/task_folder.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace waymark {
namespace {

/// What the grader may come to hold for each observation of a run: the record, its share of values, and the indexes.
constexpr std::int64_t bytesPerObservation = 200;

bool holdsCode(const Annotation& annotation) {
    const ValueQuery* query = valueQuery(annotation.kind);
    const auto* complexity = std::get_if<TimeComplexityAnnotation>(&annotation.kind);
    return (query != nullptr &&
            (query->customInvariant != Code() || query->comparison != Code() || query->formula != Code())) ||
           (complexity != nullptr && !complexity->customClasses.empty()) ||
           std::ranges::any_of(annotation.children, holdsCode);
}

bool runsPython(const TaskReference& file) {
    return file.format != ReferenceFormat::Json ||
           std::ranges::any_of(referenceFromJson(file.content.toStdString(), file.location().toStdString()).annotations,
                               holdsCode);
}

/// The lines for pip that give the libraries of the interpreter with which the task runs here.
QByteArray pinnedLibraries(const Task& task, const RunOptions& runOptions) {
    const Interpreter interpreter = findInterpreter(runOptions, task.settings.interpreter);
    const QString script = u"import sys, importlib.metadata as m\n"
                           "for name in sys.argv[1:]: print(name, m.version(name), sep='==')"_s;
    const Captured captured =
        capture({.arguments = QStringList{interpreter.executable, u"-c"_s, script} + interpreter.libraries,
                 .environment = {u"PYTHONUSERBASE="_s + interpreter.userBase},
                 .visiblePaths = interpreter.visiblePaths,
                 .sandbox = runOptions.sandbox})
            .value();
    return captured.problem.empty() ? QByteArray::fromStdString(captured.output)
                                    : interpreter.libraries.join(u'\n').toUtf8();
}

QJsonObject resultEntry(const std::string& name, bool hasPassed, double score, double maxScore,
                        const std::string& output) {
    return {{u"name"_s, QString::fromStdString(name)},
            {u"name_format"_s, u"text"_s},
            {u"status"_s, hasPassed ? u"passed"_s : u"failed"_s},
            {u"score"_s, score},
            {u"max_score"_s, maxScore},
            {u"output"_s, QString::fromStdString(output)},
            {u"output_format"_s, u"text"_s},
            {u"visibility"_s, u"visible"_s}};
}

std::string outputOf(const StudentFeedback::Test& test) {
    if (test.outcome == Outcome::Passed) {
        return {};
    }
    const std::string text = std::string(name(test.outcome)) + '\n' + test.details;
    return test.output.empty() ? text : text + "\nOutput:\n" + test.output;
}

/// The numbers in those of the files that exist. Where there is no limit, the first is 0 or less, or huge.
QList<double> cgroupNumbers(const QDir& cgroup, const QStringList& paths) {
    QList<double> numbers;
    for (const QString& path : paths) {
        if (QFile file(cgroup.filePath(path)); file.open(QIODevice::ReadOnly)) {
            std::ranges::transform(file.readAll().simplified().split(' '), std::back_inserter(numbers),
                                   [](const QByteArray& word) { return word.toDouble(); });
        }
    }
    return numbers;
}

} // namespace

Package gradescopePackage(const Task& task, const RunOptions& runOptions) {
    const bool isJava = task.language == u"java";
    if (!isJava && task.language != u"python") {
        failAt(u"meta.xml"_s, u"an autograder runs Python and Java, not \"%1\"."_s.arg(task.language));
    }
    const bool needsPython = !isJava || std::ranges::any_of(task.references, runsPython);
    Package package;
    for (const QString& script : {u"setup.sh"_s, u"run_autograder"_s}) {
        package.entries << PackageEntry{
            .path = script, .content = readWholeFile(u":/gradescope/"_s + script), .isExecutable = true};
    }
    if (needsPython) {
        package.entries << PackageEntry{u"libraries.txt"_s, pinnedLibraries(task, runOptions)};
        const auto requirements = std::ranges::find(task.files, u"requirements.txt"_s, &TaskFile::path);
        if (requirements != task.files.end()) {
            package.entries << PackageEntry{requirements->path, requirements->content};
        }
    }

    Task graded = task;
    graded.samples.clear();
    graded.foundElsewhere.clear();
    graded.settings.interpreter.clear(); // It names a program of this machine.
    const FileMap files = taskToFiles(graded);
    for (const auto& [path, content] : files.asKeyValueRange()) {
        package.entries << PackageEntry{u"task/"_s + path, content};
    }
    for (PackageEntry& entry : runtimeBundle(needsPython, isJava)) {
        entry.path.prepend(u"waymark/");
        package.entries << std::move(entry);
    }
    package.notes << u"Students see no file of an autograder. Hand out the student package beside it."_s;
    return package;
}

QByteArray gradescopeResults(const StudentFeedback& feedback) {
    QJsonArray entries;
    if (!feedback.violations.empty()) {
        std::string lines;
        for (const std::string& violation : feedback.violations) {
            lines += violation + '\n';
        }
        entries << resultEntry("Protected regions", false, 0, 0, lines);
    }
    double scoreLeft = feedback.score;
    double maxScoreLeft = feedback.maxScore;
    for (const StudentFeedback::Test& test : feedback.tests) {
        entries << resultEntry(test.name, test.outcome == Outcome::Passed, test.points, test.maxPoints, outputOf(test));
        scoreLeft -= test.points;
        maxScoreLeft -= test.maxPoints;
    }
    if (const std::optional<ReferenceResult>& reference = feedback.reference) {
        entries << resultEntry("Reference " + reference->displayName, reference->satisfied,
                               pointsText(std::max(scoreLeft, 0.0)).toDouble(),
                               pointsText(std::max(maxScoreLeft, 0.0)).toDouble(), textReport({&*reference, 1}));
    }
    return QJsonDocument(QJsonObject{{u"score"_s, feedback.score},
                                     {u"output"_s, QString::fromStdString(studentReport(feedback))},
                                     {u"output_format"_s, u"text"_s},
                                     {u"visibility"_s, u"visible"_s},
                                     {u"stdout_visibility"_s, u"hidden"_s},
                                     {u"tests"_s, entries}})
        .toJson();
}

Limits limitsInContainer(Limits limits, const QString& cgroup) {
    const double memory = cgroupNumbers(cgroup, {u"memory.max"_s, u"memory/memory.limit_in_bytes"_s}).value(0);
    if (constexpr double noLimit = 1e15; memory > 0 && memory < noLimit) {
        // The rest is for the grader.
        limits.memoryBytes = std::min(limits.memoryBytes, static_cast<std::int64_t>(memory * 3 / 4));
        limits.observations = std::min(limits.observations, static_cast<std::int64_t>(memory) / bytesPerObservation);
    }
    const QList<double> quotaAndPeriod =
        cgroupNumbers(cgroup, {u"cpu.max"_s, u"cpu/cpu.cfs_quota_us"_s, u"cpu/cpu.cfs_period_us"_s});
    if (const double quota = quotaAndPeriod.value(0), period = quotaAndPeriod.value(1); quota > 0 && quota < period) {
        for (std::chrono::milliseconds* time : {&limits.testTime, &limits.runTime}) {
            *time = std::chrono::ceil<std::chrono::milliseconds>(*time * (period / quota));
        }
    }
    return limits;
}

} // namespace waymark
