#pragma once

#include "core/process/warden/protocol.h"

namespace waymark::warden {

/// Confines a program where there are no namespaces, as in an autograder's container. It needs root.
///
/// The program runs as a guest: a user without an account, whom no other run has meanwhile, and who owns the current
/// folder and nothing else. The warden stays root, out of its reach. A guest has no network, and neither a process nor
/// a file of its outlasts the run, so that it cannot tell a later run what it saw. It can read what everybody can.
[[noreturn]] void runAsGuest(char** arguments, const Orders& orders);

} // namespace waymark::warden
