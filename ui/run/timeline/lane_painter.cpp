#include "ui/run/timeline/painting.h"

#include "core/footprint/level_of_detail.h"
#include "ui/run/numbers.h"
#include "ui/run/variables/parts.h"
#include "ui/run/wording.h"

namespace waymark::ui {

namespace {

class LanePainter {
public:
    LanePainter(const Canvas& canvas, const Row& row, const QRect& band)
        : m_canvas(canvas), m_row(row), m_lanes(canvas.scene().runOf(row)->lanes()), m_lane(m_lanes[row.lane]),
          m_band(band.adjusted(0, 1, 0, -1)), m_text(canvas.color(Tone::Text)),
          m_color(m_lane.role == Lane::Role::Results ? canvas.color(Tone::Muted)
                                                     : canvas.functionColor(m_lane.functionId)),
          m_light(canvas.wash(m_color, 0.13F)), m_medium(canvas.wash(m_color, 0.22F)),
          m_dense(canvas.wash(m_color, 0.38F)), m_strong(canvas.wash(m_color, 0.55F)) {}

    void paint() {
        const std::vector<Track> tracks = m_canvas.scene().tracksOf(m_row);
        if (m_lane.numbers) {
            paintNumbers(tracks);
        } else {
            std::ranges::for_each(tracks, [&](const Track& track) { paintBlocks(track); });
        }
        std::ranges::for_each(tracks, [&](const Track& track) { paintHighlights(track); });
    }

private:
    [[nodiscard]] Value valueOf(std::size_t index) const { return m_lanes.footprint().valueAt(m_lane.steps[index]); }

    [[nodiscard]] QRect boxOf(const Track& track, StepRange steps) const {
        const StepRange inside{std::max(steps.begin, track.steps.begin), std::min(steps.end, track.steps.end)};
        return Canvas::box(track.scale, inside, m_band);
    }

    /// A line that fills the lane's height with what is in view.
    void paintNumbers(const std::vector<Track>& tracks) {
        struct Piece {
            Block block;
            QRect box;
            Bounds bounds;
        };
        std::vector<Piece> pieces;
        Bounds all;
        for (const Track& track : tracks) {
            for (const Block& block :
                 blocksOf(m_lanes, m_lane, track.steps, Detail::ofLine(track.scale.stepsPerPixel()))) {
                const Bounds bounds =
                    m_lane.numbers->between(m_lanes.footprint(), m_lane.steps, block.first, block.last() + 1);
                pieces.push_back({block, boxOf(track, block.steps), bounds});
                all.add(bounds);
            }
        }

        const auto levelOf = [&](double number) {
            return m_band.bottom() - 1 - static_cast<int>(std::lround(shareOf(number, all) * (m_band.height() - 3)));
        };
        int previousEnd = -3;
        int previousLevel = 0;
        for (const auto& [block, box, bounds] : pieces) {
            const int level = levelOf(valueOf(block.last()).real());
            const int top = bounds.empty() ? level : levelOf(bounds.max);
            const int bottom = bounds.empty() ? level : levelOf(bounds.min);
            m_canvas.fill({box.left(), bottom, box.width(), m_band.bottom() + 1 - bottom}, m_light);
            m_canvas.fill({box.left(), top, box.width(), bottom - top + 1}, bottom - top > 3 ? m_strong : m_color);
            if (box.left() <= previousEnd && (previousLevel < top || previousLevel > bottom)) {
                const int from = std::min(previousLevel, bottom);
                m_canvas.fill({box.left(), from, 1, std::max(previousLevel, top) - from + 1}, m_strong);
            }
            if (block.count == 1) {
                labelNumber(valueOf(block.first), box, level);
            }
            previousEnd = box.right() + 1;
            previousLevel = level;
        }
    }

    /// On the side of the line that has more room.
    void labelNumber(Value number, const QRect& box, int level) const {
        const std::size_t room = std::min<std::size_t>(m_canvas.codeRoom(box.width() - 5), 12);
        if (room == 0) {
            return;
        }
        const QString text = Wording::value(number, room);
        if (room < 5 && text.endsWith(u'…')) {
            return;
        }
        const int height = m_canvas.metrics().line - 7;
        const int top = level > m_band.center().y() ? std::max(level - height, m_band.top() - 1)
                                                    : std::min(level + 2, m_band.bottom() + 2 - height);
        m_canvas.code({box.left() + 4, top, box.width(), height}, text, m_text);
    }

    void paintBlocks(const Track& track) const {
        const Detail detail = Detail::ofBlocks(track.scale.stepsPerPixel());
        for (const Block& block : blocksOf(m_lanes, m_lane, track.steps, detail)) {
            QRect box = boxOf(track, block.steps);
            if (box.width() <= 3) {
                m_canvas.fill(box.adjusted(0, 0, box.width() > 1 ? -1 : 0, 0), m_dense);
                continue;
            }
            box.adjust(0, 0, box.width() > m_canvas.metrics().line ? -2 : -1, 0);
            m_canvas.fill(box, m_medium);
            if (block.count == 1) {
                labelValue(block.first, box.adjusted(2, 0, -1, 0));
            } else {
                labelCount(block, box);
            }
        }
    }

    /// The start of a long value looks the same in each of its states. A picture of it, or what changed, says more.
    void labelValue(std::size_t index, const QRect& box) const {
        const Value value = valueOf(index);
        const std::size_t room = m_canvas.codeRoom(box.width());
        if (room == 0) {
            return;
        }
        const QString text = Wording::tightValue(value, room);
        if (!text.endsWith(u'…')) {
            m_canvas.code(box, text, m_text);
            return;
        }
        // Commas and brackets are half as wide in the proportional font.
        if (const QString tight = Wording::tightValue(value, room * 4 / 3);
            !tight.endsWith(u'…') && QFontMetrics(m_canvas.metrics().font).horizontalAdvance(tight) <= box.width()) {
            m_canvas.text(box, tight, m_text);
            return;
        }
        const bool wasChanged =
            index > 0 && m_lanes.footprint().siteAt(m_lane.steps[index]).kind == ObservationKind::Changed;
        const Value before = wasChanged ? valueOf(index - 1) : Value();
        if (paintThumbnail(value, before, box, m_strong)) {
            return;
        }
        if (const auto part = firstChange(before, value)) {
            const QString assigned = u'=' + Wording::value(part->value, room);
            for (const QString& label : {part->path + assigned, u'…' + assigned}) {
                if (std::cmp_less_equal(label.size(), room)) {
                    m_canvas.code(box, label, m_text);
                    return;
                }
            }
        }
        if (room >= 4) {
            m_canvas.code(box, text, m_text);
        }
    }

    void labelCount(const Block& block, const QRect& box) const {
        if (m_lane.role == Lane::Role::Variable) {
            paintThumbnail(valueOf(block.last()), {}, box.adjusted(1, 0, -1, 0), m_dense);
        }
        const QString text = QStringLiteral("×") + Wording::roughNumber(block.count);
        if (std::cmp_less_equal(text.size(), m_canvas.codeRoom(box.width() - 2))) {
            m_canvas.code(box, text, m_text, Qt::AlignHCenter);
        }
    }

    /// Tiny bars, with the one that differs from `before` darker. Only a list of numbers has them.
    bool paintThumbnail(Value value, Value before, const QRect& box, const QColor& color) const {
        constexpr int mostBars = 64;
        const Value list = numberList(value);
        if (!list || list.size() < 2 || box.width() < 14) {
            return false;
        }
        const auto count = static_cast<int>(std::min<std::size_t>(list.size(), std::min(box.width() / 2, mostBars)));
        const std::vector<double> numbers = sampleNumbers(list, count);
        Bounds bounds{0, 0};
        std::ranges::for_each(numbers, [&](double number) { bounds.add(number); });
        const int pitch = std::min(box.width() / count, m_canvas.metrics().line / 2);
        const auto changed = firstChangedPart(before, value);
        const int changedBar = changed ? static_cast<int>(*changed * count / list.size()) : -1;
        for (int i = 0; i < count; ++i) {
            const int height = 1 + static_cast<int>(shareOf(numbers[i], bounds) * (box.height() - 3));
            m_canvas.fill({box.left() + i * pitch, box.bottom() + 1 - height, pitch > 2 ? pitch - 1 : pitch, height},
                          i == changedBar ? mix(m_color, m_text, 0.2F) : color);
        }
        return true;
    }

    void outlineValue(const Track& track, Step step, Tone tone) const {
        const std::size_t count = m_lane.stepsIn({0, step + 1}).size();
        if (count == 0 || m_lanes.laneAt(step) != m_row.lane) {
            return;
        }
        const StepRange steps = m_lanes.lifetime(m_lane, count - 1);
        if (steps.end > track.steps.begin && steps.begin < track.steps.end) {
            QRect box = boxOf(track, steps).adjusted(0, -1, 0, 1);
            box.setWidth(std::max(box.width(), 4));
            m_canvas.outline(box, m_canvas.color(tone), box.width() > 8 ? 2 : 1);
        }
    }

    void paintHighlights(const Track& track) const {
        const Scene& scene = m_canvas.scene();
        if (const RunComparison* comparison = scene.cursor->comparison()) {
            double freeFrom = 0;
            for (const Divergence& divergence : comparison->divergences) {
                const Step step = m_row.isCompared ? divergence.solution : divergence.own;
                if (step >= freeFrom && (!m_row.isCompared || track.steps.contains(step))) {
                    outlineValue(track, step, Tone::Undecided);
                    freeFrom = m_row.isCompared ? 0 : step + 4 * track.scale.stepsPerPixel();
                }
            }
        }
        const Subject& subject = scene.cursor->subject();
        if (const auto* pointed = std::get_if<PointedValue>(&subject.what);
            pointed != nullptr && subject.run == scene.runOf(m_row)) {
            outlineValue(track, pointed->step, Tone::Accent);
        }
    }

    const Canvas& m_canvas;
    const Row& m_row;
    const Lanes& m_lanes;
    const Lane& m_lane;
    QRect m_band;
    QColor m_text;
    QColor m_color;
    QColor m_light;
    QColor m_medium;
    QColor m_dense;
    QColor m_strong;
};

} // namespace

void paintLane(const Canvas& canvas, const Row& row, const QRect& band) {
    LanePainter(canvas, row, band).paint();
}

} // namespace waymark::ui
