#include "core/export/runtime_bundle.h"

#include "core/python/runner/interpreter.h"
#include "core/task/files.h"

#include <QDir>
#include <QDirIterator>
#include <QProcess>
#include <QRegularExpression>
#include <QSysInfo>
#include <QVersionNumber>

using namespace Qt::StringLiterals;

namespace waymark {
namespace {

/// Those that a process can have only one of, so that Python's extensions must use the system's.
bool isSystemLibrary(const QString& path) {
    static const QRegularExpression name(uR"((\A|/)(lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so|ld-linux)[^/]*\z)"_s);
    return path.contains(name);
}

bool isOnPlatform(const QString& version) {
    // Ubuntu 22.04 has glibc 2.35, and the libraries of GCC 12.
    static const QMap<QString, QVersionNumber> newest{
        {u"GLIBC"_s, {2, 35}}, {u"GLIBCXX"_s, {3, 4, 30}}, {u"CXXABI"_s, {1, 3, 13}}, {u"GCC"_s, {12, 0, 0}}};
    const QString family = version.section(u'_', 0, 0);
    const QVersionNumber number = QVersionNumber::fromString(version.section(u'_', 1));
    // One without a number, such as GLIBC_ABI_DT_RELR, names a later feature.
    return !newest.contains(family) || (number.isNull() ? family != u"GLIBC" : number <= newest[family]);
}

Linkage linkageOf(const QString& binary) {
    QProcess ldd;
    ldd.setEnvironment({u"LC_ALL=C"_s, u"LD_LIBRARY_PATH="_s + qEnvironmentVariable("LD_LIBRARY_PATH")});
    ldd.start(u"ldd"_s, {u"-v"_s, binary});
    if (!ldd.waitForFinished() || ldd.exitCode() != 0) {
        failAt(binary,
               u"ldd cannot tell which libraries this needs. "_s + QString::fromUtf8(ldd.readAllStandardError()));
    }
    return Linkage::parse(QFile::decodeName(ldd.readAllStandardOutput()));
}

} // namespace

Linkage Linkage::parse(const QString& text) {
    static const QRegularExpression library(uR"(\A\t(?:(\S+) => )?(?:(/.*) \(0x\w+\)|not found)\z)"_s);
    static const QRegularExpression heading(uR"(\A\t(/.*):\z)"_s);
    static const QRegularExpression need(uR"(\A\t\t\S+ \((\S+)\))"_s);
    Linkage linkage;
    QString user;
    for (const QString& line : text.split(u'\n')) {
        if (const auto loaded = library.match(line); loaded.hasMatch()) {
            if (loaded.captured(2).isEmpty()) {
                failAt(loaded.captured(1), u"Waymark needs this library, which is missing."_s);
            }
            const bool isLoader = loaded.captured(1).isEmpty() || loaded.captured(1).startsWith(u'/');
            (isLoader ? linkage.loader : linkage.libraries[loaded.captured(1)]) = loaded.captured(2);
        } else if (const auto started = heading.match(line); started.hasMatch()) {
            user = started.captured(1);
        } else if (const auto needed = need.match(line); needed.hasMatch()) {
            linkage.versions[user] << needed.captured(1);
        }
    }
    return linkage;
}

void Linkage::requireFit() const {
    for (const auto& [path, needed] : versions.asKeyValueRange()) {
        for (const QString& version : needed) {
            if (!isSystemLibrary(path) && !isOnPlatform(version)) {
                failAt(path, u"this needs %1, which Gradescope's Ubuntu 22.04 lacks, so an autograder from this "
                             "Waymark would not run there. Export with a Waymark that was built on Debian 12."_s.arg(
                                 version));
            }
        }
    }
}

QList<PackageEntry> runtimeBundle(bool withPython, bool withJava) {
    if (QSysInfo::buildCpuArchitecture() != u"x86_64") {
        throw Error("Gradescope runs on x86-64, so an autograder from this Waymark would not run there. Export on an "
                    "x86-64 machine.");
    }
    const QString warden = installedPath(u"warden"_s);
    const QDir prefix(QDir::cleanPath(warden + u"/../../.."_s));
    QMap<QString, QString> sources;
    const auto addFolder = [&](const QString& folder) {
        for (QDirIterator file(folder, QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
            if (const QString path = file.next(); !path.contains(u"/__pycache__/")) {
                sources.insert(prefix.relativeFilePath(path), path);
            }
        }
    };
    sources.insert(prefix.relativeFilePath(warden), warden);
    if (withPython) {
        addFolder(runtimeFolder());
    }
    if (withJava) {
        addFolder(installedPath(u"java"_s));
    }
    for (const QString& path : sources.values()) {
        if (path.endsWith(u".so")) {
            const Linkage linkage = linkageOf(path);
            linkage.requireFit();
            for (const auto& [name, library] : linkage.libraries.asKeyValueRange()) {
                if (!isSystemLibrary(name)) {
                    sources.insert(u"lib/waymark/libraries/"_s + name, library); // The extensions look here first.
                }
            }
        }
    }

    const QString program = prefix.filePath(u"bin/waymark"_s);
    if (!QFileInfo::exists(program)) {
        failAt(program, u"an autograder needs this program, which is missing. Build or install Waymark again."_s);
    }
    const Linkage linkage = linkageOf(program);
    sources.insert(u"bin/waymark"_s, program);
    sources.insert(u"bin/loader"_s, linkage.loader);
    for (const auto& [name, library] : linkage.libraries.asKeyValueRange()) {
        sources.insert(u"lib/program/"_s + name, library);
    }

    QList<PackageEntry> entries;
    for (const auto& [path, source] : sources.asKeyValueRange()) {
        entries << PackageEntry{.path = path,
                                .content = readWholeFile(source),
                                .isExecutable = path.startsWith(u"bin/") || source == warden,
                                .isRuntime = true};
    }
    return entries;
}

} // namespace waymark
