#include "ui/common/banner.h"

#include "ui/common/icons.h"
#include "ui/common/labels.h"

#include <QAccessible>
#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace waymark::ui {
namespace {

std::pair<const char*, Tone> bannerLook(Banner::Kind kind) {
    switch (kind) {
    case Banner::Kind::Information: break;
    case Banner::Kind::Success: return {"success", Tone::Met};
    case Banner::Kind::Warning: return {"warning", Tone::Undecided};
    case Banner::Kind::Error: return {"error", Tone::Unmet};
    }
    return {"info", Tone::Accent};
}

} // namespace

Banner::Banner(QWidget* parent)
    : QWidget(parent), m_icon(new IconLabel({}, 1.15)), m_text(new Label), m_buttons(new QHBoxLayout),
      m_close(new QToolButton) {
    m_text->setWordWrap(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_close->setIcon(icon("close", Tone::Muted));
    m_close->setAutoRaise(true);
    m_close->setAccessibleName(tr("Dismiss message"));
    m_close->setToolTip(m_close->accessibleName());
    connect(m_close, &QToolButton::clicked, this, &QWidget::hide);

    const int gap = spacing(this);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(gap * 3 / 2, gap * 3 / 4, gap, gap * 3 / 4);
    row->setSpacing(gap);
    row->addWidget(m_icon);
    row->addWidget(m_text, 1);
    row->addLayout(m_buttons);
    row->addWidget(m_close);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();
}

void Banner::showMessage(Kind kind, const QString& text) {
    while (const std::unique_ptr<QLayoutItem> item{m_buttons->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    const auto [iconName, tone] = bannerLook(kind);
    m_tone = tone;
    m_icon->setIcon(icon(iconName, tone));
    m_text->setText(text);
    setAccessibleName(text);
    show();
    update();
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void Banner::addButton(const QString& text, std::function<void()> action) {
    auto* button = new QPushButton(text);
    m_buttons->addWidget(button);
    connect(button, &QPushButton::clicked, this, [this, action = std::move(action)] {
        hide();
        action();
    });
}

void Banner::setClosable(bool closable) {
    m_close->setVisible(closable);
}

QString Banner::text() const {
    return m_text->text();
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QColor tint = color(m_tone, palette());
    painter.fillRect(rect(), wash(tint, palette(), 0.12F));
    painter.fillRect(0, height() - 1, width(), 1, wash(tint, palette(), 0.35F));
}

} // namespace waymark::ui
