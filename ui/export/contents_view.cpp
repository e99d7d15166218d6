#include "ui/export/contents_view.h"

#include "core/export/package.h"
#include "ui/common/banner.h"
#include "ui/common/icons.h"
#include "ui/common/labels.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTreeWidget>

namespace waymark::ui {
namespace {

enum EntryColumn : std::uint8_t { PathColumn, AudienceColumn, SizeColumn };

QTreeWidgetItem* entryRow(const QString& name, bool visibleToStudents, qint64 bytes) {
    auto* row =
        new QTreeWidgetItem({name, visibleToStudents ? ContentsView::tr("Can see it") : ContentsView::tr("Hidden"),
                             QLocale().formattedDataSize(bytes, 1)});
    row->setIcon(AudienceColumn, visibleToStudents ? icon("eye", Tone::Accent) : icon("lock", Tone::Muted));
    row->setTextAlignment(SizeColumn, Qt::AlignRight | Qt::AlignVCenter);
    return row;
}

} // namespace

ContentsView::ContentsView(QWidget* parent)
    : QWidget(parent), m_totals(new Label({}, Tone::Muted)), m_notes(new Banner), m_entries(new QTreeWidget) {
    m_entries->setAccessibleName(tr("Files in the package"));
    m_entries->setHeaderLabels({tr("File"), tr("Students"), tr("Size")});
    m_entries->headerItem()->setTextAlignment(SizeColumn, Qt::AlignRight | Qt::AlignVCenter);
    m_entries->setUniformRowHeights(true);
    m_entries->setTextElideMode(Qt::ElideMiddle);
    m_entries->header()->setStretchLastSection(false);
    m_entries->header()->setSectionResizeMode(PathColumn, QHeaderView::Stretch);
    m_entries->setColumnWidth(AudienceColumn, 15 * spacing(this));
    m_notes->setClosable(false);

    auto* heading = new QHBoxLayout;
    heading->addWidget(Label::heading(tr("Contents"), 1.1), 1);
    heading->addWidget(m_totals);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(heading);
    column->addWidget(m_notes);
    column->addWidget(m_entries, 1);
}

void ContentsView::showPackage(const Package& package) {
    showWaiting();
    QList<QTreeWidgetItem*> runtime;
    qint64 bytes = 0;
    qint64 runtimeBytes = 0;
    for (const PackageEntry& entry : package.entries) {
        QTreeWidgetItem* row = entryRow(entry.path, entry.visibleToStudents, entry.content.size());
        bytes += entry.content.size();
        if (entry.isRuntime) {
            runtime.append(row);
            runtimeBytes += entry.content.size();
        } else {
            m_entries->addTopLevelItem(row);
        }
    }
    m_entries->setRootIsDecorated(!runtime.isEmpty());
    if (!runtime.isEmpty()) {
        QTreeWidgetItem* folded = entryRow(tr("Waymark itself, in %1 files").arg(runtime.size()), false, runtimeBytes);
        folded->addChildren(runtime);
        m_entries->addTopLevelItem(folded);
    }
    m_totals->setText(tr("%1 files, %2. Students can see %3.")
                          .arg(package.entries.size())
                          .arg(locale().formattedDataSize(bytes, 1))
                          .arg(std::ranges::count(package.entries, true, &PackageEntry::visibleToStudents)));
    if (!package.notes.isEmpty()) {
        m_notes->showMessage(Banner::Kind::Information, package.notes.join(u'\n'));
    }
}

void ContentsView::showWaiting() {
    m_entries->clear();
    m_notes->hide();
    m_totals->setText(tr("Gathering the files…"));
}

void ContentsView::showFailure(const QString& message) {
    m_entries->clear();
    m_totals->clear();
    m_notes->showMessage(Banner::Kind::Error, message);
}

} // namespace waymark::ui
