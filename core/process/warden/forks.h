#pragma once

namespace waymark::warden {

/// Makes this process, which must have one thread, the program of a ForkServer.
///
/// For each request it clones itself into new namespaces of every kind. The clone mounts empty scratch folders, gives
/// up all power over them, becomes that sandbox's warden and forks once more. Only in that last process does this
/// function return, with all as a program finds it that a warden started. The server itself reads no byte of any
/// request, so a fork inherits nothing of another's.
void serveForks();

} // namespace waymark::warden
