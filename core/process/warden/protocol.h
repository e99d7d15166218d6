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

struct Orders {
    std::int64_t memoryBytes = 0;
    std::int64_t processes = 0;
    std::int64_t fileCount = 0;
    std::int64_t isSandboxed = 0;
};

struct FileHeader {
    std::int64_t pathBytes = 0;
    std::int64_t contentBytes = 0;
};

/// The only places in a sandbox that can be written to. Each is a file system in memory.
inline constexpr const char* workingFolder = "/submission";
inline constexpr const char* temporaryFolder = "/tmp";
inline constexpr const char* sharedMemoryFolder = "/dev/shm";

} // namespace waymark::warden
