#pragma once

#include "core/grading/grade.h"
#include "ui/common/theme.h"

#include <QIcon>

namespace waymark::ui {

/// How a submission came out, from the worst to the best.
enum class GradeResult : std::uint8_t {
    Tampered,
    DoesNotCompile,
    PastLimit,
    Raises,
    FailsTests,
    /// It passes every test. Its method is wrong, or a right one that no reference knows yet.
    FitsNoReference,
    Passes,
};

[[nodiscard]] GradeResult resultOf(const Grade& grade);

/// A verdict as a drawing, a colour and words, so that none of them carries it alone.
struct Look {
    const char* drawing;
    Tone tone;
    /// Untranslated.
    const char* words;

    [[nodiscard]] QIcon icon() const;
    [[nodiscard]] QString text() const;
};

[[nodiscard]] Look lookOf(GradeResult result);

} // namespace waymark::ui
