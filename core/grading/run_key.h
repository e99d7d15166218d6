#pragma once

#include "core/grading/grader.h"

namespace waymark {

/// Digests of all that can change a grader's runs: the task's files and settings, the interpreter or JDK with its
/// libraries, Waymark's own build, and a submission.
class RunKeys {
public:
    /// Throws Error if the task's interpreter or JDK is not there.
    explicit RunKeys(const Grader& grader);

    /// For files that lie where the task expects them.
    [[nodiscard]] QByteArray ofFiles(const FileMap& files) const;
    /// For work that cannot run for that cause.
    [[nodiscard]] QByteArray ofRefusal(const std::string& cause) const;

private:
    QByteArray m_setting;
};

} // namespace waymark
