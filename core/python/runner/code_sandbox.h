#pragma once

#include "core/annotation/code_runner.h"
#include "core/running/run_options.h"

#include <stop_token>

namespace waymark {

/// Runs the code in references in a sandbox of its own, which holds no file of the task or of a submission. Making one
/// costs nothing, and any number of threads may use it. `taskSetting` is as for findInterpreter().
[[nodiscard]] CodeRunner sandboxedCodeRunner(RunOptions options, QString taskSetting = {}, std::stop_token stop = {});

} // namespace waymark
