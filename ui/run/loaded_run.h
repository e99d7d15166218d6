#pragma once

#include "core/footprint/footprint_index.h"
#include "core/footprint/lanes.h"

#include <QString>

#include <future>
#include <memory>

namespace waymark::ui {

/// A footprint with the indexes that views and evaluation need. It never changes, so any thread may read it.
class LoadedRun {
public:
    /// Reads the whole footprint, so call it on a worker thread. `name` is what the user knows the run by.
    explicit LoadedRun(std::shared_ptr<const Footprint> footprint, QString name = {});
    Q_DISABLE_COPY_MOVE(LoadedRun)
    ~LoadedRun();

    [[nodiscard]] const QString& name() const { return m_name; }
    [[nodiscard]] const Footprint& footprint() const { return *m_footprint; }
    /// It is built beside the lanes and takes longer, so this waits for it. No view needs it to paint.
    [[nodiscard]] const FootprintIndex& index() const { return m_index.get(); }
    [[nodiscard]] const CallIndex& calls() const { return m_calls; }
    [[nodiscard]] const Lanes& lanes() const { return m_lanes; }

private:
    QString m_name;
    std::shared_ptr<const Footprint> m_footprint;
    std::shared_future<FootprintIndex> m_index;
    CallIndex m_calls;
    Lanes m_lanes;
};

using SharedRun = std::shared_ptr<const LoadedRun>;

// Call these on a worker thread.

/// A run whose index is ready, so that evaluating it never waits.
[[nodiscard]] SharedRun loadRun(Footprint footprint, QString name = {});

/// A saved footprint, named after its file, as soon as it can be shown. Throws Error.
[[nodiscard]] SharedRun openRun(const QString& path);

} // namespace waymark::ui
