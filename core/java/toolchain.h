#pragma once

#include <QStringList>

namespace waymark {

/// A JDK of version 17 or later, and what it needs in a sandbox.
struct Jdk {
    QString home;
    /// "17.0.15".
    QString version;
    /// Its home, and the configuration that Debian keeps outside it.
    QStringList visiblePaths;

    [[nodiscard]] QString java() const { return home + QStringLiteral("/bin/java"); }
};

/// The JDK in WAYMARK_JDK or, if that is not set, the first that will do of JAVA_HOME, that of `javac` on PATH and the
/// system's default. It runs nothing. Throws an Error that says how to get one.
[[nodiscard]] Jdk findJdk();

/// The libraries that Waymark takes from the system, each with all that it depends on.
enum class JavaLibrary : std::uint8_t {
    JUnit4, ///< With Hamcrest.
    JUnit5, ///< Jupiter with its parameterised tests and its engine, and the platform's launcher.
    Asm,    ///< With its tree, analysis and commons parts.
};

/// A library's jars, which lib/waymark/java/libraries links to. Throws an Error that names the package.
[[nodiscard]] QStringList libraryJars(JavaLibrary library);

/// By its suffix, in any letter case.
[[nodiscard]] bool isJar(const QString& path);

/// A jar that `waymark_jar` built, by its name without the suffix. Throws Error.
[[nodiscard]] QString installedJar(const QString& name);

/// The jar of `@ProtectedMethod` and its kin, which Java 8 can read too. Throws Error.
[[nodiscard]] QString annotationsJar();

/// What a task's source compiles against apart from its own jars: the annotations, and each JUnit that is installed.
[[nodiscard]] QStringList taskClassPath();

} // namespace waymark
