#pragma once

#include "core/process/child.h"

namespace waymark {

/// A program that has done its starting up once, in a sandbox, and from which each Child whose Command names it is
/// forked. A fork is as shut off from the server and from other forks as one sandbox is from another. It has the
/// server's arguments, environment and view of the machine, and its own files, input and limits.
///
/// Several threads may use it at once. Its forks end with it.
class ForkServer {
public:
    /// The program calls warden::serveForks() when it is ready. Gives null if it was stopped, or if this program cannot
    /// serve on this system, where it has to be started anew each time.
    [[nodiscard]] static std::shared_ptr<const ForkServer> start(Command command, const std::stop_token& stop);

    /// Hands over a warden's descriptors. If the server is dead or dying, no warden ever answers on them.
    void fork(std::span<const int> descriptors) const;

private:
    Descriptor m_requests;
    std::unique_ptr<Child> m_program;
};

} // namespace waymark
