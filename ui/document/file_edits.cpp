#include "ui/document/file_edits.h"

#include "core/error.h"
#include "core/task/task_folder.h"
#include "ui/document/document.h"
#include "ui/document/names.h"
#include "ui/document/reference_edits.h"

namespace waymark::ui {
namespace {

[[noreturn]] void refuseEdit(const QString& message) {
    throw Error(message.toStdString());
}

std::optional<QString> pathWithin(const QString& folder, const QString& location) {
    return location.startsWith(folder + u'/') ? std::optional(location.mid(folder.size() + 1)) : std::nullopt;
}

TaskFile* listedFileAt(Task& task, const QString& location) {
    const auto found = std::ranges::find(task.files, location, [](const TaskFile& file) { return locationOf(file); });
    return found == task.files.end() ? nullptr : &*found;
}

Sample* sampleAt(Task& task, const QString& location) {
    const auto found = std::ranges::find(task.samples, location, &Sample::location);
    return found == task.samples.end() ? nullptr : &*found;
}

/// The sample's files or the attachments that `location` lies among, if any, and its path there.
std::pair<FileMap*, QString> fileMapAround(Task& task, const QString& location) {
    for (Sample& sample : task.samples) {
        if (const auto path = pathWithin(sample.location(), location)) {
            return {&sample.files, *path};
        }
    }
    const auto path = pathWithin(statementFolder, location);
    return {path ? &task.statement.attachments : nullptr, path.value_or(QString())};
}

QByteArray* bytesAt(Task& task, const QString& location) {
    if (location == task.statement.location()) {
        return &task.statement.content;
    }
    if (TaskFile* file = listedFileAt(task, location)) {
        return &file->content;
    }
    const auto [files, path] = fileMapAround(task, location);
    return files != nullptr && files->contains(path) ? &(*files)[path] : nullptr;
}

void putFile(Task& task, const QString& location, const QByteArray& content, bool isPublic) {
    if (QByteArray* existing = bytesAt(task, location)) {
        *existing = content;
        return;
    }
    if (const auto [files, path] = fileMapAround(task, location); files != nullptr) {
        files->insert(path, content);
        return;
    }
    for (const FileType type : allFileTypes) {
        if (const auto path = pathWithin(fileTypeName(type), location)) {
            task.files.append(
                {type, *path, content, isPublic && type != FileType::Solution && type != FileType::AcceptanceTest});
            return;
        }
    }
    refuseEdit(Document::tr("A task has no place for “%1”.").arg(location));
}

void eraseEntry(Task& task, const QString& location) {
    task.files.removeIf([&](const TaskFile& file) { return locationOf(file) == location; });
    task.foundElsewhere.remove(location);
    if (const auto [files, path] = fileMapAround(task, location); files != nullptr) {
        files->remove(path);
    }
    task.samples.removeIf([&](const Sample& sample) { return sample.location() == location; });
}

void moveSample(Sample& sample, const QString& to) {
    for (const bool shouldPass : {true, false}) {
        const Sample moved{to.section(u'/', -1), shouldPass, sample.files};
        if (moved.location() == to) {
            sample = moved;
            return;
        }
    }
    refuseEdit(Document::tr("A sample’s name cannot have a slash in it."));
}

void moveFile(Task& task, const QString& from, const QString& to) {
    const QByteArray content = contentAt(task, from).value_or(QByteArray());
    const QString folder = from.section(u'/', 0, 0);
    const auto newPath = pathWithin(folder, to);
    if (TaskFile* file = listedFileAt(task, from); file != nullptr && newPath) {
        if (task.settings.mainProgram == file->path && file->type == FileType::Solution) {
            task.settings.mainProgram = *newPath;
        }
        file->path = *newPath;
        task.foundElsewhere.remove(from);
        return;
    }
    // A change of role never shows students what they could not see before.
    const TaskFile* file = listedFileAt(task, from);
    const bool wasPublic = file != nullptr && file->isPublic;
    eraseEntry(task, from);
    putFile(task, to, content, wasPublic);
}

/// The task after a change to which files there are, which is refused unless the result could be saved and loaded
/// again.
Task rearranged(Task task, const std::function<void(Task&)>& change) {
    change(task);
    task.samples.removeIf([](const Sample& sample) { return sample.files.isEmpty(); });
    std::ranges::sort(task.samples, {}, [](const Sample& each) { return std::pair(!each.shouldPass, each.name); });
    std::ignore = taskFromFiles(taskToFiles(task), MissingFiles::Keep);
    return task;
}

void editLayout(Document& document, const QString& action, const std::function<void(Task&)>& change) {
    document.edit(action, [&](Task& task) { task = rearranged(task, change); });
}

} // namespace

QString locationOf(const TaskFile& file) {
    return fileTypeName(file.type) + u'/' + file.path;
}

std::optional<QByteArray> contentAt(const Task& task, const QString& location) {
    Task copy = task;
    const QByteArray* bytes = bytesAt(copy, location);
    return bytes != nullptr ? std::optional(*bytes) : std::nullopt;
}

void setContent(Document& document, const QString& location, const QByteArray& content) {
    const QString action = location == document.task().statement.location()
                               ? Document::tr("Edit Statement")
                               : Document::tr("Edit %1").arg(location.section(u'/', -1));
    document.edit(action, [&](Task& task) { putFile(task, location, content, false); }, location);
}

void addFiles(Document& document, const QString& folder, const FileMap& files) {
    const bool isForStudents = folder == fileTypeName(FileType::Template) || folder == fileTypeName(FileType::Test);
    editLayout(document, files.size() == 1 ? Document::tr("Add File") : Document::tr("Add Files"), [&](Task& task) {
        for (const auto& [path, content] : files.asKeyValueRange()) {
            putFile(task, folder + u'/' + path, content, isForStudents);
        }
    });
}

QString addSample(Document& document, const QString& name, bool shouldPass, const FileMap& files) {
    if (files.isEmpty()) {
        refuseEdit(Document::tr("“%1” has no files to make a sample of.").arg(name));
    }
    const auto isTaken = [&](const QString& each) {
        return std::ranges::count(document.task().samples, each, &Sample::name) > 0;
    };
    const Sample sample{freeName(name, isTaken), shouldPass, files};
    editLayout(document, Document::tr("Add Sample"), [&](Task& task) { task.samples.append(sample); });
    return sample.location();
}

void moveEntry(Document& document, const QString& from, const QString& to) {
    if (from == to) {
        return;
    }
    const bool renames = from.section(u'/', 0, -2) == to.section(u'/', 0, -2);
    const QString action = (renames ? Document::tr("Rename %1") : Document::tr("Move %1")).arg(from.section(u'/', -1));
    const Task moved = rearranged(document.task(), [&](Task& task) {
        if (bytesAt(task, to) != nullptr || sampleAt(task, to) != nullptr) {
            refuseEdit(Document::tr("There is already “%1”. Choose another name.").arg(to));
        }
        if (Sample* sample = sampleAt(task, from)) {
            moveSample(*sample, to);
        } else {
            moveFile(task, from, to);
        }
    });
    document.undoStack().beginMacro(action);
    followSample(document, from, to);
    document.edit(action, [&](Task& task) { task = moved; });
    document.undoStack().endMacro();
}

void removeEntries(Document& document, const QStringList& locations) {
    const QString action = locations.size() == 1 ? Document::tr("Remove %1").arg(locations.first().section(u'/', -1))
                                                 : Document::tr("Remove Files");
    editLayout(document, action, [&](Task& task) {
        for (const QString& location : locations) {
            eraseEntry(task, location);
        }
    });
}

void setPublic(Document& document, const QString& location, bool isPublic) {
    document.edit(isPublic ? Document::tr("Show to Students") : Document::tr("Hide from Students"), [&](Task& task) {
        if (TaskFile* file = listedFileAt(task, location)) {
            file->isPublic = isPublic;
        }
    });
}

} // namespace waymark::ui
