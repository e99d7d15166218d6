#include "ui/common/icons.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace waymark::ui {
namespace {

class TintedIconEngine : public QIconEngine {
public:
    TintedIconEngine(QString name, Tone tone) : m_name(std::move(name)), m_tone(tone) {}

    [[nodiscard]] QIconEngine* clone() const override { return new TintedIconEngine(m_name, m_tone); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QSize actualSize(const QSize& size, QIcon::Mode /*mode*/, QIcon::State /*state*/) override {
        return QSize(1, 1).scaled(size, Qt::KeepAspectRatio);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        const QPalette palette = QGuiApplication::palette();
        const QColor tint =
            mode == QIcon::Disabled ? palette.color(QPalette::Disabled, QPalette::Text) : color(m_tone, palette);
        const QSize square = actualSize(size, mode, state);
        const QString key = QStringLiteral("waymark/%1/%2/%3").arg(m_name).arg(square.width()).arg(tint.rgba());
        QPixmap result;
        if (!square.isEmpty() && !QPixmapCache::find(key, &result)) {
            result = render(square, tint);
            QPixmapCache::insert(key, result);
        }
        return result;
    }

private:
    [[nodiscard]] QPixmap render(const QSize& size, const QColor& tint) const {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        QSvgRenderer(":/icons/" + m_name + ".svg").render(&painter, result.rect());
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(result.rect(), tint);
        return result;
    }

    QString m_name;
    Tone m_tone;
};

} // namespace

QIcon icon(const QString& name, Tone tone) {
    return QIcon(new TintedIconEngine(name, tone));
}

} // namespace waymark::ui
