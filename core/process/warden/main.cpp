#include "core/process/exit.h"
#include "core/process/warden/census.h"
#include "core/process/warden/confinement.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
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
#include <optional>
#include <string>
#include <tuple>

namespace waymark::warden {
namespace {

using namespace std::chrono_literals;

void readOrders(void* destination, std::size_t size) {
    require(read(ordersDescriptor, destination, size) == static_cast<ssize_t>(size), "read the warden's orders");
}

void unpackFile() {
    FileHeader header;
    readOrders(&header, sizeof header);
    std::string path(static_cast<std::size_t>(header.pathBytes), '\0');
    readOrders(path.data(), path.size());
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

pid_t startProgram(char** arguments) {
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    // In a group of its own, with none of the warden's signals blocked.
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    pid_t pid = 0;
    errno = posix_spawn(&pid, arguments[0], nullptr, &attributes, arguments, environ);
    require(errno == 0, (std::string("run ") + arguments[0]).c_str());
    return pid;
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
        poll(events.data(), events.size(), static_cast<int>(interval.count()));
        signalfd_siginfo ignored{};
        std::ignore = read(childSignals, &ignored, sizeof ignored);
        if (const auto exit = reap(program)) {
            return *exit;
        }
        if (events[0].revents != 0) {
            return {Exit::Cause::Killed};
        }
        if (const auto now = std::chrono::steady_clock::now(); now >= nextCheck) {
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

int run(char** arguments) {
    Orders orders;
    readOrders(&orders, sizeof orders);
    if (orders.isSandboxed != 0) {
        giveUpPrivileges();
    }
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
    if (orders.isSandboxed != 0) {
        filterSystemCalls();
    }
    const pid_t program = startProgram(arguments);
    send(hostDescriptor, "", 1, MSG_NOSIGNAL);
    const Exit exit = watch(program, childSignals, orders);
    if (orders.isSandboxed == 0) {
        killDescendants(program);
    }
    send(hostDescriptor, &exit, sizeof exit, MSG_NOSIGNAL);
    return 0;
}

} // namespace
} // namespace waymark::warden

int main(int count, char** arguments) {
    return count < 2 ? 2 : waymark::warden::run(arguments + 1);
}
