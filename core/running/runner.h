#pragma once

#include "core/footprint/footprint.h"
#include "core/task/task.h"

#include <stop_token>

namespace waymark {

/// Runs one task's tests on submissions. There is a kind for each language.
class Runner {
public:
    Runner() = default;
    Runner(const Runner&) = delete;
    Runner(Runner&&) = delete;
    Runner& operator=(const Runner&) = delete;
    Runner& operator=(Runner&&) = delete;
    virtual ~Runner() = default;

    /// Runs the tests on files that lie where the task expects them or, if it has no tests, runs its main program.
    /// Several threads may call it at once. Gives nothing if it was stopped, and throws Error for a fault that is not
    /// the submission's.
    [[nodiscard]] virtual std::optional<Footprint> run(const FileMap& files, const std::stop_token& stop) = 0;

    /// Hides these from later runs too, as well as those in the options.
    virtual void hide(const QStringList& paths) = 0;
};

} // namespace waymark
