#include "ui/builder/standing.h"

#include "ui/common/icons.h"

#include <QCoreApplication>

namespace waymark::ui {
namespace {

struct StandingLook {
    const char* icon;
    Tone tone;
    const char* text;
};

/// In the order of Standing::State.
constexpr std::array standingLooks{
    StandingLook{"check", Tone::Met, QT_TRANSLATE_NOOP("Standing", "Met")},
    StandingLook{"close", Tone::Unmet, QT_TRANSLATE_NOOP("Standing", "Not met")},
    StandingLook{"warning", Tone::Undecided, QT_TRANSLATE_NOOP("Standing", "Undecided")},
    StandingLook{"out-of-order", Tone::Unmet, QT_TRANSLATE_NOOP("Standing", "Out of order")},
    StandingLook{"minus", Tone::Muted, QT_TRANSLATE_NOOP("Standing", "Not counted")},
};

Standing::State stateOf(const AnnotationResult& result) {
    if (!result.counts) {
        return Standing::State::NotCounted;
    }
    if (result.verdict == Verdict::Undecided) {
        return Standing::State::Undecided;
    }
    return result.isMet() ? Standing::State::Met : Standing::State::Unmet;
}

void gatherStandings(const Annotation& annotation, const AnnotationResult& result, bool isMoot, Standings& standings) {
    standings.insert(annotation.id, {stateOf(result), isMoot});
    for (std::size_t i = 0; i < result.children.size(); ++i) {
        const AnnotationResult& child = result.children[i];
        gatherStandings(annotation.children[i], child,
                        isMoot || annotation.is<NotAnnotation>() || (result.isMet() && !child.isMet()), standings);
    }
    if (result.reversed) {
        standings[result.reversed->later].state = Standing::State::OutOfOrder;
    }
}

} // namespace

Tone Standing::tone() const {
    return isMoot ? Tone::Muted : standingLooks.at(static_cast<std::size_t>(state)).tone;
}

QIcon Standing::icon() const {
    return ui::icon(standingLooks.at(static_cast<std::size_t>(state)).icon, tone());
}

QString Standing::text() const {
    return QCoreApplication::translate("Standing", standingLooks.at(static_cast<std::size_t>(state)).text);
}

Standings standingsOf(std::span<const Annotation> annotations, std::span<const AnnotationResult> results) {
    Standings standings;
    for (std::size_t i = 0; i < results.size(); ++i) {
        gatherStandings(annotations[i], results[i], false, standings);
    }
    return standings;
}

} // namespace waymark::ui
