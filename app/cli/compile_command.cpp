#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/inputs.h"
#include "core/annotation/reference_json.h"
#include "core/conversions.h"
#include "core/task/files.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace waymark::cli {
namespace {

/// A data file may well have the script's name, and a newer reference cannot be made again.
void requireReplaceable(const QString& file) {
    try {
        if (QFileInfo(file).size() > 0) {
            std::ignore = loadReference(toPath(file));
        }
    } catch (const Error&) {
        failAt(file,
               u"this file is no reference that Waymark can read, so it will not be replaced. Name another with -d."_s);
    }
}

} // namespace

ExitStatus compileCommand(const CompileOptions& options, const RunOptions& runOptions) {
    const std::vector<Reference> references = readReferences(options.source, options.name, runOptions);
    if (options.json) {
        QJsonArray list;
        for (const Reference& reference : references) {
            list << QJsonDocument::fromJson(QByteArray::fromStdString(referenceToJson(reference))).object();
        }
        Console::out().json(QJsonDocument(list));
        return ExitStatus::Success;
    }
    QStringList names;
    for (const Reference& reference : references) {
        names << QString::fromStdString(reference.name);
    }
    const QStringList files =
        destinationFiles(options.destination.isEmpty() ? u"."_s : options.destination, names, u".json"_s);
    std::ranges::for_each(files, requireReplaceable);
    for (qsizetype index = 0; index < files.size(); ++index) {
        const Reference& reference = references[index];
        writeWholeFile(files[index], QByteArray::fromStdString(referenceToJson(reference)));
        Console::out().line({"Wrote ",
                             {files[index], Tone::Strong},
                             " with ",
                             counted(std::ssize(reference.annotations), u"annotation"_s),
                             "."});
    }
    return ExitStatus::Success;
}

} // namespace waymark::cli
