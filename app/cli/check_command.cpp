#include "app/cli/commands.h"
#include "app/cli/explanation.h"
#include "app/cli/inputs.h"
#include "core/annotation/report.h"
#include "core/conversions.h"
#include "core/footprint/footprint_file.h"
#include "core/notebook/notebook.h"
#include "core/python/runner/code_sandbox.h"
#include "core/python/runner/script.h"
#include "core/task/files.h"

#include <QFileInfo>
#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace waymark::cli {
namespace {

Footprint footprintOf(const CheckOptions& options, const RunOptions& runOptions) {
    if (isFootprintFile(toPath(options.run)) || options.run.endsWith(toQString(footprintExtension))) {
        return loadFootprint(toPath(options.run));
    }
    // A program gets the files beside it that it names, and it may name the reference.
    Script script = readScript(options.run);
    const QByteArray reference = readWholeFile(options.reference);
    script.files.removeIf([&](FileMap::iterator file) { return file.key() != script.main && *file == reference; });
    return runScript(script, limitsWithTimeout(options.timeoutSeconds), runOptions).value().footprint;
}

/// A result and a reference are easily given the same name.
void requireNoWork(const QString& destination) {
    const QFileInfo file(destination);
    if (!file.isFile() || file.size() == 0) {
        return;
    }
    if (isPythonProgram(destination) || isFootprintFile(toPath(destination)) ||
        QJsonDocument::fromJson(readWholeFile(destination)).object().contains(u"annotations")) {
        failAt(destination, u"this file is a program, a footprint or a reference, so it will not be replaced."_s);
    }
}

QJsonDocument checkJson(std::span<const Reference> references, std::span<const ReferenceResult> results,
                        Evaluator& evaluator, bool passed) {
    QJsonArray list;
    for (std::size_t index = 0; index < results.size(); ++index) {
        const std::string text = resultJson(references[index], results[index], evaluator);
        list << QJsonDocument::fromJson(QByteArray::fromStdString(text)).object();
    }
    return QJsonDocument({{u"passed"_s, passed},
                          {u"status"_s, toQString(name(evaluator.footprint().status))},
                          {u"errors"_s, jsonTexts(errorsOf(evaluator.footprint()))},
                          {u"references"_s, list}});
}

/// On standard error, which leaves the report as it is for scripts and for students.
void explainToInstructor(std::span<const Reference> references, std::span<const ReferenceResult> results,
                         Evaluator& evaluator) {
    const Console err = Console::err();
    if (const Footprint& footprint = evaluator.footprint(); footprint.status != Status::Ok) {
        err.line({"\nThe run ended with status ", {name(footprint.status), Tone::Bad}, ":"});
        for (const std::string& error : errorsOf(footprint)) {
            err.indented().line({error});
        }
    }
    for (std::size_t index = 0; index < results.size(); ++index) {
        if (!results[index].satisfied) {
            err.line({"\nWhy ", {results[index].displayName, Tone::Strong}, " is not satisfied:"});
            print(err.indented(), explainUnmet(references[index], results[index], evaluator));
        }
    }
}

} // namespace

ExitStatus checkCommand(const CheckOptions& options, RunOptions runOptions) {
    requireNoInput(options.destination, {options.reference, options.run});
    requireNoWork(options.destination);
    const std::vector<Reference> references = readReferences(options.reference, {}, runOptions);
    runOptions.sandbox.hiddenPaths << QFileInfo(options.reference).absoluteFilePath();
    const Footprint footprint = footprintOf(options, runOptions);

    const FootprintIndex index(footprint);
    Evaluator evaluator(index, sandboxedCodeRunner(runOptions));
    std::vector<ReferenceResult> results;
    results.reserve(references.size());
    for (const Reference& reference : references) {
        results.push_back(evaluator.evaluate(reference, options.group.toStdString()));
    }
    const bool passed = footprint.status == Status::Ok && std::ranges::any_of(results, &ReferenceResult::satisfied);

    if (!options.destination.isEmpty()) {
        writeWholeFile(options.destination, options.json ? checkJson(references, results, evaluator, passed).toJson()
                                                         : QByteArray::fromStdString(textReport(results) + '\n'));
    } else if (options.json) {
        Console::out().json(checkJson(references, results, evaluator, passed));
    } else {
        Console::out().line({textReport(results)});
    }
    if (!passed && !options.json) {
        explainToInstructor(references, results, evaluator);
    }
    return passed ? ExitStatus::Success : ExitStatus::Negative;
}

} // namespace waymark::cli
