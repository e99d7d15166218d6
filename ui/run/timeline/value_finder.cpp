#include "ui/run/timeline/value_finder.h"

#include "core/footprint/navigation.h"
#include "core/value/literal.h"
#include "ui/common/icons.h"
#include "ui/common/labels.h"
#include "ui/common/text.h"
#include "ui/run/timeline/timeline_view.h"
#include "ui/run/wording.h"

#include <QAction>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QToolButton>

namespace waymark::ui {

namespace {

struct Findings {
    std::vector<Step> steps;
    QString problem; ///< Why the text is no literal.
};

/// A text that is no literal is taken for a string without its quotes, or for the name of something that was called.
Findings findSteps(const LoadedRun& run, const std::string& text) {
    const FootprintIndex& index = run.index();
    Findings findings;
    const auto take = [&](std::span<const Step> steps) {
        findings.steps.insert(findings.steps.end(), steps.begin(), steps.end());
    };
    ValueStore store;
    ValueId wanted = noValue;
    try {
        wanted = parseLiteral(text, store);
    } catch (const Error& error) {
        findings.problem = toQString(error.what());
        wanted = store.fromBytes(Kind::Text, store.name("str"), text);
        for (const ValueId callee : index.callees()) {
            if (const std::string name = run.footprint().values[callee].bytes();
                name == text || name.ends_with('.' + text)) {
                take(index.callSteps(callee));
            }
        }
    }
    for (const ValueId value : index.matching(store[wanted])) {
        take(index.steps(value));
    }
    std::ranges::sort(findings.steps);
    return findings;
}

} // namespace

ValueFinder::ValueFinder(TimelineView* view, QWidget* parent)
    : QWidget(parent), m_view(view), m_field(new QLineEdit), m_status(new Label({}, Tone::Muted)) {
    m_field->setObjectName(QStringLiteral("find"));
    m_field->setPlaceholderText(tr("Find a value"));
    m_field->setAccessibleName(tr("Find a value"));
    m_field->setToolTip(tr("A value such as 42, 'text' or [1, 2, 3], or the name of a function that is called"));
    m_field->setMaxLength(Wording::copyLimit);
    m_field->setClearButtonEnabled(true);
    m_field->addAction(icon(QStringLiteral("search"), Tone::Muted), QLineEdit::LeadingPosition)
        ->setText(tr("Find a value"));
    m_field->setMaximumWidth(view->scene().metrics.gutter);
    m_status->setObjectName(QStringLiteral("findStatus"));
    setFocusProxy(m_field);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addStretch();
    layout->addWidget(m_status);
    layout->addSpacing(spacing(this));
    layout->addWidget(m_field, 1);
    for (const Direction direction : {Direction::Backward, Direction::Forward}) {
        const bool isNext = direction == Direction::Forward;
        auto* action = new QAction(icon(isNext ? QStringLiteral("chevron-down") : QStringLiteral("chevron-up")),
                                   isNext ? tr("Find Next") : tr("Find Previous"), this);
        action->setShortcut(isNext ? QKeySequence(Qt::Key_F3) : QKeySequence(Qt::SHIFT | Qt::Key_F3));
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        connect(action, &QAction::triggered, this, [this, direction] { visit(direction); });
        addAction(action);
        view->addAction(action);
        auto* button = new QToolButton;
        button->setAutoRaise(true);
        button->setFocusPolicy(Qt::NoFocus);
        button->setDefaultAction(action);
        layout->addWidget(button);
    }

    connect(m_field, &QLineEdit::textChanged, this, &ValueFinder::search);
    connect(view->runCursor(), &RunCursor::runChanged, this, &ValueFinder::search);
    connect(view->runCursor(), &RunCursor::playheadMoved, this, &ValueFinder::updateStatus);
    connect(view, &TimelineView::findRequested, m_field, &QLineEdit::setText);
}

void ValueFinder::search() {
    const SharedRun run = m_view->runCursor()->run();
    const std::string text = m_field->text().trimmed().toStdString();
    m_pendingVisit.reset();
    if (!run || text.empty()) {
        m_job.stop();
        m_view->setFound({});
        updateStatus();
        return;
    }
    m_job.start([run, text](const std::stop_token&) { return findSteps(*run, text); },
                [this](Findings findings) {
                    m_view->setFound(std::move(findings.steps));
                    m_problem = findings.problem;
                    updateStatus();
                    if (const auto direction = std::exchange(m_pendingVisit, std::nullopt)) {
                        visit(*direction);
                    }
                });
}

void ValueFinder::visit(Direction direction) {
    const std::vector<Step>& found = m_view->scene().found;
    if (m_job.isRunning()) {
        m_pendingVisit = direction;
    } else if (!found.empty()) {
        const Step roundTheEnd = direction == Direction::Forward ? found.front() : found.back();
        m_view->runCursor()->setPlayhead(neighbour(found, m_view->scene().playhead(), direction).value_or(roundTheEnd));
    }
}

void ValueFinder::updateStatus() {
    const std::vector<Step>& found = m_view->scene().found;
    const auto here = std::ranges::lower_bound(found, m_view->scene().playhead());
    QString text;
    if (here != found.end() && *here == m_view->scene().playhead()) {
        text = tr("%1 of %2").arg(Wording::number(here - found.begin() + 1), Wording::number(found.size()));
    } else if (!found.empty()) {
        text = tr("%1 found").arg(Wording::number(found.size()));
    } else if (!m_field->text().trimmed().isEmpty()) {
        text = m_problem.isEmpty() ? tr("Not found") : tr("Not a value");
    }
    m_status->setText(text);
    m_status->setToolTip(found.empty() && !m_problem.isEmpty() ? plainToolTip(m_problem) : QString());
    m_field->setAccessibleDescription(text);
}

void ValueFinder::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        visit(event->modifiers().testFlag(Qt::ShiftModifier) ? Direction::Backward : Direction::Forward);
    } else if (event->key() == Qt::Key_Escape) {
        m_view->setFocus();
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace waymark::ui
