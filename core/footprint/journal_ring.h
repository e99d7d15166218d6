#pragma once

#include <atomic>
#include <cstdint>
#include <string>

namespace waymark {

/// Memory that a traced process shares with its host, so that no part of the journal dies with the process.
///
/// The process puts byte number n of its journal at `bytes[n % capacity]`, and sends the bytes down a pipe before it
/// overwrites them. Once it is dead and the pipe is drained, the host takes the rest from here.
struct JournalRing {
    /// The host reads one ringful while the process fills the next, so a larger one leaves it more to do at the end.
    static constexpr std::size_t capacity = std::size_t{1} << 16;

    std::atomic<std::uint64_t> written;
    char bytes[capacity];

    /// What follows the `received` bytes that came down the pipe. Empty if the process has left nonsense here.
    [[nodiscard]] std::string unsent(std::uint64_t received) const;
};

} // namespace waymark
