#pragma once

#include <QColor>
#include <QFont>
#include <QPalette>

class QWidget;

namespace waymark::ui {

enum class Theme { System, Light, Dark };

/// Restyles the running application. Widgets get a QEvent::PaletteChange, so ask for colours when painting.
void applyTheme(Theme theme);
[[nodiscard]] Theme appliedTheme();

[[nodiscard]] bool isDark(const QPalette& palette);

/// What a colour means. All but Line are legible as text on the palette's Base and Window.
enum class Tone { Text, Muted, Line, Accent, Met, Unmet, Undecided };

[[nodiscard]] QColor color(Tone tone, const QPalette& palette);

/// One of a cycle of colours that are easy to tell apart, for lanes, functions and plots.
[[nodiscard]] QColor seriesColor(std::size_t index, const QPalette& palette);

/// The colour that lies `share` of the way from `from` to `to`.
[[nodiscard]] QColor mix(const QColor& from, const QColor& to, float share);

/// The palette's Base with a little of `tint`: a background on which ordinary text stays legible.
[[nodiscard]] QColor wash(const QColor& tint, const QPalette& palette, float strength = 0.16F);

/// The fixed-pitch font for source and values, in the size of the application's font.
[[nodiscard]] QFont codeFont();

/// The unit of margins and gaps: half a line of the widget's font.
[[nodiscard]] int spacing(const QWidget* widget);

} // namespace waymark::ui
