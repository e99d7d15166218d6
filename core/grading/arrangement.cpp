#include "core/error.h"
#include "core/grading/hand_in.h"
#include "core/grading/submission.h"
#include "core/notebook/notebook.h"
#include "core/python/runner/test_list.h"
#include "core/regions/outline.h"
#include "core/task/source_text.h"
#include "core/task/task_folder.h"

#include <QRegularExpression>
#include <QSet>

namespace waymark {
namespace {

constexpr qsizetype maxNameBytes = 255;
constexpr qsizetype maxPathBytes = 2048;

QString nameOf(const QString& path) {
    return path.section('/', -1);
}

QString stemOf(const QString& path) {
    return nameOf(path).section('.', 0, -2);
}

/// With its closing slash, or empty.
QString folderOf(const QString& path) {
    return path.left(path.lastIndexOf('/') + 1);
}

bool isSource(const QString& path) {
    return isPythonProgram(path) || isJavaFile(path);
}

/// The outermost ones of a Java source, each after its package and a dot.
QStringList typesIn(const QByteArray& source) {
    const java::Outline outline = java::parseOutline(decodeSource(source));
    QStringList types;
    for (const int type : outline.topLevel) {
        types << outline.package + '.' + outline.nameOf(outline.declarations[type]).toString();
    }
    return types;
}

/// Whether a Java source declares the type that a file of that path is named after.
bool hasTypeOf(const QByteArray& source, const QString& path) {
    return std::ranges::any_of(typesIn(source), [&](const QString& type) { return type.endsWith('.' + stemOf(path)); });
}

bool canBeStored(const QString& path) {
    const QByteArray bytes = path.toUtf8();
    return isPlainPath(path) && bytes.size() <= maxPathBytes &&
           std::ranges::all_of(bytes.split('/'), [](const QByteArray& name) { return name.size() <= maxNameBytes; });
}

FileMap contentsOf(const FileMap& files, const QString& folder) {
    FileMap inside;
    for (const auto& [path, content] : files.asKeyValueRange()) {
        if (path.startsWith(folder)) {
            inside.insert(path.mid(folder.size()), content);
        }
    }
    return inside;
}

/// The folder that holds the most of the expected files, and of equals the outermost.
std::optional<QString> folderWithExpected(const FileMap& files, const QStringList& expected) {
    QMap<QString, FileMap> found;
    for (const auto& [path, content] : files.asKeyValueRange()) {
        for (const QString& wanted : expected) {
            if (('/' + path).endsWith('/' + wanted, Qt::CaseInsensitive)) {
                found[path.chopped(wanted.size())].insert(wanted, content);
            }
        }
    }
    if (found.isEmpty()) {
        return std::nullopt;
    }
    const auto rank = [&](const QString& folder) { return std::pair(found[folder].size(), -folder.count('/')); };
    const QStringList folders = found.keys();
    QString best = std::ranges::max(folders, {}, rank);
    for (const QString& other : folders) {
        const auto differs = [&](const QString& wanted) {
            return !hasSameText(found[other][wanted], found[best].value(wanted, found[other][wanted]));
        };
        if (rank(other) == rank(best) && std::ranges::any_of(found[other].keys(), differs)) {
            throw Error(
                ("Both " + best + " and " + other + " hold a version of the work. Hand in only one.").toStdString());
        }
    }
    return best;
}

/// The innermost folder around all source files or, if there are none, all files.
QString commonFolder(const FileMap& files) {
    QStringList paths = files.keys();
    if (std::ranges::any_of(paths, isSource)) {
        paths.removeIf(std::not_fn(isSource));
    }
    QString folder = folderOf(paths.value(0));
    while (!folder.isEmpty() && !paths.last().startsWith(folder)) {
        folder = folderOf(folder.chopped(1));
    }
    return folder;
}

/// What a student's file must not be, unless the task asks for it.
class Reservations {
public:
    explicit Reservations(const Task& task) {
        for (const TaskFile& file : task.files) {
            if (!isTestFile(file) && file.type != FileType::Include) {
                continue;
            }
            m_files << file.path;
            if (task.language == "java") {
                continue; // A package is open to all, and the order of the class path guards the task's classes.
            }
            // A package comes before a module of the same name.
            m_closedFolders << file.path + '/'
                            << (isSource(file.path) ? file.path.section('.', 0, -2) : file.path) + '/';
            for (QString folder = folderOf(file.path); !folder.isEmpty(); folder = folderOf(folder.chopped(1))) {
                m_files << folder.chopped(1) << folder.chopped(1) + ".py";
                m_closedFolders << folder;
            }
        }
    }

    [[nodiscard]] bool isTasksOwn(const QString& path) const { return m_files.contains(path); }

    [[nodiscard]] bool isOffLimits(const QString& path) const {
        static const QRegularExpression configuration(
            R"(\A__init__\.py\z|(\A|/)(conftest\.py|pytest\.(ini|toml)|pyproject\.toml|tox\.ini|setup\.(cfg|py))\z)");
        return path.contains(configuration) ||
               std::ranges::any_of(m_closedFolders, [&](const QString& folder) { return path.startsWith(folder); });
    }

private:
    QSet<QString> m_files;
    QSet<QString> m_closedFolders;
};

/// A browser saves a second download of the template as `work (1).py`, and Notepad saves `work.py.txt`.
void dropAdditionsToNames(FileMap& files, const QStringList& expected) {
    static const QRegularExpression addition(R"( ?\(\d+\)(?=\.\w+(\.txt)?\z)|(?<=\.py|\.java)\.txt\z)");
    QStringList names;
    std::ranges::transform(expected, std::back_inserter(names), nameOf);
    QMap<QString, QStringList> copies;
    for (const QString& path : files.keys()) {
        copies[QString(path).remove(addition)] << path;
    }
    for (const auto& [original, paths] : copies.asKeyValueRange()) {
        if (paths.size() == 1 && !expected.contains(paths.first()) &&
            names.contains(nameOf(original), Qt::CaseInsensitive)) {
            files.insert(original, files.take(paths.first()));
        }
    }
}

/// The one file that has a missing one's name, in other letter case or in another folder.
std::optional<QByteArray> findMisplaced(const FileMap& files, const QString& wanted, const QStringList& expected) {
    QStringList paths = files.keys();
    paths.removeIf([&](const QString& path) {
        return expected.contains(path) || nameOf(path).compare(nameOf(wanted), Qt::CaseInsensitive) != 0;
    });
    if (paths.size() > 1) {
        paths.removeIf([&](const QString& path) { return path.compare(wanted, Qt::CaseInsensitive) != 0; });
    }
    return paths.size() == 1 ? std::optional(files[paths.first()]) : std::nullopt;
}

bool isOwnTest(const QString& path) {
    static const QRegularExpression test(R"((\A|/)tests?[_./]|_tests?\.py\z|Tests?\.java\z)");
    return path.contains(test);
}

/// Takes `work_ada.py` for `work.py`. A Java file must have that class, and none of its own name.
void nameByStem(FileMap& files, const QString& wanted, const QStringList& expected) {
    const bool isJava = isJavaFile(wanted);
    QStringList paths = files.keys();
    paths.removeIf([&](const QString& path) {
        if (expected.contains(path) || isOwnTest(path) || path.section('.', -1) != wanted.section('.', -1) ||
            !stemOf(path).contains(stemOf(wanted), Qt::CaseInsensitive)) {
            return true;
        }
        return isJava && (!hasTypeOf(files[path], wanted) || hasTypeOf(files[path], path));
    });
    if (paths.size() == 1) {
        files.insert(wanted, isJava ? files.take(paths.first()) : files.value(paths.first()));
    }
}

void nameLoneSource(FileMap& files, const Task& task) {
    static const QRegularExpression source(R"(\.(py|ipynb|java)(\.txt|\.json)?\z)",
                                           QRegularExpression::CaseInsensitiveOption);
    QStringList expected = expectedPaths(task);
    expected.removeIf(std::not_fn(isSource));
    if (std::ranges::any_of(
            expected, [&](const QString& path) { return files.contains(path) || files.contains(otherForm(path)); })) {
        return;
    }
    QStringList sources = files.keys().filter(source);
    if (sources.size() > 1) {
        sources.removeIf(isOwnTest);
    }
    if (sources.size() > 1 && expected.size() == 1 && isNotebook(expected.first())) {
        sources.removeIf(std::not_fn(isNotebook)); // The scripts are its helpers.
    }
    if (sources.size() == 1 && expected.size() > 1) {
        expected.removeIf(
            [&](const QString& path) { return !sources.first().contains(stemOf(path), Qt::CaseInsensitive); });
    }
    if (sources.size() == 1 && expected.size() == 1) {
        // A public class compiles only under its own name, and can be the main program under any.
        if (const QByteArray content = files.value(sources.first());
            isJavaFile(sources.first()) && task.settings.mainProgram.isEmpty() && hasTypeOf(content, sources.first()) &&
            !hasTypeOf(content, expected.first())) {
            return;
        }
        const bool isSameForm = isNotebook(expected.first()) == sources.first().contains(".ipynb", Qt::CaseInsensitive);
        files.insert(isSameForm ? expected.first() : otherForm(expected.first()), files.take(sources.first()));
    }
}

/// Such a script would be imported in the notebook's place, and may be out of date.
void removeExportsOfNotebooks(FileMap& files, const QStringList& expected) {
    for (const QString& wanted : expected) {
        if (isNotebook(wanted) && files.contains(wanted) && !expected.contains(otherForm(wanted))) {
            files.remove(otherForm(wanted));
        }
    }
}

/// The compiler takes every source file, wherever it lies, so a second copy of a class would be an error.
void removeJavaCopies(FileMap& files, const Task& task, const QStringList& expected) {
    QSet<QString> taken;
    for (const TaskFile& file : task.files) {
        if (file.type != FileType::Misc && (!expected.contains(file.path) || files.contains(file.path))) {
            taken << nameOf(file.path).toLower();
        }
    }
    files.removeIf([&](FileMap::iterator file) {
        return !expected.contains(file.key()) &&
               (file.key().endsWith(".class") ||
                (isSource(file.key()) && taken.contains(nameOf(file.key()).toLower())));
    });
}

/// So would a backup under another name, such as `Shelf - Copy.java`.
void removeSecondDeclarations(FileMap& files, const QStringList& expected) {
    QStringList spare = files.keys();
    spare.removeIf([&](const QString& path) { return !isJavaFile(path) || expected.contains(path); });
    QSet<QString> declared;
    for (const QString& path : expected) {
        if (!spare.isEmpty() && isJavaFile(path)) {
            const QStringList types = typesIn(files.value(path));
            declared.unite({types.begin(), types.end()});
        }
    }
    for (const QString& path : std::as_const(spare)) {
        const QStringList types = typesIn(files[path]);
        if (!types.isEmpty() && declared.contains(QSet<QString>(types.begin(), types.end()))) {
            files.remove(path);
        }
    }
}

/// A zip can hold a file and a folder of one name, which a disk cannot.
void removeFilesThatAreFolders(FileMap& files) {
    for (const QString& path : files.keys()) {
        for (QString folder = folderOf(path); !folder.isEmpty(); folder = folderOf(folder.chopped(1))) {
            files.remove(folder.chopped(1));
        }
    }
}

/// With `guesses`, a lone source file is taken for the work whatever its name.
FileMap arrange(const Task& task, FileMap files, bool guesses) {
    const QStringList expected = expectedPaths(task);
    dropAdditionsToNames(files, expected);
    const std::optional<QString> root = folderWithExpected(files, expected);
    FileMap arranged = contentsOf(files, root ? *root : commonFolder(files));
    for (const QString& wanted : expected) {
        for (const FileMap* place : {&arranged, &files}) {
            // It stays where it was too, since the student's other files import it by that name.
            if (const auto content =
                    arranged.contains(wanted) ? std::nullopt : findMisplaced(*place, wanted, expected)) {
                arranged.insert(wanted, *content);
            }
        }
    }
    const Reservations reserved(task);
    arranged.removeIf([&](FileMap::iterator file) {
        return reserved.isTasksOwn(file.key()) || (!expected.contains(file.key()) && reserved.isOffLimits(file.key()));
    });
    if (task.language == "java") {
        removeJavaCopies(arranged, task, expected);
    }
    if (guesses) {
        nameLoneSource(arranged, task);
    }
    for (const QString& wanted : expected) {
        if (isSource(wanted) && !arranged.contains(wanted) && !arranged.contains(otherForm(wanted))) {
            nameByStem(arranged, wanted, expected);
        }
    }
    return arranged;
}

/// Takes out the files that are as the task gave them, and returns these under the templates' paths.
FileMap takeUntouched(FileMap& files, const FileMap& templates) {
    const FileMap all = files;
    FileMap untouched;
    for (const auto& [wanted, given] : templates.asKeyValueRange()) {
        for (const auto& [path, content] : all.asKeyValueRange()) {
            if (nameOf(path).startsWith(stemOf(wanted), Qt::CaseInsensitive) &&
                path.endsWith('.' + wanted.section('.', -1), Qt::CaseInsensitive) && hasSameText(content, given)) {
                untouched.insert(wanted, content);
                files.remove(path);
            }
        }
    }
    return untouched;
}

/// Students hand in the template along with their work. It is no version of the work, unless there is no other.
FileMap arrangeBesideTemplates(const Task& task, const FileMap& files) {
    const FileMap templates = task.contents(FileType::Template);
    const auto holdsWork = [&](FileMap arranged) {
        takeUntouched(arranged, templates);
        return std::ranges::any_of(expectedPaths(task), [&](const QString& path) { return arranged.contains(path); });
    };
    FileMap edited = files;
    const FileMap untouched = takeUntouched(edited, templates);
    try {
        if (FileMap plain = arrange(task, files, true); untouched.isEmpty() || holdsWork(plain)) {
            return plain;
        }
    } catch (const Error&) {
        if (untouched.isEmpty()) {
            throw;
        }
    }
    const FileMap work = arrange(task, edited, false);
    FileMap whole = untouched;
    const qsizetype inOtherForm = whole.removeIf(
        [&](FileMap::iterator file) { return isPythonProgram(file.key()) && work.contains(otherForm(file.key())); });
    if (inOtherForm == 0 && !holdsWork(work)) {
        return arrange(task, files, true);
    }
    whole.insert(work);
    return whole;
}

} // namespace

FileMap arrangeSubmission(const Task& task, const FileMap& files) {
    const QStringList expected = expectedPaths(task);
    FileMap arranged = files;
    arranged.removeIf([&](FileMap::iterator file) {
        return !expected.contains(file.key()) && (isClutter(file.key()) || !canBeStored(file.key()));
    });
    arranged = arrangeBesideTemplates(task, arranged);
    if (task.language == "java") {
        removeSecondDeclarations(arranged, expected);
    }
    removeExportsOfNotebooks(arranged, expected);
    removeFilesThatAreFolders(arranged);
    return arranged;
}

} // namespace waymark
