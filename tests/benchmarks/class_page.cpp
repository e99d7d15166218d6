// Times the Class page on a download of 3,000 distinct submissions to the insertion sort example: how long the GUI
// thread is kept busy while they run, then frames, sorting, searching and scoring again. Pass another count of
// students.

#include "ui/class/class_page.h"

#include "core/task/new_task.h"
#include "core/task/task_folder.h"
#include "tests/support/private_home.h"
#include "tests/support/timing.h"
#include "ui/builder/annotation_edits.h"
#include "ui/class/class_grid.h"
#include "ui/common/theme.h"
#include "ui/document/document.h"
#include "ui/document/runs.h"

#include <QLineEdit>
#include <QScrollBar>

#include <sys/resource.h>

using namespace waymark;
using namespace waymark::ui;

int main(int argc, char** argv) {
    const test::PrivateHome home;
    const QApplication application(argc, argv);
    applyTheme(Theme::Light);
    const int students = QApplication::arguments().value(1, "3000").toInt();
    const Task task = loadTask(exampleFolder("insertion-sort"));
    for (int student = 0; student < students; ++student) {
        const QByteArray source = task.samples[student % task.samples.size()].files.first();
        home.write(QString("class/student-%1/sorting.py").arg(student), source + "# " + QByteArray::number(student));
    }
    Document document(task);
    Runs runs(document);
    ClassPage page(document, runs);
    page.resize(1366, 768);
    page.show();
    QObject::connect(&page.session(), &ClassSession::failed, [](const QString& why) { qFatal("%s", qPrintable(why)); });
    const auto isBusy = [&] { return !page.session().isComplete(); };

    std::vector<double> gaps;
    QElapsedTimer sinceTick;
    QTimer ticker;
    ticker.callOnTimeout([&] {
        gaps.push_back(test::millisecondsOf(sinceTick));
        sinceTick.start();
    });
    sinceTick.start();
    ticker.start(std::chrono::milliseconds(5));
    test::measure("run the class", 1, [&](int) { page.session().open(home.path("class")); }, isBusy);
    ticker.stop();
    test::printTimes("a 5 ms timer meanwhile", gaps);

    auto* grid = page.findChild<ClassGrid*>();
    QScrollBar* bar = grid->verticalScrollBar();
    test::measure("scroll to another page", 200, [&](int i) { bar->setValue(bar->maximum() * (i * 37 % 200) / 200); });
    test::measure("sort", 20, [&](int i) { grid->sortByColumn(1 + (i % 8), Qt::AscendingOrder); });
    test::measure("search", 20, [&](int i) { page.findChild<QLineEdit*>()->setText(i % 2 == 0 ? "1" : ""); });
    test::measure("select all", 1, [&](int) { grid->selectAll(); });
    grid->clearSelection();
    const AnnotationId first = document.references().entries().front().reference.annotations.front().id;
    const auto setPoints = [&](int i) {
        editOptions(document, {}, {first}, [&](Annotation& each) { each.points = 9 + i; });
    };
    test::measure("edit a reference (100 ms pause)", 5, setPoints, isBusy);

    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::cout << "peak memory " << usage.ru_maxrss / 1024 << " MB\n";
}
