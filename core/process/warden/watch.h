#pragma once

#include "core/process/warden/protocol.h"

#include <sys/types.h>

namespace waymark::warden {

[[nodiscard]] Orders readOrders();

/// Unpacks the files into the current folder and sets the limits. Blocks SIGCHLD, and returns a descriptor for it.
[[nodiscard]] int prepare(const Orders& orders);

/// Tells the host that the program runs, waits for its end or ends it, tells the host how it ended, and exits.
[[noreturn]] void watchOver(pid_t program, int childSignals, const Orders& orders);

} // namespace waymark::warden
