#include "ui/reference/sample_dialog.h"

#include "ui/common/code_editor.h"
#include "ui/common/labels.h"
#include "ui/common/text.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>
#include <QTabWidget>

namespace waymark::ui {

SampleDialog::SampleDialog(const FileMap& files, QWidget* parent)
    : QDialog(parent), m_name(new QLineEdit), m_passes(new QRadioButton(tr("&Pass: it is a good solution"))),
      m_files(files) {
    setWindowTitle(tr("Add Sample"));
    m_name->setPlaceholderText(tr("sample"));
    auto* fails = new QRadioButton(tr("&Fail: it is wrong, or uses the wrong method"));
    m_passes->setChecked(true);
    auto* expectation = new QHBoxLayout;
    expectation->addWidget(m_passes);
    expectation->addWidget(fails, 1);

    auto* tabs = new QTabWidget;
    tabs->setTabBarAutoHide(true);
    for (const auto& [path, content] : files.asKeyValueRange()) {
        auto* editor = new CodeEditor;
        editor->setAccessibleName(path);
        editor->setFileName(path);
        editor->setPlainText(QString::fromUtf8(content));
        editor->document()->setModified(false);
        tabs->addTab(editor, plainMenuText(path));
        m_editors.insert(path, editor);
    }

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("&Add and Run"));
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* form = new QFormLayout(this);
    form->addRow(Label::hint(tr("Write or paste what a student might hand in. It stays in the task, and is checked "
                                "again after every change to a reference.")));
    form->addRow(tr("&Name"), m_name);
    form->addRow(tr("It should"), expectation);
    form->addRow(tabs);
    form->addRow(buttons);
    resize(90 * spacing(this), 64 * spacing(this));
}

Sample SampleDialog::sample() const {
    const QString name = m_name->text().trimmed();
    Sample sample{name.isEmpty() ? m_name->placeholderText() : name, m_passes->isChecked(), m_files};
    for (const auto& [path, editor] : m_editors.asKeyValueRange()) {
        if (editor->document()->isModified()) {
            sample.files[path] = editor->toPlainText().toUtf8();
        }
    }
    return sample;
}

} // namespace waymark::ui
