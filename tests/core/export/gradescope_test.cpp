#include "core/export/gradescope.h"
#include "core/export/runtime_bundle.h"
#include "tests/support/errors.h"
#include "tests/support/python_task.h"
#include "tests/support/small_task.h"
#include "tests/support/temporary_folder.h"

#include <QTest>

using namespace waymark;
using namespace std::chrono_literals;

namespace {

/// As `ldd -v` prints it. The system's own C++ library is newer than the platform's, but stays behind.
QString lddText(const QString& ownNeed, const QString& libraryNeed) {
    return QString("\tlinux-vdso.so.1 (0x00007fd9)\n"
                   "\tlibgmp.so.10 => /my lib/libgmp.so.10 (0x00007fd8)\n"
                   "\tlibstdc++.so.6 => /lib/libstdc++.so.6 (0x00007fd7)\n"
                   "\t/lib64/ld-linux-x86-64.so.2 (0x00007fd6)\n\n\tVersion information:\n"
                   "\t/a/_native.so:\n\t\tlibstdc++.so.6 (%1) => /lib/libstdc++.so.6\n"
                   "\t/my lib/libgmp.so.10:\n\t\tlibc.so.6 (%2) => /lib/libc.so.6\n"
                   "\t/lib/libstdc++.so.6:\n\t\tlibc.so.6 (GLIBC_2.36) => /lib/libc.so.6\n")
        .arg(ownNeed, libraryNeed);
}

} // namespace

/// tests/autograder runs exported autograders.
class GradescopeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void holdsTheTaskWithoutWhatBelongsToThisMachine() {
        Task task = test::smallTask();
        task.settings.interpreter = "/home/ada/venv/bin/python";
        task.files << TaskFile{FileType::Misc, "requirements.txt", "sympy\n"};
        const PackageOptions options{.format = PackageFormat::Gradescope, .runOptions = test::systemPython()};
        const Package package = makePackage(task, options).value();
        QVERIFY(package == makePackage(task, options));

        FileMap files;
        QStringList scripts;
        for (const PackageEntry& entry : package.entries) {
            QVERIFY(!entry.visibleToStudents && !entry.path.contains("samples") && !entry.path.contains("__pycache__"));
            files.insert(entry.path, entry.content);
            if (entry.isExecutable && !entry.isRuntime) {
                scripts << entry.path;
                QVERIFY(entry.content.startsWith("#!/bin/bash\n") && !entry.content.contains('\r'));
            }
        }
        QCOMPARE(scripts, (QStringList{"run_autograder", "setup.sh"}));
        QCOMPARE(files["requirements.txt"], "sympy\n");
        QVERIFY(files["libraries.txt"].contains("pytest=="));
        QVERIFY(files["task/meta.xml"].contains("Total") && !files["task/meta.xml"].contains("/home/ada"));
    }

    void aJavaTaskGetsPythonOnlyForTheCodeInItsReferences() {
        const auto hasPython = [](const QByteArray& more) {
            Task task = test::pythonTask({{"Work.java", "class Work {}"}}, {});
            task.language = "java";
            task.references << TaskReference{.name = "way",
                                             .content = R"({"version": 1, "annotations": [{"kind": "not", "children": )"
                                                        R"([{"kind": "value", "value": "4")" +
                                                        more + "}]}]}"};
            const Package package = gradescopePackage(task, test::systemPython());
            return std::ranges::count(package.entries, QString("libraries.txt"), &PackageEntry::path) == 1;
        };
        QVERIFY(!hasPython(""));
        QVERIFY(hasPython(R"(, "comparison": "lambda a, b: a == b")"));
    }

    void readsWhatABinaryLoads() {
        const Linkage linkage = Linkage::parse(lddText("GLIBCXX_3.4.30", "GLIBC_2.4"));
        QCOMPARE(linkage.loader, "/lib64/ld-linux-x86-64.so.2");
        QCOMPARE(linkage.libraries.values(), (QStringList{"/my lib/libgmp.so.10", "/lib/libstdc++.so.6"}));
        linkage.requireFit();
        VERIFY_ERROR(Linkage::parse("\tlibgmp.so.10 => not found\n"), "libgmp.so.10: Waymark needs this library");
    }

    void refusesBinariesThatWouldNotRunThere() {
        const auto errorFor = [](const QString& ownNeed, const QString& libraryNeed) {
            return test::errorFrom([&] { Linkage::parse(lddText(ownNeed, libraryNeed)).requireFit(); })
                .section(',', 0, 0);
        };
        QCOMPARE(errorFor("GLIBCXX_3.4.31", "GLIBC_2.35"), "/a/_native.so: this needs GLIBCXX_3.4.31");
        QCOMPARE(errorFor("CXXABI_1.3.15", "GLIBC_2.35"), "/a/_native.so: this needs CXXABI_1.3.15");
        QCOMPARE(errorFor("GLIBCXX_3.4", "GLIBC_2.36"), "/my lib/libgmp.so.10: this needs GLIBC_2.36");
        QCOMPARE(errorFor("GLIBCXX_3.4", "GLIBC_ABI_DT_RELR"), "/my lib/libgmp.so.10: this needs GLIBC_ABI_DT_RELR");
    }

    void fitsTheLimitsToTheContainer_data() {
        QTest::addColumn<FileMap>("cgroup");
        QTest::addColumn<bool>("isSmall");
        const auto second = [](const char* memory, const char* processor) {
            return FileMap{{"memory.max", memory}, {"cpu.max", processor}};
        };
        const auto first = [](const char* memory, const char* quota) {
            return FileMap{{"memory/memory.limit_in_bytes", memory},
                           {"cpu/cpu.cfs_quota_us", quota},
                           {"cpu/cpu.cfs_period_us", "100000\n"}};
        };
        QTest::newRow("no cgroup") << FileMap() << false;
        QTest::newRow("version 2") << second("805306368\n", "50000 100000\n") << true;
        QTest::newRow("version 2, large") << second("6442450944\n", "400000 100000\n") << false;
        QTest::newRow("version 2, unlimited") << second("max\n", "max 100000\n") << false;
        QTest::newRow("version 1") << first("805306368\n", "50000\n") << true;
        QTest::newRow("version 1, unlimited") << first("9223372036854771712\n", "-1\n") << false;
    }

    void fitsTheLimitsToTheContainer() {
        QFETCH(FileMap, cgroup);
        QFETCH(bool, isSmall);
        const Limits small{.testTime = 20s, .runTime = 120s, .memoryBytes = 576 << 20, .observations = 4'026'531};
        QCOMPARE(limitsInContainer({}, test::TemporaryFolder(cgroup).path()), isSmall ? small : Limits());
    }
};

QTEST_GUILESS_MAIN(GradescopeTest)
#include "gradescope_test.moc"
