#include "core/footprint/step_scale.h"

#include <cmath>

namespace waymark {

StepScale::StepScale(Step stepCount, double width)
    : m_span(std::max<Step>(stepCount, 1)), m_width(std::max(width, 1.0)), m_stepCount(m_span) {}

StepRange StepScale::visible() const {
    const auto inside = [&](double position) { return static_cast<Step>(std::clamp(position, 0.0, m_stepCount)); };
    return {inside(m_first), inside(std::ceil(m_first + m_span))};
}

Step StepScale::stepAt(double x) const {
    return static_cast<Step>(std::clamp(positionAt(x), 0.0, m_stepCount - 1));
}

StepScale StepScale::zoomed(double factor, double anchorX) const {
    const double span = limited(m_span / factor);
    return with(positionAt(anchorX) - span * anchorX / m_width, span);
}

StepScale StepScale::panned(double pixels) const {
    return with(positionAt(-pixels), m_span);
}

StepScale StepScale::showing(StepRange range) const {
    const double span = limited(range.size());
    return with(range.begin - (span - range.size()) / 2, span);
}

StepScale StepScale::centredOn(double position) const {
    return with(position - m_span / 2, m_span);
}

StepScale StepScale::revealing(Step step) const {
    const double centre = centreOf(step);
    return centre >= 0 && centre <= m_width ? *this : centredOn(step + 0.5);
}

StepScale StepScale::resized(double width) const {
    StepScale scale = *this;
    scale.m_width = std::max(width, 1.0);
    return scale;
}

StepScale StepScale::projected(StepRange own, StepRange other) const {
    const double ratio = static_cast<double>(other.size()) / own.size();
    StepScale scale = *this;
    scale.m_first = other.begin + (m_first - own.begin) * ratio;
    scale.m_span = m_span * ratio;
    scale.m_stepCount = other.end;
    return scale;
}

double StepScale::limited(double span) const {
    return std::min(std::max(span, m_width / maxPixelsPerStep), m_stepCount);
}

StepScale StepScale::with(double first, double span) const {
    StepScale scale = *this;
    scale.m_span = span;
    scale.m_first = std::clamp(first, 0.0, m_stepCount - span);
    return scale;
}

} // namespace waymark
