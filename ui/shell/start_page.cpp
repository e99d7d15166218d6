#include "ui/shell/start_page.h"

#include "core/task/new_task.h"
#include "core/task/task_folder.h"
#include "ui/common/card.h"
#include "ui/common/drops.h"
#include "ui/common/icons.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/document/names.h"
#include "ui/shell/preferences.h"

#include <QAction>
#include <QDir>
#include <QGridLayout>

namespace waymark::ui {
namespace {

QLayout* createMasthead() {
    auto* words = new QVBoxLayout;
    words->setSpacing(0);
    words->addWidget(Label::heading(StartPage::tr("Waymark Studio"), 2.2));
    words->addWidget(
        Label::hint(StartPage::tr("Give feedback on how a program reaches its answer, not only on the answer.")));
    auto* mark = new IconLabel(QIcon(":/icons/waymark.svg"), 3.4);
    auto* row = new QHBoxLayout;
    row->addWidget(mark);
    row->setSpacing(2 * spacing(mark));
    row->addLayout(words, 1);
    return row;
}

QVBoxLayout* createCardList(const QString& title) {
    Label* heading = Label::heading(title, 1.15);
    auto* list = new QVBoxLayout;
    list->setSpacing(0);
    list->setAlignment(Qt::AlignTop);
    list->addWidget(heading);
    list->addSpacing(spacing(heading));
    return list;
}

} // namespace

StartPage::StartPage(const QList<QAction*>& ways, QWidget* parent) : QWidget(parent) {
    const int gap = spacing(this);
    auto* grid = new QGridLayout;
    grid->setSpacing(gap * 3 / 2);
    constexpr int columns = 3;
    for (QAction* way : ways) {
        auto* card = new Card(way->icon(), way->iconText(), way->statusTip(), Card::Look::Framed);
        connect(card, &Card::clicked, way, &QAction::trigger, Qt::QueuedConnection); // It may delete this page.
        grid->setColumnStretch(grid->count() % columns, 1);
        grid->addWidget(card, grid->count() / columns, grid->count() % columns);
    }
    setFocusProxy(grid->itemAt(0)->widget());

    auto* lists = new QHBoxLayout;
    lists->setSpacing(gap * 3 / 2);
    lists->addLayout(createRecent(), 1);
    lists->addLayout(createExamples(), 1);

    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setSpacing(3 * gap);
    column->addStretch(1);
    column->addLayout(createMasthead());
    column->addLayout(grid);
    column->addLayout(lists);
    column->addStretch(2);
    tightColumn(this)->addWidget(centredPage(content, 132));
    acceptDroppedPaths(this, [this](const QStringList& paths) { Q_EMIT pathsDropped(paths); });
}

QLayout* StartPage::createRecent() {
    QVBoxLayout* list = createCardList(tr("Recent tasks"));
    const QStringList folders = recentTasks().mid(0, 5);
    for (const QString& folder : folders) {
        auto* card = new Card(icon("history", Tone::Muted), QDir(folder).dirName(), shortPath(QFileInfo(folder).path()),
                              Card::Look::Flat);
        connect(card, &Card::clicked, this, [this, folder] { Q_EMIT folderChosen(folder); });
        list->addWidget(card);
    }
    if (folders.isEmpty()) {
        list->addWidget(Label::hint(tr("Tasks that you open or save appear here. New to Waymark? Try an example: it "
                                       "opens as a copy that is yours to change.")));
    }
    return list;
}

QLayout* StartPage::createExamples() {
    QVBoxLayout* list = createCardList(tr("Examples"));
    m_examplesJob.start(
        [](const std::stop_token&) {
            QMap<QString, Task> examples;
            for (const QString& folder : exampleFolders()) {
                examples.insert(folder, loadTask(folder));
            }
            return examples;
        },
        [this, list](const QMap<QString, Task>& examples) {
            for (const auto& [folder, task] : examples.asKeyValueRange()) {
                const QString title = tr("%1 (%2)").arg(task.name, languageTitle(task.language));
                auto* card = new Card(icon("book", Tone::Muted), title, task.description, Card::Look::Flat);
                connect(card, &Card::clicked, this, [this, folder = folder] { Q_EMIT folderChosen(folder); });
                list->addWidget(card);
            }
        });
    connect(&m_examplesJob, &LatestJob::failed, this,
            [list](const QString& message) { list->addWidget(Label::hint(message)); });
    return list;
}

} // namespace waymark::ui
