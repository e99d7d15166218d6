#pragma once

#include "ui/common/theme.h"
#include "ui/run/timeline/scene.h"

#include <QPainter>

namespace waymark::ui {

/// A painter with the few strokes that the timeline is made of. Text is plain, on one line, and cut to its box.
class Canvas {
public:
    Canvas(QPainter& painter, const Scene& scene) : m_painter(painter), m_scene(scene) {}

    [[nodiscard]] QPainter& painter() const { return m_painter; }
    [[nodiscard]] const Scene& scene() const { return m_scene; }
    [[nodiscard]] const Metrics& metrics() const { return m_scene.metrics; }

    [[nodiscard]] QColor color(Tone tone) const { return ui::color(tone, m_scene.palette); }
    [[nodiscard]] QColor wash(const QColor& tint, float strength) const {
        return ui::wash(tint, m_scene.palette, strength);
    }
    [[nodiscard]] QColor base() const { return m_scene.palette.color(QPalette::Base); }
    [[nodiscard]] QColor functionColor(FunctionId function) const { return seriesColor(function, m_scene.palette); }

    /// The part of `band` over some steps, in whole pixels, at least one wide, and ending just outside of the view.
    [[nodiscard]] static QRect box(const StepScale& scale, StepRange steps, const QRect& band);

    void fill(const QRect& box, const QColor& color) const { m_painter.fillRect(box, color); }
    /// Just inside of `box`.
    void outline(const QRect& box, const QColor& color, int thickness = 1) const;
    /// Returns the width that the text took.
    int text(const QRect& box, const QString& text, const QColor& color, Qt::Alignment alignment = Qt::AlignLeft,
             const QFont* font = nullptr) const;
    /// In the fixed-pitch font. `text` must have no more characters than codeRoom() gives.
    void code(const QRect& box, const QString& text, const QColor& color,
              Qt::Alignment alignment = Qt::AlignLeft) const;
    [[nodiscard]] std::size_t codeRoom(int width) const;
    /// The size of a glyph, and so the room that one needs.
    [[nodiscard]] int glyphSize() const { return metrics().line - 4; }
    void icon(const QString& name, Tone tone, QPoint centre) const;

private:
    void write(const QRect& box, const QString& text, int width, const QColor& color, Qt::Alignment alignment) const;

    QPainter& m_painter;
    const Scene& m_scene;
};

} // namespace waymark::ui
