#include "ui/task/statement_preview.h"

#include "ui/common/icons.h"
#include "ui/document/document.h"

#include <QDir>
#include <QPointer>
#include <QScrollBar>
#include <QStringDecoder>
#include <QTextBlock>

namespace waymark::ui {
namespace {

class StatementText : public QTextDocument {
public:
    StatementText(const Document& document, QTextEdit* view)
        : QTextDocument(view), m_document(document), m_view(view) {}

protected:
    // Given nothing, Qt would look on the disk itself, so every request gets an answer.
    QVariant loadResource(int type, const QUrl& url) override {
        if (type != ImageResource) {
            return QStringLiteral(" ");
        }
        const FileMap& attachments = m_document.task().statement.attachments;
        QImage image =
            QImage::fromData(url.isRelative() ? attachments.value(QDir::cleanPath(url.path())) : QByteArray());
        if (image.isNull()) {
            image = icon("warning", Tone::Muted).pixmap(m_view->fontMetrics().height()).toImage();
        }
        const int room = m_view->viewport()->width() - static_cast<int>(2 * documentMargin());
        if (room > 0 && image.width() > room) {
            image = image.scaledToWidth(room, Qt::SmoothTransformation);
        }
        addResource(type, url, image);
        return image;
    }

private:
    const Document& m_document;
    QTextEdit* m_view;
};

void shadeCodeBlocks(QTextDocument* text, const QPalette& palette) {
    for (QTextBlock block = text->begin(); block.isValid(); block = block.next()) {
        if (QTextBlockFormat format = block.blockFormat(); format.hasProperty(QTextFormat::BlockCodeLanguage)) {
            format.setBackground(palette.window());
            QTextCursor(block).setBlockFormat(format);
        }
    }
}

} // namespace

StatementPreview::StatementPreview(Document& document, QWidget* parent) : QTextBrowser(parent), m_document(document) {
    setAccessibleName(tr("Preview of the statement"));
    setPlaceholderText(tr("The statement appears here as students will read it."));
    setFrameShape(NoFrame);
    setOpenLinks(false);
    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::milliseconds(150));
    connect(&m_pause, &QTimer::timeout, this, &StatementPreview::refresh);
    connect(&document, &Document::taskChanged, this, [this](Document::Changes changes) {
        if (changes.testFlag(Document::Change::Statement) && isVisible()) {
            m_pause.start();
        }
    });
}

void StatementPreview::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && isVisible()) {
        m_pause.start();
    }
}

void StatementPreview::showEvent(QShowEvent* event) {
    QTextBrowser::showEvent(event);
    refresh();
}

void StatementPreview::refresh() {
    const Statement& statement = m_document.task().statement;
    const QString source = QStringDecoder(QStringDecoder::Utf8)(statement.content);
    auto* text = new StatementText(m_document, this);
    text->setUndoRedoEnabled(false);
    text->setDocumentMargin(2 * spacing(this));
    if (statement.format == Statement::Format::Html) {
        text->setHtml(source);
    } else {
        text->setMarkdown(source);
        shadeCodeBlocks(text, palette());
    }
    const int position = verticalScrollBar()->value();
    const QPointer<QTextDocument> previous = document();
    setDocument(text);
    delete previous;
    verticalScrollBar()->setValue(position);
}

} // namespace waymark::ui
