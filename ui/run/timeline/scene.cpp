#include "ui/run/timeline/scene.h"

namespace waymark::ui {

const Row* Scene::findRow(const QString& key) const {
    const auto found = std::ranges::find(rows, key, &Row::key);
    return found == rows.end() ? nullptr : &*found;
}

const Row* Scene::rowAt(int y) const {
    const int contentY = y < stickyHeight() ? y : y + scrollY;
    if (contentY < 0 || contentY >= contentHeight()) {
        return nullptr;
    }
    return &*std::prev(std::ranges::upper_bound(rows, contentY, {}, &Row::top));
}

int Scene::stickyHeight() const {
    const auto firstScrolling = std::ranges::find(rows, false, &Row::isSticky);
    return firstScrolling == rows.end() ? contentHeight() : firstScrolling->top;
}

double Scene::callHeight(const Row& row) const {
    return (row.height - 2.0) / static_cast<double>(run()->calls().rows().size());
}

std::vector<Track> Scene::tracksOf(const Row& row) const {
    const StepRange visible = scale.visible();
    if (!row.isCompared) {
        return {{visible, scale}};
    }
    std::vector<Track> tracks;
    for (const auto& [own, solution] : cursor->comparison()->stretches) {
        if (own.end > visible.begin && own.begin < visible.end && own.size() >= scale.stepsPerPixel()) {
            const StepScale projected = scale.projected(own, solution);
            const StepRange inView = projected.visible();
            tracks.push_back({{std::max(inView.begin, solution.begin), inView.end}, projected});
        }
    }
    return tracks;
}

} // namespace waymark::ui
