#pragma once

#include "core/footprint/lanes.h"

#include <QFont>
#include <QSet>
#include <QString>

namespace waymark::ui {

class RunCursor;

/// The timeline's fonts, and the sizes that follow from them.
struct Metrics {
    Metrics() = default;
    explicit Metrics(const QFont& base);

    QFont font;
    QFont boldFont;
    QFont codeFont;
    double codeWidth = 1; ///< Of one character.
    int line = 1;         ///< A line of text with a little air.
    int gap = 1;
    int gutter = 1; ///< The column of names.
};

/// One horizontal band of the timeline.
struct Row {
    enum class Kind { Overview, Ruler, Tests, Calls, Annotations, Group, Lane };

    Kind kind = Kind::Lane;
    QString key; ///< The same in every run.
    QString title;
    LaneId lane = 0;         ///< For a Group, its first lane.
    bool isCompared = false; ///< Shows the compared run.
    bool isPinned = false;
    bool isRaised = false; ///< A lane that stands above the groups, being pinned or part of the first difference.
    bool canFold = false;
    bool isFolded = false;
    bool isSticky = false; ///< Does not scroll.
    int top = 0;
    int height = 0;

    [[nodiscard]] bool canBeCurrent() const { return kind != Kind::Overview && kind != Kind::Ruler; }
};

/// What the user has chosen about the rows. It is kept by key, so that it carries over to other runs.
struct RowOptions {
    QString filter;
    QSet<QString> pinned;
    QSet<QString> folded{QStringLiteral("calls")};
    bool showsAnnotations = false;
};

[[nodiscard]] QString laneKey(const Lane& lane, bool isCompared = false);

/// The rows for the cursor's runs from top to bottom, the sticky ones first, fitted to a view of `height`.
[[nodiscard]] std::vector<Row> layOutRows(const RunCursor& cursor, const RowOptions& options, const Metrics& metrics,
                                          int height);

} // namespace waymark::ui
