#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

namespace waymark {

/// Memory that grows without being copied once it is large, where std::vector would need twice as much meanwhile.
class GrowingMemory {
public:
    GrowingMemory() = default;
    GrowingMemory(const GrowingMemory&) = delete;
    GrowingMemory(GrowingMemory&& other) noexcept { *this = std::move(other); }
    GrowingMemory& operator=(const GrowingMemory&) = delete;
    GrowingMemory& operator=(GrowingMemory&& other) noexcept {
        std::swap(m_data, other.m_data);
        std::swap(m_size, other.m_size);
        return *this;
    }
    ~GrowingMemory();

    [[nodiscard]] void* data() const { return m_data; }
    [[nodiscard]] std::size_t size() const { return m_size; }
    /// To at least that size, keeping the contents. Throws std::bad_alloc.
    void grow(std::size_t size);

private:
    void* m_data = nullptr;
    std::size_t m_size = 0;
};

/// A growing array of plain data.
template <typename T>
    requires std::is_trivially_copyable_v<T>
class Column {
public:
    Column() = default;
    Column(const Column&) = delete;
    Column(Column&& other) noexcept { *this = std::move(other); }
    Column& operator=(const Column&) = delete;
    Column& operator=(Column&& other) noexcept {
        m_memory = std::move(other.m_memory);
        std::swap(m_size, other.m_size);
        return *this;
    }
    ~Column() = default;

    [[nodiscard]] std::size_t size() const { return m_size; }
    [[nodiscard]] bool empty() const { return m_size == 0; }
    [[nodiscard]] const T* begin() const { return data(); }
    [[nodiscard]] const T* end() const { return data() + m_size; }
    const T& operator[](std::size_t index) const { return data()[index]; }
    T& operator[](std::size_t index) { return data()[index]; }

    void append(T item) { *extend(1) = item; }

    /// Adds `count` items for the caller to fill in, and returns the first.
    T* extend(std::size_t count) {
        if ((m_size + count) * sizeof(T) > m_memory.size()) {
            reserve(m_size + std::max(count, m_size / 2));
        }
        return data() + std::exchange(m_size, m_size + count);
    }

    void reserve(std::size_t capacity) { m_memory.grow(capacity * sizeof(T)); }

private:
    [[nodiscard]] T* data() const { return static_cast<T*>(m_memory.data()); }

    GrowingMemory m_memory;
    std::size_t m_size = 0;
};

} // namespace waymark
