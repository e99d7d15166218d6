#include "core/process/warden/confinement.h"
#include "core/process/warden/guest.h"
#include "core/process/warden/watch.h"

#include <spawn.h>
#include <unistd.h>

#include <cerrno>
#include <string>

namespace waymark::warden {
namespace {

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

[[noreturn]] void run(char** arguments) {
    const Orders orders = readOrders();
    if (orders.isGuest != 0 && orders.isSandboxed == 0) {
        runAsGuest(arguments, orders);
    }
    if (orders.isSandboxed != 0) {
        giveUpPrivileges(orders);
    }
    const int childSignals = prepare(orders);
    if (orders.isSandboxed != 0) {
        filterSystemCalls();
    }
    watchOver(startProgram(arguments), childSignals, orders);
}

} // namespace
} // namespace waymark::warden

int main(int count, char** arguments) {
    if (count < 2) {
        return 2;
    }
    waymark::warden::run(arguments + 1);
}
