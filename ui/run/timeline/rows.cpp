#include "ui/run/timeline/rows.h"

#include "ui/common/text.h"
#include "ui/run/run_cursor.h"
#include "ui/run/wording.h"

#include <QFontInfo>
#include <QFontMetricsF>

namespace waymark::ui {

namespace {

/// The lanes of each function. The busiest come first, since only a few fit on a small screen.
std::vector<std::span<const Lane>> groupsOf(const Lanes& lanes) {
    std::vector<std::span<const Lane>> groups;
    std::vector<std::size_t> activity(lanes.calls().functionCount());
    for (const Lane& lane : lanes.all()) {
        if (activity[lane.functionId] == 0) {
            groups.push_back(lanes.of(lane.functionId));
        }
        activity[lane.functionId] += lane.steps.size();
    }
    std::ranges::stable_sort(groups, std::greater(), [&](const auto& group) { return activity[group[0].functionId]; });
    return groups;
}

class RowBuilder {
    Q_DECLARE_TR_FUNCTIONS(RowBuilder)

public:
    RowBuilder(const RunCursor& cursor, const RowOptions& options, const Metrics& metrics, int height)
        : m_cursor(cursor), m_options(options), m_metrics(metrics), m_height(height),
          m_words(options.filter.split(QLatin1Char(' '), Qt::SkipEmptyParts)) {}

    std::vector<Row> build() {
        addHeader();
        addRaisedLanes();
        const std::size_t stickyCandidates = m_rows.size();
        addGroups(false);
        if (m_cursor.comparison() != nullptr) {
            addGroups(true);
        }
        stack(stickyCandidates);
        return std::move(m_rows);
    }

private:
    [[nodiscard]] const Lanes& lanesOf(bool isCompared) const {
        return (isCompared ? m_cursor.comparedRun() : m_cursor.run())->lanes();
    }

    Row& add(Row::Kind kind, const QString& key, const QString& title, int height) {
        return m_rows.emplace_back(Row{.kind = kind, .key = key, .title = title, .height = height});
    }

    void addHeader() {
        const Footprint& footprint = m_cursor.run()->footprint();
        const int line = m_metrics.line;
        add(Row::Kind::Overview, QStringLiteral("overview"), tr("Overview"), line);
        add(Row::Kind::Ruler, QStringLiteral("ruler"), tr("Step"), line);
        if (!footprint.tests.empty() || !footprint.failures.empty() || !footprint.gaps.empty()) {
            add(Row::Kind::Tests, QStringLiteral("tests"), footprint.tests.empty() ? tr("Run") : tr("Tests"), line + 2);
        }
        if (const auto depth = static_cast<int>(m_cursor.run()->calls().rows().size()); depth > 0) {
            const int budget = std::max(2, m_height / 4 / line);
            Row& row = add(Row::Kind::Calls, QStringLiteral("calls"), tr("Calls"), 0);
            row.canFold = depth > budget;
            row.isFolded = row.canFold && m_options.folded.contains(row.key);
            row.height = (row.isFolded ? budget : depth) * line + 2;
        }
        if (m_options.showsAnnotations) {
            add(Row::Kind::Annotations, QStringLiteral("annotations"), tr("Annotations"), 2 * line - 2);
        }
    }

    Row& addLane(const Lane& lane, bool isCompared) {
        Row& row = add(Row::Kind::Lane, laneKey(lane, isCompared), Wording::lane(lane), m_metrics.line + 4);
        row.lane = lanesOf(isCompared).idOf(lane);
        row.isCompared = isCompared;
        row.isPinned = m_options.pinned.contains(row.key);
        return row;
    }

    void raise(const Lane& lane, bool isCompared) {
        if (m_raised.contains(&lane)) {
            return;
        }
        m_raised.insert(&lane);
        Row& row = addLane(lane, isCompared);
        row.isRaised = true;
        if (isCompared) {
            row.title = tr("solution: %1").arg(row.title);
        }
    }

    void addRaisedLanes() {
        const RunComparison* comparison = m_cursor.comparison();
        if (comparison != nullptr && !comparison->divergences.empty() && m_words.isEmpty()) {
            const Divergence& first = comparison->divergences.front();
            for (const auto& [isCompared, step] : {std::pair(false, first.own), std::pair(true, first.solution)}) {
                if (const auto lane = lanesOf(isCompared).laneAt(step)) {
                    raise(lanesOf(isCompared)[*lane], isCompared);
                }
            }
        }
        for (const bool isCompared : {false, true}) {
            if (m_options.pinned.isEmpty() || (isCompared && comparison == nullptr)) {
                break;
            }
            for (const Lane& lane : lanesOf(isCompared).all()) {
                if (m_options.pinned.contains(laneKey(lane, isCompared))) {
                    raise(lane, isCompared);
                }
            }
        }
    }

    /// Each word of the filter asks for more lanes, so that `i j` shows both.
    [[nodiscard]] bool passesFilter(const Lane& lane) const {
        return m_words.isEmpty() || std::ranges::any_of(m_words, [&](const QString& word) {
                   // A letter or two occur in most names.
                   if (word.size() < 3) {
                       return Wording::lane(lane).startsWith(word, Qt::CaseInsensitive);
                   }
                   return Wording::lane(lane).contains(word, Qt::CaseInsensitive) ||
                          Wording::function(lane.function).contains(word, Qt::CaseInsensitive);
               });
    }

    void addGroups(bool isCompared) {
        for (const std::span<const Lane> group : groupsOf(lanesOf(isCompared))) {
            std::vector<const Lane*> shown;
            for (const Lane& lane : group) {
                if (!m_raised.contains(&lane) && passesFilter(lane)) {
                    shown.push_back(&lane);
                }
            }
            if (shown.empty()) {
                continue;
            }
            const QString name = Wording::function(group[0].function);
            const QString title = isCompared ? tr("solution: %1").arg(name) : name;
            Row& row = add(Row::Kind::Group, QStringLiteral("group ") + title, title, m_metrics.line);
            row.lane = lanesOf(isCompared).idOf(group[0]);
            row.isCompared = isCompared;
            row.canFold = true;
            row.isFolded = m_words.isEmpty() && m_options.folded.contains(row.key);
            if (!row.isFolded) {
                std::ranges::for_each(shown, [&](const Lane* lane) { addLane(*lane, isCompared); });
            }
        }
    }

    /// Shares spare room out among the lanes, and lets rows stick as long as they leave a part of the view to scroll.
    void stack(std::size_t stickyCandidates) {
        int spare = m_height;
        int laneCount = 0;
        for (const Row& row : m_rows) {
            spare -= row.height;
            laneCount += row.kind == Row::Kind::Lane ? 1 : 0;
        }
        const int growth = std::clamp(spare / std::max(laneCount, 1), 0, m_metrics.line);

        int top = 0;
        for (std::size_t i = 0; i < m_rows.size(); ++i) {
            Row& row = m_rows[i];
            row.height += row.kind == Row::Kind::Lane ? growth : 0;
            row.top = top;
            top += row.height;
            row.isSticky = !row.canBeCurrent() || (i < stickyCandidates && top <= m_height * 2 / 3);
        }
    }

    const RunCursor& m_cursor;
    const RowOptions& m_options;
    const Metrics& m_metrics;
    int m_height;
    QStringList m_words;
    QSet<const Lane*> m_raised;
    std::vector<Row> m_rows;
};

} // namespace

Metrics::Metrics(const QFont& base) : font(base), codeFont(ui::codeFont()) {
    const qreal size = QFontInfo(base).pointSizeF() * 0.92;
    font.setPointSizeF(size);
    codeFont.setPointSizeF(size);
    boldFont = font;
    boldFont.setBold(true);
    codeWidth = QFontMetricsF(codeFont).horizontalAdvance(QLatin1Char('0'));
    line = QFontMetrics(font).height() + 4;
    gap = line / 4;
    gutter = 13 * line;
}

QString laneKey(const Lane& lane, bool isCompared) {
    return QStringLiteral("%1 %2 %3 %4")
        .arg(isCompared ? u"compared" : u"lane", toQString(lane.function), toQString(lane.variable),
             QString::number(static_cast<int>(lane.role)));
}

std::vector<Row> layOutRows(const RunCursor& cursor, const RowOptions& options, const Metrics& metrics, int height) {
    return cursor.playhead() ? RowBuilder(cursor, options, metrics, height).build() : std::vector<Row>();
}

} // namespace waymark::ui
