#include "ui/builder/reference_picker.h"

#include "ui/builder/menu_button.h"
#include "ui/common/icons.h"
#include "ui/common/text.h"
#include "ui/document/document.h"
#include "ui/document/names.h"
#include "ui/document/reference_edits.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>

namespace waymark::ui {
namespace {

QIcon iconOfEntry(const ReferenceEntry& entry) {
    if (entry.state == ReferenceEntry::State::Unreadable) {
        return icon("error", Tone::Unmet);
    }
    return icon(entry.isEditable() ? "reference" : "lock", Tone::Muted);
}

} // namespace

ReferencePicker::ReferencePicker(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_box(new QComboBox) {
    m_box->setAccessibleName(tr("Reference"));
    m_box->setToolTip(tr("Each reference is one accepted way to solve the task. A student needs to satisfy only one."));
    m_box->setPlaceholderText(tr("No reference yet"));
    m_box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_box->setMinimumContentsLength(6);
    connect(m_box, &QComboBox::activated, this, [this] { setCurrent(m_box->currentData().toULongLong()); });

    auto* menu = new QMenu(tr("References"), this);
    menu->setIcon(icon("more"));
    menu->addAction(icon("plus"), tr("&New Reference"), this,
                    [this] { setCurrent(addReference(m_document, folderNameFor(m_document.task().name))); });
    menu->addAction(tr("&Import…"), this, &ReferencePicker::chooseImport);
    m_rename = menu->addAction(icon("rename"), tr("&Rename…"), this, &ReferencePicker::rename);
    m_duplicate = menu->addAction(tr("D&uplicate"), this, [this] {
        const ReferenceEntry& entry = *m_document.references().find(m_current);
        Reference copy{.annotations = entry.reference.annotations};
        std::ranges::for_each(copy.annotations, renewIds);
        setCurrent(addReference(m_document, QString(entry.name), std::move(copy)));
    });
    m_remove = menu->addAction(icon("trash"), tr("Re&move"), this, [this] { removeReference(m_document, m_current); });
    menu->menuAction()->setToolTip(tr("Add, import, rename, duplicate or remove a reference"));

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(spacing(this) / 2);
    row->addWidget(m_box, 1);
    row->addWidget(new MenuButton(menu));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);

    connect(&document.references(), &References::listChanged, this, &ReferencePicker::reload);
    reload();
}

void ReferencePicker::setCurrent(ReferenceId reference) {
    const References& references = m_document.references();
    const ReferenceEntry* entry = references.find(reference);
    if (entry == nullptr && !references.entries().empty()) {
        entry = &references.entries().front();
    }
    const ReferenceId id = entry != nullptr ? entry->id : 0;
    m_box->setCurrentIndex(m_box->findData(qulonglong{id}));
    m_rename->setEnabled(entry != nullptr && entry->isEditable());
    m_duplicate->setEnabled(entry != nullptr && (entry->isEditable() || !entry->reference.annotations.empty()));
    m_remove->setEnabled(entry != nullptr);
    if (std::exchange(m_current, id) != id) {
        Q_EMIT currentChanged();
    }
}

void ReferencePicker::reload() {
    m_box->clear();
    for (const ReferenceEntry& entry : m_document.references().entries()) {
        m_box->addItem(iconOfEntry(entry), entry.name, qulonglong{entry.id});
    }
    setCurrent(m_current);
}

void ReferencePicker::chooseImport() {
    const QString path =
        QFileDialog::getOpenFileName(this, tr("Import a Reference"), {}, tr("References (*.pkl *.ipynb *.py *.json)"));
    try {
        if (!path.isEmpty()) {
            setCurrent(importReference(m_document, path));
        }
    } catch (const Error& error) {
        Q_EMIT failed(toQString(error.what()));
    }
}

void ReferencePicker::rename() {
    auto* dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Rename Reference"));
    const ReferenceEntry& entry = *m_document.references().find(m_current);
    auto* name = new QLineEdit(entry.name);
    name->selectAll();
    name->setMinimumWidth(32 * spacing(this));
    auto* shown = new QLineEdit(toQString(entry.reference.displayName));
    shown->setPlaceholderText(tr("The name"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* form = new QFormLayout(dialog);
    form->addRow(tr("&Name"), name);
    form->addRow(tr("&Students see"), shown);
    form->addRow(buttons);
    connect(dialog, &QDialog::accepted, this, [this, id = m_current, name, shown] {
        try {
            if (m_document.references().find(id) != nullptr) {
                renameReference(m_document, id, name->text().trimmed(), shown->text().trimmed());
            }
        } catch (const Error& error) {
            Q_EMIT failed(toQString(error.what()));
        }
    });
    dialog->open();
}

} // namespace waymark::ui
