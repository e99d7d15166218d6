#include "ui/common/theme.h"

#include "ui/common/flat_style.h"

#include <QApplication>
#include <QFontDatabase>
#include <QToolTip>
#include <QWidget>

#include <array>
#include <cmath>

namespace waymark::ui {
namespace {

constexpr const char* appliedThemeProperty = "waymarkTheme";

/// A colour for each kind of theme.
struct Shades {
    QRgb light;
    QRgb dark;

    [[nodiscard]] QColor in(bool darkTheme) const { return QColor::fromRgb(darkTheme ? dark : light); }
};

QPalette makePalette(bool dark) {
    const QColor window = Shades{0xf3f4f6, 0x24272d}.in(dark);
    const QColor base = Shades{0xffffff, 0x1b1d22}.in(dark);
    const QColor text = Shades{0x1d222a, 0xdfe2e8}.in(dark);
    const QColor button = Shades{0xfdfdfe, 0x30343c}.in(dark);
    const QColor accent = Shades{0x1f62d0, 0x6ea8ff}.in(dark);

    QPalette palette(button, window);
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::AlternateBase, mix(base, text, 0.03F));
    palette.setColor(QPalette::ToolTipBase, button);
    palette.setColor(QPalette::PlaceholderText, mix(base, text, 0.5F));
    palette.setColor(QPalette::Mid, mix(window, text, 0.25F));
    palette.setColor(QPalette::Link, accent);
    palette.setColor(QPalette::LinkVisited, accent);
    // A soft selection keeps the colours of verdicts and syntax legible.
    palette.setColor(QPalette::Highlight, mix(base, accent, dark ? 0.3F : 0.2F));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, mix(window, text, 0.42F));
    }
    palette.setColor(QPalette::Disabled, QPalette::Base, window);
    palette.setColor(QPalette::Disabled, QPalette::Button, window);
    palette.setColor(QPalette::Disabled, QPalette::Light, window);
    return palette;
}

} // namespace

Theme appliedTheme() {
    return static_cast<Theme>(qApp->property(appliedThemeProperty).toInt());
}

void applyTheme(Theme theme) {
    qApp->setProperty(appliedThemeProperty, static_cast<int>(theme));
    if (dynamic_cast<FlatStyle*>(QApplication::style()) == nullptr) {
        QApplication::setStyle(new FlatStyle);
    }
    if (theme == Theme::System) {
        QApplication::setPalette(QPalette()); // Sets no role, which brings the desktop's own palette back.
        theme = isDark(QApplication::palette()) ? Theme::Dark : Theme::Light;
    }
    const QPalette palette = makePalette(theme == Theme::Dark);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

bool isDark(const QPalette& palette) {
    return palette.color(QPalette::Window).lightness() < palette.color(QPalette::WindowText).lightness();
}

QColor color(Tone tone, const QPalette& palette) {
    const QColor window = palette.color(QPalette::Window);
    const QColor text = palette.color(QPalette::Text);
    switch (tone) {
    case Tone::Text: break;
    case Tone::Muted: return mix(window, text, 0.66F);
    case Tone::Line: return mix(window, text, 0.14F);
    case Tone::Accent: return palette.color(QPalette::Link);
    case Tone::Met: return Shades{0x17793c, 0x5cc985}.in(isDark(palette));
    case Tone::Unmet: return Shades{0xc62d33, 0xff7d7d}.in(isDark(palette));
    case Tone::Undecided: return Shades{0x9a6200, 0xe8b350}.in(isDark(palette));
    }
    return text;
}

QColor seriesColor(std::size_t index, const QPalette& palette) {
    // Clear of the red and green of verdicts.
    static constexpr std::array<Shades, 8> series{{{0x3574d4, 0x6ea8ff},
                                                   {0x8a56cf, 0xb794f0},
                                                   {0x0f8b96, 0x4cc3ce},
                                                   {0xc2700f, 0xeba556},
                                                   {0xbf4a92, 0xea8cc4},
                                                   {0x5560c8, 0x959ef5},
                                                   {0x7d8418, 0xbcc45a},
                                                   {0x62788f, 0x9db1c6}}};
    return series.at(index % series.size()).in(isDark(palette));
}

QColor mix(const QColor& from, const QColor& to, float share) {
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), share), std::lerp(from.greenF(), to.greenF(), share),
                            std::lerp(from.blueF(), to.blueF(), share));
}

QColor wash(const QColor& tint, const QPalette& palette, float strength) {
    return mix(palette.color(QPalette::Base), tint, strength);
}

QFont codeFont() {
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setStyleHint(QFont::Monospace);
    font.setPointSizeF(QFontInfo(QApplication::font()).pointSizeF());
    return font;
}

int spacing(const QWidget* widget) {
    return (widget->fontMetrics().height() + 1) / 2;
}

} // namespace waymark::ui
