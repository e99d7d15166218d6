#include "ui/run/loaded_run.h"

#include <future>

namespace waymark::ui {

LoadedRun::LoadedRun(std::shared_ptr<const Footprint> footprint, QString name)
    : m_name(std::move(name)), m_footprint(std::move(footprint)) {
    auto indexing = std::async(std::launch::async, [this] { m_index.emplace(*m_footprint); });
    m_lanes.emplace(m_calls.emplace(*m_footprint));
    indexing.get();
}

LoadedRun::~LoadedRun() = default;

SharedRun loadRun(Footprint footprint, QString name) {
    return std::make_shared<const LoadedRun>(std::make_shared<const Footprint>(std::move(footprint)), std::move(name));
}

} // namespace waymark::ui
