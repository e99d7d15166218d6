#include "core/python/runner/code_sandbox.h"

#include "core/process/child.h"
#include "core/python/runner/harness.h"

namespace waymark {

CodeRunner sandboxedCodeRunner(RunOptions options, QString taskSetting, std::stop_token stop) {
    return [options = std::move(options), taskSetting = std::move(taskSetting), stop = std::move(stop)](
               const std::string& request, std::chrono::seconds limit) -> std::optional<CodeReply> {
        constexpr std::int64_t replyBytes = std::int64_t{256} << 20;
        const Harness harness{
            findInterpreter(options, taskSetting), {.runTime = limit, .outputBytes = replyBytes}, options.sandbox};
        Command command = harness.command("custom_code", {}, {});
        command.input = QByteArray::fromStdString(request);
        std::optional<Captured> captured = capture(command, stop);
        if (!captured) {
            return std::nullopt;
        }
        return CodeReply{std::move(captured->output), std::move(captured->problem)};
    };
}

} // namespace waymark
