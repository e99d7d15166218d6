#include "ui/run/loaded_run.h"

#include "core/footprint/footprint_file.h"
#include "ui/common/text.h"

#include <QFileInfo>

namespace waymark::ui {

LoadedRun::LoadedRun(std::shared_ptr<const Footprint> footprint, QString name)
    : m_name(std::move(name)), m_footprint(std::move(footprint)),
      m_index(std::async(std::launch::async, [this] { return FootprintIndex(*m_footprint); })), m_calls(*m_footprint),
      m_lanes(m_calls) {}

LoadedRun::~LoadedRun() = default;

SharedRun loadRun(Footprint footprint, QString name) {
    auto run =
        std::make_shared<const LoadedRun>(std::make_shared<const Footprint>(std::move(footprint)), std::move(name));
    std::ignore = run->index();
    return run;
}

SharedRun openRun(const QString& path) {
    return std::make_shared<const LoadedRun>(std::make_shared<const Footprint>(loadFootprint(toPath(path))),
                                             QFileInfo(path).fileName());
}

} // namespace waymark::ui
