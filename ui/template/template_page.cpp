#include "ui/template/template_page.h"

#include "ui/common/layouts.h"
#include "ui/document/document.h"
#include "ui/document/file_edits.h"
#include "ui/task/file_editor.h"

#include <QBoxLayout>
#include <QComboBox>

namespace waymark::ui {

TemplatePage::TemplatePage(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_files(new QComboBox), m_editor(new FileEditor(document)) {
    m_files->setAccessibleName(tr("Template file"));
    tightColumn(this)->addWidget(headerStrip({m_files, nullptr}));
    layout()->addWidget(m_editor);
    connect(m_files, &QComboBox::currentTextChanged, this,
            [this](const QString& path) { m_editor->open(locationOf({FileType::Template, path})); });
    connect(&document, &Document::taskChanged, this, [this](Document::Changes changes) {
        if (changes.testFlag(Document::Change::Layout)) {
            listFiles();
        }
    });
    listFiles();
}

void TemplatePage::listFiles() {
    m_files->clear();
    m_files->addItems(m_document.task().contents(FileType::Template).keys());
}

} // namespace waymark::ui
