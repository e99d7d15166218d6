#include "ui/builder/explanation_view.h"

#include "ui/builder/growth_plot.h"
#include "ui/builder/value_label.h"
#include "ui/common/icons.h"
#include "ui/common/labels.h"

#include <QGridLayout>
#include <QPainter>
#include <QToolButton>

namespace waymark::ui {

ExplanationView::ExplanationView(QWidget* parent)
    : QWidget(parent), m_icon(new IconLabel), m_heading(Label::heading({})), m_text(new Label), m_plot(new GrowthPlot) {
    constexpr std::size_t maxExhibits = 3;
    const int gap = spacing(this);
    m_text->setObjectName("explanation");
    m_text->setWordWrap(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_heading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* title = new QHBoxLayout;
    title->setSpacing(gap * 2 / 3);
    title->addWidget(m_icon);
    title->addWidget(m_heading, 1);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(gap * 3 / 2, gap, gap, gap);
    grid->setHorizontalSpacing(gap);
    grid->setVerticalSpacing(gap / 3);
    grid->setColumnStretch(1, 1);
    grid->addLayout(title, 0, 0, 1, 3);
    grid->addWidget(m_text, 1, 0, 1, 3);
    grid->addWidget(m_plot, 2, 0, 1, 3);
    for (std::size_t i = 0; i < maxExhibits; ++i) {
        const ExhibitRow row{new Label({}, Tone::Muted), new ValueLabel, new QToolButton};

        row.place->setAutoRaise(true);
        row.place->setIcon(icon("chevron-right", Tone::Accent));
        row.place->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        row.place->setLayoutDirection(Qt::RightToLeft);
        row.place->setToolTip(tr("Go there in the run"));
        connect(row.place, &QToolButton::clicked, this,
                [this, i] { Q_EMIT placeClicked(m_explanation.exhibits.at(i).step.value_or(0)); });
        const int line = grid->rowCount();
        grid->addWidget(row.label, line, 0);
        grid->addWidget(row.value, line, 1);
        grid->addWidget(row.place, line, 2);
        m_rows.push_back(row);
    }
    hide();
}

void ExplanationView::setExplanation(const std::optional<Explanation>& explanation, const QString& runName) {
    setVisible(explanation.has_value());
    if (!explanation) {
        return;
    }
    m_explanation = *explanation;
    m_icon->setIcon(explanation->standing.icon());
    m_heading->setText(tr("%1 in %2").arg(explanation->standing.text(), runName));
    m_text->setText(explanation->text);
    m_text->setVisible(!explanation->text.isEmpty());
    m_plot->setFit(explanation->growth.value_or(GrowthFit()), explanation->standing.tone());
    m_plot->setVisible(explanation->growth.has_value());
    for (std::size_t i = 0; i < m_rows.size(); ++i) {
        const bool exists = i < explanation->exhibits.size();
        const Explanation::Exhibit exhibit = exists ? explanation->exhibits[i] : Explanation::Exhibit();
        const auto& [label, value, place] = m_rows[i];
        label->setText(exhibit.label);
        label->setVisible(exists);
        value->setValue(exhibit.value, exhibit.counterpart);
        value->setVisible(exists);
        place->setText(exhibit.place);
        place->setAccessibleName(tr("%1: go to %2").arg(exhibit.label, exhibit.place));
        place->setVisible(exhibit.step.has_value());
    }
    update();
}

void ExplanationView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), wash(color(m_explanation.standing.tone(), palette()), palette(), 0.07F));
    painter.fillRect(0, height() - 1, width(), 1, color(Tone::Line, palette()));
}

} // namespace waymark::ui
