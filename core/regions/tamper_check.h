#pragma once

#include "core/footprint/footprint.h"
#include "core/regions/regions.h"

#include <memory>

namespace waymark {

/// Compares submissions with the protected parts of a task's templates. It runs nothing, and may be used from several
/// threads at once.
class TamperCheck {
public:
    explicit TamperCheck(const Regions& regions);

    /// The protected elements that are missing from a submission or changed in it. Its files are where the task expects
    /// them: see arrangeSubmission().
    ///
    /// Where a syntax error hides a file's structure, protected code need only be somewhere in it. That never applies
    /// to files that `haveCompiled`.
    [[nodiscard]] std::vector<Violation> violations(const FileMap& files, bool haveCompiled = false) const;

private:
    struct Templates;

    std::shared_ptr<const Templates> m_templates;
};

} // namespace waymark
