#include "core/grading/grader.h"

#include "core/annotation/evaluator.h"
#include "core/annotation/reference_json.h"
#include "core/python/runner/script.h"
#include "core/python/runner/test_runner.h"
#include "core/task/files.h"

#include <QThread>

#include <atomic>
#include <future>

namespace waymark {
namespace {

/// Calls `work` for each index on all cores. If one call throws, the others are stopped and this throws the same.
void forEachInParallel(qsizetype count, const std::function<void(qsizetype, const std::stop_token&)>& work,
                       const std::stop_token& stop) {
    std::stop_source stopAll;
    const std::stop_callback passOn(stop, [&] { stopAll.request_stop(); });
    std::atomic<qsizetype> next = 0;
    const auto takeTurns = [&] {
        try {
            for (qsizetype index = next++; index < count && !stopAll.stop_requested(); index = next++) {
                work(index, stopAll.get_token());
            }
        } catch (...) {
            stopAll.request_stop();
            throw;
        }
    };
    std::vector<std::future<void>> workers;
    while (std::ssize(workers) < std::min<qsizetype>(count, QThread::idealThreadCount())) {
        workers.push_back(std::async(std::launch::async, takeTurns));
    }
    std::ranges::for_each(workers, &std::future<void>::get);
}

} // namespace

Grader::Grader(Task task, PythonOptions options)
    : m_task(std::move(task)), m_options(std::move(options)),
      m_runner(std::make_shared<TestRunner>(m_task, m_options)) {}

std::optional<Footprint> Grader::run(const FileMap& files, const std::stop_token& stop) const {
    return runOrExplain([&] { return files; }, stop);
}

std::optional<Footprint> Grader::runOrExplain(const std::function<FileMap()>& files,
                                              const std::stop_token& stop) const {
    if (m_task.language != "python") {
        failAt("meta.xml",
               "this version of Waymark runs only tasks with lang=\"python\", not “" + m_task.language + "”.");
    }
    try {
        return m_runner->run(arrangeSubmission(m_task, files()), stop);
    } catch (const Error& error) {
        // If the fault is not the submission's, an empty one throws again.
        std::optional<Footprint> footprint = m_runner->run({}, stop);
        if (footprint) {
            footprint->failures = {{.message = error.what()}};
            footprint->status = Status::Error;
        }
        return footprint;
    }
}

std::optional<std::vector<Reference>> Grader::references(const TaskReference& file, const std::stop_token& stop) const {
    const std::string location = file.location().toStdString();
    if (file.format == ReferenceFormat::Json) {
        return std::vector{referenceFromJson(file.content.toStdString(), location)};
    }
    if (file.format == ReferenceFormat::Notebook) {
        failAt(file.location(), "this version of Waymark cannot run notebooks. Save it as a Python script.");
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
    m_runner->hide(paths);

    std::vector<GradedSubmission> rows(static_cast<std::size_t>(paths.size()));
    std::mutex reporting;
    const auto gradeOne = [&](qsizetype index, const std::stop_token& stopOne) {
        const auto footprint = runOrExplain([&] { return readSubmission(paths[index]).files; }, stopOne);
        if (!footprint) {
            return;
        }
        GradedSubmission& row = rows[static_cast<std::size_t>(index)];
        row.student.name = submissionName(paths[index]);
        row.grade = evaluateRun(m_task, *footprint, *all);
        row.feedback = studentFeedback(row.grade, *footprint);
        row.report = studentReport(row.feedback);
        for (const Failure& failure : footprint->failures) {
            row.errors.push_back(describeFailure(*footprint, failure));
        }
        if (progress) {
            const std::scoped_lock lock(reporting);
            progress(index, row, *footprint, *all);
        }
    };
    forEachInParallel(paths.size(), gradeOne, stop);
    return stop.stop_requested() ? std::nullopt : std::optional(std::move(rows));
}

Grade evaluateRun(const Task& task, const Footprint& footprint, std::span<const Reference> references) {
    std::vector<ReferenceResult> results;
    if (!references.empty()) {
        const FootprintIndex index(footprint);
        Evaluator evaluator(index);
        for (const Reference& reference : references) {
            results.push_back(evaluator.evaluate(reference));
        }
    }
    return gradeRun(task, footprint, std::move(results));
}

std::string describeFailure(const Footprint& footprint, const Failure& failure) {
    std::string place = failure.file.empty() ? "" : failure.file + " line " + std::to_string(failure.line);
    if (failure.test != noTest) {
        place += place.empty() ? "" : ", ";
        place += failure.test == whileLoading ? "while loading" : "in " + footprint.tests.at(failure.test).name;
    }
    return place.empty() ? failure.message : place + ": " + failure.message;
}

} // namespace waymark
