#pragma once

#include "core/process/descriptor.h"
#include "core/process/exit.h"
#include "core/process/sandbox.h"

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>

class QTemporaryDir;

namespace waymark {

/// One line for the user: "Stopped at the limit of 2 GiB of memory", "Crashed (Segmentation fault)".
[[nodiscard]] std::string describe(const Exit& exit, const Limits& limits);
/// "Stopped after 10 s".
[[nodiscard]] std::string describeTimeout(std::chrono::milliseconds time);
/// "Stopped at the limit of 1 MiB of output", where `what` is "output".
[[nodiscard]] std::string describeByteLimit(std::int64_t bytes, std::string_view what);

/// A running program with everything that it starts. None of them outlives this object, nor this process.
/// It belongs to the thread that made it. Several may run at once.
class Child {
public:
    /// What a program writes to: its standard output, its standard error, and its descriptor 3.
    enum class Channel : std::uint8_t { Output, Errors, Data };
    using Receiver = std::function<void(Channel, std::string_view)>;
    using Clock = std::chrono::steady_clock;

    /// The program gets `shared`, if any, as its descriptor 4. Throws Error.
    explicit Child(const Command& command, const Descriptor& shared = {});
    Child(const Child&) = delete;
    Child(Child&&) = delete;
    Child& operator=(const Child&) = delete;
    Child& operator=(Child&&) = delete;
    ~Child();

    /// Adds to the input of a program that `keepsInputOpen`. It never waits: receive() delivers what the program is not
    /// yet ready for. What is sent to a program that has closed its input is dropped.
    void send(std::string_view bytes);

    /// Waits until the program writes or ends, the deadline passes or a stop is requested. It passes on Data before
    /// any text that was written after it. Returns false once the program has ended.
    bool receive(const Receiver& receiver, Clock::time_point deadline, const std::stop_token& stop);

    /// Kills whatever still runs and passes on what is left to read. Call it once. Throws an Error with the cause if
    /// the program never started.
    Exit finish(const Receiver& receiver);

private:
    /// Without a server, as a process of its own.
    void start(const Command& command, const Descriptor& shared, const ForkServer* server);
    void launch(const Command& command, std::span<const int> descriptors);
    bool readFrom(Channel channel, const Receiver& receiver);
    void deliverInput();
    void killAndWait();

    std::unique_ptr<QTemporaryDir> m_folder; ///< Only without a sandbox.
    std::array<Descriptor, 3> m_channels;
    Descriptor m_input;
    QByteArray m_unsent;
    Descriptor m_warden;
    Descriptor m_wakeUp;
    std::string m_firstErrors;
    int m_pid = 0; ///< 0 for a server's fork, which is no child of this process.
    bool m_isSandboxed;
};

/// What a program that ran to its end has written.
struct Captured {
    Exit exit;
    std::string output;
    std::string errors;
    std::string data;
    /// Why it did not succeed, in one line, or empty if it did.
    std::string problem;
};

/// Runs a program for at most its `runTime`, keeping `outputBytes` of each text. Gives nothing if it was stopped.
[[nodiscard]] std::optional<Captured> capture(const Command& command, const std::stop_token& stop = {});

} // namespace waymark
