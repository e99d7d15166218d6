#include "ui/shell/python_menu.h"

#include "ui/common/text.h"
#include "ui/shell/preferences.h"

#include <QActionGroup>
#include <QFileDialog>
#include <QStandardPaths>

namespace waymark::ui {
namespace {

QStringList pythonsOnPath() {
    QStringList found;
    for (const QString& folder : qEnvironmentVariable("PATH").split(QDir::listSeparator(), Qt::SkipEmptyParts)) {
        // The folder is resolved and the program is not: a virtual environment's Python is a link out of it.
        found.append(QStandardPaths::findExecutable("python3", {QDir(folder).canonicalPath()}));
    }
    return found;
}

} // namespace

PythonMenu::PythonMenu(QWidget* parent) : QMenu(tr("&Python"), parent) {
    connect(this, &QMenu::aboutToShow, this, &PythonMenu::fill);
}

void PythonMenu::fill() {
    clear();
    delete findChild<QActionGroup*>();
    auto* choices = new QActionGroup(this);
    QStringList interpreters = QStringList{QString(), preferredPython()} + pythonsOnPath();
    interpreters.removeDuplicates();
    for (const QString& interpreter : std::as_const(interpreters)) {
        const QString title = interpreter.isEmpty() ? tr("The First on PATH") : plainMenuText(shortPath(interpreter));
        QAction* choice = choices->addAction(addAction(title, this, [this, interpreter] { choose(interpreter); }));
        choice->setCheckable(true);
        choice->setChecked(interpreter == preferredPython());
    }
    addSeparator();
    addAction(tr("&Other…"), this, [this] {
        const QString path = QFileDialog::getOpenFileName(parentWidget(), tr("Choose a Python"), {}, {}, nullptr,
                                                          QFileDialog::DontResolveSymlinks);
        if (!path.isEmpty()) {
            choose(path);
        }
    });
}

void PythonMenu::choose(const QString& interpreter) {
    setPreferredPython(interpreter);
    Q_EMIT chosen();
}

} // namespace waymark::ui
