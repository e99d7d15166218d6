#include "core/process/warden/confinement.h"

#include <grp.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <vector>

namespace waymark::warden {
namespace {

constexpr uid_t nobody = 65534;
constexpr rlim_t stackBytes = rlim_t{256} << 20;
constexpr rlim_t openFiles = 512;

#if defined(__x86_64__)
constexpr std::uint32_t architecture = AUDIT_ARCH_X86_64;
#elif defined(__aarch64__)
constexpr std::uint32_t architecture = AUDIT_ARCH_AARCH64;
#else
#error "Name this architecture's AUDIT_ARCH constant here."
#endif

} // namespace

void setLimit(int resource, rlim_t most) {
    rlimit limit{};
    require(getrlimit(resource, &limit) == 0, "read a limit");
    limit.rlim_cur = limit.rlim_max = std::min(most, limit.rlim_max);
    require(setrlimit(resource, &limit) == 0, "set a limit");
}

void require(bool isDone, const char* purpose) {
    if (!isDone) {
        std::fprintf(stderr, "cannot %s: %s\n", purpose, std::strerror(errno));
        _exit(1);
    }
}

void giveUpPrivileges(const Orders& orders) {
    const bool wasRoot = geteuid() == 0;
    if (wasRoot) {
        // bubblewrap covers the parts of /proc that root could write to. A fork may mount its own only if none is.
        require(orders.isServer == 0 || mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, nullptr) == 0,
                "mount /proc");
        require(setgroups(0, nullptr) == 0 && setgid(nobody) == 0 && setuid(nobody) == 0, "become the user nobody");
    }
    // Processes are counted for each user namespace, and one that maps no user can make no further namespaces.
    // bubblewrap has made one for an ordinary user, and if that user may not make another, neither may the program.
    require(orders.isServer != 0 || unshare(CLONE_NEWUSER) == 0 || !wasRoot, "make a user namespace");
    require(prctl(PR_SET_DUMPABLE, 0) == 0, "guard against tracing");
}

void setLimits(const Orders& orders) {
    // Unlike RLIMIT_AS, this leaves out libraries' code and address space that is only reserved.
    setLimit(RLIMIT_DATA, static_cast<rlim_t>(orders.memoryBytes));
    setLimit(RLIMIT_STACK, stackBytes);
    setLimit(RLIMIT_NOFILE, openFiles);
    setLimit(RLIMIT_CORE, 0);
    // Outside a sandbox, all of the user's processes would count, and for a server those of all its forks.
    if (orders.isSandboxed != 0 && orders.isServer == 0) {
        setLimit(RLIMIT_NPROC, static_cast<rlim_t>(orders.processes) + 1);
    }
}

void filterSystemCalls() {
    constexpr std::uint32_t firstX32Call = 0x40000000;
    constexpr sock_filter refuse = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS);
    std::vector<sock_filter> filter{
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, arch)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, architecture, 1, 0),
        refuse,
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, firstX32Call, 0, 1),
        refuse,
    };
    // The keyring calls are here because keys are the one thing of the user's that no namespace hides.
    for (const std::uint32_t call : {SYS_memfd_create, SYS_memfd_secret, SYS_shmget, SYS_msgget, SYS_semget,
                                     SYS_io_uring_setup, SYS_add_key, SYS_keyctl, SYS_request_key}) {
        filter.insert(filter.end(), {BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1), refuse});
    }
    filter.insert(filter.end(), {
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_prlimit64, 0, 3),
                                    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args)),
                                    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 1, 0, 1),
                                    refuse,
                                    BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
                                });
    const sock_fprog program{static_cast<unsigned short>(filter.size()), filter.data()};
    require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0,
            "filter system calls");
}

} // namespace waymark::warden
