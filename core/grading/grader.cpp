#include "core/grading/grader.h"

#include "core/annotation/evaluator.h"
#include "core/annotation/reference_json.h"
#include "core/footprint/cells.h"
#include "core/grading/batch.h"
#include "core/java/runner/java_runner.h"
#include "core/notebook/notebook.h"
#include "core/python/runner/code_sandbox.h"
#include "core/python/runner/script.h"
#include "core/python/runner/test_runner.h"
#include "core/regions/outline.h"
#include "core/running/listed_test.h"
#include "core/running/session.h"
#include "core/task/files.h"
#include "core/task/source_text.h"

namespace waymark {
namespace {

std::shared_ptr<Runner> runnerFor(const Task& task, const RunOptions& options) {
    if (task.language == "java") {
        return std::make_shared<JavaRunner>(task, options.sandbox);
    }
    return std::make_shared<TestRunner>(task, options);
}

bool holdsNoWork(const FileMap& files, const QStringList& expected) {
    return !expected.isEmpty() && std::ranges::none_of(files.keys(), [&](const QString& path) {
        return expected.contains(path) || isPythonProgram(path) || isJavaFile(path);
    });
}

/// An IDE puts new files into a package, and the compiler then says only that the tests cannot find their classes.
void explainWrongPackages(const Task& task, const FileMap& files, Footprint& footprint) {
    FileMap models = task.contents(FileType::Solution);
    models.insert(task.contents(FileType::Template));
    for (const auto& [path, model] : models.asKeyValueRange()) {
        if (!isJavaFile(path) || !files.contains(path)) {
            continue;
        }
        const QString wanted = java::parseOutline(decodeSource(model)).package;
        const java::Outline found = java::parseOutline(decodeSource(files[path]));
        if (found.package != wanted && !found.topLevel.empty()) {
            const QString advice = wanted.isEmpty()
                                       ? " must be in no package. Remove its line “package " + found.package + ";”"
                                       : " must start with “package " + wanted + ";”";
            footprint.failures.insert(footprint.failures.begin(), {.message = (path + advice).toStdString()});
        }
    }
}

void refuse(Footprint& footprint, const std::string& cause) {
    footprint.failures = {{.message = cause}};
    footprint.status = Status::Error;
}

} // namespace

Grader::Grader(Task task, RunOptions options)
    : m_task(std::move(task)), m_options(std::move(options)), m_runner(runnerFor(m_task, m_options)) {}

void Grader::hide(const QStringList& paths) const {
    m_runner->hide(paths);
}

std::optional<Footprint> Grader::run(const FileMap& files, const std::stop_token& stop) const {
    try {
        return runArranged(arrangeSubmission(m_task, files), stop);
    } catch (const Error& error) {
        return refusedRun(error.what(), stop);
    }
}

std::optional<Footprint> Grader::runArranged(const FileMap& files, const std::stop_token& stop) const {
    if (m_task.language != "python" && m_task.language != "java") {
        failAt("meta.xml",
               "Waymark runs only tasks with lang=\"python\" or lang=\"java\", not “" + m_task.language + "”.");
    }
    std::optional<Footprint> footprint = m_runner->run(files, stop);
    if (const QStringList expected = expectedPaths(m_task); footprint && holdsNoWork(files, expected)) {
        // To hand in nothing, or only a report, is no tampering.
        refuse(*footprint,
               "There is no source file to grade. The task asks for " + expected.join(", ").toStdString() + '.');
    } else if (footprint && !m_tamperGuard.check(m_task, m_options.sandbox, files, *footprint, stop)) {
        return std::nullopt;
    }
    if (footprint && std::ranges::any_of(footprint->failures, isCompileError)) {
        explainWrongPackages(m_task, files, *footprint);
    }
    return footprint;
}

std::optional<Footprint> Grader::refusedRun(const std::string& cause, const std::stop_token& stop) const {
    // If the fault is not the submission's, an empty one throws again.
    std::optional<Footprint> footprint = runArranged({}, stop);
    if (footprint) {
        refuse(*footprint, cause);
    }
    return footprint;
}

std::optional<std::vector<Reference>> Grader::references(const TaskReference& file, const std::stop_token& stop) const {
    const std::string location = file.location().toStdString();
    if (file.format == ReferenceFormat::Json) {
        return std::vector{referenceFromJson(file.content.toStdString(), location)};
    }
    Script script{.main = file.location(), .files = m_task.contents(FileType::Solution)};
    script.files.insert(m_task.contents(FileType::Include));
    script.files.insert(script.main, file.content);
    const auto documents = compileReferenceScript(script, file.name, m_options, m_task.settings.interpreter, stop);
    if (!documents) {
        return std::nullopt;
    }
    std::vector<Reference> references;
    for (const std::string& json : *documents) {
        references.push_back(referenceFromJson(json, location));
    }
    return references;
}

std::optional<std::vector<Reference>> Grader::references(const std::stop_token& stop) const {
    std::vector<Reference> all;
    for (const TaskReference& file : m_task.references) {
        std::optional<std::vector<Reference>> some = references(file, stop);
        if (!some) {
            return std::nullopt;
        }
        std::ranges::move(*some, std::back_inserter(all));
    }
    return all;
}

std::optional<std::vector<GradedSubmission>> Grader::grade(const QStringList& paths, const Progress& progress,
                                                           const std::stop_token& stop) const {
    const std::optional<std::vector<Reference>> all = references(stop);
    if (!all) {
        return std::nullopt;
    }
    std::vector<GradedSubmission> rows(static_cast<std::size_t>(paths.size()));
    const auto keep = [&](qsizetype index, GradedSubmission row, const Footprint& footprint) {
        if (progress) {
            progress(index, row, footprint, *all);
        }
        rows[static_cast<std::size_t>(index)] = std::move(row);
    };
    const Batch batch(*this, rosterOf(paths, m_task), {.cacheFolder = {}});
    return batch.grade({m_task, *all}, keep, stop) ? std::optional(std::move(rows)) : std::nullopt;
}

CodeRunner Grader::codeRunner(const std::stop_token& stop) const {
    return sandboxedCodeRunner(m_options, m_task.settings.interpreter, stop);
}

Grade evaluateRun(const Task& task, const Footprint& footprint, std::span<const Reference> references,
                  const CodeRunner& runner) {
    std::vector<ReferenceResult> results;
    if (!references.empty()) {
        const FootprintIndex index(footprint);
        Evaluator evaluator(index, runner);
        for (const Reference& reference : references) {
            results.push_back(evaluator.evaluate(reference));
        }
    }
    return gradeRun(task, footprint, std::move(results));
}

std::string describeFailure(const Footprint& footprint, const Failure& failure) {
    std::string place = failure.file.empty() ? "" : failure.file + ' ' + describeLine(footprint, failure);
    if (failure.test != noTest) {
        place += place.empty() ? "" : ", ";
        place += failure.test == whileLoading ? "while loading" : "in " + footprint.tests.at(failure.test).name;
    }
    return place.empty() ? failure.message : place + ": " + failure.message;
}

} // namespace waymark
