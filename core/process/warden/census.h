#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

namespace waymark::warden {

struct Process {
    pid_t pid = 0;
    pid_t parent = 0;
    std::int64_t threads = 0;
    std::int64_t residentBytes = 0;
};

/// All processes that descend from this one.
[[nodiscard]] std::vector<Process> descendants();

/// Whether they hold more than `bytes` together, counting once what they share.
[[nodiscard]] bool holdMoreThan(const std::vector<Process>& processes, std::int64_t bytes);

/// The memory that a sandbox's files take.
[[nodiscard]] std::int64_t scratchBytesInUse();

} // namespace waymark::warden
