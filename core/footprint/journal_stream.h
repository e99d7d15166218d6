#pragma once

#include "core/footprint/journal_ring.h"
#include "core/footprint/journal_writer.h"

namespace waymark {

/// The traced process's end of a JournalRing and its pipe.
class JournalStream final : public JournalWriter {
public:
    /// Takes over both descriptors. Throws Error.
    JournalStream(int pipe, int ring);

    /// Lets what has been written outlive this process.
    void commit() { m_ring.written.store(m_wrapped + used(), std::memory_order_release); }
    /// Also hands it to the host now.
    void flush();

private:
    JournalStream(int pipe, JournalRing& ring);
    void drain() override;

    int m_pipe;
    JournalRing& m_ring;
    std::uint64_t m_wrapped = 0; ///< The bytes before the ring's first.
    std::size_t m_sent = 0;      ///< Of the bytes in the ring.
};

} // namespace waymark
