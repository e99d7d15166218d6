#pragma once

#include "core/footprint/step_range.h"

namespace waymark {

/// Maps steps to pixels and back. Step `s` covers the positions from `s` to `s + 1`, and pixels count from the left of
/// the part in view. Changing the view gives a new scale, which stays inside the run.
class StepScale {
public:
    /// The furthest that one can zoom in, unless the whole run is shorter than that.
    static constexpr double maxPixelsPerStep = 160;

    StepScale() = default;
    /// Shows the whole of a run.
    StepScale(Step stepCount, double width);

    [[nodiscard]] double width() const { return m_width; }
    [[nodiscard]] double stepsPerPixel() const { return m_span / m_width; }
    [[nodiscard]] bool showsAll() const { return m_span >= m_stepCount; }
    /// The steps that are in view, if only in part.
    [[nodiscard]] StepRange visible() const;

    [[nodiscard]] double x(double position) const { return (position - m_first) / stepsPerPixel(); }
    [[nodiscard]] double centreOf(Step step) const { return x(step + 0.5); }
    [[nodiscard]] double positionAt(double x) const { return m_first + x * stepsPerPixel(); }
    /// The nearest step of the run.
    [[nodiscard]] Step stepAt(double x) const;

    /// Larger by `factor`, with what is at `anchorX` staying there.
    [[nodiscard]] StepScale zoomed(double factor, double anchorX) const;
    /// With the contents moved right by `pixels`.
    [[nodiscard]] StepScale panned(double pixels) const;
    [[nodiscard]] StepScale showing(StepRange range) const;
    [[nodiscard]] StepScale centredOn(double position) const;
    /// Unchanged if `step` is in view, and otherwise centred on it.
    [[nodiscard]] StepScale revealing(Step step) const;
    /// The same steps in another width.
    [[nodiscard]] StepScale resized(double width) const;
    /// A scale for another run, whose `other` steps lie where `own` lie here. Neither may be empty.
    [[nodiscard]] StepScale projected(StepRange own, StepRange other) const;

    bool operator==(const StepScale&) const = default;

private:
    [[nodiscard]] double limited(double span) const;
    [[nodiscard]] StepScale with(double first, double span) const;

    double m_first = 0;
    double m_span = 1;
    double m_width = 1;
    double m_stepCount = 1;
};

} // namespace waymark
