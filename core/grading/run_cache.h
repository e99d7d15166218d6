#pragma once

#include "core/footprint/footprint.h"
#include "core/task/task.h"

#include <mutex>

namespace waymark {

/// Footprints on the disk, each under a key that stands for all that went into its run. Several threads and processes
/// may share a folder. It never fails: what cannot be stored is not, and a damaged entry is a miss.
class RunCache {
public:
    /// A doubtful run may have gone otherwise on a machine that was less busy.
    enum class Trust : std::uint8_t { Doubtful, Settled };

    /// With an empty folder, it holds nothing.
    RunCache(QString folder, std::int64_t maxBytes);

    /// The run, if there is one that deserves at least that trust.
    [[nodiscard]] std::optional<Footprint> load(const QByteArray& key, Trust trust) const;
    /// A doubtful run that replaces another doubtful one counts as settled. The runs that were used longest ago make
    /// room.
    void store(const QByteArray& key, const Footprint& footprint, Trust trust);

private:
    [[nodiscard]] QString pathOf(const QByteArray& key, Trust trust) const;
    void makeRoom(std::int64_t addedBytes);

    QString m_folder;
    std::int64_t m_maxBytes;
    std::mutex m_mutex;
    /// How much may be added before the folder is measured again.
    std::int64_t m_spareBytes = 0;
};

/// Notices whether programs had to wait for a processor since it was made.
class LoadWatch {
public:
    LoadWatch();

    /// A run is doubtful if it was cut short or went unrecorded in part, unless the machine is known to have been calm.
    [[nodiscard]] RunCache::Trust trustIn(const Footprint& footprint) const;

private:
    std::chrono::steady_clock::time_point m_start;
    std::optional<std::chrono::microseconds> m_waitedAtStart;
};

} // namespace waymark
