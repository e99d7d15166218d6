#include "app/cli/commands.h"
#include "core/python/runner/code_sandbox.h"

#include <iostream>
#include <sstream>

namespace waymark::cli {

ExitStatus runCodeCommand(std::chrono::seconds limit, const RunOptions& runOptions) {
    std::ostringstream request;
    request << std::cin.rdbuf();
    const CodeReply reply = sandboxedCodeRunner(runOptions)(request.str(), limit).value();
    std::cout << reply.text;
    std::cerr << reply.problem;
    return reply.problem.empty() ? ExitStatus::Success : ExitStatus::Negative;
}

} // namespace waymark::cli
