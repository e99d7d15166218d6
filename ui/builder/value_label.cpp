#include "ui/builder/value_label.h"

#include "ui/common/text.h"

#include <QPainter>
#include <QRegularExpression>

namespace waymark::ui {

ValueLabel::ValueLabel(QWidget* parent) : Label({}, Tone::Text, parent) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setFont(codeFont());
}

void ValueLabel::setValue(const QString& value, const QString& other) {
    static const QRegularExpression part(R"([^\s,:\[\](){}]+)");
    setText(value);
    setToolTip(plainToolTip(value));
    m_differences.clear();
    for (auto own = part.globalMatch(value), theirs = part.globalMatch(other); !other.isEmpty() && own.hasNext();) {
        const QRegularExpressionMatch match = own.next();
        if (!theirs.hasNext() || theirs.next().captured() != match.captured()) {
            m_differences.append({match.capturedStart(), match.capturedLength()});
        }
    }
    update();
}

void ValueLabel::paintEvent(QPaintEvent* /*event*/) {
    const QFontMetrics metrics = fontMetrics();
    const int columns = width() / metrics.horizontalAdvance(u'0');
    const int firstDifference = m_differences.isEmpty() ? 0 : m_differences.first().first;
    const bool isHidden = text().size() > columns && firstDifference > columns * 2 / 3;
    const int skipped = isHidden ? firstDifference - columns / 3 : 0;
    const QString rest = isHidden ? u'…' + text().mid(skipped + 1) : text();
    const QString shown = metrics.elidedText(rest, Qt::ElideRight, width());

    QPainter painter(this);
    const QColor tint = color(Tone::Unmet, palette());
    for (const auto& [position, length] : std::as_const(m_differences)) {
        if (const int at = position - skipped; at < shown.size()) {
            const QRect box(metrics.horizontalAdvance(shown.left(at)), (height() - metrics.height()) / 2,
                            metrics.horizontalAdvance(shown.mid(at, length)), metrics.height());
            painter.fillRect(box.adjusted(-1, 0, 1, 0), wash(tint, palette(), 0.28F));
            painter.fillRect(box.adjusted(-1, box.height() - 1, 1, 0), tint);
        }
    }
    painter.drawText(rect(), Qt::AlignVCenter | Qt::TextSingleLine, shown);
}

} // namespace waymark::ui
