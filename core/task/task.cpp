#include "core/task/task.h"

#include <algorithm>

using namespace Qt::StringLiterals;

namespace waymark {

QString fileTypeName(FileType type) {
    switch (type) {
    case FileType::Template: return u"template"_s;
    case FileType::Solution: return u"solution"_s;
    case FileType::Test: return u"test"_s;
    case FileType::AcceptanceTest: return u"acceptanceTest"_s;
    case FileType::Include: return u"include"_s;
    case FileType::Misc: break;
    }
    return u"misc"_s;
}

QString regionsModeName(RegionsMode mode) {
    switch (mode) {
    case RegionsMode::Enabled: return QStringLiteral("enabled");
    case RegionsMode::Auto: return QStringLiteral("auto");
    case RegionsMode::Off: break;
    }
    return {};
}

QString TaskReference::location() const {
    const QString stem = u"references/"_s + name;
    switch (format) {
    case ReferenceFormat::Script: return stem + u".py"_s;
    case ReferenceFormat::Notebook: return stem + u".ipynb"_s;
    case ReferenceFormat::Pickle: return stem + u".pkl"_s;
    case ReferenceFormat::Json: break;
    }
    return stem + u".json"_s;
}

QString Sample::location() const {
    return (shouldPass ? u"samples/pass/"_s : u"samples/fail/"_s) + name;
}

QString Statement::location() const {
    return format == Format::Html ? u"text/text.html"_s : u"text/text.md"_s;
}

const TaskFile* Task::file(FileType type, const QString& path) const {
    const auto found =
        std::ranges::find_if(files, [&](const TaskFile& each) { return each.type == type && each.path == path; });
    return found == files.end() ? nullptr : &*found;
}

TaskFile* Task::file(FileType type, const QString& path) {
    files.detach(); // The caller may write through the result, which must not reach copies of this task.
    return const_cast<TaskFile*>(std::as_const(*this).file(type, path));
}

FileMap Task::contents(FileType type) const {
    FileMap result;
    for (const TaskFile& each : files) {
        if (each.type == type) {
            result.insert(each.path, each.content);
        }
    }
    return result;
}

QString Task::location(const TaskFile& file) const {
    const QString expected = fileTypeName(file.type) + u'/' + file.path;
    return foundElsewhere.value(expected, expected);
}

} // namespace waymark
