#include "core/notebook/notebook.h"
#include "core/python/runner/script.h"
#include "core/task/files.h"
#include "core/task/task_folder.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace waymark {
namespace {

constexpr qsizetype maxGatheredFiles = 10'000;
constexpr qint64 maxGatheredBytes = qint64{1} << 30;

/// A program names one in `pybryt.check`, which needs none in a traced run. Other pickles and JSON files are data.
bool isReference(const QString& path, const QByteArray& content) {
    const QByteArray start = content.left(1000);
    return (path.endsWith(".pkl", Qt::CaseInsensitive) && start.contains("pybryt")) ||
           (start.contains("\"version\"") && start.contains("\n  \"annotations\": [") && start.contains("\"kind\""));
}

/// Takes from a script's folder only what is named, since that folder may be a whole class's, or the user's home.
class Gatherer {
public:
    explicit Gatherer(Script& script) : m_script(script), m_folder(script.folder) {}

    void addWhatItNames(const QString& path) {
        static const QRegularExpression import(R"(\bfrom[ \t]+(\w+)[\w.]*[ \t]+import\b|\bimport[ \t]+([\w., \t]+))",
                                               QRegularExpression::UseUnicodePropertiesOption);
        static const QRegularExpression fileName(R"(["'](?:\./)?([^"'\n]{1,200}\.\w{1,8})["'])");
        // As in `join("data", name)`, `DATA_DIR = "data"` and `f"data/{name}.csv"`, but not in `"data/one.csv"`.
        static const QRegularExpression folderName(
            R"((?|(?:(?:join|Path|listdir|scandir|walk|chdir)\(|(?i:dir|folder|path)\w*\s*=\s*)["'](?:\./)?([\w-]+)["'])"
            R"(|["'](?:\./)?([\w-]+)/(?![\w/ -]+\.\w+["'])))");
        static const QRegularExpression command(R"(^[ \t]*(?:\w+[ \t]*=[ \t]*)?[!%](.*))",
                                                QRegularExpression::MultilineOption);
        const QString source = QString::fromUtf8(m_script.files.value(path));
        for (const QRegularExpressionMatch& match : import.globalMatch(source)) {
            for (const QString& module : (match.captured(1) + match.captured(2)).split(',')) {
                addModule(module.simplified().section(' ', 0, 0).section('.', 0, 0));
            }
        }
        for (const QRegularExpressionMatch& match : fileName.globalMatch(source)) {
            addData(match.captured(1));
        }
        for (const QRegularExpressionMatch& match : folderName.globalMatch(source)) {
            addDataFolder(match.captured(1));
        }
        for (const QRegularExpressionMatch& match : command.globalMatch(isNotebook(path) ? source : QString())) {
            addWhatCommandNames(match.captured(1).split(' ', Qt::SkipEmptyParts));
        }
    }

private:
    void addWhatCommandNames(const QStringList& words) {
        const bool runsCode = words.value(0) == "run" || words.value(0).startsWith("python");
        for (const QString& word : words.mid(1)) {
            const QString path = QDir::cleanPath(QString(word).remove('"').remove('\''));
            if (runsCode) {
                add(isPythonProgram(path) ? path : path + ".py");
            }
            addData(path);
            addDataFolder(path);
        }
    }

    void addData(const QString& path) {
        static const QRegularExpression workOrReference(R"(\.(py|ipynb|footprint)\z|(\A|/)references/)",
                                                        QRegularExpression::CaseInsensitiveOption);
        if (!path.contains(workOrReference)) {
            add(path);
        }
    }

    void addDataFolder(const QString& name) {
        if (!isPlainPath(name) || name.startsWith('.') || m_seenFolders.contains(name)) {
            return;
        }
        m_seenFolders << name;
        for (QDirIterator files(m_folder.filePath(name), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            addData(m_folder.relativeFilePath(files.next()));
        }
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
        const QByteArray content = readWholeFile(file.filePath());
        if (!isPythonProgram(path) && isReference(path, content)) {
            return;
        }
        m_script.files.insert(withCellTexts({{path, content}}));
        if (isPythonProgram(path)) {
            addWhatItNames(path);
        }
    }

    Script& m_script;
    QDir m_folder;
    QSet<QString> m_seenModules;
    QSet<QString> m_seenFolders;
    qint64 m_bytes = 0;
};

} // namespace

Script readScript(const QString& path) {
    const QFileInfo file(path);
    if (QStringList{"pkl", "java", "zip"}.contains(file.suffix(), Qt::CaseInsensitive)) {
        failAt(path, "a ." + file.suffix() + " file cannot run on its own. Give a Python script or a notebook.");
    }
    Script script{.main = file.fileName(), .folder = file.dir().canonicalPath()};
    script.files.insert(script.main, isNotebook(path) ? cellText(path, readWholeFile(path)) : readWholeFile(path));
    Gatherer(script).addWhatItNames(script.main);
    return script;
}

Script readReferenceSource(const QString& path) {
    const QString name = QFileInfo(path).fileName();
    return name.endsWith(".pkl", Qt::CaseInsensitive) ? Script{.main = name, .files = {{name, readWholeFile(path)}}}
                                                      : readScript(path);
}

} // namespace waymark
