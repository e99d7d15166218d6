#include "core/process/warden/census.h"

#include "core/process/warden/confinement.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <array>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <tuple>

namespace waymark::warden {
namespace {

/// About what the kernel keeps for each file, however empty.
constexpr std::int64_t bytesPerFile = 1024;

std::string startOfFile(const std::string& path) {
    std::array<char, 1024> buffer{};
    if (const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC); file >= 0) {
        std::ignore = read(file, buffer.data(), buffer.size() - 1);
        close(file);
    }
    return buffer.data();
}

std::vector<pid_t> numberedEntries(const std::string& folder) {
    std::vector<pid_t> numbers;
    if (DIR* entries = opendir(folder.c_str())) {
        while (const dirent* entry = readdir(entries)) {
            if (const auto number = static_cast<pid_t>(std::strtol(entry->d_name, nullptr, 10)); number > 0) {
                numbers.push_back(number);
            }
        }
        closedir(entries);
    }
    return numbers;
}

std::string folderOf(pid_t pid) {
    return "/proc/" + std::to_string(pid);
}

/// Takes fields 4, 20 and 24 of proc_pid_stat(5). The second, the program's name, may hold anything.
Process readProcess(pid_t pid) {
    Process process{pid};
    const std::string text = startOfFile(folderOf(pid) + "/stat");
    if (const char* afterName = std::strrchr(text.c_str(), ')')) {
        std::sscanf(afterName,
                    ") %*s %d %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %*s %" SCNd64
                    " %*s %*s %*s %" SCNd64,
                    &process.parent, &process.threads, &process.residentBytes);
    }
    process.residentBytes *= getpagesize();
    return process;
}

/// A process whose first thread has ended shows its memory only under the others.
void lookAtThreads(Process& process) {
    for (const pid_t thread : numberedEntries(folderOf(process.pid) + "/task")) {
        process.residentBytes = std::max(process.residentBytes, readProcess(thread).residentBytes);
    }
}

std::int64_t proportionalBytes(const Process& process) {
    const std::string text = startOfFile(folderOf(process.pid) + "/smaps_rollup");
    const char* field = std::strstr(text.c_str(), "\nPss:");
    return field == nullptr ? process.residentBytes : std::strtoll(field + std::strlen("\nPss:"), nullptr, 10) * 1024;
}

} // namespace

std::vector<Process> descendants() {
    const pid_t self = getpid();
    std::vector<Process> others;
    for (const pid_t pid : numberedEntries("/proc")) {
        if (pid != self) {
            others.push_back(readProcess(pid));
        }
    }
    std::vector<Process> found;
    const auto addChildrenOf = [&](pid_t parent) {
        for (Process& process : others) {
            // In a sandbox all count, so that none slips through while it gets a new parent.
            if (process.pid != 0 && (self == 1 || process.parent == parent)) {
                if (process.residentBytes == 0 && process.threads > 1) {
                    lookAtThreads(process);
                }
                found.push_back(process);
                process.pid = 0;
            }
        }
    };
    addChildrenOf(self);
    for (std::size_t next = 0; next < found.size();) { // It grows meanwhile.
        addChildrenOf(found[next++].pid);
    }
    return found;
}

bool holdMoreThan(const std::vector<Process>& processes, std::int64_t bytes) {
    std::int64_t resident = 0;
    for (const Process& process : processes) {
        resident += process.residentBytes;
    }
    // The exact figure takes a walk of every page table.
    if (resident <= bytes) {
        return false;
    }
    std::int64_t proportional = 0;
    for (const Process& process : processes) {
        proportional += proportionalBytes(process);
    }
    return proportional > bytes;
}

std::int64_t scratchBytesInUse() {
    std::int64_t bytes = 0;
    for (const char* folder : {workingFolder, temporaryFolder, sharedMemoryFolder}) {
        struct statvfs usage{};
        require(statvfs(folder, &usage) == 0, "measure the scratch folder");
        bytes += static_cast<std::int64_t>((usage.f_blocks - usage.f_bfree) * usage.f_frsize) +
                 static_cast<std::int64_t>(usage.f_files - usage.f_ffree) * bytesPerFile;
    }
    return bytes;
}

} // namespace waymark::warden
