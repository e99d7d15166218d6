#include "ui/class/looks.h"

#include <array>

namespace waymark::ui {
namespace {

/// In the order of Outcome.
constexpr std::array outcomeLooks{
    Look{"minus", Tone::Muted, QT_TRANSLATE_NOOP("Look", "Not run")},
    Look{"check", Tone::Met, QT_TRANSLATE_NOOP("Look", "Passed")},
    Look{"close", Tone::Unmet, QT_TRANSLATE_NOOP("Look", "Failed")},
    Look{"error", Tone::Unmet, QT_TRANSLATE_NOOP("Look", "Error")},
    Look{"history", Tone::Unmet, QT_TRANSLATE_NOOP("Look", "Timed out")},
    Look{"history", Tone::Unmet, QT_TRANSLATE_NOOP("Look", "Past a limit")},
    Look{"minus", Tone::Muted, QT_TRANSLATE_NOOP("Look", "Skipped")},
};

/// In the order of Verdict.
constexpr std::array verdictLooks{
    Look{"check", Tone::Met, QT_TRANSLATE_NOOP("Look", "Met")},
    Look{"close", Tone::Unmet, QT_TRANSLATE_NOOP("Look", "Not met")},
    Look{"warning", Tone::Undecided, QT_TRANSLATE_NOOP("Look", "Undecided")},
};

} // namespace

Look lookOf(const Grade& grade, const Criterion& criterion) {
    if (!criterion.reference) {
        const bool isListed = criterion.position < grade.tests.size();
        return outcomeLooks.at(isListed ? static_cast<std::size_t>(grade.tests[criterion.position].outcome) : 0);
    }
    const AnnotationResult& result = grade.references.at(*criterion.reference).results.at(criterion.position);
    Look look = verdictLooks.at(static_cast<std::size_t>(result.verdict));
    look.tone = criterion.reference == grade.chosenReference ? look.tone : Tone::Muted;
    return look;
}

} // namespace waymark::ui
