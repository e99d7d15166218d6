#include "ui/shell/actions.h"

#include "ui/common/icons.h"
#include "ui/common/text.h"

namespace waymark::ui {

Actions::Actions(QObject* parent)
    : QObject(parent), undoGroup(new QUndoGroup(this)), undo(make(tr("&Undo"), QKeySequence::Undo, icon("undo"))),
      redo(make(tr("&Redo"), Qt::CTRL | Qt::SHIFT | Qt::Key_Z, icon("redo"))),
      save(make(tr("&Save"), QKeySequence::Save, icon("save"))),
      saveAs(make(tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S)),
      exportTask(make(tr("Expor&t…"), {}, icon("export"))), close(make(tr("&Close"), Qt::CTRL | Qt::Key_W)),
      pages(new QActionGroup(this)), problems(make(tr("&Problems"), Qt::CTRL | Qt::SHIFT | Qt::Key_M)),
      runAll(make(tr("&Run All"), Qt::Key_F5, icon("refresh"))),
      stop(make(tr("&Stop"), Qt::SHIFT | Qt::Key_F5, icon("stop", Tone::Unmet))) {
    redo->setShortcuts({redo->shortcut(), Qt::CTRL | Qt::Key_Y});
    runAll->setShortcuts({runAll->shortcut(), Qt::CTRL | Qt::Key_R});
    problems->setCheckable(true);
    for (QAction* page : {make(tr("&Task"), Qt::CTRL | Qt::Key_1, icon("task")),
                          make(tr("Te&mplate"), Qt::CTRL | Qt::Key_2, icon("template")),
                          make(tr("&Reference"), Qt::CTRL | Qt::Key_3, icon("reference")),
                          make(tr("&Class"), Qt::CTRL | Qt::Key_4, icon("class")),
                          make(tr("&Export"), Qt::CTRL | Qt::Key_5, icon("export"))}) {
        page->setCheckable(true);
        pages->addAction(page);
    }

    // QUndoGroup's own actions would take a file's name in a command for markup.
    const auto namer = [](QAction* action, const QString& verb) {
        return [action, verb](const QString& command) {
            action->setText((verb + u' ' + plainMenuText(command)).trimmed());
            action->setToolTip(plainToolTip(action->iconText()));
        };
    };
    connect(undoGroup, &QUndoGroup::undoTextChanged, undo, namer(undo, undo->text()));
    connect(undoGroup, &QUndoGroup::redoTextChanged, redo, namer(redo, redo->text()));
    connect(undoGroup, &QUndoGroup::canUndoChanged, undo, &QAction::setEnabled);
    connect(undoGroup, &QUndoGroup::canRedoChanged, redo, &QAction::setEnabled);
    connect(undo, &QAction::triggered, undoGroup, &QUndoGroup::undo);
    connect(redo, &QAction::triggered, undoGroup, &QUndoGroup::redo);
    disableAll();
}

void Actions::disableAll() {
    for (QAction* action : findChildren<QAction*>()) {
        action->setEnabled(false);
    }
}

QAction* Actions::make(const QString& text, const QKeySequence& shortcut, const QIcon& icon) {
    auto* action = new QAction(icon, text, this);
    action->setShortcut(shortcut);
    action->setToolTip(QStringLiteral("%1 (%2)").arg(action->iconText(), shortcut.toString(QKeySequence::NativeText)));
    return action;
}

} // namespace waymark::ui
