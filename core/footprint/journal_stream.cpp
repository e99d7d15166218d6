#include "core/footprint/journal_stream.h"

#include "core/error.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace waymark {
namespace {

JournalRing& mapRing(int descriptor) {
    void* memory = mmap(nullptr, sizeof(JournalRing), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    if (memory == MAP_FAILED) {
        throw Error("The journal's ring cannot be mapped: " + std::generic_category().message(errno));
    }
    close(descriptor);
    return *static_cast<JournalRing*>(memory);
}

} // namespace

JournalStream::JournalStream(int pipe, int ring) : JournalStream(pipe, mapRing(ring)) {}

JournalStream::JournalStream(int pipe, JournalRing& ring) : JournalWriter(ring.bytes), m_pipe(pipe), m_ring(ring) {
    fcntl(pipe, F_SETFD, FD_CLOEXEC);
}

void JournalStream::flush() {
    commit();
    while (m_sent < used()) {
        const ssize_t count = write(m_pipe, &m_ring.bytes[m_sent], used() - m_sent);
        if (count < 0 && errno != EINTR) {
            _exit(EXIT_FAILURE); // The host is gone, or the program has closed the pipe: it cannot run on unseen.
        }
        m_sent += std::max<ssize_t>(count, 0);
    }
}

void JournalStream::drain() {
    flush();
    m_wrapped += JournalRing::capacity;
    m_sent = 0;
}

} // namespace waymark
