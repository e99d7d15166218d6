#include "core/python/runner/test_list.h"

#include "core/process/child.h"
#include "core/running/session.h"
#include "core/task/files.h"

#include <QRegularExpression>

namespace waymark {
namespace {

QStringList suiteFiles(const Task& task) {
    QStringList paths;
    for (const TaskFile& file : task.files) {
        const QString name = file.path.section('/', -1);
        if (isTestFile(file) && name.endsWith(".py") && name != "conftest.py" && name != "__init__.py") {
            paths << file.path;
        }
    }
    paths.removeDuplicates();
    return paths;
}

/// pytest can run both kinds, but takes five times as long to start.
bool needsPytest(const Task& task) {
    static const QRegularExpression sureSign(R"(^(import|from) pytest\b|^def test_\w*\(\))",
                                             QRegularExpression::MultilineOption);
    // Beside a TestCase, these are more likely a helper and a mixin.
    static const QRegularExpression likelySign(R"(^(async )?def test|^class Test\w*(\((object)?\))?:)",
                                               QRegularExpression::MultilineOption);
    return std::ranges::any_of(task.files, [](const TaskFile& file) {
        if (!isTestFile(file) || !file.path.endsWith(".py")) {
            return false;
        }

        const QString source = QString::fromUtf8(file.content);
        return file.path.section('/', -1) == "conftest.py" || source.contains(sureSign) ||
               (source.contains(likelySign) && !source.contains("TestCase"));
    });
}

/// What a listing found, or the first thing that went wrong in it.
struct Listing {
    std::vector<TestResult> tests;
    QString failedFile;
    QString cause;
};

std::optional<Listing> runListing(const Task& task, const Harness& harness, bool withStandIns,
                                  const std::stop_token& stop) {
    RunBudget budget(harness.limits, 0);
    Request request = unitTestRequest(task, suiteFiles(task), budget, 0).add("list");
    if (withStandIns) {
        request.add("stand-ins");
    }
    const FileMap solution = withStandIns ? FileMap() : task.contents(FileType::Solution);
    const SessionPlan plan{SessionPlan::Kind::Listing,
                           harness.tracingCommand(request, solution, filesForUnitTests(task, true))};
    Footprint footprint;
    const std::optional<SessionEnd> end = runSession(plan, footprint, budget, stop);
    if (!end) {
        return std::nullopt;
    }
    repairTexts(footprint);
    Listing listing{std::move(footprint.tests), {}, QString::fromStdString(end->message)};
    if (const auto failed = std::ranges::find(listing.tests, Outcome::Error, &TestResult::outcome);
        failed != listing.tests.end()) {
        listing.failedFile = QString::fromStdString(failed->file);
        listing.cause = QString::fromStdString(failed->message);
    }
    return listing;
}

std::optional<std::vector<TestResult>> findUnitTests(const Task& task, const Harness& harness,
                                                     const std::stop_token& stop) {
    std::optional<Listing> listing;
    try {
        listing = runListing(task, harness, false, stop);
    } catch (const Error& error) {
        if (std::string_view(error.what()).ends_with("No module named 'pytest'")) {
            failAt(harness.interpreter.executable,
                   "the task's tests need pytest, which this Python lacks. Install it "
                   "there, or choose another with --python, WAYMARK_PYTHON or the Studio's Run menu.");
        }
        throw;
    }
    if (listing && !listing->cause.isEmpty()) {
        listing = runListing(task, harness, true, stop);
    }
    if (!listing) {
        return std::nullopt;
    }
    if (!listing->cause.isEmpty()) {
        failAt(testLocation(task, listing->failedFile),
               "the tests do not load in " + harness.interpreter.executable + ". " + listing->cause);
    }
    return std::move(listing->tests);
}

QStringList possibleNames(const ListedTest& test) {
    const QString listed = QString::fromStdString(test.result.name);
    const QString file = QString::fromStdString(test.result.file);
    const QString parameters = listed.mid(test.key.size());
    const QString dotted = test.key.mid(file.size() + 2).section('#', 0, -2).replace("::", ".");
    return {dotted.section('.', -1) + parameters, dotted + parameters, file + "::" + dotted + parameters, listed};
}

} // namespace

QString driverOf(const Task& task) {
    return needsPytest(task) ? "pytest" : "unittest";
}

Request unitTestRequest(const Task& task, const QStringList& suite, const RunBudget& budget, int caution) {
    return Request()
        .add("driver", driverOf(task))
        .add("suite", suite)
        .add("expected file", expectedPaths(task))
        .add("budget", QString::number(budget.observationsEach()))
        .add("recording seconds", budget.recordingTimeEach())
        .add("caution", QString::number(caution))
        .add("loading seconds", budget.topLevelTime())
        .add("loading limit", QString::fromStdString(describeTimeout(budget.topLevelTime())));
}

std::optional<std::vector<ListedTest>> listTests(const Task& task, const Harness& harness,
                                                 const std::stop_token& stop) {
    const QStringList suite = suiteFiles(task);
    // Its time is the task's own, and no student's.
    Harness patient = harness;
    patient.limits.runTime = std::max(harness.limits.runTime, Limits().runTime);
    auto found = suite.isEmpty() ? std::vector<TestResult>() : findUnitTests(task, patient, stop);
    if (!found) {
        return std::nullopt;
    }
    std::vector<ListedTest> tests;
    for (const TestResult& result : *found) {
        const std::string key = result.name.substr(0, result.name.find('[', result.file.size()));
        tests.push_back(listedUnitTest(task, result, QString::fromStdString(key)));
    }
    tests = withPairsAndNames(task, std::move(tests), possibleNames);
    if (tests.empty() && !suite.isEmpty()) {
        failAt(testLocation(task, suite.first()), "it holds no tests. A test's name starts with “test”.");
    }
    return tests;
}

} // namespace waymark
