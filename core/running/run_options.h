#pragma once

#include "core/process/sandbox.h"

namespace waymark {

/// The user's choices about how programs run, in either language.
struct RunOptions {
    /// From `--python` or the Studio's preferences: a path, or a name on PATH. Empty for the default.
    QString interpreter;
    SandboxOptions sandbox;

    bool operator==(const RunOptions&) const = default;
};

} // namespace waymark
