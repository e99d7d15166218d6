#include "core/grading/run_key.h"

#include "core/grading/batch.h"
#include "core/java/toolchain.h"
#include "core/python/runner/interpreter.h"

#include <QCryptographicHash>
#include <QDataStream>
#include <QDateTime>
#include <QDirIterator>

namespace waymark {
namespace {

/// QDataStream marks where each part ends, so different parts never give the same bytes.
template <typename... Parts>
QByteArray digestOf(const Parts&... parts) {
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    (stream << ... << parts);
    return QCryptographicHash::hash(bytes, QCryptographicHash::Blake2b_256);
}

/// What runs depend on, and nothing else.
Task runPart(const Task& task) {
    Task part{.language = task.language,
              .evaluator = task.evaluator,
              .evaluatorParams = task.evaluatorParams,
              .regionsMode = task.regionsMode,
              .settings = task.settings,
              .files = task.files};
    part.settings.testPoints.clear();
    part.settings.stefFolders.clear();
    part.files.removeIf([](const TaskFile& file) { return file.type == FileType::Misc; });
    return part;
}

QByteArray taskDigest(const Task& task) {
    QByteArrayList files;
    for (const TaskFile& file : task.files) {
        files << digestOf(fileTypeName(file.type), file.path, file.content, file.isPublic);
    }
    static_assert(std::has_unique_object_representations_v<Limits>);
    const QByteArray limits(reinterpret_cast<const char*>(&task.settings.limits), sizeof(Limits));
    return digestOf(task.language, task.evaluator, task.evaluatorParams, regionsModeName(task.regionsMode),
                    task.settings.interpreter, task.settings.mainProgram, limits, files);
}

/// A folder's time changes when a package in it is installed, upgraded or removed.
QStringList stamps(const QStringList& paths) {
    QStringList lines;
    for (const QString& path : paths) {
        if (const QFileInfo file(path); file.exists()) {
            lines << QString("%1 %2 ").arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch()) + path;
        }
    }
    lines.sort();
    lines.removeDuplicates();
    return lines;
}

QStringList pythonPaths(const Interpreter& interpreter) {
    QStringList paths{interpreter.executable};
    for (const QString& library : interpreter.visiblePaths + QStringList{"/usr/lib", "/usr/local/lib"}) {
        if (library.endsWith("-packages")) {
            paths << library;
        }
        for (const QFileInfo& version : QDir(library).entryInfoList({"python3*"}, QDir::Dirs)) {
            paths << version.filePath() + "/site-packages" << version.filePath() + "/dist-packages";
        }
    }
    return paths;
}

QByteArray toolchainDigest(const Grader& grader) {
    if (grader.task().language == "java") {
        const Jdk jdk = findJdk();
        return digestOf(jdk.version, stamps({jdk.home + "/lib/modules"}));
    }
    const Interpreter interpreter = findInterpreter(grader.options(), grader.task().settings.interpreter);
    return digestOf(interpreter.version, interpreter.libraries, stamps(pythonPaths(interpreter)));
}

/// The command line and the Studio each count both programs, so that they share their runs.
QStringList buildPaths() {
    const QFileInfo program(QFile::symLinkTarget("/proc/self/exe"));
    QStringList paths{program.filePath(), program.path() + "/waymark", program.path() + "/waymark-studio"};
    for (QDirIterator file(installedPath({}), QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
        if (const QString path = file.next(); !path.endsWith(".pyc")) {
            paths << path;
        }
    }
    return paths;
}

} // namespace

bool runsAlike(const Task& one, const Task& other) {
    return runPart(one) == runPart(other);
}

RunKeys::RunKeys(const Grader& grader)
    : m_setting(digestOf(taskDigest(runPart(grader.task())), toolchainDigest(grader), stamps(buildPaths()),
                         grader.options().sandbox.isEnabled)) {}

QByteArray RunKeys::ofFiles(const FileMap& files) const {
    QByteArrayList contents;
    for (const QByteArray& content : files) {
        contents << QCryptographicHash::hash(content, QCryptographicHash::Blake2b_256);
    }
    return digestOf(m_setting, true, files.keys(), contents);
}

QByteArray RunKeys::ofRefusal(const std::string& cause) const {
    return digestOf(m_setting, false, QByteArray::fromStdString(cause));
}

} // namespace waymark
