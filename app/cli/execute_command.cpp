#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/inputs.h"
#include "core/conversions.h"
#include "core/footprint/footprint_file.h"
#include "core/grading/parallel.h"
#include "core/python/runner/script.h"
#include "core/task/files.h"

#include <QDir>
#include <QElapsedTimer>
#include <QJsonObject>

#include <future>
#include <thread>

using namespace Qt::StringLiterals;

namespace waymark::cli {
namespace {

/// What is reported of a run. The footprint itself is let go, so that many programs need no more memory than a few.
struct Execution {
    QString program;
    QString savedAs;
    Status status = Status::Ok;
    bool isWhole = true;
    qint64 observations = 0;
    qint64 values = 0;
    double seconds = 0;
    std::string output;
    std::string errorOutput;
    std::vector<std::string> errors;
};

Execution execute(const QString& program, const QString& saveAs, const Limits& limits, const RunOptions& runOptions) {
    const ScriptRun run = runScript(readScript(program), limits, runOptions).value();
    const Footprint& footprint = run.footprint;
    Execution execution{.program = program,
                        .savedAs = saveAs,
                        .status = footprint.status,
                        .isWhole = footprint.gaps.empty(),
                        .seconds = run.seconds,
                        .output = printedText(footprint),
                        .errorOutput = printedText(footprint, true),
                        .errors = errorsOf(footprint)};
    if (!saveAs.isEmpty()) {
        QElapsedTimer timer;
        timer.start();
        saveFootprint(footprint, toPath(saveAs));
        execution.seconds += static_cast<double>(timer.nsecsElapsed()) / 1e9;
    }
    std::vector<bool> isSeen(footprint.values.size());
    for (Step step = 0; step < footprint.stepCount(); ++step) {
        if (isValueKind(footprint.siteAt(step).kind)) {
            const ValueId value = footprint.observations[step].value;
            ++execution.observations;
            execution.values += isSeen[value] ? 0 : 1;
            isSeen[value] = true;
        }
    }
    return execution;
}

/// A class's programs often share a name, and are then told apart by their folders.
QStringList footprintFiles(const ExecuteOptions& options) {
    QStringList stems;
    QStringList stemsInFolders;
    for (const QString& program : options.programs) {
        const QFileInfo file(program);
        stems << file.completeBaseName();
        stemsInFolders << file.absoluteDir().dirName() + u'-' + stems.last();
    }
    const QStringList& names = stems.removeDuplicates() == 0 ? stems : stemsInFolders;
    QStringList files = destinationFiles(options.destination, names, toQString(footprintExtension));
    for (const QString& file : std::as_const(files)) {
        if (QFileInfo(file).size() > 0 && !isFootprintFile(toPath(file))) {
            failAt(file, u"this file is no footprint, so it will not be replaced."_s);
        }
    }
    return files;
}

QJsonObject toJson(const Execution& execution) {
    QJsonObject object{{u"program"_s, execution.program},
                       {u"status"_s, toQString(name(execution.status))},
                       {u"observations"_s, execution.observations},
                       {u"values"_s, execution.values},
                       {u"whole"_s, execution.isWhole},
                       {u"seconds"_s, execution.seconds},
                       {u"stdout"_s, toQString(execution.output)},
                       {u"stderr"_s, toQString(execution.errorOutput)},
                       {u"errors"_s, jsonTexts(execution.errors)}};
    if (!execution.savedAs.isEmpty()) {
        object[u"footprint"_s] = execution.savedAs;
    }
    return object;
}

void print(const Console& out, const Execution& execution) {
    const bool isOk = execution.status == Status::Ok;
    out.line({isOk ? tick() : cross(),
              {execution.program, Tone::Strong},
              "  ",
              {name(execution.status), isOk ? Tone::Good : Tone::Bad},
              {u"  %1 of %2 in %3 s"_s.arg(counted(execution.observations, u"observation"_s),
                                           counted(execution.values, u"value"_s),
                                           QString::number(execution.seconds, 'f', 3)),
               Tone::Faint}});
    const Console details = out.indented();
    for (std::string_view printed : {std::string_view(execution.output), std::string_view(execution.errorOutput)}) {
        if (!printed.empty()) {
            printed.remove_suffix(printed.ends_with('\n') ? 1 : 0);
            details.line({printed});
        }
    }
    for (const std::string& error : execution.errors) {
        details.line({{error, Tone::Bad}});
    }
    if (!execution.isWhole) {
        details.line({{u"Some values went unrecorded: it ran over its budget, or it used no_tracing."_s, Tone::Faint}});
    }
    if (!execution.savedAs.isEmpty()) {
        details.line({{u"Saved "_s + execution.savedAs, Tone::Faint}});
    }
}

} // namespace

ExitStatus executeCommand(const ExecuteOptions& options, const RunOptions& runOptions) {
    const QStringList files = options.destination.isEmpty() ? QStringList() : footprintFiles(options);
    std::vector<std::packaged_task<Execution()>> jobs;
    std::vector<std::future<Execution>> executions;
    for (qsizetype index = 0; index < options.programs.size(); ++index) {
        jobs.emplace_back([&, index] {
            return execute(options.programs[index], files.value(index), limitsWithTimeout(options.timeoutSeconds),
                           runOptions);
        });
        executions.push_back(jobs.back().get_future());
    }
    const std::jthread runner([&](const std::stop_token& stop) {
        if (options.parallel) {
            forEachInParallel(std::ssize(jobs), [&](qsizetype index, const std::stop_token&) { jobs[index](); }, stop);
            return;
        }
        for (auto job = jobs.begin(); job != jobs.end() && !stop.stop_requested(); ++job) {
            (*job)();
        }
    });

    bool allOk = true;
    QJsonArray list;
    for (auto& future : executions) {
        const Execution execution = future.get();
        allOk = allOk && execution.status == Status::Ok;
        if (options.json) {
            list << toJson(execution);
        } else {
            print(Console::out(), execution);
        }
    }
    if (options.json) {
        Console::out().json(list.size() == 1 ? QJsonDocument(list.first().toObject()) : QJsonDocument(list));
    }
    return allOk ? ExitStatus::Success : ExitStatus::Negative;
}

} // namespace waymark::cli
