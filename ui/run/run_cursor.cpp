#include "ui/run/run_cursor.h"

#include "core/footprint/navigation.h"
#include "ui/run/wording.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace waymark::ui {

namespace {

/// Where there is most to see: at the first failure, or else at the start of the longest test.
Step openingStep(const Footprint& footprint) {
    if (!footprint.failures.empty()) {
        return std::clamp<Step>(footprint.failures.front().step, 1, footprint.stepCount()) - 1;
    }
    StepRange longest;
    for (std::size_t phase = 0; phase < footprint.phases.size(); ++phase) {
        if (const StepRange steps = stepsOfPhase(footprint, phase);
            steps.size() > longest.size() && footprint.phases[phase].test != whileLoading) {
            longest = steps;
        }
    }
    return longest.begin;
}

} // namespace

RunCursor::RunCursor(QObject* parent) : QObject(parent) {}

void RunCursor::setRun(SharedRun run) {
    if (run == m_run) {
        return;
    }
    const SharedRun before = std::exchange(m_run, std::move(run));
    const bool isRerun = before && m_run && before->name() == m_run->name();
    m_lane = isRerun && m_lane ? m_run->lanes().findLike(before->lanes()[*m_lane]) : std::nullopt;
    m_brush.reset();
    if (const Step count = m_run ? m_run->footprint().stepCount() : 0; count > 0) {
        m_playhead = isRerun && m_playhead ? std::min(*m_playhead, count - 1) : openingStep(m_run->footprint());
    } else {
        m_playhead.reset();
    }
    m_subject = m_playhead ? Subject::valueAt(m_run, *m_playhead) : Subject();
    compare();
    Q_EMIT runChanged();
    Q_EMIT subjectChanged();
}

void RunCursor::setComparedRun(SharedRun run) {
    if (run == m_compared) {
        return;
    }
    m_compared = std::move(run);
    compare();
    Q_EMIT comparisonChanged();
}

void RunCursor::compare() {
    m_comparison.reset();
    if (!m_run || !m_compared || m_run == m_compared) {
        m_comparing.stop();
        return;
    }
    m_comparing.start(
        [own = m_run, solution = m_compared](const std::stop_token& stop) {
            return compareRuns({own->lanes(), own->index()}, {solution->lanes(), solution->index()}, stop);
        },
        [this](RunComparison comparison) {
            m_comparison = std::move(comparison);
            Q_EMIT comparisonChanged();
        });
}

void RunCursor::setPlayhead(Step step) {
    if (!m_playhead) {
        return;
    }
    m_playhead = std::min(step, m_run->footprint().stepCount() - 1);
    setSubject(Subject::valueAt(m_run, *m_playhead));
    Q_EMIT playheadMoved();
}

void RunCursor::setBrush(std::optional<StepRange> brush) {
    if (brush) {
        brush->end = std::min(brush->end, m_run ? m_run->footprint().stepCount() : 0);
    }
    if (brush && !brush->empty()) {
        setSubject({m_run, PointedRange{*brush, m_lane}});
    } else {
        brush.reset();
        if (std::holds_alternative<PointedRange>(m_subject.what) && m_playhead) {
            setSubject(Subject::valueAt(m_run, *m_playhead));
        }
    }
    if (std::exchange(m_brush, brush) != brush) {
        Q_EMIT brushChanged();
    }
}

void RunCursor::setLane(std::optional<LaneId> lane) {
    if (std::exchange(m_lane, lane) != lane) {
        Q_EMIT laneChanged();
    }
}

void RunCursor::setSubject(Subject subject) {
    if (subject != m_subject) {
        m_subject = std::move(subject);
        Q_EMIT subjectChanged();
    }
}

void RunCursor::populateMenu(QMenu* menu, const Subject& subject) {
    if (!subject) {
        return;
    }
    setSubject(subject);
    Q_EMIT menuRequested(menu, subject);
    menu->addSeparator();
    if (std::holds_alternative<PointedValue>(subject.what)) {
        menu->addAction(tr("&Copy Value"), menu, [subject] {
            const Value value = std::get<PointedValue>(subject.what).value;
            QGuiApplication::clipboard()->setText(Wording::value(value, Wording::copyLimit));
        });
    }
}

} // namespace waymark::ui
