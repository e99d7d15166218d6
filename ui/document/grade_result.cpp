#include "ui/document/grade_result.h"

#include "core/running/listed_test.h"
#include "ui/common/icons.h"

#include <QCoreApplication>

#include <algorithm>
#include <array>

namespace waymark::ui {
namespace {

/// In the order of GradeResult.
constexpr std::array resultLooks{
    Look{"lock", Tone::Unmet, QT_TRANSLATE_NOOP("Look", "Changes protected code")},
    Look{"error", Tone::Unmet, QT_TRANSLATE_NOOP("Look", "Does not compile")},
    Look{"history", Tone::Unmet, QT_TRANSLATE_NOOP("Look", "Past a limit")},
    Look{"error", Tone::Unmet, QT_TRANSLATE_NOOP("Look", "Error")},
    Look{"close", Tone::Unmet, QT_TRANSLATE_NOOP("Look", "Fails tests")},
    Look{"warning", Tone::Undecided, QT_TRANSLATE_NOOP("Look", "Fits no reference")},
    Look{"success", Tone::Met, QT_TRANSLATE_NOOP("Look", "Passes")},
};

} // namespace

GradeResult resultOf(const Grade& grade) {
    // A slip of the keys in protected code is a violation too, but that is not how to sum it up.
    if (grade.passed || grade.isCompileError) {
        return grade.passed ? GradeResult::Passes : GradeResult::DoesNotCompile;
    }
    if (!grade.violations.empty()) {
        return GradeResult::Tampered;
    }
    if (grade.status != Status::Ok) {
        return grade.status == Status::Error ? GradeResult::Raises : GradeResult::PastLimit;
    }
    const bool passesTests = std::ranges::all_of(grade.tests, [](const TestGrade& test) {
        return test.outcome == Outcome::Passed || isSwitchedOff({.outcome = test.outcome, .message = test.message});
    });
    return passesTests ? GradeResult::FitsNoReference : GradeResult::FailsTests;
}

QIcon Look::icon() const {
    return ui::icon(drawing, tone);
}

QString Look::text() const {
    return QCoreApplication::translate("Look", words);
}

Look lookOf(GradeResult result) {
    return resultLooks.at(static_cast<std::size_t>(result));
}

} // namespace waymark::ui
