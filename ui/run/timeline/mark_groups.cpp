#include "ui/run/timeline/mark_groups.h"

namespace waymark::ui {

std::vector<MarkGroup> groupMarks(const Scene& scene) {
    const std::vector<Mark>& marks = scene.marks.marks;
    const StepRange visible = scene.scale.visible();
    const double reach = (scene.metrics.line - 2) * scene.scale.stepsPerPixel();
    const double margin = scene.metrics.line / 2.0;
    const auto importance = [](const Mark& mark) { return std::pair(mark.selected, mark.state != Mark::State::Met); };

    std::vector<MarkGroup> groups;
    auto first = std::ranges::lower_bound(marks, visible.begin, {}, &Mark::step);
    while (first != marks.end() && first->step < visible.end) {
        const auto last =
            std::partition_point(first, marks.end(), [&](const Mark& mark) { return mark.step - first->step < reach; });
        const Mark& leader = *std::ranges::max_element(first, last, {}, importance);
        const double x = std::max(std::min(scene.scale.centreOf(leader.step), scene.scale.width() - margin), margin);
        groups.push_back({{first, last}, &leader, static_cast<int>(x)});
        first = last;
    }
    return groups;
}

} // namespace waymark::ui
