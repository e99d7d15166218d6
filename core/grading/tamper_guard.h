#pragma once

#include "core/process/sandbox.h"

#include <memory>
#include <stop_token>

namespace waymark {

struct Footprint;

/// Adds the tamper check to the runs of one task. It finds the regions once, when the first run needs them, and may be
/// used from several threads.
class TamperGuard {
public:
    TamperGuard();

    /// Sets the violations of the run of these files. Returns false if it was stopped. Throws Error if the regions
    /// cannot be found.
    [[nodiscard]] bool check(const Task& task, const SandboxOptions& sandbox, const FileMap& files, Footprint& run,
                             const std::stop_token& stop) const;

private:
    struct State;

    std::shared_ptr<State> m_state;
};

} // namespace waymark
