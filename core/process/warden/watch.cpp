#include "core/process/warden/watch.h"

#include "core/process/exit.h"
#include "core/process/warden/census.h"
#include "core/process/warden/confinement.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/sendfile.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <optional>
#include <string>
#include <tuple>

namespace waymark::warden {
namespace {

using namespace std::chrono_literals;

void readFromOrders(void* destination, std::size_t size) {
    require(read(ordersDescriptor, destination, size) == static_cast<ssize_t>(size), "read the warden's orders");
}

void unpackFile() {
    FileHeader header;
    readFromOrders(&header, sizeof header);
    std::string path(static_cast<std::size_t>(header.pathBytes), '\0');
    readFromOrders(path.data(), path.size());
    for (auto slash = path.find('/'); slash != std::string::npos; slash = path.find('/', slash + 1)) {
        mkdir(path.substr(0, slash).c_str(), ACCESSPERMS);
    }
    const std::string purpose = "write " + path;
    const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL, DEFFILEMODE);
    require(file >= 0, purpose.c_str());
    for (std::int64_t left = header.contentBytes; left > 0;) {
        const ssize_t sent = sendfile(file, ordersDescriptor, nullptr, static_cast<std::size_t>(left));
        require(sent > 0, purpose.c_str());
        left -= sent;
    }
    close(file);
}

std::optional<Exit> reap(pid_t program) {
    int status = 0;
    for (pid_t pid = 0; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
        if (pid == program) {
            return WIFEXITED(status) ? Exit{Exit::Cause::Exited, WEXITSTATUS(status)}
                                     : Exit{Exit::Cause::Signalled, WTERMSIG(status)};
        }
    }
    return std::nullopt;
}

std::optional<Exit> checkLimits(const Orders& orders) {
    const std::vector<Process> processes = descendants();
    if (holdMoreThan(processes, orders.memoryBytes - (orders.isSandboxed != 0 ? scratchBytesInUse() : 0))) {
        return Exit{Exit::Cause::OutOfMemory};
    }
    std::int64_t threads = 0;
    for (const Process& process : processes) {
        threads += process.threads;
    }
    if (orders.isSandboxed == 0 && threads > orders.processes) {
        return Exit{Exit::Cause::TooManyProcesses};
    }
    return std::nullopt;
}

Exit watch(pid_t program, int childSignals, const Orders& orders) {
    // Outside a sandbox, a census reads all of the machine's processes.
    const auto interval = orders.isSandboxed != 0 ? 25ms : 100ms;
    auto nextCheck = std::chrono::steady_clock::now() + interval;
    while (true) {
        std::array<pollfd, 2> events{{{hostDescriptor, POLLIN}, {childSignals, POLLIN}}};
        // Each of a server's forks has a warden of its own.
        poll(events.data(), events.size(), orders.isServer != 0 ? -1 : static_cast<int>(interval.count()));
        signalfd_siginfo ignored{};
        std::ignore = read(childSignals, &ignored, sizeof ignored);
        if (const auto exit = reap(program)) {
            return *exit;
        }
        if (events[0].revents != 0) {
            return {Exit::Cause::Killed};
        }
        if (const auto now = std::chrono::steady_clock::now(); now >= nextCheck && orders.isServer == 0) {
            if (const auto exit = checkLimits(orders)) {
                return *exit;
            }
            nextCheck = now + interval;
        }
    }
}

/// In a sandbox the kernel does this, once the warden has ended.
void killDescendants(pid_t program) {
    kill(-program, SIGKILL);
    while (waitpid(-1, nullptr, WNOHANG) >= 0) {
        for (const Process& process : descendants()) {
            kill(process.pid, SIGKILL);
        }
    }
}

void removeScratchFolder() {
    std::error_code error;
    const std::filesystem::path folder = std::filesystem::current_path(error);
    if (folder.filename().string().starts_with(scratchFolderPrefix)) {
        std::filesystem::remove_all(folder, error);
    }
}

} // namespace

Orders readOrders() {
    Orders orders;
    readFromOrders(&orders, sizeof orders);
    return orders;
}

int prepare(const Orders& orders) {
    for (std::int64_t file = 0; file < orders.fileCount; ++file) {
        unpackFile();
    }
    close(ordersDescriptor);
    fcntl(hostDescriptor, F_SETFD, FD_CLOEXEC);

    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigprocmask(SIG_BLOCK, &signals, nullptr);
    const int childSignals = signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
    require(childSignals >= 0 && prctl(PR_SET_CHILD_SUBREAPER, 1) == 0, "watch child processes");
    setLimits(orders);
    return childSignals;
}

void watchOver(pid_t program, int childSignals, const Orders& orders) {
    send(hostDescriptor, "", 1, MSG_NOSIGNAL);
    const Exit exit = watch(program, childSignals, orders);
    if (orders.isSandboxed == 0) {
        killDescendants(program);
    }
    const bool isHostDead = send(hostDescriptor, &exit, sizeof exit, MSG_NOSIGNAL) < 0;
    if (isHostDead && orders.isSandboxed == 0 && orders.isGuest == 0) {
        removeScratchFolder();
    }
    _exit(0);
}

} // namespace waymark::warden
