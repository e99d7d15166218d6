#include "core/python/runner/environments.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QStandardPaths>
#include <QVersionNumber>

namespace waymark {
namespace {

QByteArray contentIfAny(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QStringList foldersIn(const QString& parent) {
    QStringList folders;
    for (const QFileInfo& folder : QDir(parent).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name)) {
        folders << folder.filePath();
    }
    return folders;
}

QStringList environmentPrefixes() {
    const QDir home = QDir::home();
    QStringList prefixes{qEnvironmentVariable("VIRTUAL_ENV"), qEnvironmentVariable("CONDA_PREFIX")};
    prefixes << QString::fromUtf8(contentIfAny(home.filePath(".conda/environments.txt"))).split('\n');
    for (const QString& parent : {qEnvironmentVariable("MAMBA_ROOT_PREFIX", home.filePath("micromamba")) + "/envs",
                                  qEnvironmentVariable("PYENV_ROOT", home.filePath(".pyenv")) + "/versions",
                                  qEnvironmentVariable("WORKON_HOME", home.filePath(".virtualenvs"))}) {
        prefixes << foldersIn(parent);
    }
    prefixes.removeAll(QString());
    return prefixes;
}

QStringList kernelFolders() {
    QStringList folders;
    const QString data = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    for (const QString& kernel : foldersIn(data + "/jupyter/kernels")) {
        const QFileInfo program(QJsonDocument::fromJson(contentIfAny(kernel + "/kernel.json"))["argv"][0].toString());
        if (program.fileName().startsWith("python")) {
            folders << program.path();
        }
    }
    return folders;
}

bool isTooOld(const QString& bin) {
    const QStringList libraries = QDir(bin + "/../lib").entryList({"python3.*"}, QDir::Dirs);
    return !libraries.isEmpty() && std::ranges::all_of(libraries, [](const QString& name) {
        return QVersionNumber::fromString(name.mid(qstrlen("python"))) < QVersionNumber(3, 11);
    });
}

} // namespace

QStringList installedPythons() {
    QStringList folders = qEnvironmentVariable("PATH").split(QDir::listSeparator());
    for (const QString& prefix : environmentPrefixes()) {
        folders << prefix + "/bin";
    }
    QStringList found;
    for (const QString& folder : folders + kernelFolders()) {
        // The folder is resolved and the program is not: a virtual environment's Python is a link out of it.
        const QString bin = QDir::isAbsolutePath(folder) ? QDir(folder).canonicalPath() : QString();
        if (!bin.isEmpty() && !isTooOld(bin)) {
            found << QStandardPaths::findExecutable("python3", {bin});
        }
    }
    found.removeAll(QString());
    found.removeDuplicates();
    return found;
}

} // namespace waymark
