#include "ui/shell/loose_files.h"

#include "core/notebook/notebook.h"
#include "core/task/files.h"
#include "core/task/new_task.h"

#include <QDir>
#include <QRegularExpression>

namespace waymark::ui {
namespace {

FileType likelyRole(const QFileInfo& file) {
    static const QRegularExpression test(
        R"(^(?i:tests?([_.-].*)?|.*[_.-]tests?|conftest)\.py$|(?i:\.(in|out))$|^Test[A-Z]|Tests?\.\w+$)");
    if (test.match(file.fileName()).hasMatch()) {
        return FileType::Test;
    }
    return isPythonProgram(file.fileName()) || file.suffix() == "java" ? FileType::Solution : FileType::Include;
}

} // namespace

void LooseFiles::add(const QStringList& paths) {
    for (const QString& path : paths) {
        const QFileInfo info(path);
        for (const QFileInfo& file : info.isDir() ? QDir(path).entryInfoList(QDir::Files) : QFileInfoList{info}) {
            roles.insert(file.absoluteFilePath(), roles.value(file.absoluteFilePath(), likelyRole(file)));
        }
    }
}

QString LooseFiles::suggestedName() const {
    const QFileInfo solution(pathsOf(FileType::Solution).value(0));
    const bool saysNothing = QStringList{"main", "solution"}.contains(solution.baseName(), Qt::CaseInsensitive);
    const QString words =
        (saysNothing ? solution.dir().dirName() : solution.baseName()).replace(u'_', u' ').replace(u'-', u' ');
    return words.left(1).toUpper() + words.mid(1);
}

Task LooseFiles::toTask(const QString& name) const {
    Task task = taskFromSolution(name, pathsOf(FileType::Solution), pathsOf(FileType::Test));
    for (const QString& path : pathsOf(FileType::Include)) {
        const QString fileName = QFileInfo(path).fileName();
        if (task.file(FileType::Include, fileName) != nullptr) {
            failAt(path, QStringLiteral("another include has this name. Leave one of them out."));
        }
        task.files.append({FileType::Include, fileName, readWholeFile(path)});
    }
    return task;
}

} // namespace waymark::ui
