// Times the way from an edit of a template to its regions, and the tamper check. See docs/speed.md.
//
// usage: regions_benchmark [LINES]

#include "core/regions/region_finder.h"
#include "core/regions/tamper_check.h"

#include <QCoreApplication>
#include <QElapsedTimer>

#include <algorithm>
#include <cstdio>
#include <functional>

using namespace waymark;

namespace {

constexpr int linesPerMethod = 10;
constexpr int testedEvery = 5;
constexpr int rounds = 21;

Task largeTask(int lines) {
    QString code = "import java.util.*;\n\npublic class Large {\n";
    QString test = "import static org.junit.Assert.*;\n\npublic class LargeTest {\n";
    for (int method = 0; method < lines / linesPerMethod; ++method) {
        code += QString(R"(    /** Adds up the multiples. */
    public int sum%1(List<Integer> items, int step) {
        int total = 0;
        for (int item : items) {
            total += item % step == 0 ? item : 0;
        }
        return total;
    }
    private int last%1;

)")
                    .arg(method);
        if (method % testedEvery == 0) {
            test += QString("    @org.junit.Test public void sums%1() {\n"
                            "        assertEquals(2, new Large().sum%1(java.util.List.of(1, 2), 2));\n    }\n")
                        .arg(method);
        }
    }
    return {.language = "java",
            .regionsMode = RegionsMode::Auto,
            .files = {{FileType::Template, "Large.java", code.toUtf8() + "}\n"},
                      {FileType::Solution, "Large.java", code.toUtf8() + "}\n"},
                      {FileType::Test, "LargeTest.java", test.toUtf8() + "}\n"}}};
}

void measure(const char* name, int count, const std::function<void(int)>& work) {
    std::vector<double> times;
    for (int round = 0; round < count; ++round) {
        QElapsedTimer timer;
        timer.start();
        work(round);
        times.push_back(static_cast<double>(timer.nsecsElapsed()) / 1e6);
    }
    std::ranges::sort(times);
    std::printf("%-36s median %8.1f ms   worst %8.1f ms\n", name, times[times.size() / 2], times.back());
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    const Task task = largeTask(QCoreApplication::arguments().value(1, "5000").toInt());
    const RegionFinder finder;
    Regions regions;
    measure("First regions, starting the JVM", 1, [&](int) { regions = finder.find(task).value(); });

    const auto measureEdit = [&](const char* name, FileType type, const QByteArray& after, const QString& typed) {
        measure(name, rounds, [&](int round) {
            Task edited = task;
            QByteArray& content = std::ranges::find(edited.files, type, &TaskFile::type)->content;
            content.insert(content.indexOf(after) + after.size(), typed.arg(round).toUtf8());
            std::ignore = finder.find(edited);
        });
    };
    measureEdit("Edit of a declaration", FileType::Template, "last0;", " int more%1;");
    measureEdit("Edit of a heading that a test uses", FileType::Template, "int step", "%1");
    measureEdit("Edit of a test", FileType::Test, "2));", " new Large().sum%1(null, 1);");
    // Another method each time, since one new name that no test knows is as good as another.
    measure("Edit of a name that a test uses", rounds, [&](int round) {
        Task edited = task;
        const QByteArray name = "sum" + QByteArray::number(round * testedEvery);
        edited.files.first().content.replace(name + '(', name + "x(");
        std::ignore = finder.find(edited);
    });
    std::ignore = finder.find(task);
    measureEdit("Edit in a body", FileType::Template, "total = 0;", " if (step > %1) {");

    const TamperCheck check(regions);
    const FileMap submission = task.contents(FileType::Solution);
    measure("Tamper check", rounds, [&](int) { std::ignore = check.violations(submission); });
}
