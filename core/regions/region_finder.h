#pragma once

#include "core/process/sandbox.h"
#include "core/regions/regions.h"

#include <memory>
#include <optional>
#include <stop_token>

namespace waymark {

class JavaHelper;

/// Finds the regions of tasks, which need not be saved and need not compile.
///
/// Only the mode Auto needs a JDK. The compiler's last answer is kept, so an edit that changes no test and no
/// declaration that one may use does not ask it again: keep one finder for as long as a task is edited. It may be used
/// from several threads.
class RegionFinder {
public:
    /// With JavaHelper::shared().
    explicit RegionFinder(const SandboxOptions& sandbox = {});
    /// The helper must outlive it.
    explicit RegionFinder(JavaHelper& helper);

    /// Blocks, and gives nothing if it was stopped. Throws an Error if the compiler is needed and is missing, crashes
    /// or hangs; manualRegions() still works then.
    [[nodiscard]] std::optional<Regions> find(const Task& task, const std::stop_token& stop = {}) const;

private:
    struct LastAnswer;

    JavaHelper* m_helper;
    std::shared_ptr<LastAnswer> m_last;
};

/// The elements, and the regions and problems that annotations give, without those that are detected. It runs nothing.
[[nodiscard]] Regions manualRegions(const Task& task);

} // namespace waymark
