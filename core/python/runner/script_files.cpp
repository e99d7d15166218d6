#include "core/python/runner/script.h"
#include "core/task/files.h"
#include "core/task/task_folder.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace waymark {
namespace {

constexpr qsizetype maxGatheredFiles = 10'000;
constexpr qint64 maxGatheredBytes = qint64{1} << 30;

/// Takes from a script's folder only what is named, since that folder may be a whole class's, or the user's home.
class Gatherer {
public:
    explicit Gatherer(Script& script) : m_script(script), m_folder(script.folder) {}

    void addWhatItNames(const QString& path) {
        static const QRegularExpression import(R"(\bfrom[ \t]+(\w+)[\w.]*[ \t]+import\b|\bimport[ \t]+([\w., \t]+))",
                                               QRegularExpression::UseUnicodePropertiesOption);
        static const QRegularExpression fileName(R"(["'](?:\./)?([^"'\n]{1,200}\.\w{1,8})["'])");
        const QString source = QString::fromUtf8(m_script.files.value(path));
        for (const QRegularExpressionMatch& match : import.globalMatch(source)) {
            for (const QString& module : (match.captured(1) + match.captured(2)).split(',')) {
                addModule(module.simplified().section(' ', 0, 0).section('.', 0, 0));
            }
        }
        for (const QRegularExpressionMatch& match : fileName.globalMatch(source)) {
            if (const QString name = match.captured(1); isData(name)) {
                add(name);
            }
        }
    }

private:
    static bool isData(const QString& path) {
        static const QRegularExpression workOrReference(R"(\.(py|ipynb|pkl|footprint)\z|(\A|/)references/)");
        return !workOrReference.match(path).hasMatch();
    }

    void addModule(const QString& name) {
        if (name.isEmpty() || m_seenModules.contains(name)) {
            return;
        }
        m_seenModules << name;
        add(name + ".py");
        for (QDirIterator files(m_folder.filePath(name), {"*.py"}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            add(m_folder.relativeFilePath(files.next()));
        }
    }

    void add(const QString& path) {
        const QFileInfo file(m_folder.filePath(path));
        const bool isHidden = path.startsWith('.') || path.contains("/.");
        if (m_script.files.contains(path) || !isPlainPath(path) || isHidden || !file.isFile() ||
            file.canonicalFilePath() != file.absoluteFilePath()) {
            return;
        }
        m_bytes += file.size();
        if (m_script.files.size() >= maxGatheredFiles || m_bytes > maxGatheredBytes) {
            failAt(m_folder.filePath(m_script.main), "it names more than 10,000 files or 1 GiB beside it.");
        }
        m_script.files.insert(path, readWholeFile(file.filePath()));
        if (path.endsWith(".py")) {
            addWhatItNames(path);
        }
    }

    Script& m_script;
    QDir m_folder;
    QSet<QString> m_seenModules;
    qint64 m_bytes = 0;
};

} // namespace

Script readScript(const QString& path) {
    const QFileInfo file(path);
    if (QStringList{"ipynb", "pkl", "java", "zip"}.contains(file.suffix(), Qt::CaseInsensitive)) {
        failAt(path, "this version of Waymark cannot run ." + file.suffix() + " files. Give it a Python script.");
    }
    Script script{.main = file.fileName(), .folder = file.dir().canonicalPath()};
    script.files.insert(script.main, readWholeFile(path));
    Gatherer(script).addWhatItNames(script.main);
    return script;
}

} // namespace waymark
