#pragma once

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace waymark {

/// A growing array of plain data. It grows with realloc, which remaps large blocks where std::vector would copy them
/// and need twice the memory meanwhile.
template <typename T>
    requires std::is_trivially_copyable_v<T>
class Column {
public:
    Column() = default;
    Column(const Column&) = delete;
    Column(Column&& other) noexcept { swap(other); }
    Column& operator=(const Column&) = delete;
    Column& operator=(Column&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Column() { std::free(m_data); }

    [[nodiscard]] std::size_t size() const { return m_size; }
    [[nodiscard]] bool empty() const { return m_size == 0; }
    [[nodiscard]] const T* begin() const { return m_data; }
    [[nodiscard]] const T* end() const { return m_data + m_size; }
    const T& operator[](std::size_t index) const { return m_data[index]; }
    T& operator[](std::size_t index) { return m_data[index]; }

    void append(T item) { *extend(1) = item; }

    /// Adds `count` items for the caller to fill in, and returns the first.
    T* extend(std::size_t count) {
        if (m_size + count > m_capacity) {
            reserve(std::max(m_size + count, m_capacity + m_capacity / 2));
        }
        return m_data + std::exchange(m_size, m_size + count);
    }

    void truncate(std::size_t size) { m_size = std::min(size, m_size); }

    void reserve(std::size_t capacity) {
        if (capacity <= m_capacity) {
            return;
        }
        auto* grown = static_cast<T*>(std::realloc(m_data, capacity * sizeof(T)));
        if (grown == nullptr) {
            throw std::bad_alloc();
        }
        m_data = grown;
        m_capacity = capacity;
    }

private:
    void swap(Column& other) noexcept {
        std::swap(m_data, other.m_data);
        std::swap(m_size, other.m_size);
        std::swap(m_capacity, other.m_capacity);
    }

    T* m_data = nullptr;
    std::size_t m_size = 0;
    std::size_t m_capacity = 0;
};

} // namespace waymark
