#include "core/task/task_folder.h"

#include "core/task/files.h"
#include "core/task/meta_xml.h"
#include "core/task/transaction.h"

#include <QDir>
#include <QDirIterator>
#include <QSet>

#include <algorithm>
#include <functional>
#include <utility>

using namespace Qt::StringLiterals;

namespace waymark {
namespace {

constexpr auto metaFile = "meta.xml"_L1;
constexpr qsizetype mostFiles = 100'000;
constexpr qint64 mostBytes = qint64{1} << 30;

/// Where a task is read from: a folder on the disk or files in memory. Paths are relative to the task.
struct TaskSource {
    /// What goes before a path in a message.
    QString prefix;
    MissingFiles missing;
    std::function<bool(const QString& path)> has;
    /// The files at any depth whose paths start with `folder`, which is empty or ends in a slash.
    std::function<QStringList(const QString& folder)> list;
    std::function<QByteArray(const QString& path)> read;
};

/// What editors, archivers and Python leave behind. QDir itself skips names that start with a dot.
bool isLitter(const QString& name) {
    return name == u"__pycache__" || name == u"__MACOSX" || name == u"Thumbs.db" || name.endsWith(u'~');
}

void listFolder(const QString& root, const QString& folder, bool followLinks, QStringList& paths) {
    const QDir directory(pathInside(root, folder));
    if (directory.exists() && !directory.isReadable()) {
        failAt(directory.path(), u"there is no permission to read this folder."_s);
    }
    for (const QFileInfo& entry : directory.entryInfoList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot)) {
        if (isLitter(entry.fileName()) || (entry.isSymbolicLink() && !followLinks)) {
            continue;
        }
        if (!entry.isDir()) {
            paths << folder + entry.fileName();
        } else if ((directory.canonicalPath() + u'/').startsWith(entry.canonicalFilePath() + u'/')) {
            failAt(entry.filePath(), u"this link leads to a folder that holds it. Delete it."_s);
        } else {
            listFolder(root, folder + entry.fileName() + u'/', followLinks, paths);
        }
        if (paths.size() > mostFiles) {
            failAt(root, u"this folder holds more than the limit of 100,000 files."_s);
        }
    }
}

FileMap readFolder(const TaskSource& source, const QString& folder) {
    FileMap files;
    for (const QString& path : source.list(folder)) {
        if (!isPlainPath(path)) {
            failAt(source.prefix + path, u"this name has a backslash or a control character. Rename the file."_s);
        }
        files.insert(path.mid(folder.size()), source.read(path));
    }
    return files;
}

/// The one place where a listed file can be when it is not in its type's folder. Other parts of the task are left out,
/// so that a solution or a sample is never taken for a template. Empty if there is none.
QString searchFor(const TaskFile& file, const Task& task, const TaskSource& source, const QStringList& allPaths) {
    if (const auto folder = task.settings.stefFolders.find(file.type); folder != task.settings.stefFolders.end()) {
        if (QString path = folder->isEmpty() ? file.path : *folder + u'/' + file.path; source.has(path)) {
            return path;
        }
    }
    QStringList otherParts{u"samples"_s, u"references"_s, u"text"_s, metaFile};
    for (const FileType type : allFileTypes) {
        if (type != file.type) {
            otherParts << fileTypeName(type) << task.settings.stefFolders.value(type);
        }
    }
    QStringList found;
    for (const QString& path : allPaths) {
        if ((u'/' + path).endsWith(u'/' + file.path) && !otherParts.contains(path.section(u'/', 0, 0))) {
            found << path;
        }
    }
    if (found.size() > 1) {
        failAt(source.prefix + task.location(file),
               u"this file is missing, and could be %1. Move the right one here."_s.arg(found.join(u" or "_s)));
    }
    return found.value(0);
}

void readListedFiles(Task& task, const TaskSource& source) {
    QStringList allPaths;
    QMap<QString, QString> claimedBy;
    for (TaskFile& file : std::exchange(task.files, {})) {
        const QString expected = task.location(file);
        if (!source.has(expected)) {
            if (allPaths.isEmpty()) {
                allPaths = source.list({});
            }
            const QString found = searchFor(file, task, source, allPaths);
            if (found.isEmpty() && source.missing == MissingFiles::Refuse) {
                failAt(source.prefix + expected,
                       u"meta.xml lists this file, but it is missing. Restore it, or remove its line."_s);
            }
            if (found.isEmpty()) {
                task.missingFiles << file;
                continue;
            }
            task.foundElsewhere[expected] = found;
        }
        const QString location = task.location(file);
        if (claimedBy.contains(location)) {
            failAt(source.prefix + location,
                   u"this could be %1 or %2. Move it to the right place."_s.arg(claimedBy[location], expected));
        }
        claimedBy[location] = expected;
        file.content = source.read(location);
        task.files << file;
    }
}

Statement readStatement(const TaskSource& source) {
    Statement statement{.attachments = readFolder(source, u"text/"_s)};
    const bool isHtml = statement.attachments.contains(u"text.html"_s);
    if (isHtml && statement.attachments.contains(u"text.md"_s)) {
        failAt(source.prefix + u"text"_s, u"a task has text.md or text.html, never both. Remove one."_s);
    }
    statement.format = isHtml ? Statement::Format::Html : Statement::Format::Markdown;
    statement.content = statement.attachments.take(statement.location().section(u'/', 1));
    return statement;
}

QList<TaskReference> readReferences(const TaskSource& source) {
    QList<TaskReference> references;
    for (const QString& path : source.list(u"references/"_s)) {
        for (const auto format : allReferenceFormats) {
            TaskReference reference{.name = QFileInfo(path).completeBaseName(), .format = format};
            if (reference.location() == path) {
                reference.content = source.read(path);
                references << reference;
            } else if (reference.location().compare(path, Qt::CaseInsensitive) == 0) {
                // To pass over it would grade without it.
                failAt(source.prefix + path, u"rename this file to %1."_s.arg(reference.location()));
            }
        }
    }
    std::ranges::sort(references, {}, [](const TaskReference& each) { return std::pair(each.name, each.format); });
    return references;
}

QList<Sample> readSamples(const TaskSource& source) {
    QList<Sample> samples;
    for (const bool shouldPass : {true, false}) {
        QMap<QString, FileMap> filesByName;
        const FileMap files = readFolder(source, Sample{.shouldPass = shouldPass}.location());
        for (const auto& [path, content] : files.asKeyValueRange()) {
            if (path.contains(u'/')) {
                filesByName[path.section(u'/', 0, 0)].insert(path.section(u'/', 1), content);
            }
        }
        for (const auto& [name, sampleFiles] : filesByName.asKeyValueRange()) {
            samples << Sample{name, shouldPass, sampleFiles};
        }
    }
    return samples;
}

Task readTask(const TaskSource& source) {
    if (!source.has(metaFile)) {
        failAt(source.prefix + metaFile, u"this file is missing, so the folder is not a task."_s);
    }
    Task task = readMeta(source.read(metaFile), source.prefix + metaFile);
    readListedFiles(task, source);
    task.statement = readStatement(source);
    task.references = readReferences(source);
    task.samples = readSamples(source);
    return task;
}

/// What meta.xml does not list is found by its name, which must be one that listFolder() does not pass over.
void requireFindableName(const QString& name, const QString& location) {
    if (!isPlainPath(name) || name.contains(u'/') || name.startsWith(u'.') || isLitter(name)) {
        failAt(location, u"\"%1\" cannot be the name of a file here. Choose another."_s.arg(name));
    }
}

/// Throws if writing `path` would destroy something that the task does not own.
void requireRoom(const QDir& root, const QString& path, const FileMap& previous, const QStringList& removals) {
    const auto refuse = [&](const QString& obstacle) {
        failAt(root.filePath(obstacle),
               u"this is no part of the task, and saving would replace it. Move it away first."_s);
    };
    const QFileInfo target(root, path);
    if (target.isDir()) {
        QDirIterator inside(target.filePath(), QDir::Files | QDir::Hidden | QDir::System, QDirIterator::Subdirectories);
        if (QDir(target.filePath()).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot)) {
            refuse(path);
        }
        while (inside.hasNext()) {
            if (!removals.contains(root.relativeFilePath(inside.next()))) {
                refuse(path);
            }
        }
    } else if (target.size() > 0 && !previous.contains(path)) {
        refuse(path);
    }
    for (QString parent = path.section(u'/', 0, -2); !parent.isEmpty(); parent = parent.section(u'/', 0, -2)) {
        if (const QFileInfo info(root, parent); info.exists() && !info.isDir() && !removals.contains(parent)) {
            refuse(parent);
        }
    }
}

/// Links inside the folder make one file show at two paths, and a change to one must not reach the other.
void separateLinkedFiles(const QDir& root, const FileMap& files, Transaction& transaction) {
    const QString top = root.canonicalPath();
    const QStringList changedPaths = transaction.writes.keys() + transaction.removals;
    const QSet<QString> changed(changedPaths.begin(), changedPaths.end());
    for (const QString& path : files.keys() + transaction.removals) {
        const QFileInfo file(root, path);
        const QString real = file.canonicalFilePath().mid(top.size() + 1);
        if (real.isEmpty() || real == path || (!changed.contains(real) && !changed.contains(path))) {
            continue;
        }
        if (!file.isSymbolicLink()) {
            failAt(file.filePath(),
                   u"a linked folder makes this the same file as %1. Replace the link with a copy."_s.arg(real));
        }
        if (files.contains(path)) {
            transaction.writes.insert(path, files[path]);
        }
    }
}

} // namespace

bool isPlainPath(const QString& path) {
    const auto isPlainPart = [](const QString& part) {
        return !part.isEmpty() && part != u"." && part != u".." && part.toUtf8().size() <= 255;
    };
    return std::ranges::all_of(path.split(u'/'), isPlainPart) &&
           std::ranges::none_of(path, [](QChar c) { return c == u'\\' || c.category() == QChar::Other_Control; });
}

Task loadTask(const QString& folder, MissingFiles missing) {
    if (!QFileInfo(folder).isDir()) {
        failAt(folder, u"there is no such folder. A task is a folder that holds a meta.xml."_s);
    }
    finishTransaction(folder);
    qint64 bytesRead = 0;
    return readTask({
        .prefix = QDir(folder).path() + u'/',
        .missing = missing,
        .has = [&](const QString& path) { return QFileInfo::exists(pathInside(folder, path)); },
        .list =
            [&](const QString& part) {
                // A search of the whole folder meets links that are none of the task's business, as in a venv.
                QStringList paths;
                listFolder(folder, part, !part.isEmpty(), paths);
                return paths;
            },
        .read =
            [&](const QString& path) {
                QByteArray content = readWholeFile(pathInside(folder, path));
                bytesRead += content.size();
                if (bytesRead > mostBytes) {
                    failAt(folder, u"this task is larger than the limit of 1 GiB."_s);
                }
                return content;
            },
    });
}

Task taskFromFiles(const FileMap& files, MissingFiles missing) {
    return readTask({
        .missing = missing,
        .has = [&](const QString& path) { return files.contains(path); },
        .list =
            [&](const QString& folder) {
                QStringList paths;
                for (auto file = files.lowerBound(folder); file != files.end() && file.key().startsWith(folder);
                     ++file) {
                    paths << file.key();
                }
                return paths;
            },
        .read = [&](const QString& path) { return files[path]; },
    });
}

FileMap taskToFiles(const Task& task) {
    FileMap files;
    const auto add = [&](const QString& path, const QByteArray& content) {
        if (!isPlainPath(path)) {
            failAt(path, u"this cannot be the path of a file in a task. Choose another name."_s);
        }
        if (files.contains(path)) {
            failAt(path, u"two parts of the task have this path. Rename one."_s);
        }
        files.insert(path, content);
    };
    const auto addFolder = [&](const QString& folder, const FileMap& contents) {
        for (const auto& [path, content] : contents.asKeyValueRange()) {
            for (const QString& name : path.split(u'/')) {
                requireFindableName(name, folder + u'/' + path);
            }
            add(folder + u'/' + path, content);
        }
    };
    for (const TaskFile& file : task.files) {
        add(task.location(file), file.content);
    }
    if (!task.statement.content.isEmpty()) {
        add(task.statement.location(), task.statement.content);
    }
    addFolder(u"text"_s, task.statement.attachments);
    for (const TaskReference& reference : task.references) {
        requireFindableName(reference.name, reference.location());
        add(reference.location(), reference.content);
    }
    for (const Sample& sample : task.samples) {
        requireFindableName(sample.name, sample.location());
        addFolder(sample.location(), sample.files);
    }
    add(metaFile, writeMeta(task));
    for (const QString& path : files.keys()) {
        const auto inside = std::as_const(files).lowerBound(path + u'/');
        if (inside != files.cend() && inside.key().startsWith(path + u'/')) {
            failAt(path, u"this is the name of both a file and a folder. Rename one."_s);
        }
    }
    return files;
}

FileMap saveTask(const QString& folder, const Task& task, const FileMap& previous) {
    FileMap files = taskToFiles(task);
    const QDir root(QDir(folder).absolutePath());
    if (folder.isEmpty() || !QDir().mkpath(root.path())) {
        failAt(folder, u"cannot make this folder."_s);
    }
    finishTransaction(root.path());

    Transaction transaction;
    for (const QString& path : previous.keys()) {
        if (!files.contains(path) && isPlainPath(path) && QFileInfo(pathInside(root.path(), path)).isFile()) {
            transaction.removals << path;
        }
    }
    for (const auto& [path, content] : std::as_const(files).asKeyValueRange()) {
        const QFileInfo stored(pathInside(root.path(), path));
        if (!stored.isFile() || stored.size() != content.size() || readWholeFile(stored.filePath()) != content) {
            requireRoom(root, path, previous, transaction.removals);
            transaction.writes.insert(path, content);
        }
    }
    separateLinkedFiles(root, files, transaction);
    commitTransaction(root.path(), transaction);
    return files;
}

} // namespace waymark
