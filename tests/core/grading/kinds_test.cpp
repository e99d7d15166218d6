// The kinds that depend on what only a real run with tests records.

#include "core/annotation/description.h"
#include "core/annotation/reference_json.h"
#include "core/footprint/footprint_file.h"
#include "core/grading/grader.h"
#include "tests/support/python_task.h"

#include <QTemporaryDir>
#include <QTest>

using namespace waymark;
using namespace waymark::test;

namespace {

const QByteArray studentsWork = R"(
from os.path import join
def unique(items):
    kept = []
    for item in items:
        if item not in kept:
            kept.append(item)
    return kept
def double(n):
    import json
    return {n + n}
unique(list(range(5000)))
)";

const QByteArray teachersTests = R"(
import pybryt, unittest
from work import double, unique
class T(unittest.TestCase):
    def test_sizes(self):
        for n in (0, 100, 200, 400, 800, 1600, 3200):
            self.assertEqual(len(unique(tuple(range(n)))), n)
    def test_blocks(self):
        for n in (10, 20, 40, 80):
            with pybryt.check_time_complexity('repeats', n):
                sorted(range(n * n))
                unique([1] * n)
    def test_one(self):
        pybryt.set_initial_conditions({'n': 5001})
        double(5001)
    def test_other(self):
        pybryt.set_initial_conditions({'n': 10002})
        double(7)
)";

/// From the members of a JSON object, with single quotes for double.
Annotation annotationFrom(const QString& members) {
    const QString json = QString("{'version': 1, 'annotations': [{%1}]}").arg(members).replace("'", "\"");
    return referenceFromJson(json.toStdString(), "r.json").annotations.front();
}

Task smallBudgetTask() {
    Task task = pythonTask({{"work.py", studentsWork}}, {{"test_work.py", teachersTests}});
    task.settings.limits.observations = 20'000;
    return task;
}

} // namespace

class KindsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("run").toStdString();
        saveFootprint(m_grader.run({{"work.py", studentsWork}}).value(), path);
        m_footprint = loadFootprint(path);
        QVERIFY(!m_footprint.gaps.empty());
    }

    void decidesAndExplains_data() {
        QTest::addColumn<QString>("verdict");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* members, const char* verdict, const char* words) {
            QTest::newRow(members) << verdict << words;
        };
        row("'kind': 'require-import', 'module': 'os'", "met", "while loading");
        row("'kind': 'require-import', 'module': 'o'", "unmet", "Never imported");
        row("'kind': 'forbid-import', 'module': 'json'", "unmet", "json was imported at work.py line 10");
        row("'kind': 'forbid-import', 'module': 'unittest'", "met", "never happened");
        row("'kind': 'before', 'children': [{'kind': 'value', 'value': '14'}, {'kind': 'require-import', 'module': "
            "'os'}]",
            "met", "Met");
        row("'kind': 'forbid-type', 'type': 'set'", "unmet", "The set {10002} was seen");
        row("'kind': 'forbid-type', 'type': 'dict'", "undecided", "unrecorded");
        row("'kind': 'forbid-type', 'type': 'list', 'test': 'test_one'", "met", "never happened");
        row("'kind': 'time-complexity', 'of': 'unique', 'classes': ['quadratic']", "met", "at size 3,200");
        row("'kind': 'time-complexity', 'of': 'unique', 'classes': ['linearithmic'], 'atMost': true", "unmet",
            "is quadratic, and should be at most linearithmic");
        row("'kind': 'time-complexity', 'of': 'unique', 'classes': ['linear'], 'test': 'test_blocks'", "met", "linear");
        row("'kind': 'time-complexity', 'of': 'repeats', 'classes': ['linear']", "met", "linear");
        row("'kind': 'time-complexity', 'of': 'double', 'classes': ['constant']", "undecided", "Not enough data");
        row("'kind': 'value', 'conditions': ['n'], 'formula': 'lambda n: 2 * n'", "met", "in test_one");
        row("'kind': 'value', 'conditions': ['n'], 'test': 'test_other'", "unmet", "comes to 10002");
        row("'kind': 'return-value', 'value': '14', 'comparison': 'lambda a, b: a in b', 'function': 'double'", "met",
            "in test_other");
    }

    void decidesAndExplains() {
        QFETCH(QString, verdict);
        QFETCH(QString, words);
        const FootprintIndex index(m_footprint);
        Evaluator evaluator(index, m_grader.codeRunner());
        const Annotation annotation = annotationFrom(QTest::currentDataTag());
        const AnnotationResult result = evaluator.evaluate(annotation);
        const QString explanation = QString::fromStdString(explain(annotation, result, evaluator));
        QVERIFY2(name(result.verdict) == verdict.toStdString() && explanation.contains(words), qPrintable(explanation));
    }

    void runsAReferencesCodeInOneBatchAndForgetsOneThatWasStopped() {
        const auto comparing = [](const QString& value) {
            return annotationFrom(
                "'kind': 'value', 'test': 'test_other', 'comparison': 'lambda a, b: a == b', 'value': '" + value + "'");
        };
        const Reference reference{.annotations = {comparing("14"), comparing("{14}")}};
        std::stop_source stop;
        stop.request_stop();
        const FootprintIndex index(m_footprint);
        Evaluator evaluator(index, m_grader.codeRunner(stop.get_token()));
        QVERIFY(!evaluator.evaluate(reference).satisfied);

        int batches = 0;
        evaluator.setCodeRunner([&](const std::string& request, std::chrono::seconds limit) {
            ++batches;
            return m_grader.codeRunner()(request, limit);
        });
        QVERIFY(evaluator.evaluate(reference).satisfied);
        QVERIFY(evaluator.evaluate(reference).satisfied);
        QCOMPARE(batches, 1);
    }

private:
    Grader m_grader{smallBudgetTask(), systemPython()};
    Footprint m_footprint;
};

QTEST_GUILESS_MAIN(KindsTest)
#include "kinds_test.moc"
