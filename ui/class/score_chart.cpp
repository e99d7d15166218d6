#include "ui/class/score_chart.h"

#include "ui/class/class_filter.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <numeric>

namespace waymark::ui {
namespace {

/// A bar for each point, or else for each tenth. The last is for full marks alone.
int barCountFor(double maxScore) {
    constexpr int mostPoints = 16;
    return (maxScore <= mostPoints && maxScore == std::floor(maxScore) ? static_cast<int>(maxScore) : 10) + 1;
}

int barOf(const Grade& grade) {
    const int last = barCountFor(grade.maxScore) - 1;
    return grade.maxScore > 0 ? std::clamp(static_cast<int>((grade.score / grade.maxScore * last) + 1e-9), 0, last) : 0;
}

} // namespace

ScoreChart::ScoreChart(ClassFilter& filter, QWidget* parent) : QWidget(parent), m_filter(filter) {
    setAccessibleName(tr("Spread of scores"));
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(&filter.results(), &ClassModel::resultsChanged, this, &ScoreChart::recount);
    connect(&filter, &ClassFilter::subsetChanged, this, [this] {
        m_picked = -1;
        update();
    });
    recount();
}

QSize ScoreChart::sizeHint() const {
    return {36 * spacing(this), 18 * spacing(this)};
}

void ScoreChart::recount() {
    std::vector<const Grade*> grades;
    for (const ClassRow& row : m_filter.results().rows()) {
        if (row) {
            grades.push_back(&row->grade);
        }
    }
    m_maxScore = grades.empty() ? 0 : grades.front()->maxScore;
    m_bars.assign(grades.empty() ? 0 : barCountFor(m_maxScore), {});
    m_hasWholeScores = std::ssize(m_bars) == m_maxScore + 1;
    std::vector<double> scores;
    for (const Grade* grade : grades) {
        Bar& bar = m_bars[std::min<std::size_t>(barOf(*grade), m_bars.size() - 1)];
        ++(grade->passed ? bar.passing : bar.failing);
        scores.push_back(grade->score);
        m_hasWholeScores = m_hasWholeScores && grade->score == std::floor(grade->score);
    }
    std::ranges::sort(scores);
    const std::size_t count = scores.size();
    m_headline = count == 0 ? tr("No results yet")
                            : tr("%1 of %2 pass").arg(std::ranges::count(grades, true, &Grade::passed)).arg(count);
    m_averages = count == 0 ? QString()
                            : tr("mean %1 · median %2")
                                  .arg(locale().toString(std::reduce(scores.begin(), scores.end()) / count, 'f', 1),
                                       pointsText(std::midpoint(scores[(count - 1) / 2], scores[count / 2])));
    setAccessibleDescription(m_headline + ", " + m_averages);
    update();
}

QRectF ScoreChart::barRect(int bar) const {
    const int gap = spacing(this);
    const QRectF plot = rect().adjusted(gap * 3 / 2, gap * 7, -gap * 3 / 2, -gap * 3);
    const double width = plot.width() / static_cast<double>(m_bars.size());
    return {plot.left() + (bar * width), plot.top(), width, plot.height()};
}

int ScoreChart::barAt(const QPoint& point) const {
    for (int bar = 0; bar < std::ssize(m_bars); ++bar) {
        if (barRect(bar).adjusted(0, -2 * spacing(this), 0, height()).contains(point)) {
            return bar;
        }
    }
    return -1;
}

double ScoreChart::scoreOf(int bar) const {
    return m_maxScore * bar / std::max<double>(m_bars.size() - 1, 1);
}

QString ScoreChart::titleOf(int bar) const {
    return m_hasWholeScores || bar + 1 == std::ssize(m_bars)
               ? tr("Score %1").arg(pointsText(scoreOf(bar)))
               : tr("Score %1 to under %2").arg(pointsText(scoreOf(bar)), pointsText(scoreOf(bar + 1)));
}

void ScoreChart::pick(int bar) {
    if (bar < 0 || bar >= std::ssize(m_bars)) {
        m_filter.setSubset({});
        return;
    }
    m_filter.setSubset({titleOf(bar), [bar](const Grade& grade) { return barOf(grade) == bar; }});
    m_picked = bar;
}

bool ScoreChart::event(QEvent* event) {
    if (const auto* help = dynamic_cast<QHelpEvent*>(event); help != nullptr && event->type() == QEvent::ToolTip) {
        const int bar = barAt(help->pos());
        QToolTip::showText(
            help->globalPos(),
            bar < 0
                ? QString()
                : plainToolTip(
                      tr("%1: %2 pass, %3 do not").arg(titleOf(bar)).arg(m_bars[bar].passing).arg(m_bars[bar].failing)),
            this);
        return true;
    }
    return QWidget::event(event);
}

void ScoreChart::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
    case Qt::Key_Right: pick(m_picked + 1); break;
    case Qt::Key_Left: pick((m_picked < 0 ? static_cast<int>(m_bars.size()) : m_picked) - 1); break;
    case Qt::Key_Escape: pick(-1); break;
    default: QWidget::keyPressEvent(event);
    }
}

void ScoreChart::mousePressEvent(QMouseEvent* event) {
    const int bar = barAt(event->pos());
    pick(bar == m_picked ? -1 : bar);
}

void ScoreChart::paintBar(QPainter& painter, int bar, int tallest) const {
    const int gap = spacing(this);
    const QRectF place = barRect(bar);
    const double inset = std::max(2.0, (place.width() - (5 * gap)) / 2);
    const bool isDimmed = m_picked >= 0 && m_picked != bar;
    double top = place.bottom();
    for (const auto& [count, tone] : {std::pair(m_bars[bar].passing, Tone::Met), {m_bars[bar].failing, Tone::Unmet}}) {
        const double height = count == 0 ? 0 : std::max(2.0, place.height() * count / tallest);
        top -= height;
        painter.setPen(Qt::NoPen);
        painter.setBrush(wash(color(tone, palette()), palette(), isDimmed ? 0.2F : 0.7F));
        painter.drawRoundedRect(QRectF(place.left() + inset, top, place.width() - (2 * inset), height), 2, 2);
    }
    const auto label = [&](double y, const QString& text, Tone tone) {
        painter.setPen(color(tone, palette()));
        painter.drawText(QRectF(place.left(), y, place.width(), 2 * gap), Qt::AlignCenter | Qt::TextDontClip, text);
    };
    if (m_bars[bar].total() > 0) {
        label(top - (2 * gap), QString::number(m_bars[bar].total()), isDimmed ? Tone::Muted : Tone::Text);
    }
    if (std::ssize(m_bars) == m_maxScore + 1 || bar % 5 == 0) {
        label(place.bottom() + 2, pointsText(scoreOf(bar)), bar == m_picked ? Tone::Accent : Tone::Muted);
    }
}

void ScoreChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    painter.fillRect(0, height() - 1, width(), 1, color(Tone::Line, palette()));
    const int gap = spacing(this);
    const int baseline = gap * 7 / 2;
    painter.setPen(color(Tone::Muted, palette()));
    painter.drawText(width() - (gap * 3 / 2) - fontMetrics().horizontalAdvance(m_averages), baseline, m_averages);
    QFont text = font();
    text.setPointSizeF(font().pointSizeF() * 1.35);
    text.setWeight(QFont::DemiBold);
    painter.setFont(text);
    painter.setPen(color(Tone::Text, palette()));
    painter.drawText(gap * 3 / 2, baseline, m_headline);
    if (m_bars.empty()) {
        return;
    }
    painter.fillRect(gap * 3 / 2, qRound(barRect(0).bottom()), width() - (3 * gap), 1, color(Tone::Line, palette()));
    text = font();
    text.setPointSizeF(font().pointSizeF() * 0.9);
    painter.setFont(text);
    painter.setRenderHint(QPainter::Antialiasing);
    const int tallest = std::ranges::max(m_bars, {}, &Bar::total).total();
    for (int bar = 0; bar < std::ssize(m_bars); ++bar) {
        paintBar(painter, bar, tallest);
    }
    if (hasFocus()) {
        painter.setPen(color(Tone::Accent, palette()));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(QRectF(rect()).adjusted(2.5, 2.5, -2.5, -3.5), 4, 4);
    }
}

} // namespace waymark::ui
