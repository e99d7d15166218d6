#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/inputs.h"
#include "core/java/java_helper.h"
#include "core/java/toolchain.h"
#include "core/python/runner/interpreter.h"
#include "core/python/runner/script.h"

#include <QJsonObject>

using namespace Qt::StringLiterals;

namespace waymark::cli {
namespace {

/// One thing that the doctor looked for.
struct Finding {
    QString name;
    bool isRequired = true;
    bool isOk = false;
    /// What was found, or what is wrong and how to mend it.
    QString detail;
};

Finding examine(const QString& name, bool isRequired, const std::function<QString()>& look) {
    try {
        return {name, isRequired, true, look()};
    } catch (const Error& error) {
        return {name, isRequired, false, QString::fromUtf8(error.what())};
    }
}

QString findLibraries(const Interpreter& interpreter) {
    QStringList missing{u"numpy"_s, u"pandas"_s, u"pytest"_s};
    missing.removeIf([&](const QString& library) { return interpreter.libraries.contains(library); });
    if (!missing.isEmpty()) {
        throw Error(
            u"%1 missing, which only some tasks need. Run `%2 -m pip install %3`, or pick another Python with "
            u"--python or WAYMARK_PYTHON."_s.arg(missing.join(u", "_s), interpreter.executable, missing.join(u' '))
                .toStdString());
    }
    return interpreter.libraries.join(u", "_s);
}

QString tryTracing(const RunOptions& runOptions) {
    const Script script{.main = u"trial.py"_s, .files = {{u"trial.py"_s, "answer = 6 * 7\n"}}};
    const Footprint footprint = runScript(script, {}, runOptions).value().footprint;
    if (!footprint.failures.empty()) {
        throw Error("A trial run failed: " + errorsOf(footprint).front());
    }
    return u"a trial run was recorded"_s;
}

QString describeJdk() {
    const Jdk jdk = findJdk();
    return u"%1 at %2"_s.arg(jdk.version, jdk.home);
}

QString findJUnit() {
    const qsizetype jars = libraryJars(JavaLibrary::JUnit4).size() + libraryJars(JavaLibrary::JUnit5).size();
    return u"4 and 5, in %1"_s.arg(counted(jars, u"jar"_s));
}

QString tryCompiler(const SandboxOptions& sandbox) {
    return u"the compiler of Java %1 answered"_s.arg(QString::fromUtf8(JavaHelper(sandbox).ask({"version"})->value(0)));
}

} // namespace

ExitStatus doctorCommand(bool json, const RunOptions& runOptions) {
    Interpreter interpreter;
    const Finding foundPython = examine(u"Python"_s, true, [&] {
        interpreter = findInterpreter(runOptions);
        return u"%1 at %2"_s.arg(interpreter.version, interpreter.executable);
    });
    const Finding sandbox = examine(u"Sandbox"_s, runOptions.sandbox.isEnabled, checkSandbox);
    QList<Finding> findings{foundPython};
    if (foundPython.isOk) {
        findings << examine(u"Libraries"_s, false, [&] { return findLibraries(interpreter); });
    }
    findings << sandbox;
    if (foundPython.isOk && (sandbox.isOk || !sandbox.isRequired)) {
        findings << examine(u"Tracing"_s, true, [&] { return tryTracing(runOptions); });
    }
    const Finding jdk = examine(u"JDK"_s, false, describeJdk);
    findings << jdk << examine(u"JUnit"_s, false, findJUnit);
    if (jdk.isOk && (sandbox.isOk || !sandbox.isRequired)) {
        findings << examine(u"Compiling"_s, false, [&] { return tryCompiler(runOptions.sandbox); });
    }

    const bool isReady =
        std::ranges::all_of(findings, [](const Finding& each) { return each.isOk || !each.isRequired; });
    if (json) {
        QJsonObject report{{u"ready"_s, isReady}};
        for (const Finding& each : std::as_const(findings)) {
            report[each.name.toLower()] =
                QJsonObject{{u"ok"_s, each.isOk}, {u"required"_s, each.isRequired}, {u"detail"_s, each.detail}};
        }
        Console::out().json(QJsonDocument(report));
    } else {
        for (const Finding& each : std::as_const(findings)) {
            const Console::Span lacking = each.isRequired ? cross() : Console::Span("! ", Tone::Doubtful);
            Console::out().line(
                {each.isOk ? tick() : lacking, {each.name.leftJustified(11), Tone::Strong}, each.detail});
        }
    }
    return isReady ? ExitStatus::Success : ExitStatus::Negative;
}

} // namespace waymark::cli
