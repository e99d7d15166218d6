#include "ui/run/timeline/scene.h"

#include <ranges>

namespace waymark::ui {

void Scene::sampleOutline() {
    outline.clear();
    if (rows.empty()) {
        return;
    }
    const StepScale whole = wholeScale();
    for (int x = 0; x < whole.width(); x += outlineStride) {
        const auto call = run()->calls().callAt(whole.stepAt(x));
        outline.push_back(call ? static_cast<int>(run()->footprint().calls[*call].depth) + 1 : 0);
    }
}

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

int Scene::topOfCalls(const Row& row, std::size_t index) const {
    if (index == 0) {
        return topOf(row) + 1;
    }
    const std::size_t inner = std::max<std::size_t>(run()->calls().rows().size() - 1, 1);
    const auto room = static_cast<std::size_t>(row.height - 2 - metrics.line);
    return topOf(row) + 1 + metrics.line + static_cast<int>(std::min(index - 1, inner) * room / inner);
}

std::size_t Scene::callsAt(const Row& row, int y) const {
    const auto inner = std::views::iota(std::size_t{1}, run()->calls().rows().size());
    return std::ranges::partition_point(inner, [&](std::size_t index) { return topOfCalls(row, index) < y; }) -
           inner.begin();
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
