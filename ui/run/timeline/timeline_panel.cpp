#include "ui/run/timeline/timeline_panel.h"

#include "ui/common/empty_state.h"
#include "ui/common/text.h"
#include "ui/run/timeline/timeline_tool_bar.h"
#include "ui/run/timeline/timeline_view.h"

#include <QStackedLayout>
#include <QVBoxLayout>

namespace waymark::ui {

TimelinePanel::TimelinePanel(RunCursor* cursor, QWidget* parent)
    : QWidget(parent), m_cursor(cursor), m_view(new TimelineView(cursor)), m_toolBar(new TimelineToolBar(m_view)),
      m_empty(new EmptyState(QStringLiteral("history"), {}, {})), m_pages(new QStackedLayout),
      m_placeholderTitle(tr("No run to show")),
      m_placeholderHint(tr("Choose a run to see each value that it computed.")) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_toolBar);
    layout->addLayout(m_pages, 1);
    m_pages->addWidget(m_empty);
    m_pages->addWidget(m_view);
    setFocusProxy(m_view);

    connect(m_view, &TimelineView::markActivated, this, &TimelinePanel::markClicked);
    connect(cursor, &RunCursor::runChanged, this, &TimelinePanel::updatePage);
    updatePage();
}

void TimelinePanel::setMarks(Marks marks) {
    m_view->setMarks(std::move(marks));
}

void TimelinePanel::setPlaceholder(const QString& title, const QString& hint) {
    m_placeholderTitle = title;
    m_placeholderHint = hint;
    updatePage();
}

void TimelinePanel::addToolWidget(QWidget* widget) {
    m_toolBar->addToolWidget(widget);
}

void TimelinePanel::updatePage() {
    const SharedRun& run = m_cursor->run();
    const bool hasSteps = m_cursor->playhead().has_value();
    if (!run) {
        m_empty->setText(m_placeholderTitle, m_placeholderHint);
    } else if (const std::vector<Failure>& failures = run->footprint().failures; !failures.empty()) {
        m_empty->setText(tr("The run failed before its first step"), toQString(failures.front().message).left(400));
    } else {
        m_empty->setText(tr("The run computed no values"),
                         tr("Add a test that calls the code, or call it in the script."));
    }
    m_toolBar->setVisible(run != nullptr);
    m_pages->setCurrentWidget(hasSteps ? static_cast<QWidget*>(m_view) : m_empty);
}

} // namespace waymark::ui
