#pragma once

#include <cstdint>

namespace waymark {

/// How a program ended.
struct Exit {
    enum class Cause : std::uint8_t {
        Exited,
        Signalled,
        OutOfMemory,      ///< Its processes and scratch files together were over the limit.
        TooManyProcesses, ///< Only without a sandbox. In one, the fork fails instead.
        Killed,           ///< By Child::finish().
    };

    Cause cause = Cause::Exited;
    int code = 0; ///< The exit status or the signal.

    [[nodiscard]] bool isSuccess() const { return cause == Cause::Exited && code == 0; }
};

} // namespace waymark
