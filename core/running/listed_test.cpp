#include "core/running/listed_test.h"

#include <QHash>

namespace waymark {
namespace {

constexpr std::string_view switchedOff = "Switched off in the task";

} // namespace

QStringList expectedPaths(const Task& task) {
    QStringList paths = task.contents(FileType::Solution).keys() + task.contents(FileType::Template).keys();
    paths.removeDuplicates();
    return paths;
}

FileMap filesForUnitTests(const Task& task, bool withHiddenTests) {
    FileMap files = task.contents(FileType::Include);
    for (const TaskFile& file : task.files) {
        if (isTestFile(file) && (file.isPublic || withHiddenTests)) {
            files.insert(file.path, file.content);
        }
    }
    for (const IoPair& pair : ioPairs(task)) {
        files.remove(pair.input.path);
        files.remove(pair.output.path);
    }
    return files;
}

ListedTest listedUnitTest(const Task& task, TestResult found, QString key) {
    const bool isSkipped = found.outcome == Outcome::Skipped;
    found.message = isSkipped ? std::string(switchedOff) + ": " + found.message : "";
    found.outcome = isSkipped ? Outcome::Skipped : Outcome::NotRun;
    const bool isPublic = isPublicTest(task, found);
    return {std::move(found), isPublic, std::move(key)};
}

std::vector<ListedTest> withPairsAndNames(const Task& task, std::vector<ListedTest> tests,
                                          const PossibleNames& unitTestNames) {
    std::vector<QStringList> choices;
    std::ranges::transform(tests, std::back_inserter(choices), unitTestNames);
    for (const IoPair& pair : ioPairs(task)) {
        const TestResult result{pair.name.toStdString(), pair.input.path.toStdString()};
        tests.push_back({result, isPublicTest(task, result), {}, pair});
        choices.push_back({pair.name, pair.name + ".in", fileTypeName(pair.input.type) + '/' + pair.name});
    }
    QHash<QString, int> claims;
    for (QStringList names : choices) {
        names.removeDuplicates();
        std::ranges::for_each(names, [&](const QString& name) { ++claims[name]; });
    }
    for (std::size_t index = 0; index < tests.size(); ++index) {
        const QStringList& names = choices[index];
        const auto isUnique = [&](const QString& name) { return claims[name] == 1; };
        tests[index].result.name = std::find_if(names.begin(), names.end() - 1, isUnique)->toStdString();
    }
    return tests;
}

QString testLocation(const Task& task, const QString& path) {
    const auto file =
        std::ranges::find_if(task.files, [&](const TaskFile& f) { return isTestFile(f) && f.path == path; });
    return file == task.files.end() ? fileTypeName(FileType::Test) : task.location(*file);
}

bool isSwitchedOff(const TestResult& test) {
    return test.outcome == Outcome::Skipped && test.message.starts_with(switchedOff);
}

bool isPublicTest(const Task& task, const TestResult& test) {
    const QString path = QString::fromStdString(test.file);
    const QString output = path.endsWith(".in") ? path.section('.', 0, -2) + ".out" : path;
    bool isListed = false;
    for (const TaskFile& file : task.files) {
        if (isTestFile(file) && (file.path == path || file.path == output)) {
            if (!file.isPublic) {
                return false;
            }
            isListed = true;
        }
    }
    return isListed;
}

} // namespace waymark
