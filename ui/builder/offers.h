#pragma once

#include "core/authoring/pointing.h"
#include "ui/run/subject.h"

#include <functional>

namespace waymark::ui {

class Runs;

/// An annotation that can be made from what the user points at.
struct Offer {
    enum class Role : std::uint8_t {
        Require,
        Forbid,
        /// A requirement that is seldom the one wanted, and so is a level down in menus.
        Further,
    };

    Role role = Role::Require;
    /// Plain: `Require [2, 5, 9]`.
    QString text;
    /// Keeps the run alive. Throws Error with the reason if there turns out to be nothing to ask for.
    std::function<Proposal()> make;
};

/// The likeliest of each role comes first. Where only one test is offered, it is the one at `playhead`.
[[nodiscard]] std::vector<Offer> offersFor(const Subject& subject, const Runs& runs, std::optional<Step> playhead = {});

} // namespace waymark::ui
