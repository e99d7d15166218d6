#include "core/python/runner/interpreter.h"

#include "core/process/child.h"
#include "core/task/files.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QVersionNumber>

#include <unistd.h>

#include <map>
#include <mutex>

namespace waymark {
namespace {

constexpr int probeMilliseconds = 60'000;
constexpr int maxLinkHops = 40;
constexpr auto howToChoose = "Choose Python 3.11 or later with --python, WAYMARK_PYTHON or the Studio's Run menu.";

/// A program that is said to be Python. It is trusted if the user chose it or put it on PATH.
struct Candidate {
    QString program;
    bool isTrusted = true;
};

QString located(const QString& name, const QStringList& folders = {}) {
    QString program =
        QStandardPaths::findExecutable(name.contains('/') ? QDir().absoluteFilePath(name) : name, folders);
    if (program.isEmpty()) {
        failAt(name, QString(name.contains('/') ? "there is no such program. " : "not found on PATH. ") + howToChoose);
    }
    return program;
}

Candidate candidateOfTask(const QString& setting) {
    static const QRegularExpression pythonName(R"(\Apython[0-9.]*\z)");
    const QFileInfo file(setting);
    if (!pythonName.match(file.fileName()).hasMatch() || (setting.contains('/') && file.isRelative())) {
        failAt("meta.xml",
               "the interpreter “" + setting + "” must be a name such as python3.12, or a full path to one.");
    }
    QStringList folders = qEnvironmentVariable("PATH").split(':');
    folders.removeIf([](const QString& folder) { return QDir::isRelativePath(folder); });
    folders << "/usr/bin";
    return {located(setting, folders), file.isRelative() || folders.contains(file.path())};
}

Candidate chooseCandidate(const RunOptions& options, const QString& taskSetting) {
    for (const QString& choice : {options.interpreter, qEnvironmentVariable("WAYMARK_PYTHON")}) {
        if (!choice.isEmpty()) {
            const bool isEnvironment = choice.contains('/') && QFileInfo(choice).isDir();
            return {located(isEnvironment ? QDir(choice).filePath("bin/python3") : choice)};
        }
    }
    return taskSetting.isEmpty() ? Candidate{located("python3")} : candidateOfTask(taskSetting);
}

/// The `bin` folder of the Python that a virtual environment was made from.
QString homeOfEnvironment(const QDir& prefix) {
    static const QRegularExpression home(R"(^home\s*=\s*(/.*?)\s*$)", QRegularExpression::MultilineOption);
    const QString settings = prefix.filePath("pyvenv.cfg");
    return QFileInfo(settings).isFile() ? home.match(QString::fromUtf8(readWholeFile(settings))).captured(1)
                                        : QString();
}

/// Goes by the files alone, so that no program can ask for more. A prefix is never shown whole: it may be the home
/// folder, or a course's folder in which a virtual environment was made.
QStringList installationPaths(const Candidate& candidate) {
    QStringList binFolders;
    QFileInfo hop(candidate.program);
    for (int count = 0; count < maxLinkHops && hop.exists(); ++count, hop.setFile(hop.symLinkTarget())) {
        binFolders << hop.path();
    }
    if (const QString home = homeOfEnvironment(QFileInfo(binFolders.value(0)).dir()); !home.isEmpty()) {
        binFolders << home;
    }
    binFolders.removeDuplicates();

    QStringList paths{candidate.program};
    for (const QString& bin : binFolders) {
        const QDir prefix = QFileInfo(bin).dir();
        if (QDir(prefix.filePath("lib")).entryList({"python3*"}, QDir::Dirs).isEmpty()) {
            continue;
        }
        QStringList parts{"bin", "lib", "lib64", "pyvenv.cfg"};
        if (prefix.exists("conda-meta")) {
            parts << "share" << "etc/fonts"; // Its time zones, and what its libraries read as they load.
        }
        for (const QString& part : std::as_const(parts)) {
            const QFileInfo file(prefix.filePath(part));
            if (candidate.isTrusted || file.canonicalFilePath().startsWith(prefix.canonicalPath() + '/')) {
                paths << file.filePath();
            }
        }
    }
    return paths;
}

/// The lines that probe.py prints, or none if it failed.
QStringList probe(const Candidate& candidate, const SandboxOptions& sandbox) {
    const QStringList arguments{"-I",    "-Xutf8", runtimeFolder() + "/waymark_runtime/probe.py",
                                "numpy", "pandas", "pytest"};
    if (!candidate.isTrusted) {
        const Captured captured = capture({.arguments = QStringList{candidate.program} + arguments,
                                           .visiblePaths = installationPaths(candidate) << runtimeFolder(),
                                           .sandbox = sandbox})
                                      .value();
        return captured.problem.empty() ? QString::fromStdString(captured.output).split('\n') : QStringList();
    }
    QProcess process;
    process.start(candidate.program, arguments);
    process.closeWriteChannel();
    const bool isDone = process.waitForFinished(probeMilliseconds) && process.exitCode() == 0;
    return isDone ? QString::fromUtf8(process.readAllStandardOutput()).split('\n') : QStringList();
}

Interpreter describeInterpreter(Candidate candidate, const SandboxOptions& sandbox) {
    const QStringList lines = probe(candidate, sandbox);
    const QVersionNumber version = QVersionNumber::fromString(lines.value(0));
    if (version.isNull()) {
        failAt(candidate.program, QString("it does not run as Python 3. ") + howToChoose);
    }
    if (version < QVersionNumber(3, 11)) {
        failAt(candidate.program, "this is Python " + version.toString() + ". " + howToChoose);
    }
    Interpreter interpreter{.version = version.toString(), .libraries = lines.value(2).split(' ', Qt::SkipEmptyParts)};
    if (candidate.isTrusted) {
        candidate.program = lines.value(1);
        interpreter.userBase = lines.value(3);
    }
    interpreter.executable = candidate.program;
    interpreter.isTrusted = candidate.isTrusted;
    interpreter.visiblePaths = installationPaths(candidate);
    if (!interpreter.userBase.isEmpty()) {
        interpreter.visiblePaths << lines.value(4);
    }
    return interpreter;
}

} // namespace

Interpreter findInterpreter(const RunOptions& options, const QString& taskSetting) {
    static std::mutex mutex;
    static std::map<std::pair<QString, bool>, Interpreter> known;

    const Candidate candidate = chooseCandidate(options, taskSetting);
    const std::pair key(candidate.program, candidate.isTrusted);
    const std::scoped_lock lock(mutex);
    if (!known.contains(key)) {
        known.emplace(key, describeInterpreter(candidate, options.sandbox));
    }
    return known.at(key);
}

QString runtimeFolder() {
    return installedPath("python");
}

void becomePython(const RunOptions& options, const QStringList& arguments) {
    QByteArrayList words{QFile::encodeName(findInterpreter(options).executable)};
    std::ranges::transform(arguments, std::back_inserter(words),
                           [](const QString& word) { return word.toLocal8Bit(); });
    std::vector<char*> pointers(static_cast<std::size_t>(words.size()) + 1);
    std::ranges::transform(words, pointers.begin(), [](QByteArray& word) { return word.data(); });

    const QByteArray earlier = qgetenv("PYTHONPATH");
    qputenv("PYTHONPATH", QFile::encodeName(runtimeFolder()) + (earlier.isEmpty() ? "" : ":") + earlier);
    execv(pointers.front(), pointers.data());
    const std::string cause = std::generic_category().message(errno);
    failAt(QFile::decodeName(words.first()), QString::fromStdString(cause));
}

} // namespace waymark
