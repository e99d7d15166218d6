#include "core/grading/tamper_guard.h"

#include "core/regions/region_finder.h"
#include "core/regions/tamper_check.h"
#include "core/running/session.h"

#include <algorithm>
#include <mutex>

namespace waymark {

struct TamperGuard::State {
    std::mutex mutex;
    std::optional<TamperCheck> check;
};

TamperGuard::TamperGuard() : m_state(std::make_shared<State>()) {}

bool TamperGuard::check(const Task& task, const SandboxOptions& sandbox, const FileMap& files, Footprint& run,
                        const std::stop_token& stop) const {
    if (task.regionsMode == RegionsMode::Off) {
        return true;
    }
    if (const std::scoped_lock lock(m_state->mutex); !m_state->check) {
        const std::optional<Regions> regions = RegionFinder(sandbox).find(task, stop);
        if (!regions) {
            return false;
        }
        m_state->check.emplace(*regions);
    }
    run.violations = m_state->check->violations(files, std::ranges::none_of(run.failures, isCompileError));
    return true;
}

} // namespace waymark
