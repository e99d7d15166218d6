#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/problem_output.h"
#include "core/regions/region_finder.h"
#include "core/task/task_folder.h"

#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace waymark::cli {
namespace {

constexpr qsizetype listedUses = 3;

QJsonObject toJson(const Element& element) {
    QJsonArray uses;
    for (const TestUse& use : element.usedBy) {
        uses << QJsonObject{{u"path"_s, use.path}, {u"line"_s, use.line}};
    }
    return {{u"name"_s, element.name},
            {u"kind"_s, elementKindName(element.kind)},
            {u"parameters"_s, QJsonArray::fromStringList(element.parameters)},
            {u"line"_s, element.line},
            {u"origin"_s, regionOriginName(element.origin)},
            {u"enableBody"_s, element.options.enableBody},
            {u"enableComponents"_s, element.options.enableComponents},
            {u"usedBy"_s, uses}};
}

QJsonObject toJson(const TemplateRegions& file) {
    QJsonArray elements;
    for (const Element& element : file.elements) {
        if (element.origin != RegionOrigin::Unprotected) {
            elements << toJson(element);
        }
    }
    QJsonArray readOnly;
    for (const TextRange& range : file.readOnly) {
        readOnly.append(QJsonArray{range.start, range.end});
    }
    return {{u"path"_s, file.path}, {u"elements"_s, elements}, {u"readOnly"_s, readOnly}};
}

QJsonObject toJson(const Regions& regions, RegionsMode mode) {
    QJsonArray files;
    for (const TemplateRegions& file : regions.files) {
        files << toJson(file);
    }
    return {{u"mode"_s, mode == RegionsMode::Off ? u"off"_s : regionsModeName(mode)},
            {u"files"_s, files},
            {u"problems"_s, problemsJson(regions.problems)}};
}

QString whatIsLocked(const Element& element) {
    if (element.isInLockedBody && element.origin != RegionOrigin::Manual) {
        return u"in a locked body"_s;
    }
    if (element.origin == RegionOrigin::Ignored) {
        return u"free"_s;
    }
    QStringList freed;
    if (element.options.enableComponents && element.components) {
        freed << u"components"_s;
    }
    if (element.options.enableBody && element.body) {
        freed << u"body"_s;
    }
    return freed.isEmpty() ? u"locked"_s : freed.join(u" and "_s) + u" free"_s;
}

QString whoUses(const Element& element) {
    QStringList places;
    for (qsizetype index = 0; index < std::min(element.usedBy.size(), listedUses); ++index) {
        const TestUse& use = element.usedBy[index];
        const bool isSameFile = index > 0 && element.usedBy[index - 1].path == use.path;
        places << (isSameFile ? QString() : use.path + u':') + QString::number(use.line);
    }
    const qsizetype more = element.usedBy.size() - places.size();
    return places.join(u", "_s) + (more > 0 ? u" and %1 more"_s.arg(more) : QString());
}

void printListing(const Console& out, const TemplateRegions& file) {
    QList<std::pair<const Element*, QString>> rows;
    qsizetype nameWidth = 0;
    qsizetype lockWidth = 0;
    for (const Element& element : file.elements) {
        if (element.origin != RegionOrigin::Unprotected) {
            const QString owner = element.name.section(u'.', 0, -2);
            rows.append({&element, (owner.isEmpty() ? QString() : owner + u'.') + element.label()});
            nameWidth = std::max(nameWidth, rows.last().second.size());
            lockWidth = std::max(lockWidth, whatIsLocked(element).size());
        }
    }
    out.line({{file.path, Tone::Strong}, {rows.isEmpty() ? "  nothing is protected" : "", Tone::Faint}});
    for (const auto& [element, name] : std::as_const(rows)) {
        const QString uses = whoUses(*element);
        out.line({{u"%1  "_s.arg(element->line, 5), Tone::Faint},
                  regionOriginName(element->origin).leftJustified(9),
                  elementKindName(element->kind).leftJustified(13),
                  name.leftJustified(nameWidth + 2),
                  whatIsLocked(*element).leftJustified(uses.isEmpty() ? 0 : lockWidth + 2),
                  {uses, Tone::Faint}});
    }
}

void printListing(const Console& out, const Regions& regions, RegionsMode mode) {
    if (mode == RegionsMode::Off) {
        out.line({"Protected regions are off. For a Java task, set protectedRegions to enabled or auto in meta.xml."});
    } else {
        for (const TemplateRegions& file : regions.files) {
            printListing(out, file);
        }
    }
    printProblems(out, regions.problems);
}

} // namespace

ExitStatus regionsCommand(const RegionsOptions& options, const SandboxOptions& sandbox) {
    const Task task = loadTask(options.task);
    const Regions regions = RegionFinder(sandbox).find(task).value();
    if (options.json) {
        Console::out().json(QJsonDocument(toJson(regions, task.regionsMode)));
    } else {
        printListing(Console::out(), regions, task.regionsMode);
    }
    return regions.problems.isEmpty() ? ExitStatus::Success : ExitStatus::Negative;
}

} // namespace waymark::cli
