#pragma once

#include "core/grading/grader.h"
#include "core/python/runner/script.h"
#include "core/task/new_task.h"
#include "core/task/task_folder.h"
#include "tests/support/python_task.h"

namespace waymark::test {

/// Really runs `source` as main.py, beside any `modules`.
inline Footprint traceScript(const QByteArray& source, FileMap modules = {}) {
    modules.insert("main.py", source);
    return std::move(runScript({.main = "main.py", .files = modules}, {}, systemPython())->footprint);
}

/// Really runs the tests of an example task on one of its samples or, without a name, on its solution.
inline Footprint traceExample(const QString& example, const QString& sample = {}) {
    const Task task = loadTask(exampleFolder(example));
    const auto found = std::ranges::find(task.samples, sample, &Sample::name);
    return *Grader(task, systemPython()).run(sample.isEmpty() ? task.contents(FileType::Solution) : found->files);
}

} // namespace waymark::test
