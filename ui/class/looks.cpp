#include "ui/class/looks.h"

#include "core/running/listed_test.h"
#include "ui/common/icons.h"

#include <QCoreApplication>

#include <algorithm>
#include <array>

namespace waymark::ui {
namespace {

/// In the order of ClassResult.
constexpr std::array resultLooks{
    Look{"lock", Tone::Unmet, QT_TRANSLATE_NOOP("Look", "Changes protected code")},
    Look{"error", Tone::Unmet, QT_TRANSLATE_NOOP("Look", "Does not compile")},
    Look{"history", Tone::Unmet, QT_TRANSLATE_NOOP("Look", "Past a limit")},
    Look{"error", Tone::Unmet, QT_TRANSLATE_NOOP("Look", "Error")},
    Look{"close", Tone::Unmet, QT_TRANSLATE_NOOP("Look", "Fails tests")},
    Look{"warning", Tone::Undecided, QT_TRANSLATE_NOOP("Look", "Fits no reference")},
    Look{"success", Tone::Met, QT_TRANSLATE_NOOP("Look", "Passes")},
};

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

ClassResult resultOf(const Grade& grade) {
    // A slip of the keys in protected code is a violation too, but that is not how to sum it up.
    if (grade.passed || grade.isCompileError) {
        return grade.passed ? ClassResult::Passes : ClassResult::DoesNotCompile;
    }
    if (!grade.violations.empty()) {
        return ClassResult::Tampered;
    }
    if (grade.status != Status::Ok) {
        return grade.status == Status::Error ? ClassResult::Raises : ClassResult::PastLimit;
    }
    const bool passesTests = std::ranges::all_of(grade.tests, [](const TestGrade& test) {
        return test.outcome == Outcome::Passed || isSwitchedOff({.outcome = test.outcome, .message = test.message});
    });
    return passesTests ? ClassResult::FitsNoReference : ClassResult::FailsTests;
}

QIcon Look::icon() const {
    return ui::icon(drawing, tone);
}

QString Look::text() const {
    return QCoreApplication::translate("Look", words);
}

Look lookOf(ClassResult result) {
    return resultLooks.at(static_cast<std::size_t>(result));
}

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
