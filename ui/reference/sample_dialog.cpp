#include "ui/reference/sample_dialog.h"

#include "core/error.h"
#include "core/grading/submission.h"
#include "core/notebook/notebook.h"
#include "ui/common/banner.h"
#include "ui/common/code_editor.h"
#include "ui/common/labels.h"
#include "ui/common/text.h"
#include "ui/document/names.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>
#include <QTabWidget>

namespace waymark::ui {

SampleDialog::SampleDialog(Task task, QWidget* parent)
    : QDialog(parent), m_task(std::move(task)), m_problem(new Banner), m_tabs(new QTabWidget), m_name(new QLineEdit),
      m_passes(new QRadioButton(tr("&Pass: it is a good solution"))) {
    setWindowTitle(tr("Add Sample"));
    m_name->setPlaceholderText(tr("sample"));
    auto* fails = new QRadioButton(tr("&Fail: it is wrong, or uses the wrong method"));
    m_passes->setChecked(true);
    auto* expectation = new QHBoxLayout;
    expectation->addWidget(m_passes);
    expectation->addWidget(fails, 1);

    m_tabs->setTabBarAutoHide(true);
    setFiles(m_task.contents(FileType::Solution));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("&Add and Run"));
    QPushButton* open = buttons->addButton(tr("&Load a File…"), QDialogButtonBox::ResetRole);
    open->setAutoDefault(false);
    connect(open, &QPushButton::clicked, this, &SampleDialog::load);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* form = new QFormLayout(this);
    form->addRow(
        Label::hint(tr("Write, paste or load what a student might hand in. It stays in the task, and is checked "
                       "again after every change to a reference.")));
    form->addRow(tr("&Name"), m_name);
    form->addRow(tr("It should"), expectation);
    form->addRow(m_problem);
    form->addRow(m_tabs);
    form->addRow(buttons);
    resize(90 * spacing(this), 64 * spacing(this));
}

void SampleDialog::setFiles(const FileMap& files) {
    qDeleteAll(std::exchange(m_editors, {}));
    m_files = files;
    const FileMap solution = m_task.contents(FileType::Solution);
    for (const auto& [path, content] : files.asKeyValueRange()) {
        if (!solution.contains(path)) {
            continue; // A zip may bring any number of other files, which stay as they are.
        }
        auto* editor = new CodeEditor;
        editor->setAccessibleName(path);
        editor->setFileName(path);
        editor->setPlainText(QString::fromUtf8(withCellTexts({{path, content}}).first()));
        editor->document()->setModified(false);
        m_tabs->addTab(editor, plainMenuText(path));
        m_editors.insert(path, editor);
    }
}

void SampleDialog::load() {
    const QString path = QFileDialog::getOpenFileName(this, tr("Load a File"), {},
                                                      tr("Submissions (*.py *.ipynb *.java *.zip);;All files (*)"));
    if (path.isEmpty()) {
        return;
    }
    try {
        setFiles(arrangeSubmission(m_task, readSubmission(path, m_task).files));
        m_name->setPlaceholderText(nameForSubmission(m_task, path));
        m_problem->hide();
    } catch (const Error& error) {
        m_problem->showMessage(Banner::Kind::Error, toQString(error.what()));
    }
}

Sample SampleDialog::sample() const {
    const QString name = m_name->text().trimmed();
    Sample sample{name.isEmpty() ? m_name->placeholderText() : name, m_passes->isChecked(), m_files};
    for (const auto& [path, editor] : m_editors.asKeyValueRange()) {
        if (editor->document()->isModified()) {
            const QByteArray text = editor->toPlainText().toUtf8();
            sample.files[path] = isNotebook(path) ? notebookOf(text) : text;
        }
    }
    return sample;
}

} // namespace waymark::ui
