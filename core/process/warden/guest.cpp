#include "core/process/warden/guest.h"

#include "core/process/warden/confinement.h"
#include "core/process/warden/watch.h"

#include <fcntl.h>
#include <grp.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <string>
#include <tuple>
#include <vector>

namespace waymark::warden {
namespace {

/// Debian and systemd give these to nobody, and a container with a user namespace still maps them.
constexpr uid_t firstGuest = 60'600;
constexpr uid_t lastGuest = 61'100;

constexpr std::array commonFolders{"/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock", "/var/crash"};

/// The claim is the name of a socket, which the system takes back however this process ends.
uid_t claimGuest() {
    const int claim = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    for (uid_t guest = firstGuest;; ++guest) {
        sockaddr_un name{.sun_family = AF_UNIX};
        std::snprintf(&name.sun_path[1], sizeof name.sun_path - 1, "waymark-guest-%u", guest);
        if (bind(claim, reinterpret_cast<const sockaddr*>(&name), sizeof name) == 0) {
            return guest;
        }
        require(errno == EADDRINUSE && guest < lastGuest, "find a free user id");
    }
}

void handOver(uid_t guest) {
    std::error_code error;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(".", error)) {
        require(lchown(entry.path().c_str(), guest, guest) == 0, "hand over a file");
    }
    require(chown(".", guest, guest) == 0, "hand over the working folder");
    // So that /dev/stdout can be opened.
    std::ignore = fchown(STDOUT_FILENO, guest, guest);
    std::ignore = fchown(STDERR_FILENO, guest, guest);
}

/// On top of filterSystemCalls(), which has checked the architecture.
void filterGuestCalls() {
    constexpr sock_filter pretend = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | 0);
    constexpr sock_filter forbid = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES);
    std::vector<sock_filter> filter{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
    // All stay in one process group, which a single signal ends however fast they fork.
    for (const std::uint32_t call : {SYS_setsid, SYS_setpgid}) {
        filter.insert(filter.end(), {BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1), pretend});
    }
    filter.insert(filter.end(), {
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mq_open, 0, 1),
                                    forbid,
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 3),
                                    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args)),
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, AF_UNIX, 1, 0),
                                    forbid,
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
                                });
    const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
    require(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0, "filter system calls");
}

void becomeGuest(uid_t guest, const Orders& orders) {
    // When the container runs out of memory, the system is to kill the program and not its grader.
    const int adjustment = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    std::ignore = write(adjustment, "1000", 4);

    sigset_t none;
    sigemptyset(&none);
    require(setpgid(0, 0) == 0 && sigprocmask(SIG_SETMASK, &none, nullptr) == 0, "start the program");
    setLimit(RLIMIT_NPROC, static_cast<rlim_t>(orders.processes));
    setLimit(RLIMIT_FSIZE, static_cast<rlim_t>(orders.scratchBytes));
    signal(SIGXFSZ, SIG_IGN); // A write fails instead, as on a full disk.
    require(setgroups(0, nullptr) == 0 && setgid(guest) == 0 && setuid(guest) == 0, "become another user");
    filterSystemCalls();
    filterGuestCalls();
}

/// Exits if the program does not start.
pid_t startAsGuest(char** arguments, uid_t guest, const Orders& orders) {
    // One byte says that all is ready for exec, and a second that it failed.
    std::array<int, 2> progress{};
    require(pipe2(progress.data(), O_CLOEXEC) == 0, "start the program");
    const pid_t program = fork();
    require(program >= 0, "start the program");
    if (program == 0) {
        becomeGuest(guest, orders);
        std::ignore = write(progress[1], "", 1);
        execv(arguments[0], arguments);
        std::perror(arguments[0]);
        std::ignore = write(progress[1], "", 1);
        _exit(1);
    }
    close(progress[1]);
    char byte = 0;
    if (const bool wasReady = read(progress[0], &byte, 1) == 1; !wasReady || read(progress[0], &byte, 1) != 0) {
        _exit(1);
    }
    return program;
}

/// Removes what a guest, none of whose processes is left, has put into a folder that everybody may write to.
void sweep(const std::filesystem::path& folder, uid_t guest) {
    std::error_code error;
    std::string bin;
    for (std::filesystem::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        struct stat facts{};
        if (lstat(entry->path().c_str(), &facts) != 0) {
            continue;
        }
        if (facts.st_uid == guest) {
            // First out of sight, since a tree can be made too deep to remove.
            if (bin.empty()) {
                bin = folder / "waymark-XXXXXX";
                mkdtemp(bin.data());
            }
            if (rename(entry->path().c_str(), (bin / entry->path().filename()).c_str()) != 0) {
                std::filesystem::remove_all(entry->path(), error);
            }
        } else if (S_ISDIR(facts.st_mode) && (facts.st_mode & S_IWOTH) != 0) {
            sweep(entry->path(), guest);
        }
    }
    if (!bin.empty()) {
        std::filesystem::remove_all(bin, error);
    }
}

} // namespace

void runAsGuest(char** arguments, const Orders& orders) {
    const uid_t guest = claimGuest();
    const pid_t watcher = fork();
    require(watcher >= 0, "start the program");
    if (watcher == 0) {
        const int childSignals = prepare(orders);
        handOver(guest);
        watchOver(startAsGuest(arguments, guest, orders), childSignals, orders);
    }
    // The host takes the run for over only once this process has let go of its socket too.
    waitpid(watcher, nullptr, 0);
    for (const char* folder : commonFolders) {
        sweep(folder, guest);
    }
    _exit(0);
}

} // namespace waymark::warden
