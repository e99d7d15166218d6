#include "ui/common/text.h"

namespace waymark::ui {

QString plainToolTip(const QString& text) {
    if (text.isEmpty()) {
        return {};
    }
    constexpr qsizetype mostCharacters = 2000;
    constexpr qsizetype mostLines = 40;
    constexpr qsizetype longestUnwrapped = 80;
    const QString shown = text.left(mostCharacters).section(u'\n', 0, mostLines - 1);
    return QStringLiteral("<p style='white-space:%1'>%2%3</p>")
        .arg(shown.size() > longestUnwrapped ? "pre-wrap" : "pre", shown.toHtmlEscaped(),
             shown.size() < text.size() ? "…" : "");
}

QString plainMenuText(QString text) {
    return text.replace(u'&', QStringLiteral("&&"));
}

} // namespace waymark::ui
