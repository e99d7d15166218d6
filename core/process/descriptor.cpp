#include "core/process/descriptor.h"

#include "core/error.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <system_error>

namespace waymark {
namespace {

Descriptor newMemoryFile() {
    return Descriptor(checkedCall(memfd_create("waymark", MFD_CLOEXEC | MFD_ALLOW_SEALING), "make a file in memory"));
}

void seal(const Descriptor& file, int furtherSeals) {
    checkedCall(fcntl(file.number(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL | furtherSeals),
                "seal a file in memory");
}

} // namespace

int checkedCall(int result, std::string_view purpose) {
    if (result < 0) {
        const std::string cause = std::generic_category().message(errno);
        throw Error("Cannot " + std::string(purpose) + ": " + cause);
    }
    return result;
}

Descriptor::~Descriptor() {
    if (isOpen()) {
        close(m_number);
    }
}

Pipe Pipe::open(int capacity) {
    std::array<int, 2> ends{};
    checkedCall(pipe2(ends.data(), O_CLOEXEC), "make a pipe");
    Pipe pipe{Descriptor(ends[0]), Descriptor(ends[1])};
    checkedCall(fcntl(ends[0], F_SETFL, O_NONBLOCK), "make a pipe");
    // A child that runs as another user needs this to open /dev/stdout.
    fchmod(ends[1], S_IRUSR | S_IWUSR | S_IWOTH);
    if (capacity > 0) {
        fcntl(ends[0], F_SETPIPE_SZ, capacity);
    }
    return pipe;
}

std::pair<Descriptor, Descriptor> socketPair(int type) {
    std::array<int, 2> ends{};
    checkedCall(socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends.data()), "make a socket");
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Descriptor memoryFile(std::string_view content) {
    return memoryFileOf({&content, 1});
}

Descriptor memoryFileOf(std::span<const std::string_view> parts) {
    Descriptor file = newMemoryFile();
    off_t offset = 0;
    for (std::string_view content : parts) {
        while (!content.empty()) {
            const std::size_t size = std::min(content.size(), std::size_t{1} << 30);
            const int written = checkedCall(static_cast<int>(pwrite(file.number(), content.data(), size, offset)),
                                            "fill a file in memory");
            content.remove_prefix(static_cast<std::size_t>(written));
            offset += written;
        }
    }
    seal(file, F_SEAL_WRITE);
    return file;
}

SharedMemory::SharedMemory(std::size_t size) : m_descriptor(newMemoryFile()), m_size(size) {
    checkedCall(ftruncate(m_descriptor.number(), static_cast<off_t>(size)), "make shared memory");
    seal(m_descriptor, 0);
    m_data = mmap(nullptr, size, PROT_READ, MAP_SHARED, m_descriptor.number(), 0);
    checkedCall(m_data == MAP_FAILED ? -1 : 0, "map shared memory");
}

SharedMemory::~SharedMemory() {
    munmap(m_data, m_size);
}

} // namespace waymark
