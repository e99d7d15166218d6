#include "core/value/column.h"

#include <sys/mman.h>

#include <cstdlib>
#include <new>

namespace waymark {
namespace {

// Faulting in small pages one by one takes up to a fifth of the time to record a run. A huge one costs a small
// column more than it saves.
constexpr std::size_t hugePageBytes = std::size_t{2} << 20U;
constexpr std::size_t maxHeapBytes = hugePageBytes / 2;

} // namespace

GrowingMemory::~GrowingMemory() {
    if (m_size > maxHeapBytes) {
        munmap(m_data, m_size);
    } else {
        std::free(m_data);
    }
}

void GrowingMemory::grow(std::size_t size) {
    if (size <= m_size) {
        return;
    }
    void* grown = nullptr;
    if (size <= maxHeapBytes) {
        grown = std::realloc(m_data, size);
    } else {
        size = (size + hugePageBytes - 1) / hugePageBytes * hugePageBytes;
        grown = m_size > maxHeapBytes ? mremap(m_data, m_size, size, MREMAP_MAYMOVE)
                                      : mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    }
    if (grown == nullptr || grown == MAP_FAILED) {
        throw std::bad_alloc();
    }
    if (size > maxHeapBytes && m_size <= maxHeapBytes) {
        madvise(grown, size, MADV_HUGEPAGE);
        std::copy_n(static_cast<const char*>(m_data), m_size, static_cast<char*>(grown));
        std::free(m_data);
    }
    m_data = grown;
    m_size = size;
}

} // namespace waymark
