// Times the run views on traced runs of 5 million observations: opening, the worst frame over all zooms, and memory.
// With a footprint file as its argument it measures that one. Without, it traces each program and measures its file in
// a process of its own, so that the peak of memory is that of viewing alone.

#include "core/footprint/footprint_file.h"
#include "tests/support/traced.h"
#include "ui/common/text.h"
#include "ui/common/theme.h"
#include "ui/run/run_cursor.h"
#include "ui/run/run_viewer.h"
#include "ui/run/timeline/timeline_panel.h"
#include "ui/run/timeline/timeline_view.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QFileInfo>
#include <QProcess>
#include <QTemporaryDir>

#include <cstdio>
#include <sys/resource.h>

using namespace waymark;
using namespace waymark::ui;

namespace {

constexpr const char* insertionSort = R"(
import random

def insertion_sort(items):
    for i in range(1, len(items)):
        current = items[i]
        j = i - 1
        while j >= 0 and items[j] > current:
            items[j + 1] = items[j]
            j -= 1
        items[j + 1] = current

random.seed(1)
insertion_sort(random.sample(range(10000), 1700))
)";

constexpr const char* fibonacci = R"(
def fib(n):
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)

total = fib(28)
)";

constexpr const char* deepRecursion = R"(
def total(items, i):
    if i == len(items):
        return 0
    return items[i] + total(items, i + 1)

for _ in range(620):
    total(list(range(900)), 0)
)";

constexpr const char* wideRecursion = R"(
def visit(count, depth):
    total = 0
    for i in range(count if depth else 0):
        visit(count, depth - 1)
    return total

visit(450000, 1)
)";

constexpr const char* generator = R"(
def count(limit):
    number = 0
    while number < limit:
        yield number
        number += 1

total = 0
for number in count(650000):
    total += number
)";

/// Numbers and strings by turns.
QByteArray manyVariables() {
    QByteArray source = "def churn():\n    for i in range(10000):\n";
    for (int i = 0; i < 200; ++i) {
        const QString value = i % 4 == 3 ? "str(i + %1)" : "i * %1 % 1009";
        source += QString("        v%1 = %2\n").arg(i).arg(value.arg(i + 1)).toUtf8();
    }
    return source + "churn()\n";
}

/// Until all that `change` made stale has been painted.
double frameMilliseconds(const auto& change) {
    QElapsedTimer timer;
    timer.start();
    change();
    QApplication::processEvents();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

void measure(const QString& path) {
    applyTheme(Theme::Light);
    RunViewer viewer;
    viewer.resize(1920, 1080);
    viewer.show();
    QApplication::processEvents();
    const double opening = frameMilliseconds([&] { viewer.setRun(openRun(path)); });
    const double indexing = frameMilliseconds([&] { std::ignore = viewer.runCursor()->run()->index(); });

    // Each frame zooms or pans, and also moves the playhead, which the source and the variables follow.
    TimelineView* view = viewer.timeline()->view();
    const StepScale whole = view->scene().scale;
    std::vector<double> frames;
    for (const double place : {0.03, 0.31, 0.5, 0.77, 0.98}) {
        const double x = place * whole.width();
        for (StepScale scale = whole, before; scale != before; before = std::exchange(scale, scale.zoomed(1.4, x))) {
            frames.push_back(frameMilliseconds([&] {
                view->setScale(scale);
                viewer.runCursor()->setPlayhead(scale.stepAt(x / 2));
            }));
        }
    }
    std::ranges::sort(frames);

    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::printf("%-16s %12u %8.0f %10.0f %8zu %10.1f %9.1f %8ld\n", qPrintable(QFileInfo(path).baseName()),
                viewer.runCursor()->run()->footprint().stepCount(), opening, opening + indexing, frames.size(),
                frames[frames.size() / 2], frames.back(), usage.ru_maxrss / 1000 * 1024 / 1000);
}

} // namespace

int main(int argc, char** argv) {
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const QApplication application(argc, argv);
    if (argc > 1) {
        measure(QApplication::arguments().at(1));
        return 0;
    }

    std::printf("%-16s %12s %8s %10s %8s %10s %9s %8s\n", "program", "observations", "open ms", "search ms", "frames",
                "median ms", "worst ms", "peak MB");
    std::fflush(stdout);
    const QTemporaryDir folder;
    const std::map<QString, QByteArray> programs{
        {"insertion_sort", insertionSort}, {"fibonacci", fibonacci}, {"deep_recursion", deepRecursion},
        {"wide_recursion", wideRecursion}, {"generator", generator}, {"many_variables", manyVariables()}};
    for (const auto& [name, source] : programs) {
        const QString path = folder.filePath(name + toQString(footprintExtension));
        saveFootprint(test::traceScript(source), toPath(path));
        if (QProcess::execute(QApplication::applicationFilePath(), {path}) != 0) {
            return 1;
        }
    }
    return 0;
}
