#include "app/cli/interruption.h"

#include <semaphore.h>

#include <csignal>

namespace waymark::cli {
namespace {

/// A signal handler may post to a semaphore, but not run a stop's callbacks.
sem_t interrupted;

void handleInterruptions(void (*handler)(int)) {
    struct sigaction action{};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART | SA_RESETHAND;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}

} // namespace

Interruption::Interruption() {
    sem_init(&interrupted, 0, 0);
    handleInterruptions([](int) { sem_post(&interrupted); });
    m_waiter = std::jthread([this] {
        while (sem_wait(&interrupted) != 0) {
        }
        m_stop.request_stop();
    });
}

Interruption::~Interruption() {
    handleInterruptions(SIG_DFL);
    sem_post(&interrupted);
}

} // namespace waymark::cli
