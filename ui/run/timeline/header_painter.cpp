#include "ui/run/timeline/painting.h"

#include "core/footprint/level_of_detail.h"
#include "core/footprint/navigation.h"
#include "ui/run/wording.h"

#include <cmath>

namespace waymark::ui {

namespace {

/// The least of 1, 2, 5, 10, 20 and so on that reaches `steps`.
double roundInterval(double steps) {
    const double power = std::pow(10.0, std::floor(std::log10(std::max(steps, 1.0))));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (factor * power >= steps) {
            return factor * power;
        }
    }
    return 10 * power;
}

/// Whether a label of the ruler would be partly hidden by that of the playhead or of a difference.
bool isUnderFlag(const Scene& scene, int x, int width) {
    const auto isNear = [&](Step step) { return std::abs(x - scene.scale.x(step)) < width + 2 * scene.metrics.gap; };
    const auto covers = [&](const Divergence& divergence) {
        const double distance = scene.scale.x(divergence.own) - x;
        return distance > 0 && distance < width + 2 * scene.metrics.line;
    };
    const RunComparison* comparison = scene.cursor->comparison();
    return isNear(scene.playhead()) || (comparison != nullptr && std::ranges::any_of(comparison->divergences, covers));
}

void paintFound(const Canvas& canvas, const StepScale& scale, const QRect& strip) {
    const QColor color = canvas.color(Tone::Undecided);
    for (const Block& block : blocksOf(canvas.scene().found, scale.visible(), {2 * scale.stepsPerPixel()})) {
        QRect box = Canvas::box(scale, block.steps, strip);
        box.setWidth(std::max(box.width(), 2));
        canvas.fill(box, color);
    }
}

/// Calls `paint(test, tone, box)` for each phase in view. Of those that share a pixel, one is enough unless another
/// fails.
template <typename Paint>
void forPhases(const Footprint& footprint, const StepScale& scale, const QRect& band, Paint paint) {
    const StepRange visible = scale.visible();
    std::array<int, 2> paintedTo{-3, -3};
    for (std::size_t phase = 0; phase < footprint.phases.size(); ++phase) {
        const StepRange steps = stepsOfPhase(footprint, phase);
        if (steps.empty() || steps.end <= visible.begin || steps.begin >= visible.end) {
            continue;
        }
        const TestId test = footprint.phases[phase].test;
        const Tone tone = test < footprint.tests.size() ? toneOf(footprint.tests[test].outcome) : Tone::Muted;
        const QRect box = Canvas::box(scale, steps, band);
        if (int& edge = paintedTo.at(tone == Tone::Unmet ? 1 : 0); box.right() > std::max(edge, paintedTo[1])) {
            edge = box.right();
            paint(test, tone, box);
        }
    }
}

/// Gaps and failures, which come just before their step.
template <typename Incident>
void paintIncidents(const Canvas& canvas, const std::vector<Incident>& incidents, const QString& icon, Tone tone,
                    const QRect& band) {
    const StepScale& scale = canvas.scene().scale;
    const int size = canvas.glyphSize() + 2;
    double freeFrom = 0;
    for (const Incident& incident : incidents) {
        const double x = scale.x(incident.step);
        if (x >= freeFrom && x <= scale.width() + 1) {
            const QRect box(std::max(static_cast<int>(x) - size, 0), band.top() + 1, size, band.height() - 2);
            canvas.fill(box, canvas.wash(canvas.color(tone), 0.3F));
            canvas.icon(icon, tone, box.center() + QPoint(1, 1));
            freeFrom = x + size;
        }
    }
}

void paintCallRow(const Canvas& canvas, const CallRow& row, const QRect& band, std::optional<CallId> pointed) {
    const Scene& scene = canvas.scene();
    const LoadedRun& run = *scene.run();
    const int gap = scene.metrics.gap;
    const bool hasLabels = band.height() >= scene.metrics.line - 4;
    const Detail detail = Detail::ofBlocks(scene.scale.stepsPerPixel());
    for (const Block& block : blocksOf(run.calls(), row, scene.scale.visible(), detail)) {
        const CallId call = row.calls[block.first];
        const QColor color = canvas.functionColor(run.calls().functionOf(run.footprint().calls[call].site));
        QRect box = Canvas::box(scene.scale, block.steps, band);
        box.adjust(0, 0, box.width() > 2 ? -1 : 0, 0);
        canvas.fill(box, canvas.wash(color, block.count > 1 || !hasLabels ? 0.5F : 0.3F));
        if (block.count == 1 && call == pointed) {
            canvas.outline(box, canvas.color(Tone::Accent), hasLabels ? 2 : 1);
        }
        if (const QRect label = box.adjusted(gap, 0, -gap, 0); hasLabels && label.width() > 2 * scene.metrics.line) {
            canvas.text(label,
                        block.count > 1 ? QStringLiteral("×") + Wording::roughNumber(block.count)
                                        : Wording::call(run, call),
                        canvas.color(Tone::Text));
        }
    }
}

} // namespace

void paintOverview(const Canvas& canvas, const QRect& band) {
    const Scene& scene = canvas.scene();
    const LoadedRun& run = *scene.run();
    const StepScale whole = scene.wholeScale();
    const QRect strip = band.adjusted(0, 2, 0, 0);
    const QRect window = Canvas::box(whole, scene.scale.visible(), strip);
    canvas.fill(window, canvas.base());

    constexpr int stride = Scene::outlineStride;
    const auto deepest = static_cast<int>(run.calls().rows().size());
    for (int x = 0; const int depth : scene.outline) {
        const Step step = whole.stepAt(x);
        const int height = 2 + (strip.height() - 7) * depth / std::max(deepest, 2);
        const QColor color = canvas.functionColor(run.calls().functionOf(run.footprint().observations[step].site));
        canvas.fill({x, strip.bottom() - 2 - height, stride, height}, canvas.wash(color, 0.4F));
        x += stride;
    }
    forPhases(run.footprint(), whole, {0, strip.bottom() - 2, 0, 2}, [&](TestId, Tone tone, const QRect& box) {
        canvas.fill(box.adjusted(0, 0, box.width() > 3 ? -2 : 0, 0), canvas.wash(canvas.color(tone), 0.7F));
    });
    paintFound(canvas, whole, {0, strip.top(), 0, 4});

    int freeFrom = 0;
    for (const Mark& mark : scene.marks.marks) {
        if (const auto x = static_cast<int>(whole.x(mark.step)); mark.state != Mark::State::Met && x >= freeFrom) {
            canvas.fill({x, strip.top(), 3, strip.height()}, canvas.color(Tone::Unmet));
            freeFrom = x + 3;
        }
    }
    const QColor accent = canvas.color(Tone::Accent);
    canvas.fill({static_cast<int>(whole.x(scene.playhead())), strip.top(), 1, strip.height()}, accent);
    if (!scene.scale.showsAll()) {
        canvas.outline(window.adjusted(-2, -1, 2, 1), accent, 2);
    }
}

void paintRuler(const Canvas& canvas, const QRect& band) {
    const Scene& scene = canvas.scene();
    const StepRange visible = scene.scale.visible();
    const int labelWidth = QFontMetrics(scene.metrics.font).horizontalAdvance(Wording::number(visible.end));
    const auto interval =
        static_cast<std::size_t>(roundInterval((labelWidth + 2.5 * scene.metrics.line) * scene.scale.stepsPerPixel()));
    const QColor muted = canvas.color(Tone::Muted);
    for (std::size_t step = visible.begin / interval * interval; step < visible.end; step += interval) {
        const auto x = static_cast<int>(std::floor(scene.scale.x(static_cast<double>(step))));
        canvas.fill({x, band.top() + band.height() / 3, 1, band.height()}, canvas.wash(muted, 0.5F));

        if (x >= 0 && x + labelWidth < band.width() && !isUnderFlag(scene, x, labelWidth)) {
            canvas.text({x + scene.metrics.gap, band.top(), 2 * labelWidth, band.height()}, Wording::number(step),
                        muted);
        }
    }
    paintFound(canvas, scene.scale, {0, band.bottom() - 2, 0, 3});
}

void paintTests(const Canvas& canvas, const QRect& band) {
    const Scene& scene = canvas.scene();
    const Footprint& footprint = scene.run()->footprint();
    const int gap = scene.metrics.gap;
    forPhases(footprint, scene.scale, band.adjusted(0, 1, 0, -1), [&](TestId test, Tone tone, QRect box) {
        box.adjust(0, 0, box.width() > 2 ? -1 : 0, 0);
        canvas.fill(box, canvas.wash(canvas.color(tone), box.width() < 4 ? 0.6F : 0.17F));
        if (test == whileLoading) {
            canvas.painter().fillRect(box, QBrush(canvas.wash(canvas.color(tone), 0.3F), Qt::BDiagPattern));
        }
        QRect label = box.adjusted(gap, 0, -gap, 0);
        QString text = Wording::test(footprint, test);
        if (tone != Tone::Muted && box.width() > canvas.glyphSize() + gap) {
            canvas.icon(tone == Tone::Met ? QStringLiteral("check") : QStringLiteral("close"), tone,
                        {label.left() + canvas.glyphSize() / 2, box.center().y() + 1});
            label.adjust(canvas.glyphSize() + gap / 2, 0, 0, 0);
        }
        if (test < footprint.tests.size() && tone != Tone::Met) {
            text += QLatin1Char(' ') + Wording::outcome(footprint.tests[test].outcome);
        }
        canvas.text(label, text, canvas.color(tone == Tone::Muted ? Tone::Muted : Tone::Text));
    });
    paintIncidents(canvas, footprint.gaps, QStringLiteral("warning"), Tone::Undecided, band);
    paintIncidents(canvas, footprint.failures, QStringLiteral("error"), Tone::Unmet, band);
}

void paintCalls(const Canvas& canvas, const Row& row, const QRect& band) {
    const Scene& scene = canvas.scene();
    const std::span<const CallRow> rows = scene.run()->calls().rows();
    const Subject& subject = scene.cursor->subject();
    const auto* pointed = subject.run == scene.run() ? std::get_if<PointedCall>(&subject.what) : nullptr;

    for (std::size_t index = scene.callsAt(row, 0), next = 0; index < rows.size(); index = next) {
        const int top = scene.topOfCalls(row, index);
        if (top >= scene.size.height()) {
            break;
        }
        // In a folded chart, a depth stands for those below it that would be under three pixels high.
        next = scene.callsAt(row, top + 3) + 1;
        const int height = scene.topOfCalls(row, next) - top;
        paintCallRow(canvas, rows[index], {0, top, band.width(), height >= 5 ? height - 1 : height},
                     pointed != nullptr ? std::optional(pointed->call) : std::nullopt);
    }
}

} // namespace waymark::ui
