#pragma once

#include "core/footprint/footprint.h"

#include <QString>

#include <vector>

namespace waymark::ui {

/// A place in the shown run that bears on an annotation.
struct Mark {
    enum class State {
        Met,       ///< A match that was wanted.
        Missed,    ///< Nothing matched, and this is the nearest value.
        Forbidden, ///< A match that was not wanted.
    };

    quint64 id = 0; ///< Handed back on a click. Several marks may have the same.
    Step step = 0;
    State state = State::Met;
    bool selected = false;
    QString label;  ///< A few plain words, drawn where there is room.
    QString detail; ///< More plain text for the tooltip.
    bool operator==(const Mark&) const = default;
};

/// Says that the mark at `from` should come before the one at `to`. A broken order therefore points backwards.
struct OrderArrow {
    Step from = 0;
    Step to = 0;
    bool broken = false;
    bool selected = false;
    bool operator==(const OrderArrow&) const = default;
};

/// What the timeline's annotation row shows, in any order.
struct Marks {
    std::vector<Mark> marks;
    std::vector<OrderArrow> arrows;
    bool operator==(const Marks&) const = default;
};

} // namespace waymark::ui
