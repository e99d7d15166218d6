#pragma once

#include "core/process/warden/protocol.h"

#include <sys/resource.h>

namespace waymark::warden {

/// Says why on standard error and exits, unless `isDone`.
void require(bool isDone, const char* purpose);

/// Leaves root, whom no limit on processes binds, and enters a user namespace of its own, unless it guards a server.
void giveUpPrivileges(const Orders& orders);

/// Lowers one limit for good.
void setLimit(int resource, rlim_t most);

/// Sets the limits that this process and all of its descendants run under.
void setLimits(const Orders& orders);

/// Refuses the system calls that hold memory where it cannot be counted, or change the warden's own limits.
void filterSystemCalls();

} // namespace waymark::warden
