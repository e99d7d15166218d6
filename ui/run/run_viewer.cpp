#include "ui/run/run_viewer.h"

#include "ui/common/layouts.h"
#include "ui/run/output/output_view.h"
#include "ui/run/run_cursor.h"
#include "ui/run/source/source_view.h"
#include "ui/run/timeline/timeline_panel.h"
#include "ui/run/variables/variables_view.h"

#include <QSplitter>
#include <QTabWidget>
#include <QVBoxLayout>

namespace waymark::ui {

RunViewer::RunViewer(QWidget* parent)
    : QWidget(parent), m_cursor(new RunCursor(this)), m_timeline(new TimelinePanel(m_cursor)) {
    auto* tabs = new QTabWidget;
    tabs->setDocumentMode(true);
    tabs->setAccessibleName(tr("Variables and output"));
    tabs->addTab(new VariablesView(m_cursor), tr("Variables"));
    auto* output = new OutputView(m_cursor);
    tabs->addTab(output, tr("Output"));

    auto* upper = new QSplitter;
    upper->addWidget(new SourceView(m_cursor));
    upper->addWidget(tabs);
    upper->setSizes({3000, 2000});
    upper->hide();

    auto* whole = new QSplitter(Qt::Vertical);
    whole->addWidget(upper);
    whole->addWidget(m_timeline);
    whole->setChildrenCollapsible(false);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(whole);

    connect(m_cursor, &RunCursor::runChanged, this, [this, upper, whole, tabs, output] {
        const SharedRun& run = m_cursor->run();
        const bool wasEmpty = upper->isHidden();
        upper->setVisible(run != nullptr);
        if (wasEmpty) {
            whole->setSizes({5500, 4500});
        }
        if (run && !run->footprint().failures.empty()) {
            tabs->setCurrentWidget(output);
        }
    });
    startFocusAt(this, m_timeline);
}

void RunViewer::setRun(SharedRun run) {
    m_cursor->setRun(std::move(run));
}

void RunViewer::setPlaceholder(const QString& title, const QString& hint) {
    m_timeline->setPlaceholder(title, hint);
}

} // namespace waymark::ui
