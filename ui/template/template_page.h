#pragma once

#include <QWidget>

class QComboBox;

namespace waymark::ui {

class Document;
class FileEditor;

/// The Template screen: the files that students start from.
class TemplatePage : public QWidget {
    Q_OBJECT

public:
    /// The document must outlive the page.
    explicit TemplatePage(Document& document, QWidget* parent = nullptr);

private:
    void listFiles();

    Document& m_document;
    QComboBox* m_files;
    FileEditor* m_editor;
};

} // namespace waymark::ui
