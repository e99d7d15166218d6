#pragma once

#include "core/annotation/evaluator.h"
#include "ui/builder/standing.h"
#include "ui/run/marks.h"

namespace waymark::ui {

/// Why an annotation got its verdict on a run, laid out for the instructor.
struct Explanation {
    /// A value or a call that bears on the verdict, and where in the run it is, if anywhere.
    struct Exhibit {
        QString label;
        QString value;
        QString place;
        std::optional<Step> step;
        /// The value that this one is to be compared with, if any.
        QString counterpart;
        bool operator==(const Exhibit&) const = default;
    };

    Standing standing;
    QString text;
    std::vector<Exhibit> exhibits;
    /// Where to look first.
    std::optional<Step> step;
    /// Of a time complexity for which anything was measured.
    std::optional<GrowthFit> growth;

    bool operator==(const Explanation&) const = default;
};

class NearestValues;

/// A reference with its result on one run, from which the builder's views are drawn. It refers to its arguments.
class Evidence {
public:
    Evidence(const Reference& reference, const ReferenceResult& result, const FootprintIndex& index,
             Evaluator& evaluator);
    ~Evidence();

    [[nodiscard]] const Standings& standings() const { return m_standings; }
    /// The innermost annotation to blame for the first failure, or 0.
    [[nodiscard]] AnnotationId culprit() const;
    /// A group that is unmet because of a child is explained by its culprit.
    [[nodiscard]] std::optional<Explanation> explanationOf(AnnotationId id) const;
    /// Where the leaves matched or came nearest, with arrows for each order.
    [[nodiscard]] Marks marks(AnnotationId selected) const;

private:
    const Reference& m_reference;
    const ReferenceResult& m_result;
    Evaluator& m_evaluator;
    std::unique_ptr<NearestValues> m_nearest;
    Standings m_standings;
};

} // namespace waymark::ui
