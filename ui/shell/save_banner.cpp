#include "ui/shell/save_banner.h"

#include "core/error.h"
#include "ui/common/text.h"
#include "ui/document/document.h"
#include "ui/document/document_store.h"
#include "ui/document/names.h"
#include "ui/shell/preferences.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QPointer>

namespace waymark::ui {
namespace {

/// Some fields make their edit only as they lose the focus.
void finishTyping() {
    if (const QPointer field = qobject_cast<QLineEdit*>(QApplication::focusWidget())) {
        field->clearFocus();
        if (field && field->isVisible()) {
            field->setFocus();
        }
    }
}

} // namespace

SaveBanner::SaveBanner(Document& document, DocumentStore& store, QWidget* parent)
    : Banner(parent), m_document(document), m_store(store) {
    connect(&store, &DocumentStore::inStep, this, &QWidget::hide);
    connect(&store, &DocumentStore::conflicted, this, [this] { askAboutConflict(); });
    connect(&store, &DocumentStore::becameUnreadable, this, [this](const QString& message) {
        showMessage(Kind::Warning, tr("The task on disk has changed and cannot be read. You are seeing its last good "
                                      "version.\n%1")
                                       .arg(message));
        addButton(tr("Save As…"), [this] { saveAs(); });
    });
    connect(&store, &DocumentStore::recoveryFailed, this, [this](const QString& message) {
        showMessage(Kind::Warning, tr("No recovery copy can be kept, so save often.\n%1").arg(message));
    });
}

bool SaveBanner::save() {
    finishTyping();
    return m_store.folder().isEmpty() ? saveAs() : attempt(tr("The task was not saved."), [this] { m_store.save(); });
}

bool SaveBanner::saveAs() {
    finishTyping();
    const QDir parent(usualFolder());
    const QString name =
        freeName(folderNameFor(m_document.task().name), [&](const QString& each) { return parent.exists(each); });
    // Nothing is ever replaced: saving refuses a folder that has other files in the way.
    const QString folder = QFileDialog::getSaveFileName(this, tr("Save Task as a New Folder"), parent.filePath(name),
                                                        {}, nullptr, QFileDialog::DontConfirmOverwrite);
    return !folder.isEmpty() && attempt(tr("The task was not saved."), [&] { m_store.saveAs(folder); });
}

bool SaveBanner::confirmClose() {
    finishTyping();
    if (!m_document.isModified()) {
        return true;
    }
    QMessageBox question(QMessageBox::Question, tr("Unsaved Edits"),
                         tr("Save your edits to “%1” before closing it?").arg(m_document.task().name),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window());
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::Save);
    const int answer = question.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool SaveBanner::attempt(const QString& failure, const std::function<void()>& action) {
    m_isAsking = false;
    try {
        action();
        return true;
    } catch (const Error& error) {
        if (m_isAsking) {
            askAboutConflict(failure);
        } else {
            showMessage(Kind::Error, failure + u'\n' + toQString(error.what()));
            addButton(tr("Save As…"), [this] { saveAs(); });
        }
        return false;
    }
}

void SaveBanner::askAboutConflict(const QString& preface) {
    m_isAsking = true;
    const QString question = tr("Another program has changed this task, and you have unsaved edits.");
    showMessage(Kind::Warning, (preface + u' ' + question).trimmed());
    addButton(tr("Reload"), [this] { attempt(tr("The task was not reloaded."), [this] { m_store.reload(); }); });
    addButton(tr("Keep My Edits"),
              [this] { attempt(tr("The changes could not be merged."), [this] { m_store.keepEdits(); }); });
}

} // namespace waymark::ui
