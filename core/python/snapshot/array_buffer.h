#pragma once

#include "core/python/snapshot/python_api.h"
#include "core/value/node.h"

#include <vector>

namespace waymark::python {

/// A look at the memory of a numpy array of plain numbers.
class ArrayBuffer {
public:
    explicit ArrayBuffer(PyObject* array);
    ArrayBuffer(const ArrayBuffer&) = delete;
    ArrayBuffer& operator=(const ArrayBuffer&) = delete;
    ~ArrayBuffer();

    /// False for any other array, on which nothing else may be called.
    explicit operator bool() const { return m_isPacked; }

    [[nodiscard]] ElementType elementType() const { return m_elementType; }
    [[nodiscard]] std::span<const Py_ssize_t> shape() const {
        return {m_view.shape, static_cast<std::size_t>(m_view.ndim)};
    }
    [[nodiscard]] std::size_t byteCount() const { return static_cast<std::size_t>(m_view.len); }
    /// The array's own memory, if its cells lie there in row-major order without gaps.
    [[nodiscard]] std::optional<std::string_view> memory() const;
    /// The memory of the one cell that an index of integers picks.
    [[nodiscard]] std::optional<std::string_view> memoryAt(std::span<const Py_ssize_t> index) const;
    /// Equal for two arrays that show the same memory in the same way.
    [[nodiscard]] std::vector<std::intptr_t> viewpoint() const;
    /// The cells in row-major order. Valid while this buffer lives.
    [[nodiscard]] std::string_view cells();

private:
    Py_buffer m_view{};
    bool m_isPacked = false;
    ElementType m_elementType = ElementType::Bool;
    Ref m_copy;
};

/// The object whose memory a numpy array uses: itself, unless it is a view.
[[nodiscard]] Ref memoryOwner(PyObject* array);

} // namespace waymark::python
