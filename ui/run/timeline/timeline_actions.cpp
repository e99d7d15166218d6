#include "ui/run/timeline/timeline_actions.h"

#include "core/footprint/navigation.h"
#include "ui/common/icons.h"
#include "ui/common/text.h"
#include "ui/run/timeline/hit_test.h"
#include "ui/run/timeline/timeline_view.h"
#include "ui/run/wording.h"

#include <QAction>
#include <QMenu>

namespace waymark::ui {

namespace {

/// The neighbour of `from` among the steps that `stepOf` gives for each of `items`, which are in order of those.
template <typename Items, typename StepOf>
auto neighbourIn(const Items& items, Step from, Direction direction, StepOf stepOf) -> decltype(&*items.begin()) {
    if (direction == Direction::Forward) {
        const auto next = std::ranges::upper_bound(items, from, {}, stepOf);
        return next == items.end() ? nullptr : &*next;
    }
    const auto next = std::ranges::lower_bound(items, from, {}, stepOf);
    return next == items.begin() ? nullptr : &*std::prev(next);
}

/// The next change in a lane of the compared run that lies at another step of the shown one: that step, and its own.
std::optional<std::pair<Step, Step>> nextComparedChange(const RunComparison& comparison, const Lane& lane,
                                                        Step playhead, Direction direction) {
    for (auto step = comparison.solutionStep(playhead); step;) {
        step = neighbour(lane.steps, *step, direction);
        if (const auto own = step ? comparison.ownStep(*step) : std::nullopt; own && own != playhead) {
            return std::pair(*own, *step);
        }
    }
    return std::nullopt;
}

} // namespace

TimelineActions::TimelineActions(TimelineView* view) : QObject(view), m_view(view) {
    addStepping();
    addViewing();
    addSelecting();
    connect(view->runCursor(), &RunCursor::runChanged, this, &TimelineActions::updateDifference);
    connect(view->runCursor(), &RunCursor::comparisonChanged, this, &TimelineActions::updateDifference);
    updateDifference();
}

const Scene& TimelineActions::scene() const {
    return m_view->scene();
}

QAction* TimelineActions::add(const QString& text, const QList<QKeySequence>& keys,
                              const std::function<void()>& perform, const QString& iconName) {
    auto* action = new QAction(iconName.isEmpty() ? QIcon() : icon(iconName), text, this);
    action->setShortcuts(keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    action->setToolTip(tr("%1 (%2)").arg(text, action->shortcut().toString(QKeySequence::NativeText)));
    connect(action, &QAction::triggered, this, [this, perform] {
        if (!scene().rows.empty()) {
            perform();
        }
    });
    m_view->addAction(action);
    return action;
}

void TimelineActions::addStepping() {
    using enum Direction;
    const auto step = [this](Direction direction) {
        return [this, direction] { go(nextStep(scene().run()->footprint(), scene().playhead(), direction)); };
    };
    m_stepping = {
        add(
            tr("Previous Change"), {Qt::Key_Comma}, [this] { goToChange(Backward); }, QStringLiteral("skip-back")),
        add(tr("Previous Step"), {Qt::Key_Left}, step(Backward), QStringLiteral("chevron-left")),
        add(tr("Next Step"), {Qt::Key_Right}, step(Forward), QStringLiteral("chevron-right")),
        add(
            tr("Next Change"), {Qt::Key_Period}, [this] { goToChange(Forward); }, QStringLiteral("skip-forward")),
    };
    add(tr("First Step"), {Qt::Key_Home}, [this] { go(0); });
    add(tr("Last Step"), {Qt::Key_End}, [this] { go(scene().run()->footprint().stepCount() - 1); });
    add(tr("Next Mark"), {Qt::Key_N}, [this] { goToMark(Forward); });
    add(tr("Previous Mark"), {Qt::SHIFT | Qt::Key_N}, [this] { goToMark(Backward); });
    m_nextDifference = add(tr("First Difference"), {Qt::Key_X}, [this] { goToDifference(); });
    m_nextDifference->setIcon(icon(QStringLiteral("not-equal"), Tone::Undecided));
}

void TimelineActions::addViewing() {
    const auto fit = [this] {
        const auto brush = scene().cursor->brush();
        const StepScale before = scene().scale;
        if (brush) {
            m_view->zoomTo(*brush);
        }
        if (scene().scale == before) {
            m_view->setScale(scene().wholeScale());
        }
    };
    m_zooming = {
        add(
            tr("Zoom Out"), {Qt::Key_Minus, Qt::Key_S}, [this] { zoom(0.5); }, QStringLiteral("zoom-out")),
        add(
            tr("Zoom In"), {Qt::Key_Plus, Qt::Key_Equal, Qt::Key_W}, [this] { zoom(2); }, QStringLiteral("zoom-in")),
        add(tr("Fit Selection or Run"), {Qt::Key_F}, fit, QStringLiteral("fit")),
    };
    const auto pan = [this](double share) {
        return [this, share] { m_view->setScale(scene().scale.panned(share * scene().scale.width())); };
    };
    add(tr("Pan Left"), {Qt::Key_A}, pan(0.25));
    add(tr("Pan Right"), {Qt::Key_D}, pan(-0.25));
    add(tr("Pin Lane"), {Qt::Key_P}, [this] {
        if (const Row* row = scene().findRow(scene().currentRow); row != nullptr && row->kind == Row::Kind::Lane) {
            m_view->togglePinned(scene().currentRow);
        }
    });
    add(tr("Fold or Unfold"), {Qt::Key_Return, Qt::Key_Enter, Qt::Key_Space}, [this] {
        if (const Row* row = scene().findRow(scene().currentRow); row != nullptr && row->canFold) {
            m_view->toggleFolded(scene().currentRow);
        }
    });
}

void TimelineActions::addSelecting() {
    using enum Direction;
    RunCursor* cursor = m_view->runCursor();
    add(tr("Previous Row"), {Qt::Key_Up}, [this] { moveRow(Backward); });
    add(tr("Next Row"), {Qt::Key_Down}, [this] { moveRow(Forward); });
    const auto extend = [this](Direction direction) {
        return [this, direction] { extendBrush(nextStep(scene().run()->footprint(), scene().playhead(), direction)); };
    };
    add(tr("Select Backward"), {Qt::SHIFT | Qt::Key_Left}, extend(Backward));
    add(tr("Select Forward"), {Qt::SHIFT | Qt::Key_Right}, extend(Forward));
    add(tr("Select From Playhead"), {Qt::Key_BracketLeft}, [this, cursor] {
        const Step begin = scene().playhead();
        const Step end = cursor->brush().value_or(StepRange()).end;
        cursor->setBrush(StepRange{begin, end > begin ? end : scene().run()->footprint().stepCount()});
    });
    add(tr("Select To Playhead"), {Qt::Key_BracketRight}, [this, cursor] {
        const Step begin = cursor->brush().value_or(StepRange()).begin;
        const Step end = scene().playhead() + 1;
        cursor->setBrush(StepRange{begin < end ? begin : 0, end});
    });
    add(tr("Clear Selection"), {Qt::Key_Escape}, [this, cursor] {
        if (cursor->brush()) {
            cursor->setBrush(std::nullopt);
        } else {
            m_view->setCurrentRow({});
        }
    });
}

void TimelineActions::go(std::optional<Step> step) const {
    if (step) {
        m_view->runCursor()->setPlayhead(*step);
    }
}

void TimelineActions::goToChange(Direction direction) const {
    const SharedRun run = scene().run();
    const Step playhead = scene().playhead();
    const Row* row = scene().findRow(scene().currentRow);
    const Row::Kind kind = row != nullptr ? row->kind : Row::Kind::Group;
    if (kind == Row::Kind::Annotations) {
        goToMark(direction);
    } else if (kind == Row::Kind::Tests) {
        if (const Phase* phase = neighbourIn(run->footprint().phases, playhead, direction, &Phase::begin)) {
            go(phase->begin);
        }
    } else if (kind == Row::Kind::Calls) {
        if (const Call* call = neighbourIn(run->footprint().calls, playhead, direction, &Call::begin)) {
            go(call->begin);
            m_view->runCursor()->setSubject(
                {run, PointedCall{static_cast<CallId>(call - run->footprint().calls.begin())}});
        }
    } else if (kind == Row::Kind::Lane && row->isCompared) {
        if (const auto next =
                nextComparedChange(*scene().cursor->comparison(), scene().laneOf(*row), playhead, direction)) {
            go(next->first);
            m_view->runCursor()->setSubject(Subject::valueAt(scene().cursor->comparedRun(), next->second));
        }
    } else {
        go(nextChange(run->lanes(), scene().cursor->lane(), playhead, direction));
    }
}

void TimelineActions::goToMark(Direction direction) const {
    if (const Mark* mark = neighbourIn(scene().marks.marks, scene().playhead(), direction, &Mark::step)) {
        m_view->activate(*mark);
    }
}

void TimelineActions::goToDifference() const {
    const RunComparison* comparison = scene().cursor->comparison();
    if (comparison == nullptr || comparison->divergences.empty()) {
        return;
    }
    // From one difference it goes on to that of the next test.
    const std::vector<Divergence>& all = comparison->divergences;
    const auto here = std::ranges::find(all, scene().playhead(), &Divergence::own);
    const Step step = here == all.end() || std::next(here) == all.end() ? all.front().own : std::next(here)->own;
    go(step);
    if (const StepScale& scale = scene().scale; scale.stepsPerPixel() * scene().metrics.line > 2) {
        m_view->setScale(scale.zoomed(scale.stepsPerPixel() * scene().metrics.line, 0).centredOn(step));
    }
}

void TimelineActions::updateDifference() const {
    const RunCursor& cursor = *m_view->runCursor();
    const RunComparison* comparison = cursor.comparison();
    const bool differs = comparison != nullptr && !comparison->divergences.empty();
    m_nextDifference->setVisible(comparison != nullptr);
    m_nextDifference->setEnabled(differs);
    m_nextDifference->setText(differs ? tr("First Difference") : tr("No Difference"));
    m_nextDifference->setToolTip(
        plainToolTip(differs ? tr("%1\nGo there (X), and again for the next test’s.")
                                   .arg(describe(cursor, comparison->divergences.front()))
                             : tr("In each test, this run and the solution go through the same states.")));
}

void TimelineActions::moveRow(Direction direction) const {
    const std::vector<Row>& rows = scene().rows;
    const Row* row = scene().findRow(scene().currentRow);
    const Row* last = &rows.back();
    if (!last->canBeCurrent()) {
        return;
    }
    const Row* first = &*std::ranges::find_if(rows, &Row::canBeCurrent);
    const Row next = row == nullptr                    ? *first
                     : direction == Direction::Forward ? *std::min(row + 1, last)
                                                       : *std::max(row - 1, first);
    m_view->setCurrentRow(next.key);

    RunCursor* cursor = m_view->runCursor();
    const auto call = scene().run()->calls().callAt(scene().playhead());
    if (next.kind == Row::Kind::Lane && !next.isCompared && cursor->brush()) {
        cursor->setBrush(cursor->brush());
    } else if (next.kind == Row::Kind::Lane) {
        cursor->setSubject({scene().runOf(next), PointedLane{next.lane}});
    } else if (next.kind == Row::Kind::Calls && call) {
        cursor->setSubject({scene().run(), PointedCall{*call}});
    }
}

void TimelineActions::zoom(double factor) const {
    const StepScale& scale = scene().scale;
    const double playhead = scale.centreOf(scene().playhead());
    m_view->setScale(scale.zoomed(factor, playhead >= 0 && playhead <= scale.width() ? playhead : scale.width() / 2));
}

void TimelineActions::extendBrush(std::optional<Step> to) const {
    if (!to) {
        return;
    }
    // The end of the brush that the playhead is not on stays.
    Step anchor = scene().playhead();
    if (const auto brush = scene().cursor->brush(); brush && (anchor == brush->begin || anchor == brush->end - 1)) {
        anchor = anchor == brush->begin ? brush->end - 1 : brush->begin;
    }
    go(to);
    m_view->runCursor()->setBrush(StepRange{std::min(anchor, *to), std::max(anchor, *to) + 1});
}

void TimelineActions::populateMenu(QMenu* menu, const Subject& subject, StepRange extent) const {
    TimelineView* view = m_view;
    if (const auto* pointed = std::get_if<PointedValue>(&subject.what)) {
        menu->addAction(tr("F&ind This Value"), view, [view, subject, value = pointed->value] {
            Q_EMIT view->findRequested(Wording::value(value, Wording::copyLimit));
        });
    }
    if (const Row* row = scene().findRow(scene().currentRow); row != nullptr && row->kind == Row::Kind::Lane) {
        menu->addAction(row->isPinned ? tr("Un&pin Lane") : tr("&Pin Lane"), view,
                        [view, key = row->key] { view->togglePinned(key); });
    }
    menu->addSeparator();
    if (const auto* pointed = std::get_if<PointedCall>(&subject.what)) {
        extent = subject.run->calls().steps(pointed->call);
    }
    if (const auto* pointed = std::get_if<PointedRange>(&subject.what)) {
        extent = pointed->steps;
    } else if (!extent.empty()) {
        menu->addAction(tr("&Select These Steps"), view, [view, extent] { view->runCursor()->setBrush(extent); });
    }
    if (!extent.empty()) {
        menu->addAction(tr("&Zoom to These Steps"), view, [view, extent] { view->zoomTo(extent); });
    }
    menu->addAction(m_zooming.back());
}

} // namespace waymark::ui
