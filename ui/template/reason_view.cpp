#include "ui/template/reason_view.h"

#include "core/task/source_text.h"
#include "ui/common/labels.h"
#include "ui/common/text.h"
#include "ui/template/region_looks.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTreeWidget>

namespace waymark::ui {
namespace {

/// Its first column reads as links, in whichever theme.
class UseItem : public QTreeWidgetItem {
public:
    using QTreeWidgetItem::QTreeWidgetItem;

    [[nodiscard]] QVariant data(int column, int role) const override {
        return role == Qt::ForegroundRole ? color(column == 0 ? Tone::Accent : Tone::Muted, treeWidget()->palette())
                                          : QTreeWidgetItem::data(column, role);
    }
};

} // namespace

ReasonView::ReasonView(QWidget* parent)
    : QFrame(parent), m_mark(new IconLabel), m_title(Label::heading({})), m_reason(new Label), m_list(new QTreeWidget) {
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_reason->setWordWrap(true);
    m_list->setAccessibleName(tr("Test lines that use it"));
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setAllColumnsShowFocus(true);
    m_list->setFrameShape(NoFrame);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    m_list->viewport()->setAutoFillBackground(false);
    m_list->viewport()->setCursor(Qt::PointingHandCursor);

    auto* heading = new QHBoxLayout;
    heading->addWidget(m_mark);
    heading->addWidget(m_title, 1);
    const int gap = spacing(this);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(gap, gap, gap, gap);
    column->setSpacing(gap / 2);
    column->addLayout(heading);
    column->addWidget(m_reason);
    column->addWidget(m_list, 1);
    column->addStretch();

    const auto activate = [this](const QModelIndex& index) { Q_EMIT useActivated(TestUse(m_uses.at(index.row()))); };
    connect(m_list, &QTreeWidget::clicked, this, activate);
    connect(m_list, &QTreeWidget::activated, this, activate);
}

void ReasonView::display(const Element* element, const Task& task) {
    const RegionLook look = regionLook(element != nullptr ? element->origin : RegionOrigin::Unprotected);
    m_mark->setIcon(look.mark);
    m_mark->setHidden(look.mark.isNull());
    m_title->setText(element != nullptr ? tr("%1: %2").arg(look.name, element->label()) : tr("No element here"));
    m_reason->setText(element != nullptr ? protectionReason(*element, task.regionsMode)
                                         : tr("Put the cursor in a type, method or field to see why it is protected, "
                                              "or to protect it."));
    QList<TaskFile> tests = task.files;
    tests.removeIf([](const TaskFile& file) { return file.type == FileType::Template; });
    const QList<TestUse> uses = element != nullptr ? element->usedBy : QList<TestUse>();
    if (uses != m_uses || tests != m_tests) {
        m_uses = uses;
        m_tests = tests;
        listUses(task);
    }
    m_list->setHidden(m_uses.isEmpty());
}

void ReasonView::fitList() {
    constexpr int mostRows = 6;
    m_list->setFixedHeight(std::min(m_list->topLevelItemCount(), mostRows) * std::max(m_list->sizeHintForRow(0), 0));
}

void ReasonView::listUses(const Task& task) {
    m_list->clear();
    QHash<const TaskFile*, QStringList> lines;
    for (const TestUse& use : std::as_const(m_uses)) {
        const TaskFile* test = task.file(use.type, use.path);
        if (test != nullptr && !lines.contains(test)) {
            lines.insert(test, decodeSource(test->content).split(u'\n'));
        }
        const QString code = lines.value(test).value(use.line - 1).trimmed();
        auto* row = new UseItem(m_list, {QStringLiteral("%1:%2").arg(use.path.section(u'/', -1)).arg(use.line), code});
        row->setFont(1, codeFont());
        row->setToolTip(1, plainToolTip(code));
    }
}

} // namespace waymark::ui
