#include "app/cli/inputs.h"

#include "core/annotation/reference_json.h"
#include "core/conversions.h"
#include "core/grading/grader.h"
#include "core/python/runner/script.h"
#include "core/task/files.h"
#include "core/task/task_folder.h"

#include <QDir>

using namespace Qt::StringLiterals;

namespace waymark::cli {

std::vector<Reference> readReferences(const QString& path, const QString& name, const RunOptions& runOptions) {
    const QFileInfo file(path);
    if (file.suffix().compare(u"json", Qt::CaseInsensitive) == 0) {
        requireReadableSize(path, file.size());
        Reference reference = loadReference(toPath(path));
        if (!name.isEmpty()) {
            reference.name = name.toStdString();
        }
        return {reference};
    }
    const auto texts =
        compileReferenceScript(readReferenceSource(path), name.isEmpty() ? file.completeBaseName() : name, runOptions);
    std::vector<Reference> references;
    for (const std::string& text : texts.value()) {
        references.push_back(referenceFromJson(text, path.toStdString()));
    }
    return references;
}

Limits limitsWithTimeout(std::optional<double> seconds) {
    Limits limits;
    if (seconds) {
        limits.runTime = std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(*seconds));
    }
    return limits;
}

std::vector<std::string> errorsOf(const Footprint& footprint) {
    std::vector<std::string> errors;
    errors.reserve(footprint.failures.size());
    for (const Failure& failure : footprint.failures) {
        errors.push_back(describeFailure(footprint, failure));
    }
    return errors;
}

QStringList destinationFiles(const QString& destination, const QStringList& names, const QString& suffix) {
    if (names.size() == 1 && !destination.endsWith(u'/') && !QFileInfo(destination).isDir()) {
        return {destination};
    }
    QStringList files;
    for (const QString& name : names) {
        if (!isPlainPath(name) || name.contains(u'/')) {
            failAt(name, u"this name cannot be that of a file."_s);
        }
        files << QDir::cleanPath(QDir(destination).filePath(name + suffix));
        if (names.count(name) > 1) {
            failAt(files.last(), u"two results would go into this file. Give them different names."_s);
        }
    }
    if (!QDir().mkpath(destination)) {
        failAt(destination, u"cannot make this folder."_s);
    }
    return files;
}

void requireNoInput(const QString& output, const QStringList& inputs) {
    if (const QFileInfo file(output); file.exists()) {
        for (const QString& input : inputs) {
            if (QFileInfo(input) == file) {
                failAt(output, u"the command reads this file, and will not write over it."_s);
            }
        }
    }
}

} // namespace waymark::cli
