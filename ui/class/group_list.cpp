#include "ui/class/group_list.h"

#include "ui/class/class_filter.h"
#include "ui/class/looks.h"
#include "ui/common/text.h"

#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace waymark::ui {
namespace {

enum GroupRole : std::uint16_t { ResultRole = Qt::UserRole, DetailRole, CountRole };

bool failAlike(const FailureGroup& one, const FailureGroup& other) {
    return one.status == other.status && one.hasTampered == other.hasTampered && one.failed == other.failed;
}

QString detailOf(const FailureGroup& group, const ClassModel& results) {
    const Grade& example = *results.grade(static_cast<int>(group.students.front()));
    const auto tests = std::ranges::count_if(group.failed, [](const Criterion& each) { return !each.reference; });
    const bool failsEveryTest = tests > 1 && tests == std::ssize(example.tests);
    QStringList parts = failsEveryTest ? QStringList{GroupList::tr("every test")} : QStringList();
    for (const Criterion& criterion : group.failed) {
        if (criterion.reference) {
            parts << GroupList::tr("“%1”").arg(results.titleOf(criterion));
        } else if (!failsEveryTest) {
            parts << results.titleOf(criterion);
        }
    }
    if (parts.isEmpty()) {
        return example.isCompileError ? GroupList::tr("The notes have the first error")
                                      : GroupList::tr("Nothing else is wrong");
    }
    return GroupList::tr("Misses %1").arg(parts.join(", "));
}

/// The size of a group, then how it fails in two lines.
class GroupDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {0, option.fontMetrics.height() * 3};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        option.widget->style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter, option.widget);
        const int gap = spacing(option.widget);
        const QRect inner = option.rect.adjusted(gap * 3 / 2, gap, -gap, -gap);
        const QRect badge(inner.topLeft(), QSize(gap * 9 / 2, inner.height()));
        const Look look = lookOf(static_cast<GradeResult>(index.data(ResultRole).toInt()));
        const QColor tint = color(look.tone, option.palette);
        QFont bold = option.font;
        bold.setWeight(QFont::DemiBold);

        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        painter->setBrush(wash(tint, option.palette));
        painter->drawRoundedRect(badge, 5, 5);
        painter->setFont(bold);
        painter->setPen(tint);
        painter->drawText(badge, Qt::AlignCenter, index.data(CountRole).toString());
        const QRect words = inner.adjusted(badge.width() + gap, 0, 0, 0);
        painter->setPen(color(Tone::Text, option.palette));
        painter->drawText(words, Qt::AlignTop, look.text());
        painter->setFont(option.font);
        painter->setPen(color(Tone::Muted, option.palette));
        painter->drawText(
            words, Qt::AlignBottom | Qt::TextSingleLine,
            option.fontMetrics.elidedText(index.data(DetailRole).toString(), Qt::ElideRight, words.width()));
        painter->restore();
    }
};

} // namespace

GroupList::GroupList(ClassFilter& filter, QWidget* parent) : QListWidget(parent), m_filter(filter) {
    setAccessibleName(tr("Students who fail alike"));
    setFrameShape(QFrame::NoFrame);
    setItemDelegate(new GroupDelegate(this));
    setUniformItemSizes(true);
    setVerticalScrollMode(ScrollPerPixel);
    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &GroupList::refill);
    connect(&filter.results(), &ClassModel::resultsChanged, &m_soon, qOverload<>(&QTimer::start));
    connect(this, &QListWidget::itemSelectionChanged, this, &GroupList::followSelection);
    connect(&filter, &ClassFilter::subsetChanged, this, [this] {
        if (!m_isInStep) {
            const QScopedValueRollback inStep(m_isInStep, true);
            clearSelection();
        }
    });
}

void GroupList::refill() {
    const QScopedValueRollback inStep(m_isInStep, true);
    const ClassModel& results = m_filter.results();
    const std::optional<FailureGroup> selected =
        selectedItems().isEmpty() ? std::nullopt : std::optional(m_groups[row(selectedItems().first())]);
    const int scrolled = verticalScrollBar()->value();
    std::vector<const Grade*> grades(results.rowCount());
    for (int student = 0; student < results.rowCount(); ++student) {
        grades[student] = results.grade(student);
    }
    clear();
    m_groups = groupByFailure(grades);
    for (const FailureGroup& group : m_groups) {
        const GradeResult result = resultOf(*grades[group.students.front()]);
        const QString detail = detailOf(group, results);
        auto* item = new QListWidgetItem(
            tr("%1: %2. %3").arg(QString::number(group.students.size()), lookOf(result).text(), detail), this);
        item->setData(ResultRole, static_cast<int>(result));
        item->setData(DetailRole, detail);
        item->setData(CountRole, static_cast<int>(group.students.size()));
        item->setToolTip(plainToolTip(detail));
        if (selected && failAlike(*selected, group)) {
            setCurrentItem(item);
        }
    }
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void GroupList::followSelection() {
    if (m_isInStep) {
        return;
    }
    const QScopedValueRollback inStep(m_isInStep, true);
    if (selectedItems().isEmpty()) {
        m_filter.setSubset({});
        return;
    }
    const auto holds = [group = m_groups[row(selectedItems().first())]](const Grade& grade) {
        const std::vector<FailureGroup> own = groupByFailure(std::array{&grade});
        return !own.empty() && failAlike(own.front(), group);
    };
    m_filter.setSubset({tr("One group"), holds});
}

void GroupList::paintEvent(QPaintEvent* event) {
    QListWidget::paintEvent(event);
    if (count() == 0) {
        QPainter painter(viewport());
        painter.setPen(color(Tone::Muted, palette()));
        painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         m_filter.results().gradedCount() == 0 ? tr("Students who fail alike will be grouped here.")
                                                               : tr("Nobody fails."));
    }
}

} // namespace waymark::ui
