#include "ui/run/timeline/timeline_tool_bar.h"

#include "ui/common/icons.h"
#include "ui/run/timeline/timeline_actions.h"
#include "ui/run/timeline/timeline_view.h"
#include "ui/run/timeline/value_finder.h"

#include <QAction>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QPainter>
#include <QShortcut>
#include <QToolButton>
#include <QToolTip>

namespace waymark::ui {

namespace {

/// It leaves the focus with the timeline, whose keys do the same.
QToolButton* timelineButton(QAction* action, TimelineView* view) {
    auto* button = new QToolButton;
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    button->setDefaultAction(action);
    QObject::connect(button, &QToolButton::pressed, view, qOverload<>(&QWidget::setFocus));
    return button;
}

QString timelineHelp() {
    const std::initializer_list<std::pair<QString, QString>> entries{
        {TimelineToolBar::tr("Wheel, pinch, + −"), TimelineToolBar::tr("Zoom")},
        {TimelineToolBar::tr("Drag, A D"), TimelineToolBar::tr("Pan")},
        {TimelineToolBar::tr("Double-click"), TimelineToolBar::tr("Zoom to a test, call or value")},
        {TimelineToolBar::tr("F"), TimelineToolBar::tr("Fit the selection, or the whole run")},
        {TimelineToolBar::tr("Shift+drag, [ ]"), TimelineToolBar::tr("Select steps")},
        {TimelineToolBar::tr("← →"), TimelineToolBar::tr("Previous and next step")},
        {TimelineToolBar::tr("↑ ↓"), TimelineToolBar::tr("Choose a row")},
        {TimelineToolBar::tr("Comma, period"), TimelineToolBar::tr("Previous and next change in that row")},
        {TimelineToolBar::tr("N, Shift+N"), TimelineToolBar::tr("Next and previous annotation mark")},
        {TimelineToolBar::tr("P"), TimelineToolBar::tr("Pin the lane")},
        {TimelineToolBar::tr("Right-click, Menu"), TimelineToolBar::tr("Act on a value, call, lane or selection")},
    };
    QString rows;
    for (const auto& [input, effect] : entries) {
        rows += QStringLiteral("<tr><td><b>%1</b>&nbsp;&nbsp;</td><td>%2</td></tr>")
                    .arg(input.toHtmlEscaped(), effect.toHtmlEscaped());
    }
    return QStringLiteral("<table style='white-space: pre'>%1</table>").arg(rows);
}

} // namespace

TimelineToolBar::TimelineToolBar(TimelineView* view, QWidget* parent) : QWidget(parent), m_tools(new QHBoxLayout) {
    const int gap = spacing(this);
    auto* filter = new QLineEdit;
    filter->setObjectName(QStringLiteral("filter"));
    filter->setPlaceholderText(tr("Filter lanes"));
    filter->setAccessibleName(tr("Filter lanes"));
    filter->setToolTip(tr("Names of variables or functions, with spaces between them"));
    filter->setClearButtonEnabled(true);
    filter->addAction(icon(QStringLiteral("filter"), Tone::Muted), QLineEdit::LeadingPosition)
        ->setText(tr("Filter lanes"));
    filter->setFixedWidth(view->scene().metrics.gutter - gap);
    connect(filter, &QLineEdit::textChanged, view, &TimelineView::setFilter);
    connect(filter, &QLineEdit::returnPressed, view, qOverload<>(&QWidget::setFocus));

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(gap / 2, gap / 4, gap / 2, gap / 4 + 1);
    layout->setSpacing(0);
    layout->addWidget(filter);
    for (const QList<QAction*>& group : {view->commands()->stepping(), view->commands()->zooming()}) {
        layout->addSpacing(gap);
        for (QAction* action : group) {
            layout->addWidget(timelineButton(action, view));
        }
    }
    layout->addSpacing(gap);
    m_tools->setSpacing(gap / 2);
    layout->addLayout(m_tools);

    QAction* difference = view->commands()->nextDifference();
    QToolButton* differenceButton = timelineButton(difference, view);
    differenceButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    layout->addWidget(differenceButton);
    differenceButton->setVisible(difference->isVisible());
    connect(difference, &QAction::changed, differenceButton,
            [=] { differenceButton->setVisible(difference->isVisible()); });

    auto* finder = new ValueFinder(view);
    layout->addStretch();
    layout->addWidget(finder);
    new QShortcut(QKeySequence::Find, view, finder, qOverload<>(&QWidget::setFocus), Qt::WidgetShortcut);

    auto* help = new QAction(icon(QStringLiteral("info"), Tone::Muted), tr("Mouse and Keys"), this);
    help->setToolTip(timelineHelp());
    help->setShortcut(Qt::Key_Question);
    help->setShortcutContext(Qt::WidgetShortcut);
    view->addAction(help);
    QToolButton* helpButton = timelineButton(help, view);
    layout->addWidget(helpButton);
    connect(help, &QAction::triggered, this, [=] {
        QToolTip::showText(helpButton->mapToGlobal(helpButton->rect().center()), help->toolTip(), helpButton);
    });
}

void TimelineToolBar::addToolWidget(QWidget* widget) {
    m_tools->addWidget(widget);
}

void TimelineToolBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(0, height() - 1, width(), 1, color(Tone::Line, palette()));
}

} // namespace waymark::ui
