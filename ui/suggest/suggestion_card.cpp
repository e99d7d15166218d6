#include "ui/suggest/suggestion_card.h"

#include "core/annotation/description.h"
#include "ui/builder/kind_looks.h"
#include "ui/common/elided_label.h"
#include "ui/common/icons.h"
#include "ui/common/text.h"

#include <QGridLayout>
#include <QPainter>
#include <QToolButton>

namespace waymark::ui {
namespace {

QString headingOf(const Annotation& annotation) {
    if (!annotation.children.empty()) {
        return SuggestionCard::tr("%1 states in order").arg(annotation.children.size());
    }
    QString text = toQString(describe(annotation));
    if (valueQuery(annotation.kind) != nullptr) {
        return SuggestionCard::tr("Computes %1").arg(text);
    }
    return text.replace(0, 1, text.front().toUpper());
}

QStringList statesOf(const Annotation& order) {
    QStringList states;
    for (const Annotation& state : order.children) {
        states << toQString(describe(state, 60));
    }
    return states;
}

QString namesOf(const std::vector<std::string>& runs) {
    QStringList names;
    std::ranges::transform(runs, std::back_inserter(names), toQString);
    return names.join(", ");
}

ElidedLabel* lineOf(const QString& text, Tone tone, const QString& toolTip) {
    auto* label = new ElidedLabel(tone);
    label->setText(text);
    label->setToolTip(plainToolTip(toolTip));
    return label;
}

QLayout* tallyOf(const Suggestion& suggestion, const Suggestions& all) {
    const bool isFair = suggestion.goodFailing.empty();
    auto* good = new Label(
        SuggestionCard::tr("%1 of %2 good meet it").arg(all.goodRuns - suggestion.goodFailing.size()).arg(all.goodRuns),
        isFair ? Tone::Met : Tone::Undecided);
    if (!isFair) {
        good->setToolTip(plainToolTip(SuggestionCard::tr("It would fail %1").arg(namesOf(suggestion.goodFailing))));
    }
    auto* row = new QHBoxLayout;
    row->setSpacing(good->fontMetrics().horizontalAdvance(u' '));
    row->addWidget(good);
    if (all.badRuns > 0) {
        row->addWidget(
            lineOf(SuggestionCard::tr("· %1 of %2 bad fail it").arg(suggestion.badFailing.size()).arg(all.badRuns),
                   Tone::Text, SuggestionCard::tr("It fails %1").arg(namesOf(suggestion.badFailing))),
            1);
    }
    return row;
}

} // namespace

SuggestionCard::SuggestionCard(const Suggestion& suggestion, const Suggestions& all, QWidget* parent)
    : QWidget(parent) {
    const Annotation& annotation = suggestion.annotation;
    const QString heading = headingOf(annotation);
    ElidedLabel* title = lineOf(heading, Tone::Text, heading);
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    title->setFont(bold);

    auto* add = new QToolButton;
    add->setIcon(icon("plus"));
    add->setText(tr("Add"));
    add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    add->setAccessibleName(tr("Add: %1").arg(heading));
    connect(add, &QToolButton::clicked, this, &SuggestionCard::chosen);

    const int gap = spacing(this);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(gap * 3 / 2, gap, gap, gap);
    grid->setHorizontalSpacing(gap);
    grid->setVerticalSpacing(gap / 4);
    grid->setColumnStretch(1, 1);
    grid->addWidget(new IconLabel(iconOf(kindInfo(annotation.kind))), 0, 0);
    grid->addWidget(title, 0, 1);
    grid->addWidget(add, 0, 2);
    const auto addLine = [grid](QWidget* line) { grid->addWidget(line, grid->rowCount(), 1, 1, 2); };
    if (const QStringList states = statesOf(annotation); !states.isEmpty()) {
        ElidedLabel* line = lineOf(states.join(" → "), Tone::Text, states.join('\n'));
        line->setFont(codeFont());
        addLine(line);
    }
    if (const QString place = toQString(suggestion.place); !place.isEmpty()) {
        addLine(lineOf(place, Tone::Muted, place));
    }
    grid->addLayout(tallyOf(suggestion, all), grid->rowCount(), 1, 1, 2);
    if (suggestion.newlyCaught > 0) {
        addLine(new Label(suggestion.newlyCaught == 1 ? tr("Catches 1 that passes today")
                                                      : tr("Catches %1 that pass today").arg(suggestion.newlyCaught),
                          Tone::Accent));
    }
}

void SuggestionCard::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(0, height() - 1, width(), 1, color(Tone::Line, palette()));
}

} // namespace waymark::ui
