#include "core/grading/feedback.h"

#include "core/annotation/report.h"
#include "core/footprint/cells.h"
#include "core/python/runner/script.h"

#include <QRegularExpression>

#include <cmath>
#include <map>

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

/// The start and the end of a student's text, without a final newline.
std::string excerpt(const std::string& text) {
    QStringList lines = printable(text).split('\n');
    while (!lines.isEmpty() && lines.last().trimmed().isEmpty()) {
        lines.removeLast();
    }
    if (const qsizetype extra = lines.size() - shownLines; extra > 1) {
        lines.remove(shownLines / 2, extra);
        lines.insert(shownLines / 2, QString("[%1 more lines]").arg(extra));
    }
    for (QString& line : lines) {
        if (line.size() > shownColumns) {
            line = line.left(shownColumns) + "…";
        }
    }
    return lines.join('\n').toStdString();
}

/// Indents a student's text, so that it cannot pass for the report's own.
std::string block(const std::string& text) {
    const QByteArray indentation = "      ";
    return text.empty()
               ? ""
               : (indentation + QByteArray::fromStdString(text).replace('\n', '\n' + indentation) + '\n').toStdString();
}

std::string placeOf(const Footprint& footprint, const Failure& failure) {
    return failure.file.empty() ? "" : failure.file + ", " + describeLine(footprint, failure) + ": ";
}

/// Files also load in the sandbox of the hidden tests, where their errors could quote those tests, or spell them out
/// in line numbers.
std::vector<StudentFeedback::Problem> failuresOutsideTests(const Grade& grade, const Footprint& footprint) {
    const bool hasSecrets = !std::ranges::all_of(grade.tests, &TestGrade::isPublic);
    std::vector<StudentFeedback::Problem> problems;
    for (const Failure& failure : footprint.failures) {
        if (failure.test < whileLoading && !isCompileError(failure)) {
            continue;
        }
        StudentFeedback::Problem problem{placeOf(footprint, failure)};
        if (failure.test == noTest || !hasSecrets) {
            problem.summary += printable(failure.message).simplified().toStdString();
            problem.details = excerpt(failure.traceback);
        } else {
            problem.summary += isCompileError(failure) ? "syntax error" : "failed while loading";
        }
        if (problems.size() < shownFailures && std::ranges::find(problems, problem) == problems.end()) {
            problems.push_back(std::move(problem));
        }
    }
    return problems;
}

std::vector<StudentFeedback::Test> testFeedback(const Grade& grade, const Footprint& footprint) {
    std::vector<StudentFeedback::Test> tests;
    std::map<std::string, int> cases;
    for (TestId id = 0; id < grade.tests.size(); ++id) {
        const TestGrade& test = grade.tests[id];
        tests.push_back({test.name, test.outcome, test.points, test.maxPoints, test.isPublic});
        StudentFeedback::Test& shown = tests.back();
        // pytest names a case by its inputs.
        if (const auto bracket = shown.name.find('['); !test.isPublic && bracket != std::string::npos) {
            shown.name.resize(bracket);
            shown.name += " (case " + std::to_string(++cases[shown.name]) + ")";
        }
        if (test.isPublic && test.outcome != Outcome::Passed) {
            const auto failure = std::ranges::find(footprint.failures, id, &Failure::test);
            const bool hasTraceback = failure != footprint.failures.end() && !failure->traceback.empty();
            shown.details = excerpt(hasTraceback && test.outcome == Outcome::Error ? failure->traceback : test.message);
            shown.output = excerpt(printedText(footprint, false, id));
        }
    }
    return tests;
}

} // namespace

StudentFeedback studentFeedback(const Grade& grade, const Footprint& footprint) {
    StudentFeedback feedback{.passed = grade.passed,
                             .score = grade.score,
                             .maxScore = grade.maxScore,
                             .problems = failuresOutsideTests(grade, footprint),
                             .tests = testFeedback(grade, footprint)};
    if (grade.chosenReference) {
        feedback.reference = grade.references[*grade.chosenReference];
        feedback.reference->results = std::vector<AnnotationResult>();
    }
    for (const Violation& violation : grade.violations) {
        feedback.violations.push_back(printable(describe(violation)).simplified().toStdString());
    }
    return feedback;
}

std::string studentReport(const StudentFeedback& feedback) {
    std::string report =
        QString("%1: %2 of %3 points\n")
            .arg(feedback.passed ? "PASSED" : "NOT PASSED", pointsText(feedback.score), pointsText(feedback.maxScore))
            .toStdString();
    report += feedback.violations.empty() ? "" : "\nPROTECTED CODE WAS CHANGED:\n";
    for (const std::string& violation : feedback.violations) {
        report += "  " + violation + '\n';
    }
    report += feedback.problems.empty() ? "" : "\nPROBLEMS:\n";
    for (const StudentFeedback::Problem& problem : feedback.problems) {
        report += "  " + problem.summary + '\n' + block(problem.details);
    }
    report += feedback.tests.empty() ? "" : "\nTESTS:\n";
    for (const StudentFeedback::Test& test : feedback.tests) {
        report += "  " + test.name + ": " + std::string(name(test.outcome)) + '\n' + block(test.details);
        report += test.output.empty() ? "" : "    Output:\n" + block(test.output);
    }
    if (feedback.reference) {
        report += '\n' + textReport(std::span(&*feedback.reference, 1)) + '\n';
    }
    return report;
}

std::string studentReport(const Grade& grade, const Footprint& footprint) {
    return studentReport(studentFeedback(grade, footprint));
}

QString pointsText(double points) {
    return QString::number(std::round(points * 100) / 100, 'g', 12);
}

} // namespace waymark
