#include "ui/shell/python_menu.h"

#include "core/python/runner/environments.h"
#include "ui/common/text.h"
#include "ui/shell/preferences.h"

#include <QActionGroup>
#include <QFileDialog>

namespace waymark::ui {

PythonMenu::PythonMenu(QWidget* parent) : QMenu(tr("&Python"), parent) {
    connect(this, &QMenu::aboutToShow, this, &PythonMenu::fill);
}

void PythonMenu::fill() {
    clear();
    delete findChild<QActionGroup*>();
    auto* choices = new QActionGroup(this);
    QStringList interpreters = QStringList{QString(), preferredPython()} + installedPythons();
    interpreters.removeDuplicates();
    for (const QString& interpreter : std::as_const(interpreters)) {
        const QString title = interpreter.isEmpty() ? tr("The First on PATH") : plainMenuText(shortPath(interpreter));
        QAction* choice = choices->addAction(addAction(title, this, [this, interpreter] { choose(interpreter); }));
        choice->setCheckable(true);
        choice->setChecked(interpreter == preferredPython());
    }
    addSeparator();
    addAction(tr("A Virtual or Conda &Environment…"), this, [this] {
        const QString folder = QFileDialog::getExistingDirectory(parentWidget(), tr("Choose the Environment’s Folder"));
        if (!folder.isEmpty()) {
            choose(folder + "/bin/python3");
        }
    });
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
