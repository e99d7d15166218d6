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
    connect(&store, &DocumentStore::conflicted, this, &SaveBanner::askAboutConflict);
    connect(&store, &DocumentStore::saveFailed, this,
            [this](const QString& message) { complain(tr("The task was not saved."), message); });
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
    if (m_store.folder().isEmpty()) {
        m_store.finishSaving(); // The first save may be giving it one.
    }
    if (m_store.folder().isEmpty()) {
        return saveAs();
    }
    m_store.save();
    return true;
}

bool SaveBanner::saveAs() {
    finishTyping();
    const QDir parent(usualFolder());
    const QString name =
        freeName(folderNameFor(m_document.task().name), [&](const QString& each) { return parent.exists(each); });
    // Nothing is ever replaced: saving refuses a folder that has other files in the way.
    const QString folder = QFileDialog::getSaveFileName(this, tr("Save Task as a New Folder"), parent.filePath(name),
                                                        {}, nullptr, QFileDialog::DontConfirmOverwrite);
    if (!folder.isEmpty()) {
        m_store.saveAs(folder);
    }
    return !folder.isEmpty();
}

bool SaveBanner::confirmClose() {
    finishTyping();
    if (!m_store.finishSaving()) {
        return false;
    }
    if (!m_document.isModified()) {
        return true;
    }
    QMessageBox question(QMessageBox::Question, tr("Unsaved Edits"),
                         tr("Save your edits to “%1” before closing it?").arg(m_document.task().name),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, window());
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::Save);
    const int answer = question.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save() && m_store.finishSaving());
}

void SaveBanner::attempt(const QString& failure, const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        complain(failure, toQString(error.what()));
    }
}

void SaveBanner::complain(const QString& failure, const QString& cause) {
    showMessage(Kind::Error, failure + u'\n' + cause);
    addButton(tr("Save As…"), [this] { saveAs(); });
}

void SaveBanner::askAboutConflict(bool stoppedSave) {
    const QString question = tr("Another program has changed this task, and you have unsaved edits.");
    showMessage(Kind::Warning, stoppedSave ? tr("The task was not saved.") + u' ' + question : question);
    addButton(tr("Reload"), [this] { attempt(tr("The task was not reloaded."), [this] { m_store.reload(); }); });
    addButton(tr("Keep My Edits"),
              [this] { attempt(tr("The changes could not be merged."), [this] { m_store.keepEdits(); }); });
}

} // namespace waymark::ui
