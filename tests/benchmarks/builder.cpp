// Times edits in the Reference page, from the command to the repainted verdicts, in a tree of 2,000 annotations on a
// real run of about 5 million observations. Pass another count of passes for each test to change the run's size.

#include "core/authoring/pointing.h"
#include "tests/support/annotations.h"
#include "tests/support/private_home.h"
#include "tests/support/timing.h"
#include "ui/builder/annotation_edits.h"
#include "ui/builder/annotation_tree.h"
#include "ui/builder/offers.h"
#include "ui/builder/reviewer.h"
#include "ui/document/document.h"
#include "ui/document/reference_edits.h"
#include "ui/document/runs.h"
#include "ui/reference/reference_page.h"

using namespace waymark;
using namespace waymark::ui;

namespace {

constexpr int testCount = 20;
constexpr int statesPerTest = 99;
constexpr int repeats = 31;

Task walkingTask(int passes) {
    const QByteArray solution =
        "def walk(x, n):\n    for i in range(n):\n        x = (x * 75 + 74) % 65537\n    return x\n";
    QByteArray tests = "import unittest\nfrom walk import walk\n\nclass Test(unittest.TestCase):\n";
    for (int test = 0; test < testCount; ++test) {
        tests += QString("    def test_%1(self):\n        walk(%1, %2)\n").arg(test).arg(passes).toUtf8();
    }
    return {.language = "python",
            .files = {{FileType::Solution, "walk.py", solution}, {FileType::Test, "test_walk.py", tests, true}},
            .samples = {{"same", true, {{"walk.py", solution}}}}};
}

Reference firstStates() {
    Reference reference;
    for (int test = 0; test < testCount; ++test) {
        test::Annotations states;
        for (int x = test; states.size() < statesPerTest;) {
            x = (x * 75 + 74) % 65537;
            states.push_back(test::value(std::to_string(x), fairScope("test_" + std::to_string(test))));
        }
        reference.annotations.push_back(test::before(states, Occurrences::Any));
    }
    return reference;
}

} // namespace

int main(int argc, char** argv) {
    const test::PrivateHome home;
    const QApplication application(argc, argv);
    applyTheme(Theme::Light);
    Document document(walkingTask(QApplication::arguments().value(1, "42000").toInt()));
    Runs runs(document);
    ReferencePage page(document, runs);
    page.resize(1366, 768);
    page.show();
    page.showRun("samples/pass/same");
    const auto* reviewer = page.findChild<Reviewer*>();
    auto* tree = page.findChild<AnnotationTree*>();
    test::waitWhile([&] { return runs.isBusy() || reviewer->isBusy(); });
    const SharedRun run = runs.run("samples/pass/same");
    if (!run) {
        std::cerr << runs.error("samples/pass/same").toStdString() << '\n';
        return 1;
    }
    std::cout << run->footprint().stepCount() << " observations\n";

    const auto measure = [&](const char* what, int times, const std::function<void(int)>& edit) {
        test::measure(what, times, edit, [&] { return reviewer->isBusy(); });
    };

    ReferenceId reference = 0;
    measure("first evaluation (in background)", 1,
            [&](int) { reference = addReference(document, "walk", firstStates()); });
    const auto order = [&](int row) { return document.references().childrenOf(reference, 0)[row % testCount].id; };
    const auto state = [&](int row) { return document.references().childrenOf(reference, order(0))[row].id; };
    measure("select", repeats, [&](int i) { tree->select({state(i)}); });
    measure("type a message", repeats, [&](int i) {
        editOptions(document, {}, {state(3)}, [&](Annotation& each) { each.failureMessage = std::to_string(i); });
    });
    measure("type a value that is never seen", repeats, [&](int i) {
        editOptions(document, {}, {state(3)}, [&](Annotation& each) {
            valueQuery(each.kind)->expected = Literal::parse(std::to_string(70000 + i));
        });
    });
    measure("undo", repeats, [&](int) { document.undoStack().undo(); });
    measure("move", repeats, [&](int i) { moveAnnotations(document, {state(i + 1)}, {reference, order(0), 0}); });
    measure("delete", repeats, [&](int) { removeAnnotations(document, {}, {state(0)}); });
    measure("wrap an order of 99", testCount,
            [&](int i) { wrapAnnotations(document, {order(i)}, kindInfo(AndAnnotation{})); });
    measure("select all", 1, [&](int) { tree->selectAll(); });
    // Top-level annotations each have points and a line of feedback to work out.
    while (document.references().childrenOf(reference, 0).size() < testCount * (statesPerTest - 2)) {
        const auto topLevel = document.references().childrenOf(reference, 0);
        unwrapAnnotation(document, std::ranges::max_element(topLevel, {}, depth)->id);
    }
    measure("type a message, all at top level", repeats, [&](int i) {
        editOptions(document, {}, {order(0)}, [&](Annotation& each) { each.failureMessage = std::to_string(i); });
    });
    measure("move, all at top level", repeats,
            [&](int i) { moveAnnotations(document, {order(1 + i % 9)}, {reference, 0, 0}); });
    measure("point at a loop, in every test", repeats,
            [&](int) { (void)offersFor({run, PointedLine{0, 3}}, runs).front().make(); });
}
