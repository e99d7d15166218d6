#include "ui/common/empty_state.h"

#include "ui/common/icons.h"
#include "ui/common/labels.h"

#include <QBoxLayout>
#include <QPushButton>

namespace waymark::ui {

EmptyState::EmptyState(const QString& iconName, const QString& title, const QString& hint, QWidget* parent)
    : QWidget(parent), m_title(Label::heading(title, 1.1)), m_hint(Label::hint(hint)), m_buttons(new QHBoxLayout) {
    const int gap = spacing(this);
    auto* content = new QWidget;
    content->setMaximumWidth(fontMetrics().averageCharWidth() * 64);
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins({});
    column->setSpacing(gap);
    column->addStretch(2);
    column->addWidget(new IconLabel(icon(iconName, Tone::Muted), 2.4), 0, Qt::AlignHCenter);
    for (Label* label : {m_title, m_hint}) {
        label->setAlignment(Qt::AlignCenter);
        label->setWordWrap(true);

        column->addWidget(label);
    }
    m_buttons->setAlignment(Qt::AlignCenter);
    column->addLayout(m_buttons);
    column->addStretch(3);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(2 * gap, gap, 2 * gap, gap);
    row->addStretch();
    row->addWidget(content, 1);
    row->addStretch();
}

void EmptyState::setText(const QString& title, const QString& hint) {
    m_title->setText(title);
    m_hint->setText(hint);
}

QPushButton* EmptyState::addButton(const QString& text) {
    auto* button = new QPushButton(text);
    m_buttons->addWidget(button);
    return button;
}

} // namespace waymark::ui
