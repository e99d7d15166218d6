#include "ui/document/edited_files.h"

#include "core/task/task_folder.h"
#include "ui/document/names.h"
#include "ui/document/reference_entry.h"

namespace waymark::ui {

EditedFiles EditedFiles::between(const FileMap& saved, const FileMap& files) {
    QStringList paths = saved.keys() + files.keys();
    paths.removeDuplicates();
    paths.removeIf([&](const QString& path) {
        return saved.contains(path) && files.contains(path) && saved[path] == files[path];
    });
    return {files, paths};
}

Task EditedFiles::appliedTo(const FileMap& other) const {
    FileMap merged = other;
    if (edited.contains("meta.xml")) {
        // It may list files that the other version has lost.
        const Task mine = taskFromFiles(files, MissingFiles::Keep);
        for (const TaskFile& file : mine.files) {
            merged.insert(mine.location(file), other.value(mine.location(file), file.content));
        }
    }
    for (const QString& path : edited) {
        if (files.contains(path)) {
            merged.insert(path, files[path]);
        } else {
            merged.remove(path);
        }
    }
    for (const TaskReference& theirs : taskFromFiles(other, MissingFiles::Keep).references) {
        const QString path = theirs.location();
        if (edited.contains(path) && files.contains(path) &&
            ReferenceEntry::fromFile(theirs).state == ReferenceEntry::State::Unreadable) {
            const auto pathOf = [](const QString& name) { return TaskReference{.name = name}.location(); };
            const auto isTaken = [&](const QString& name) { return merged.contains(pathOf(name)); };
            merged.insert(pathOf(freeName(theirs.name, isTaken)), files[path]);
            merged.insert(path, theirs.content);
        }
    }
    return taskFromFiles(merged, MissingFiles::Keep);
}

} // namespace waymark::ui
