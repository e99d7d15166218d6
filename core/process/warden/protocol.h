#pragma once

#include <cstdint>

/// The warden is the first process in a sandbox. It unpacks the files, gives up all privileges, starts the program
/// under its limits, watches the memory of all that descends from it, and takes all of that with it when it ends.
/// Its arguments are the program's.
namespace waymark::warden {

/// A socket to the host. The warden sends one byte once the program runs, and at last an Exit. It ends the program when
/// the host shuts its side down, or dies.
inline constexpr int hostDescriptor = 5;
/// A file that holds the Orders and then, for each file to unpack, a FileHeader, the path and the content.
inline constexpr int ordersDescriptor = 6;

/// A fork server's socket. Each message on it carries the descriptors from 0 to ordersDescriptor for one fork.
inline constexpr int serverDescriptor = 4;
/// A fork server writes one byte here once it has shown that it can fork.
inline constexpr int readyDescriptor = 3;

struct Orders {
    std::int64_t memoryBytes = 0;
    std::int64_t processes = 0;
    std::int64_t fileCount = 0;
    std::int64_t isSandboxed = 0;
    /// The program is a fork server, which may make namespaces.
    std::int64_t isServer = 0;
    /// For a fork, which mounts them itself: the size of the working folder, and of each other scratch folder.
    std::int64_t workingBytes = 0;
    std::int64_t scratchBytes = 0;
    /// Without a sandbox: see runAsGuest().
    std::int64_t isGuest = 0;
};

struct FileHeader {
    std::int64_t pathBytes = 0;
    std::int64_t contentBytes = 0;
};

/// Without a sandbox, the host makes a working folder whose name starts so. If the host dies, the warden removes it.
inline constexpr const char* scratchFolderPrefix = "waymark-run-";

/// The only places in a sandbox that can be written to. Each is a file system in memory.
inline constexpr const char* workingFolder = "/submission";
inline constexpr const char* temporaryFolder = "/tmp";
inline constexpr const char* sharedMemoryFolder = "/dev/shm";

} // namespace waymark::warden
