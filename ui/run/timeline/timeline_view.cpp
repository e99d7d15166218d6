#include "ui/run/timeline/timeline_view.h"

#include "ui/run/timeline/hit_test.h"
#include "ui/run/timeline/painting.h"
#include "ui/run/timeline/timeline_actions.h"
#include "ui/run/timeline/timeline_mouse.h"
#include "ui/run/wording.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QScrollBar>

namespace waymark::ui {

namespace {

void toggleKey(QSet<QString>& keys, const QString& key) {
    if (!keys.remove(key)) {
        keys.insert(key);
    }
}

} // namespace

TimelineView::TimelineView(RunCursor* cursor, QWidget* parent)
    : QAbstractScrollArea(parent), m_cursor(cursor),
      m_scene{.cursor = cursor, .metrics = Metrics(font()), .palette = palette()},
      m_commands(new TimelineActions(this)) {
    setAccessibleName(tr("Timeline"));
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
    viewport()->installEventFilter(new TimelineMouse(this));

    connect(cursor, &RunCursor::runChanged, this, &TimelineView::showRun);
    connect(cursor, &RunCursor::comparisonChanged, this, &TimelineView::layOut);
    connect(cursor, &RunCursor::playheadMoved, this, &TimelineView::followPlayhead);
    connect(cursor, &RunCursor::laneChanged, this, &TimelineView::followLane);
    connect(cursor, &RunCursor::brushChanged, viewport(), qOverload<>(&QWidget::update));
    connect(cursor, &RunCursor::subjectChanged, this, &TimelineView::announce);
    showRun();
}

QSize TimelineView::sizeHint() const {
    return {4 * m_scene.metrics.gutter, 14 * m_scene.metrics.line};
}

QSize TimelineView::minimumSizeHint() const {
    return {2 * m_scene.metrics.gutter, 6 * m_scene.metrics.line};
}

void TimelineView::setScale(const StepScale& scale) {
    m_scene.scale = scale;
    viewport()->update();
}

void TimelineView::zoomTo(StepRange steps) {
    setScale(m_scene.scale.showing(steps).zoomed(0.94, m_scene.scale.width() / 2));
}

void TimelineView::setMarks(Marks marks) {
    const Step count = m_cursor->run() ? m_cursor->run()->footprint().stepCount() : 0;
    std::erase_if(marks.marks, [&](const Mark& mark) { return mark.step >= count; });
    std::ranges::stable_sort(marks.marks, {}, &Mark::step);
    std::ranges::stable_sort(marks.arrows, {}, &OrderArrow::broken);
    if (marks != m_scene.marks) {
        m_scene.marks = std::move(marks);
        for (const Row& row : m_scene.rows) {
            if (row.kind == Row::Kind::Annotations || row.kind == Row::Kind::Overview) {
                viewport()->update(0, m_scene.topOf(row), m_scene.size.width(), row.height);
            }
        }
    }
    m_markedRun = m_cursor->run();
    if (!std::exchange(m_options.showsAnnotations, true)) {
        layOut();
    }
}

void TimelineView::setFound(std::vector<Step> steps) {
    m_scene.found = std::move(steps);
    viewport()->update();
}

void TimelineView::setPointer(std::optional<QPoint> position) {
    m_scene.pointer = position;
    viewport()->update();
}

void TimelineView::setCurrentRow(const QString& key) {
    m_scene.currentRow = key;
    const Row* row = m_scene.findRow(key);
    const bool isOwnLane = row != nullptr && row->kind == Row::Kind::Lane && !row->isCompared;
    reveal(row);
    m_cursor->setLane(isOwnLane ? std::optional(row->lane) : std::nullopt);
    announce();
}

void TimelineView::setFilter(const QString& filter) {
    m_options.filter = filter;
    layOut();
    verticalScrollBar()->setValue(0);
}

void TimelineView::togglePinned(const QString& key) {
    toggleKey(m_options.pinned, key);
    layOut();
}

void TimelineView::toggleFolded(const QString& key) {
    toggleKey(m_options.folded, key);
    layOut();
}

void TimelineView::activate(const Mark& mark) {
    const quint64 id = mark.id; // Moving the playhead may bring new marks.
    m_cursor->setPlayhead(mark.step);
    Q_EMIT markActivated(id);
}

void TimelineView::showRun() {
    const SharedRun& run = m_cursor->run();
    const StepScale before = m_scene.scale;
    if (m_markedRun.lock() != run || !run) {
        m_scene.marks = {};
    }
    m_scene.found.clear();
    m_scene.scale = StepScale(run ? run->footprint().stepCount() : 0, before.width());
    const auto name = run ? std::optional(run->name()) : std::nullopt;
    const bool isRerun = std::exchange(m_runName, name) == name;
    if (isRerun && !before.showsAll()) {
        m_scene.scale = m_scene.scale.showing(before.visible());
    }
    layOut();
    if (!isRerun) {
        m_scene.currentRow.clear();
        verticalScrollBar()->setValue(0);
    }
    announce();
}

void TimelineView::followPlayhead() {
    setScale(m_scene.scale.revealing(m_scene.playhead()));
    // Stepping through the timeline itself would scroll up and down at every key.
    const Lanes& lanes = m_cursor->run()->lanes();
    if (const auto lane = lanes.laneAt(m_scene.playhead()); lane && !hasFocus() && !underMouse()) {
        reveal(m_scene.findRow(laneKey(lanes[*lane])));
    }
}

void TimelineView::followLane() {
    if (const auto lane = m_cursor->lane()) {
        m_scene.currentRow = laneKey(m_cursor->run()->lanes()[*lane]);
        reveal(m_scene.findRow(m_scene.currentRow));
    }
    viewport()->update();
}

void TimelineView::layOut() {
    m_scene.size = viewport()->size();
    m_scene.scale = m_scene.scale.resized(m_scene.size.width() - m_scene.metrics.gutter);
    m_scene.rows = layOutRows(*m_cursor, m_options, m_scene.metrics, m_scene.size.height());
    m_scene.sampleOutline();
    verticalScrollBar()->setRange(0, std::max(m_scene.contentHeight() - m_scene.size.height(), 0));
    verticalScrollBar()->setPageStep(m_scene.size.height() - m_scene.stickyHeight());
    verticalScrollBar()->setSingleStep(m_scene.metrics.line);
    viewport()->update();
}

void TimelineView::reveal(const Row* row) {
    if (row != nullptr && !row->isSticky) {
        const int least = row->top + row->height - m_scene.size.height();
        verticalScrollBar()->setValue(std::min(std::max(m_scene.scrollY, least), row->top - m_scene.stickyHeight()));
    }
}

void TimelineView::announce() {
    QStringList parts;
    if (const Row* row = m_scene.findRow(m_scene.currentRow)) {
        parts << tr("Row: %1").arg(row->title);
    }
    if (const auto playhead = m_cursor->playhead()) {
        parts << Wording::subject(m_cursor->subject()) << Wording::place(m_cursor->run()->footprint(), *playhead);
    }
    setAccessibleDescription(parts.join(QStringLiteral(". ")));
    viewport()->update();
}

void TimelineView::changeEvent(QEvent* event) {
    QAbstractScrollArea::changeEvent(event);
    if (event->type() == QEvent::FontChange || event->type() == QEvent::PaletteChange) {
        m_scene.metrics = Metrics(font());
        m_scene.palette = palette();
        layOut();
    }
}

void TimelineView::contextMenuEvent(QContextMenuEvent* event) {
    if (m_scene.rows.empty()) {
        return;
    }
    Subject subject = m_cursor->subject();
    StepRange extent;
    QPoint position = event->pos();
    if (event->reason() == QContextMenuEvent::Mouse) {
        const Hit hit = hitTest(m_scene, position);
        subject = subjectOf(m_scene, hit);
        extent = hit.extent;
        setCurrentRow(hit.row != nullptr && hit.row->canBeCurrent() ? hit.row->key : QString());
    } else {
        const Row* row = m_scene.findRow(m_scene.currentRow);
        const double x = std::clamp(m_scene.scale.centreOf(m_scene.playhead()), 0.0, m_scene.scale.width());
        position = {m_scene.metrics.gutter + static_cast<int>(x),
                    row != nullptr ? m_scene.topOf(*row) + m_scene.metrics.line : m_scene.stickyHeight()};
        extent = hitTest(m_scene, position).extent;
    }

    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    m_cursor->populateMenu(menu, subject);
    m_commands->populateMenu(menu, subject, extent);
    menu->popup(viewport()->mapToGlobal(position));
}

void TimelineView::focusInEvent(QFocusEvent* /*event*/) {
    m_scene.hasFocus = true;
    viewport()->update();
}

void TimelineView::focusOutEvent(QFocusEvent* /*event*/) {
    m_scene.hasFocus = false;
    viewport()->update();
}

void TimelineView::paintEvent(QPaintEvent* event) {
    QPainter painter(viewport());
    paintScene(painter, m_scene, event->rect());
}

void TimelineView::resizeEvent(QResizeEvent* /*event*/) {
    layOut();
}

void TimelineView::scrollContentsBy(int /*dx*/, int /*dy*/) {
    m_scene.scrollY = verticalScrollBar()->value();
    viewport()->update();
}

} // namespace waymark::ui
