#include "core/task/new_task.h"

#include "core/task/files.h"
#include "core/task/source_text.h"
#include "core/task/task_folder.h"

#include <QCoreApplication>
#include <QDir>
#include <QDirIterator>
#include <QUuid>

using namespace Qt::StringLiterals;

namespace waymark {
namespace {

constexpr const char* blankNotebook = R"({"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5})";

/// Programs are in bin/ and test suites in bin/tests/, in a build and once installed.
QDir examplesRoot() {
    const QDir programs(QCoreApplication::applicationDirPath());
    const QString path = u"../share/waymark/examples"_s;
    return {QDir::cleanPath(programs.filePath(programs.exists(path) ? path : u"../"_s + path))};
}

QString languageOf(const QStringList& files) {
    for (const QString& file : files) {
        if (file.endsWith(u".py") || file.endsWith(u".ipynb")) {
            return u"python"_s;
        }
        if (isJavaFile(file)) {
            return u"java"_s;
        }
    }
    throw Error("The solution needs at least one .py, .ipynb or .java file.");
}

/// Adds files under their paths from the deepest folder that holds them all, so that packages keep their shape.
void addFiles(Task& task, FileType type, const QStringList& files) {
    if (files.isEmpty()) {
        return;
    }
    QDir common = QFileInfo(files.first()).absoluteDir();
    const auto pathOf = [&](const QString& file) {
        return common.relativeFilePath(QFileInfo(file).absoluteFilePath());
    };
    for (const QString& file : files) {
        while (pathOf(file).startsWith(u"../") && common.cdUp()) {
        }
    }
    for (const QString& file : files) {
        if (task.file(type, pathOf(file)) == nullptr) {
            task.files << TaskFile{type, pathOf(file), readWholeFile(file), type != FileType::Solution};
        }
    }
}

} // namespace

Task starterTask(const QString& name, const QString& language) {
    const QDir starter(u":/starters/"_s + language);
    if (!starter.exists(u"meta.xml"_s)) {
        failAt(language, u"the language of a task is python or java."_s);
    }
    FileMap files;
    for (QDirIterator file(starter.path(), QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
        const QString path = file.next();
        files.insert(starter.relativeFilePath(path), readWholeFile(path));
    }
    Task task = withNewTrackingId(taskFromFiles(files));
    task.name = name;
    return task;
}

Task taskFromSolution(const QString& name, const QStringList& solutionFiles, const QStringList& testFiles) {
    Task task{.language = languageOf(solutionFiles), .name = name};
    task.statement.content = "# " + name.toUtf8() + '\n';
    addFiles(task, FileType::Solution, solutionFiles);
    for (const QString& path : task.contents(FileType::Solution).keys()) {
        const QByteArray blank = path.endsWith(u".ipynb") ? blankNotebook : "";
        task.files << TaskFile{FileType::Template, path, blank, true};
    }
    addFiles(task, FileType::Test, testFiles);
    return withNewTrackingId(task);
}

Task withNewTrackingId(Task task) {
    task.trackingId = QUuid::createUuid().toString(QUuid::WithoutBraces);
    return task;
}

QStringList exampleFolders() {
    QStringList folders;
    for (const QFileInfo& folder : examplesRoot().entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name)) {
        folders << folder.filePath();
    }
    return folders;
}

QString exampleFolder(const QString& name) {
    const QDir root = examplesRoot();
    if (!root.exists(name + u"/meta.xml"_s)) {
        failAt(root.filePath(name), u"there is no such example."_s);
    }
    return root.filePath(name);
}

} // namespace waymark
