#pragma once

#include "core/footprint/footprint.h"

#include <unordered_map>

namespace waymark {

/// Lets a recorder leave out the measurements that add nothing, so that a million calls cost a few notes.
class WorstCases {
public:
    /// Whether this is clearly the most work so far for the function on inputs of about these sizes.
    [[nodiscard]] bool admits(std::uint64_t function, std::span<const InputSize> sizes, std::uint64_t work);
    /// Call it for each test, since an annotation may look at one alone.
    void clear() { m_work.clear(); }

private:
    std::unordered_map<std::uint64_t, std::uint64_t> m_work;
};

} // namespace waymark
