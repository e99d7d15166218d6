#pragma once

#include "ui/common/theme.h"
#include "ui/run/subject.h"

#include <QCoreApplication>

namespace waymark::ui {

/// What the run views call things. All of it is plain text.
class Wording {
    Q_DECLARE_TR_FUNCTIONS(Wording)

public:
    /// The most characters of a value that go to the clipboard.
    static constexpr std::size_t copyLimit = 1'000'000;

    [[nodiscard]] static QString number(std::size_t number);
    /// In four characters or so: `12`, `3.4k`, `560k`.
    [[nodiscard]] static QString roughNumber(std::size_t number);
    [[nodiscard]] static QString value(Value value, std::size_t maxCharacters = 80);
    /// As value(), but a list that only fits so loses its spaces, and the array or the object of one field around it.
    [[nodiscard]] static QString tightValue(Value value, std::size_t maxCharacters);
    /// `list of 4`, `ndarray of 3 × 3`, `int`
    [[nodiscard]] static QString type(Value value);
    [[nodiscard]] static QString function(std::string_view function);
    [[nodiscard]] static QString lane(const Lane& lane);
    [[nodiscard]] static QString test(const Footprint& footprint, TestId test);
    [[nodiscard]] static QString outcome(Outcome outcome);
    /// `key = 2`, `items[j] → 5`, `returns 3`, `calls len`
    [[nodiscard]] static QString observation(const Footprint& footprint, Step step, std::size_t maxCharacters = 80);
    /// The same, but where a changed container is too long to show, the part that changed: `table[2][3] = 1`.
    [[nodiscard]] static QString change(const Lanes& lanes, Step step, std::size_t maxCharacters);
    /// `Step 12, line 4 in insertion_sort, test_small`
    [[nodiscard]] static QString place(const Footprint& footprint, Step step);
    /// `search([1, 2], 2) → 1`
    [[nodiscard]] static QString call(const LoadedRun& run, CallId call, std::size_t maxValueCharacters = 24,
                                      bool withResult = true);
    /// A few words for a drag or a screen reader.
    [[nodiscard]] static QString subject(const Subject& subject);
};

[[nodiscard]] Tone toneOf(Outcome outcome);

} // namespace waymark::ui
