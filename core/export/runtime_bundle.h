#pragma once

#include "core/export/package.h"

namespace waymark {

/// Waymark's command-line program with all that it needs on Ubuntu 22.04, under the paths of an installation.
///
/// The program runs on its own loader and C library, bin/loader and lib/program. The warden is static. The modules
/// for Python and Java use the system's C and C++ libraries. Throws an Error if they need newer ones, or another
/// processor.
[[nodiscard]] QList<PackageEntry> runtimeBundle(bool withPython, bool withJava);

/// What the dynamic loader finds for a binary.
struct Linkage {
    QString loader;
    /// The paths of all the libraries that it loads, by the names under which they are asked for.
    QMap<QString, QString> libraries;
    /// The symbol versions that it and each of those need, such as GLIBC_2.34, by path.
    QMap<QString, QStringList> versions;

    /// From the output of `ldd -v`. Throws an Error if a library is missing.
    [[nodiscard]] static Linkage parse(const QString& text);
    /// Throws an Error if the binary, or a library that goes with it, needs a version that Ubuntu 22.04 lacks.
    void requireFit() const;
};

} // namespace waymark
