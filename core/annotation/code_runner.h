#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

namespace waymark {

/// What came back from the process that ran an instructor's code.
struct CodeReply {
    std::string text;
    /// Why the process as a whole failed, in one line, or empty if it did not.
    std::string problem;
};

/// Runs the Python code in references somewhere safe: it hands a request to `waymark_runtime.custom_code`, and waits at
/// most so long. It gives nothing if it was stopped, and throws Error if there is no Python or no sandbox.
using CodeRunner = std::function<std::optional<CodeReply>(const std::string& request, std::chrono::seconds limit)>;

} // namespace waymark
