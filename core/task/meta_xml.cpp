#include "core/task/meta_xml.h"

#include "core/task/task_folder.h"
#include "core/task/xml_document.h"

#include <QLocale>
#include <QSet>

#include <cmath>
#include <functional>

using namespace Qt::StringLiterals;

namespace waymark {
namespace {

constexpr int settingsVersion = 1;

using TextMap = QMap<QString, QString>;

/// How a map is spelled: <container><item key="..." value="..."/></container>.
struct MapShape {
    const char* container;
    const char* item;
    const char* key;
    const char* value;
};

constexpr MapShape paramsShape{"evaluatorParams", "param", "key", "value"};
constexpr MapShape pointsShape{"points", "test", "name", "points"};
constexpr MapShape foldersShape{"stefFolders", "folder", "type", "path"};

/// An attribute of <limits>, whose value times `unit` is the number in Limits.
struct LimitShape {
    const char* name;
    double unit;
};

constexpr std::array limitShapes{LimitShape{"testSeconds", 1000},  LimitShape{"runSeconds", 1000},
                                 LimitShape{"memoryMiB", 1 << 20}, LimitShape{"processes", 1},
                                 LimitShape{"outputKiB", 1 << 10}, LimitShape{"observations", 1}};
using LimitNumbers = std::array<std::int64_t, limitShapes.size()>;

LimitNumbers numbersOf(const Limits& limits) {
    return {limits.testTime.count(), limits.runTime.count(), limits.memoryBytes,
            limits.processes,        limits.outputBytes,     limits.observations};
}

Limits limitsOf(const LimitNumbers& numbers) {
    using std::chrono::milliseconds;
    return {milliseconds(numbers[0]), milliseconds(numbers[1]), numbers[2], numbers[3], numbers[4], numbers[5]};
}

QString numberText(double number) {
    return QString::number(number, 'f', QLocale::FloatingPointShortest);
}

class MetaReader {
public:
    explicit MetaReader(const XmlDocument& document) : m_document(document) {}

    [[nodiscard]] Task task() const {
        const auto root = m_document.root();
        if (root.name() != "task"_L1) {
            m_document.fail(root,
                            u"the outermost element must be <task>, not <%1>."_s.arg(QString::fromUtf8(root.name())));
        }
        Task task;
        task.trackingId = xml::attribute(root, "trackingId");
        task.language = xml::attribute(root, "lang").trimmed().toLower();
        task.attempts = root.attribute("attempts").empty() ? 0 : static_cast<int>(number(root, "attempts", 0, 1e9));
        task.regionsMode = regionsMode(root);
        task.name = xml::text(only(root, "name"));
        task.description = xml::text(only(root, "description"));
        task.evaluator = xml::text(only(root, "evaluator"));
        for (const auto param : items(root, paramsShape)) {
            task.evaluatorParams[xml::attribute(param, paramsShape.key)] = xml::attribute(param, paramsShape.value);
        }
        task.files = files(only(root, "files"));
        task.settings = settings(only(only(root, "custom"), "waymark"));
        return task;
    }

private:
    [[nodiscard]] pugi::xml_node only(pugi::xml_node parent, const char* name) const {
        const auto child = parent.child(name);
        if (const auto second = child.next_sibling(name)) {
            m_document.fail(second, u"there is a second <%1>. Merge the two."_s.arg(QLatin1StringView(name)));
        }
        return child;
    }

    [[nodiscard]] pugi::xml_object_range<pugi::xml_named_node_iterator> items(pugi::xml_node parent,
                                                                              const MapShape& shape) const {
        return only(parent, shape.container).children(shape.item);
    }

    [[noreturn]] void refuse(pugi::xml_node element, const char* name, const QString& wanted) const {
        m_document.fail(element,
                        u"%1=\"%2\" must be %3."_s.arg(QLatin1StringView(name), xml::attribute(element, name), wanted));
    }

    [[nodiscard]] double number(pugi::xml_node element, const char* name, double least, double most) const {
        bool isNumber = false;
        const double value = xml::attribute(element, name).toDouble(&isNumber);
        if (!isNumber || std::isnan(value) || value < least || value > most) {
            refuse(element, name, u"a number from %1 to %2"_s.arg(numberText(least), numberText(most)));
        }
        return value;
    }

    [[nodiscard]] bool flag(pugi::xml_node element, const char* name) const {
        const QString value = xml::attribute(element, name).trimmed().toLower();
        if (!QStringList{{}, u"false"_s, u"0"_s, u"true"_s, u"1"_s}.contains(value)) {
            refuse(element, name, u"true or false"_s);
        }
        return value == u"true" || value == u"1";
    }

    [[nodiscard]] RegionsMode regionsMode(pugi::xml_node root) const {
        const QString value = xml::attribute(root, "protectedRegions").trimmed().toLower();
        for (const RegionsMode mode : {RegionsMode::Off, RegionsMode::Enabled, RegionsMode::Auto}) {
            if (value == regionsModeName(mode)) {
                return mode;
            }
        }
        if (!QStringList{u"off"_s, u"none"_s, u"disabled"_s, u"false"_s}.contains(value)) {
            refuse(root, "protectedRegions", u"enabled or auto, or be left out"_s);
        }
        return RegionsMode::Off;
    }

    [[nodiscard]] QString path(pugi::xml_node element) const {
        QString value = xml::attribute(element, "path");
        if (!isPlainPath(value)) {
            refuse(element, "path", u"a path inside the task's folder, with / between its parts and no . or .. part"_s);
        }
        return value;
    }

    [[nodiscard]] FileType type(pugi::xml_node element) const {
        QStringList names;
        for (const FileType each : allFileTypes) {
            names << fileTypeName(each);
            if (names.last().compare(xml::attribute(element, "type").trimmed(), Qt::CaseInsensitive) == 0) {
                return each;
            }
        }
        refuse(element, "type", u"one of "_s + names.join(u", "_s));
    }

    [[nodiscard]] QList<TaskFile> files(pugi::xml_node list) const {
        QList<TaskFile> result;
        QSet<QString> seen;
        for (const auto element : list.children("file")) {
            const TaskFile file{.type = type(element), .path = path(element), .isPublic = flag(element, "public")};
            const QString key = fileTypeName(file.type) + u'/' + file.path;
            if (seen.contains(key)) {
                m_document.fail(element, u"%1 is listed twice."_s.arg(key));
            }
            seen.insert(key);
            result << file;
        }
        return result;
    }

    [[nodiscard]] Limits limits(pugi::xml_node element) const {
        LimitNumbers numbers = numbersOf({});
        for (std::size_t index = 0; index < numbers.size(); ++index) {
            const auto [name, unit] = limitShapes[index];
            if (!element.attribute(name).empty()) {
                numbers[index] = std::llround(number(element, name, 1 / unit, unit > 1 ? 1e6 : 1e9) * unit);
            }
        }
        return limitsOf(numbers);
    }

    [[nodiscard]] TaskSettings settings(pugi::xml_node element) const {
        if (!element.attribute("version").empty() && number(element, "version", 1, 1e6) > settingsVersion) {
            m_document.fail(element, u"a newer Waymark wrote this task. Update Waymark to open it."_s);
        }
        TaskSettings result{.interpreter = xml::text(only(element, "interpreter")),
                            .limits = limits(only(element, "limits")),
                            .mainProgram = xml::text(only(element, "mainProgram"))};
        if (!result.mainProgram.isEmpty() && !isPlainPath(result.mainProgram)) {
            m_document.fail(element.child("mainProgram"), u"the main program must be a path inside a submission."_s);
        }
        for (const auto test : items(element, pointsShape)) {
            result.testPoints[xml::attribute(test, pointsShape.key)] = number(test, pointsShape.value, 0, 1e6);
        }
        for (const auto folder : items(element, foldersShape)) {
            result.stefFolders[type(folder)] = xml::attribute(folder, "path").isEmpty() ? QString() : path(folder);
        }
        return result;
    }

    const XmlDocument& m_document;
};

/// Gives an element, making it if need be. Elements are made only when there is something to put in them.
using Place = std::function<pugi::xml_node()>;

Place childPlace(const Place& parent, const char* name) {
    return [parent, name] {
        const auto element = parent();
        if (const auto found = element.child(name)) {
            return found;
        }
        // Subato's documentation has the children of <task> in this order.
        const QList<QByteArray> order{"name",  "evaluator",    "evaluatorParams", "description", "submissionModes",
                                      "files", "mimeMappings", "custom"};
        const auto later = order.contains(name) ? order.mid(order.indexOf(name)) : QList<QByteArray>();
        return xml::insert(element, name, element.find_child([&](auto node) { return later.contains(node.name()); }));
    };
}

void updateAttribute(const Place& place, const char* name, const QString& before, const QString& after) {
    if (before == after) {
        return;
    }
    if (after.isEmpty()) {
        place().remove_attribute(name);
    } else {
        xml::setAttribute(place(), name, after);
    }
}

void updateText(const Place& parent, const char* name, const QString& before, const QString& after) {
    if (before != after) {
        xml::setText(childPlace(parent, name)(), after);
    }
}

void updateMap(const Place& parent, const MapShape& shape, const TextMap& before, const TextMap& after) {
    if (before == after) {
        return;
    }
    const auto container = childPlace(parent, shape.container)();
    TextMap unwritten = after;
    for (auto item = container.child(shape.item); !item.empty();) {
        const auto current = std::exchange(item, item.next_sibling(shape.item));
        if (const QString key = xml::attribute(current, shape.key); unwritten.contains(key)) {
            xml::setAttribute(current, shape.value, unwritten.take(key));
        } else {
            xml::remove(current);
        }
    }
    for (const auto& [key, value] : unwritten.asKeyValueRange()) {
        const auto item = xml::insert(container, shape.item);
        xml::setAttribute(item, shape.key, key);
        xml::setAttribute(item, shape.value, value);
    }
}

/// `before` is in the order of the elements.
void updateFiles(const Place& root, const QList<TaskFile>& before, QList<TaskFile> after) {
    for (TaskFile& file : after) {
        file.content.clear();
    }
    if (before == after) {
        return;
    }
    auto list = childPlace(root, "files")();
    using Key = std::pair<FileType, QString>;
    QMap<Key, pugi::xml_node> kept;
    for (const TaskFile& file : std::as_const(after)) {
        kept.insert({file.type, file.path}, {});
    }
    auto element = list.child("file");
    for (const TaskFile& file : before) {
        const auto current = std::exchange(element, element.next_sibling("file"));
        if (kept.contains({file.type, file.path})) {
            kept[{file.type, file.path}] = current;
        } else {
            xml::remove(current);
        }
    }
    auto next = list.child("file");
    for (const TaskFile& file : std::as_const(after)) {
        element = kept.take({file.type, file.path});
        if (!element.empty() && element == next) {
            next = next.next_sibling("file");
        } else {
            const auto old = std::exchange(element, xml::insert(list, "file", next));
            if (!old.empty()) {
                const auto gap = std::exchange(element, list.insert_copy_after(old, element));
                list.remove_child(gap);
                xml::remove(old);
            }
        }
        xml::setAttribute(element, "public", file.isPublic ? u"true"_s : u"false"_s);
        xml::setAttribute(element, "type", fileTypeName(file.type));
        xml::setAttribute(element, "path", file.path);
    }
}

/// The task's files, and those that are missing in the places that they had.
QList<TaskFile> filesToList(const Task& task, const QList<TaskFile>& before) {
    QList<TaskFile> files = task.files;
    for (const TaskFile& file : task.missingFiles) {
        if (task.file(file.type, file.path) == nullptr) {
            files.insert(std::clamp<qsizetype>(before.indexOf(file), 0, files.size()), file);
        }
    }
    return files;
}

TextMap pointsText(const TaskSettings& settings) {
    TextMap result;
    for (const auto& [test, points] : settings.testPoints.asKeyValueRange()) {
        result[test] = numberText(points);
    }
    return result;
}

TextMap foldersText(const TaskSettings& settings) {
    TextMap result;
    for (const auto& [type, folder] : settings.stefFolders.asKeyValueRange()) {
        result[fileTypeName(type)] = folder;
    }
    return result;
}

void updateSettings(const Place& root, const TaskSettings& before, const TaskSettings& after) {
    if (before == after) {
        return;
    }
    const Place settings = childPlace(childPlace(root, "custom"), "waymark");
    xml::setAttribute(settings(), "version", QString::number(settingsVersion));
    updateText(settings, "interpreter", before.interpreter, after.interpreter);
    updateText(settings, "mainProgram", before.mainProgram, after.mainProgram);
    for (std::size_t index = 0; index < limitShapes.size(); ++index) {
        const auto text = [index](const Limits& limits) {
            const auto number = numbersOf(limits)[index];
            return number == numbersOf({})[index] ? QString()
                                                  : numberText(static_cast<double>(number) / limitShapes[index].unit);
        };
        updateAttribute(childPlace(settings, "limits"), limitShapes[index].name, text(before.limits),
                        text(after.limits));
    }
    updateMap(settings, pointsShape, pointsText(before), pointsText(after));
    updateMap(settings, foldersShape, foldersText(before), foldersText(after));
}

} // namespace

Task readMeta(const QByteArray& xml, const QString& fileName) {
    const XmlDocument document(xml, fileName);
    Task task = MetaReader(document).task();
    task.loadedMeta = xml;
    return task;
}

QByteArray writeMeta(const Task& task) {
    const QString fileName = u"meta.xml"_s;
    const QByteArray original =
        task.loadedMeta.isEmpty() ? "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<task/>\n"_ba : task.loadedMeta;
    XmlDocument document(original, fileName);
    const Task before = MetaReader(document).task();
    const QByteArray unedited = document.toBytes();

    const Place root = [&] { return document.root(); };
    const auto attemptsText = [](int attempts) { return attempts == 0 ? QString() : QString::number(attempts); };
    updateAttribute(root, "trackingId", before.trackingId, task.trackingId);
    updateAttribute(root, "lang", before.language, task.language);
    updateAttribute(root, "attempts", attemptsText(before.attempts), attemptsText(task.attempts));
    updateAttribute(root, "protectedRegions", regionsModeName(before.regionsMode), regionsModeName(task.regionsMode));
    updateText(root, "name", before.name, task.name);
    updateText(root, "evaluator", before.evaluator, task.evaluator);
    updateMap(root, paramsShape, before.evaluatorParams, task.evaluatorParams);
    updateText(root, "description", before.description, task.description);
    updateFiles(root, before.files, filesToList(task, before.files));
    updateSettings(root, before.settings, task.settings);

    const QByteArray edited = document.toBytes();
    return edited == unedited ? original : readMeta(edited, fileName).loadedMeta;
}

} // namespace waymark
