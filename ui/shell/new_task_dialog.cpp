#include "ui/shell/new_task_dialog.h"

#include "ui/common/drops.h"
#include "ui/common/empty_state.h"
#include "ui/common/icons.h"
#include "ui/common/labels.h"
#include "ui/common/text.h"
#include "ui/shell/preferences.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QStackedWidget>
#include <QTreeWidget>

namespace waymark::ui {

NewTaskDialog::NewTaskDialog(LooseFiles files, QWidget* parent)
    : QDialog(parent), m_files(std::move(files)), m_name(new QLineEdit), m_stack(new QStackedWidget),
      m_list(new QTreeWidget) {
    setWindowTitle(tr("New Task from Files"));
    acceptDroppedPaths(this, [this](const QStringList& paths) { addPaths(paths); });

    m_list->setAccessibleName(tr("Files and their roles"));
    m_list->setHeaderLabels({tr("File"), tr("Role")});
    m_list->setRootIsDecorated(false);
    m_list->setSelectionMode(QAbstractItemView::NoSelection);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->setColumnWidth(1, 16 * spacing(this));
    m_stack->setFrameShape(QFrame::StyledPanel);
    m_stack->setAutoFillBackground(true);
    m_stack->setBackgroundRole(QPalette::Base);
    m_stack->addWidget(
        new EmptyState("file-code", tr("Add your solution and its tests"),
                       tr("Drop them here, or choose Add Files. Without tests, the solution runs as a script.")));
    m_stack->addWidget(m_list);

    m_name->setAccessibleName(tr("Name of the task"));
    auto* form = new QFormLayout;
    form->addRow(tr("&Name"), m_name);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_create = buttons->addButton(tr("Create Task"), QDialogButtonBox::AcceptRole);
    QPushButton* add = buttons->addButton(tr("&Add Files…"), QDialogButtonBox::ResetRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(add, &QPushButton::clicked, this, [this] {
        const QString start = m_files.roles.isEmpty() ? usualFolder() : QFileInfo(m_files.roles.firstKey()).path();
        addPaths(QFileDialog::getOpenFileNames(this, tr("Choose the Solution and Its Tests"), start));
    });

    auto* column = new QVBoxLayout(this);
    column->addWidget(Label::hint(tr("The files are copied into the task. Yours stay as they are.")));
    column->addWidget(m_stack, 1);
    column->addLayout(form);
    column->addSpacing(spacing(this));
    column->addWidget(buttons);
    resize(66 * spacing(this), 44 * spacing(this));
    listFiles();
    (m_create->isEnabled() ? m_create : add)->setFocus();
}

QString NewTaskDialog::taskName() const {
    return m_name->text().trimmed().isEmpty() ? m_files.suggestedName() : m_name->text().trimmed();
}

void NewTaskDialog::addPaths(const QStringList& paths) {
    m_files.add(paths);
    listFiles();
    m_create->setFocus();
}

void NewTaskDialog::listFiles() {
    static constexpr std::array roles{FileType::Solution, FileType::Test, FileType::Include, FileType::Misc};
    m_list->clear();
    for (const QString& path : m_files.roles.keys()) {
        auto* row = new QTreeWidgetItem(m_list, {QFileInfo(path).fileName()});
        row->setIcon(0, icon("file-code", Tone::Muted));
        row->setToolTip(0, plainToolTip(path));
        auto* choice = new QComboBox;
        choice->setAccessibleName(tr("Role of %1").arg(row->text(0)));
        choice->addItems({tr("Solution"), tr("Test"), tr("Include"), tr("Leave out")});
        choice->setCurrentIndex(static_cast<int>(std::ranges::find(roles, m_files.roles[path]) - roles.begin()));
        connect(choice, &QComboBox::currentIndexChanged, this, [this, path](int index) {
            m_files.roles[path] = roles.at(index);
            updateReadiness();
        });
        m_list->setItemWidget(row, 1, choice);
    }
    m_stack->setCurrentIndex(m_files.roles.isEmpty() ? 0 : 1);
    updateReadiness();
}

void NewTaskDialog::updateReadiness() {
    m_name->setPlaceholderText(m_files.suggestedName());
    m_create->setEnabled(!m_files.pathsOf(FileType::Solution).isEmpty());
    m_create->setDefault(m_create->isEnabled());
}

} // namespace waymark::ui
