#pragma once

#include "core/python/runner/script.h"

namespace waymark::test {

/// Debian's Python, which has numpy, pandas and pytest.
inline RunOptions systemPython() {
    return {.interpreter = "/usr/bin/python3"};
}

inline void addFiles(Task& task, FileType type, const FileMap& files, bool isPublic) {
    for (const auto& [path, content] : files.asKeyValueRange()) {
        task.files.append({type, path, content, isPublic});
    }
}

inline Task pythonTask(const FileMap& solution, const FileMap& publicTests = {}, const FileMap& hiddenTests = {}) {
    Task task{.language = "python"};
    addFiles(task, FileType::Solution, solution, false);
    addFiles(task, FileType::Test, publicTests, true);
    addFiles(task, FileType::Test, hiddenTests, false);
    return task;
}

/// `test_a:passed test_b:timeout`.
inline QString outcomes(const Footprint& footprint) {
    QStringList words;
    for (const TestResult& test : footprint.tests) {
        words << QString::fromStdString(test.name + ':' + std::string(name(test.outcome)));
    }
    return words.join(' ');
}

inline QString text(std::string_view utf8) {
    return QString::fromUtf8(utf8);
}

} // namespace waymark::test
