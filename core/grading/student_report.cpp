#include "core/annotation/report.h"
#include "core/grading/grade.h"
#include "core/python/runner/script.h"

#include <QRegularExpression>

#include <map>
#include <numeric>

namespace waymark {
namespace {

constexpr qsizetype shownLines = 30;
constexpr qsizetype shownColumns = 300;
constexpr std::size_t shownFailures = 5;

/// Without the characters that would steer a terminal.
QString printable(const std::string& text) {
    static const QRegularExpression control(R"([\x00-\x08\x0b-\x1f\x7f-\x9f])");
    return QString::fromStdString(text).remove(control);
}

/// Indents a student's text, so that it cannot pass for the report's own.
std::string block(const std::string& text) {
    QStringList lines = printable(text).split('\n');
    while (!lines.isEmpty() && lines.last().trimmed().isEmpty()) {
        lines.removeLast();
    }
    if (const qsizetype extra = lines.size() - shownLines; extra > 1) {
        lines.remove(shownLines / 2, extra);
        lines.insert(shownLines / 2, QString("[%1 more lines]").arg(extra));
    }
    std::string indented;
    for (const QString& line : lines) {
        indented += "      " + (line.size() > shownColumns ? line.left(shownColumns) + "…" : line).toStdString() + '\n';
    }
    return indented;
}

std::string number(double points) {
    return QString::number(std::round(points * 100) / 100, 'g', 12).toStdString();
}

std::string outputSection(const Footprint& footprint, TestId test) {
    const std::string printed = block(printedText(footprint, false, test));
    return printed.empty() ? "" : "    Output:\n" + printed;
}

std::string placeOf(const Failure& failure) {
    return failure.file.empty() ? "" : failure.file + ", line " + std::to_string(failure.line) + ": ";
}

/// Files also load in the sandbox of the hidden tests, where their errors could quote those tests, or spell them out
/// in line numbers.
std::string failuresOutsideTests(const Grade& grade, const Footprint& footprint) {
    const bool hasSecrets = !std::ranges::all_of(grade.tests, &TestGrade::isPublic);
    std::vector<std::string> entries;
    for (const Failure& failure : footprint.failures) {
        if (failure.test < whileLoading && !isCompileError(failure)) {
            continue;
        }
        std::string entry = "  " + placeOf(failure);
        if (failure.test == noTest || !hasSecrets) {
            entry += printable(failure.message).simplified().toStdString() + '\n' + block(failure.traceback);
        } else {
            entry += isCompileError(failure) ? "syntax error\n" : "failed while loading\n";
        }
        if (entries.size() < shownFailures && std::ranges::find(entries, entry) == entries.end()) {
            entries.push_back(std::move(entry));
        }
    }
    return entries.empty() ? "" : std::accumulate(entries.begin(), entries.end(), std::string("\nPROBLEMS:\n"));
}

std::string testSection(const Grade& grade, const Footprint& footprint) {
    std::string text;
    std::map<std::string, int> cases;
    for (TestId id = 0; id < grade.tests.size(); ++id) {
        const TestGrade& test = grade.tests[id];
        std::string shownName = test.name;
        // pytest names a case by its inputs.
        if (const auto bracket = shownName.find('['); !test.isPublic && bracket != std::string::npos) {
            shownName.resize(bracket);
            shownName += " (case " + std::to_string(++cases[shownName]) + ")";
        }
        text += "  " + shownName + ": " + std::string(name(test.outcome)) + '\n';
        if (!test.isPublic || test.outcome == Outcome::Passed) {
            continue;
        }
        const auto failure = std::ranges::find(footprint.failures, id, &Failure::test);
        const bool hasTraceback = failure != footprint.failures.end() && !failure->traceback.empty();
        text += block(hasTraceback && test.outcome == Outcome::Error ? failure->traceback : test.message);
        text += outputSection(footprint, id);
    }
    return text.empty() ? "" : "\nTESTS:\n" + text;
}

} // namespace

std::string studentReport(const Grade& grade, const Footprint& footprint) {
    std::string report = std::string(grade.passed ? "PASSED" : "NOT PASSED") + ": " + number(grade.score) + " of " +
                         number(grade.maxScore) + " points\n";
    report += failuresOutsideTests(grade, footprint) + testSection(grade, footprint);
    if (grade.chosenReference) {
        report += '\n' + textReport(std::span(grade.references).subspan(*grade.chosenReference, 1)) + '\n';
    }
    return report;
}

} // namespace waymark
