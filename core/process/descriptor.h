#pragma once

#include <span>
#include <string_view>
#include <utility>

namespace waymark {

/// Owns a file descriptor. All that are made here close on exec, so that no child inherits another thread's.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : m_number(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor(Descriptor&& other) noexcept : m_number(std::exchange(other.m_number, -1)) {}
    Descriptor& operator=(const Descriptor&) = delete;
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(m_number, other.m_number);
        return *this;
    }
    ~Descriptor();

    /// -1 if there is none.
    [[nodiscard]] int number() const { return m_number; }
    [[nodiscard]] bool isOpen() const { return m_number >= 0; }

private:
    int m_number = -1;
};

/// A pipe from a child to this process. Reading never blocks.
struct Pipe {
    Descriptor reading;
    Descriptor writing;

    /// Holds `capacity` bytes where the system allows so many. Throws Error.
    [[nodiscard]] static Pipe open(int capacity = 0);
};

/// The two ends of a local socket of that type. Throws Error.
[[nodiscard]] std::pair<Descriptor, Descriptor> socketPair(int type);

/// A file in memory that holds `content` for good, positioned at its start. Throws Error.
[[nodiscard]] Descriptor memoryFile(std::string_view content);
/// The same for content that is too large to be joined first.
[[nodiscard]] Descriptor memoryFileOf(std::span<const std::string_view> parts);

/// Zeroed memory that a child may map and write to, but not resize under this process's read-only view of it.
class SharedMemory {
public:
    /// Throws Error.
    explicit SharedMemory(std::size_t size);
    SharedMemory(const SharedMemory&) = delete;
    SharedMemory(SharedMemory&&) = delete;
    SharedMemory& operator=(const SharedMemory&) = delete;
    SharedMemory& operator=(SharedMemory&&) = delete;
    ~SharedMemory();

    [[nodiscard]] const Descriptor& descriptor() const { return m_descriptor; }
    [[nodiscard]] const void* data() const { return m_data; }

private:
    Descriptor m_descriptor;
    std::size_t m_size;
    void* m_data = nullptr;
};

/// Returns the result of a system call, or if it is negative throws an Error with `errno`'s text.
int checkedCall(int result, std::string_view purpose);

} // namespace waymark
