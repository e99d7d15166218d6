#pragma once

#include <QTextBrowser>
#include <QTimer>

namespace waymark::ui {

class Document;

/// The statement as students will read it. It shows the task's own images, and loads and opens nothing else.
class StatementPreview : public QTextBrowser {
    Q_OBJECT

public:
    explicit StatementPreview(Document& document, QWidget* parent = nullptr);

protected:
    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    Document& m_document;
    QTimer m_pause;
};

} // namespace waymark::ui
