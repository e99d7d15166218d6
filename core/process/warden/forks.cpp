#include "core/process/warden/forks.h"

#include "core/process/warden/confinement.h"
#include "core/process/warden/watch.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace waymark::warden {
namespace {

namespace fs = std::filesystem;

using Descriptors = std::array<int, ordersDescriptor + 1>;

/// Nothing once the host has gone.
std::optional<Descriptors> receiveRequest() {
    char byte = 0;
    iovec data{&byte, 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(Descriptors))> control{};
    msghdr message{.msg_iov = &data, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = control.size()};
    if (TEMP_FAILURE_RETRY(recvmsg(serverDescriptor, &message, 0)) != 1 || message.msg_flags != 0 ||
        message.msg_controllen == 0) {
        return std::nullopt;
    }
    Descriptors descriptors{};
    std::memcpy(descriptors.data(), CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof descriptors);
    return descriptors;
}

/// The system hands out the lowest free numbers, so none of them is overwritten before its turn.
void takeOver(const Descriptors& descriptors) {
    for (int target = 0; const int source : descriptors) {
        require(dup2(source, target++) >= 0, "take over a descriptor");
    }
    closefrom(static_cast<int>(descriptors.size()));
}

void writeSetting(const char* path, const std::string& text) {
    const int file = open(path, O_WRONLY);
    require(write(file, text.data(), text.size()) == std::ssize(text), "map the user into a namespace");
    close(file);
}

/// Like fork(), but the new process is the first of new namespaces, in which it is the same user and may mount.
pid_t cloneIntoNamespaces() {
    const std::string user = std::to_string(geteuid());
    const std::string group = std::to_string(getegid());
    constexpr long namespaces = CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNS | CLONE_NEWIPC | CLONE_NEWNET;
    const auto pid = static_cast<pid_t>(syscall(SYS_clone, namespaces | SIGCHLD, 0, 0, 0, 0));
    if (pid == 0) {
        writeSetting("/proc/self/setgroups", "deny");
        writeSetting("/proc/self/uid_map", user + " " + user + " 1");
        writeSetting("/proc/self/gid_map", group + " " + group + " 1");
    }
    return pid;
}

/// Covers a folder with an empty one. What the sandbox shows inside it, such as an interpreter in /tmp, stays in sight.
void mountScratch(const char* folder, std::int64_t bytes, bool keepsEntries) {
    std::vector<fs::directory_entry> entries;
    if (keepsEntries) {
        entries.assign(fs::directory_iterator(folder), {});
    }
    require(chdir(folder) == 0, "enter a scratch folder");
    const std::string options = "mode=1777,size=" + std::to_string(bytes);
    require(mount("tmpfs", folder, "tmpfs", MS_NOSUID | MS_NODEV, options.c_str()) == 0, "mount a scratch folder");
    for (const fs::path& path : entries) {
        const fs::path covered = path.filename();
        if (fs::is_symlink(covered)) {
            fs::copy_symlink(covered, path);
            continue;
        }
        const int made = fs::is_directory(covered) ? mkdir(path.c_str(), 0) : mknod(path.c_str(), S_IFREG, 0);
        require(made == 0 && mount(covered.c_str(), path.c_str(), nullptr, MS_BIND | MS_REC, nullptr) == 0,
                "show a folder in the sandbox");
    }
}

void raiseLoopback() {
    const int socketOfAnyKind = socket(AF_INET, SOCK_DGRAM, 0);
    ifreq loopback{.ifr_ifrn = {"lo"}, .ifr_ifru = {.ifru_flags = IFF_UP}};
    require(ioctl(socketOfAnyKind, SIOCSIFFLAGS, &loopback) == 0, "set up the loopback device");
    close(socketOfAnyKind);
}

void furnishSandbox(const Orders& orders) {
    require(mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, nullptr) == 0, "mount /proc");
    require(mount("devpts", "/dev/pts", "devpts", MS_NOSUID | MS_NOEXEC, "ptmxmode=0666") == 0, "mount /dev/pts");
    mountScratch(temporaryFolder, orders.scratchBytes, true);
    mountScratch(sharedMemoryFolder, orders.scratchBytes, true);
    mountScratch(workingFolder, orders.workingBytes, false);
    require(chdir(workingFolder) == 0 && setsid() >= 0, "enter the working folder");
    raiseLoopback();

    giveUpPrivileges(orders);
    // No exec follows, which would do this.
    __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3};
    std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
    require(syscall(SYS_capset, &header, none.data()) == 0, "give up capabilities");
}

/// Some systems let nobody mount in a namespace within a namespace.
bool canFork() {
    constexpr std::int64_t onePage = 4096;
    const pid_t trial = cloneIntoNamespaces();
    if (trial == 0) {
        furnishSandbox({.workingBytes = onePage, .scratchBytes = onePage});
        _exit(0);
    }
    int status = 1;
    return trial > 0 && waitpid(trial, &status, 0) == trial && status == 0;
}

/// Returns in the program's process alone.
void becomeWarden() {
    signal(SIGCHLD, SIG_DFL);
    const Orders orders = readOrders();
    furnishSandbox(orders);
    const int childSignals = prepare(orders);
    const pid_t program = fork();
    require(program >= 0, "fork");
    if (program > 0) {
        // The first process of a namespace is safe from the signals that it does not handle.
        signal(SIGINT, SIG_DFL);
        watchOver(program, childSignals, orders);
    }
    closefrom(hostDescriptor);
    sigset_t none;
    sigemptyset(&none);
    require(setpgid(0, 0) == 0 && sigprocmask(SIG_SETMASK, &none, nullptr) == 0 && prctl(PR_SET_DUMPABLE, 1) == 0,
            "start the program");
}

} // namespace

void serveForks() {
    require(canFork() && write(readyDescriptor, "", 1) == 1, "fork into a sandbox");
    signal(SIGCHLD, SIG_IGN);
    while (const std::optional<Descriptors> request = receiveRequest()) {
        const pid_t warden = cloneIntoNamespaces();
        if (warden == 0) {
            takeOver(*request);
            becomeWarden();
            return;
        }
        if (warden < 0) {
            dprintf(request->at(STDERR_FILENO), "cannot make namespaces: %s\n", std::strerror(errno));
        }
        for (const int descriptor : *request) {
            close(descriptor);
        }
    }
    _exit(0);
}

} // namespace waymark::warden
