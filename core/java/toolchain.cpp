#include "core/java/toolchain.h"

#include "core/process/sandbox.h"
#include "core/task/files.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QVersionNumber>

using namespace Qt::StringLiterals;

namespace waymark {
namespace {

constexpr int oldestJdk = 17;

Jdk jdkAt(const QString& folder) {
    const QDir home(QFileInfo(folder).canonicalFilePath());
    if (!QFileInfo::exists(folder + u"/bin/javac"_s) || !home.exists(u"bin/java"_s) || !home.exists(u"release"_s)) {
        failAt(folder, u"this is not the folder of a JDK."_s);
    }
    static const QRegularExpression versionLine(uR"re(JAVA_VERSION="([^"]*)")re"_s);
    const QString release = QString::fromUtf8(readWholeFile(home.filePath(u"release"_s)));
    Jdk jdk{.home = home.path(), .version = versionLine.match(release).captured(1), .visiblePaths = {home.path()}};
    if (QVersionNumber::fromString(jdk.version).majorVersion() < oldestJdk) {
        failAt(folder, u"this JDK is of version %1."_s.arg(jdk.version));
    }
    if (const QFileInfo settings(home.filePath(u"lib/jvm.cfg"_s)); settings.isSymLink()) {
        jdk.visiblePaths << settings.canonicalPath();
    }
    return jdk;
}

struct LibraryShape {
    QString package;
    QString jars;
};

LibraryShape shapeOf(JavaLibrary library) {
    switch (library) {
    case JavaLibrary::JUnit4: return {u"junit4"_s, u"junit4 hamcrest"_s};
    case JavaLibrary::JUnit5:
        return {u"junit5"_s,
                u"junit-jupiter-api junit-jupiter-params junit-jupiter-engine junit-platform-commons "
                u"junit-platform-engine junit-platform-launcher opentest4j apiguardian-api univocity-parsers"_s};
    case JavaLibrary::Asm: break;
    }
    return {u"libasm-java"_s, u"asm asm-tree asm-analysis asm-commons"_s};
}

} // namespace

Jdk findJdk() {
    QStringList homes{qEnvironmentVariable("WAYMARK_JDK")};
    if (homes.first().isEmpty()) {
        const QString javac = QFileInfo(QStandardPaths::findExecutable(u"javac"_s)).canonicalFilePath();
        homes = {qEnvironmentVariable("JAVA_HOME"), javac.section(u'/', 0, -3)};
        if (const QString system = u"/usr/lib/jvm/default-java"_s; QFileInfo::exists(system)) {
            homes << system;
        }
        homes.removeAll(QString());
    }
    std::string firstCause;
    for (const QString& home : std::as_const(homes)) {
        try {
            return jdkAt(home);
        } catch (const Error& error) {
            firstCause = firstCause.empty() ? error.what() + std::string(" ") : firstCause;
        }
    }
    throw Error(firstCause + "Java tasks need a JDK of version " + std::to_string(oldestJdk) +
                " or later. Install the package default-jdk-headless, or set WAYMARK_JDK to a JDK's folder.");
}

QStringList libraryJars(JavaLibrary library) {
    const QDir folder(installedPath(u"java/libraries"_s));
    const LibraryShape shape = shapeOf(library);
    QStringList jars = shape.jars.split(u' ');
    for (QString& jar : jars) {
        jar = folder.absoluteFilePath(jar + u".jar"_s);
        if (!QFileInfo::exists(jar)) {
            failAt(jar, u"this library is missing. Install the package %1."_s.arg(shape.package));
        }
    }
    return jars;
}

bool isJar(const QString& path) {
    return path.endsWith(u".jar", Qt::CaseInsensitive);
}

QString installedJar(const QString& name) {
    return installedPath(u"java/%1.jar"_s.arg(name));
}

QString annotationsJar() {
    return installedJar(u"annotations"_s);
}

QStringList taskClassPath() {
    QStringList jars{annotationsJar()};
    for (const JavaLibrary library : {JavaLibrary::JUnit4, JavaLibrary::JUnit5}) {
        try {
            jars << libraryJars(library);
        } catch (const Error&) {
            continue; // The compiler reports it to the tasks that need it.
        }
    }
    return jars;
}

} // namespace waymark
