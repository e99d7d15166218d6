#include "core/export/grade_files.h"
#include "core/task/files.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>

namespace waymark {
namespace {

constexpr auto styleSheet = R"(
:root { color-scheme: light dark; --page: #f4f5f7; --card: #fff; --text: #1c2128; --faint: #5b6470; --line: #dde1e6;
  --good: #17753a; --bad: #bf2b26; }
@media (prefers-color-scheme: dark) { :root { --page: #15181d; --card: #1f242b; --text: #e4e8ed; --faint: #9aa4b1;
  --line: #343b45; --good: #56c97a; --bad: #ff837a; } }
body { margin: 0; background: var(--page); color: var(--text); font: 16px/1.5 system-ui, sans-serif;
  overflow-wrap: anywhere; }
main { max-width: 46rem; margin: 2.5rem auto; padding: 0 1rem; }
header, section { background: var(--card); border: 1px solid var(--line); border-radius: 10px; margin: 1rem 0;
  padding: 1.1rem 1.4rem; }
section.bad { border-color: var(--bad); }
h1 { font-size: 1.6rem; margin: 0 0 .8rem; }
h2 { font-size: 1.05rem; margin: 0 0 .4rem; }
p { margin: 0; }
ul { list-style: none; margin: 0; padding: 0; }
li { padding: .5rem 0; }
li + li { border-top: 1px solid var(--line); }
.line { display: flex; gap: .6rem; align-items: baseline; }
.line > .wide { flex: 1; white-space: pre-wrap; }
.mark { width: 1em; font-weight: 700; }
.faint { color: var(--faint); font-size: .9rem; }
.good .mark, .good .verdict { color: var(--good); }
.bad .mark, .bad .verdict, section.bad h2 { color: var(--bad); }
.verdict { font-weight: 700; }
.bar { height: .5rem; margin-top: .5rem; border-radius: .25rem; background: var(--line); overflow: hidden; }
.bar div { height: 100%; background: var(--faint); }
.good .bar div { background: var(--good); }
li > pre, li > p.faint { margin: .4rem 0 0 1.6rem; }
pre { padding: .6rem .8rem; border-radius: 6px; background: var(--page); font: .85rem/1.45 ui-monospace, monospace;
  white-space: pre-wrap; }
)";

/// Markup. Text gets into it only by being escaped.
class Html {
public:
    Html() = default;
    Html(const QString& text) : m_markup(text.toHtmlEscaped()) {}
    Html(const std::string& text) : Html(QString::fromStdString(text)) {}
    Html(const char* text) : Html(QString(text)) {}

    /// `opening` is the element's name, with any attributes.
    static Html element(const QString& opening, const Html& content = {}) {
        Html html;
        html.m_markup = '<' + opening + '>' + content.m_markup + "</" + opening.section(' ', 0, 0) + '>';
        return html;
    }

    Html& operator+=(const Html& other) {
        m_markup += other.m_markup;
        return *this;
    }
    friend Html operator+(Html one, const Html& other) { return one += other; }

    [[nodiscard]] const QString& markup() const { return m_markup; }

private:
    QString m_markup;
};

QString toneOf(bool isGood) {
    return isGood ? " class=good" : " class=bad";
}

Html preformatted(const std::string& text) {
    return text.empty() ? Html() : Html::element("pre", text);
}

Html lineOf(const Html& text, const Html& aside, const Html& before = {}) {
    return Html::element("div class=line",
                         before + Html::element("div class=wide", text) + Html::element("div class=faint", aside));
}

Html listItem(bool isGood, const Html& text, const Html& aside = {}, const Html& details = {}) {
    const Html mark = Html::element("span class=mark", isGood ? "✓" : "✗");
    return Html::element("li" + toneOf(isGood), lineOf(text, aside, mark) + details);
}

Html sectionOf(const Html& title, const Html& aside, const Html& items, const QString& attributes = {}) {
    const Html list = items.markup().isEmpty() ? Html() : Html::element("ul", items);
    return Html::element("section" + attributes, lineOf(Html::element("h2", title), aside) + list);
}

QString pointsOutOf(double points, double maxPoints) {
    return pointsText(points) + " of " + pointsText(maxPoints) + (maxPoints == 1 ? " point" : " points");
}

Html pageHeader(const GradedSubmission& row, const QString& taskName) {
    const StudentFeedback& feedback = row.feedback;
    const int percent = feedback.maxScore > 0 ? qRound(100 * feedback.score / feedback.maxScore) : 0;
    const Html verdict = Html::element("span class=\"wide verdict\"", feedback.passed ? "✓ Passed" : "✗ Not passed");
    const Html score = Html::element("strong", pointsOutOf(feedback.score, feedback.maxScore));
    const Html bar = Html::element("div class=bar", Html::element(QString("div style=width:%1%").arg(percent)));
    return Html::element("header" + toneOf(feedback.passed),
                         Html::element("p class=faint", taskName) + Html::element("h1", row.student.name) +
                             Html::element("div class=line", verdict + score) + bar);
}

Html problemSections(const StudentFeedback& feedback) {
    Html violations;
    for (const std::string& violation : feedback.violations) {
        violations += listItem(false, violation);
    }
    Html problems;
    for (const StudentFeedback::Problem& problem : feedback.problems) {
        problems += listItem(false, problem.summary, {}, preformatted(problem.details));
    }
    return (feedback.violations.empty() ? Html()
                                        : sectionOf("Protected code was changed", {}, violations, toneOf(false))) +
           (feedback.problems.empty() ? Html() : sectionOf("Problems", {}, problems));
}

QString outcomeWords(Outcome outcome) {
    switch (outcome) {
    case Outcome::Passed: return "passed";
    case Outcome::Failed: return "failed";
    case Outcome::Error: return "ended in an error";
    case Outcome::Timeout: return "ran out of time";
    case Outcome::Limit: return "hit a limit";
    case Outcome::Skipped: return "skipped";
    case Outcome::NotRun: break;
    }
    return "not run";
}

Html testSection(std::span<const StudentFeedback::Test> tests) {
    Html items;
    for (const StudentFeedback::Test& test : tests) {
        const QString aside = (test.isPublic ? "" : "hidden test · ") + outcomeWords(test.outcome) + " · " +
                              pointsOutOf(test.points, test.maxPoints);
        const Html output =
            test.output.empty() ? Html() : Html::element("p class=faint", "Your output") + preformatted(test.output);
        items += listItem(test.outcome == Outcome::Passed, test.name, aside, preformatted(test.details) + output);
    }
    const auto passed = std::ranges::count(tests, Outcome::Passed, &StudentFeedback::Test::outcome);
    return tests.empty() ? Html() : sectionOf("Tests", QString("%1 of %2 passed").arg(passed).arg(tests.size()), items);
}

Html referenceSection(const ReferenceResult& reference) {
    Html items;
    for (const Message& message : reference.messages) {
        items += listItem(message.isSuccess, message.text);
    }
    return sectionOf("Approach: " + reference.displayName, reference.satisfied ? "satisfied" : "not satisfied", items);
}

/// Short enough for any disk, and without what Windows or a shell takes for more than a name.
QString fileStemFor(const QString& name) {
    static const QRegularExpression unfit(R"([\p{Cc}\p{Cf}/\\:*?"<>|]|\A[-.\s]|\A\z)");
    constexpr qsizetype maxCharacters = 70;
    return QString::fromUtf8(name.left(maxCharacters).toUtf8()).replace(unfit, "_");
}

} // namespace

QByteArray feedbackPage(const GradedSubmission& row, const QString& taskName) {
    const StudentFeedback& feedback = row.feedback;
    const Html body = pageHeader(row, taskName) + problemSections(feedback) + testSection(feedback.tests) +
                      (feedback.reference ? referenceSection(*feedback.reference) : Html());
    return QString(
               "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n"
               "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
               "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
               "%1\n<style>%2</style>\n%3\n</html>\n")
        .arg(Html::element("title", taskName + ": " + row.student.name).markup(), styleSheet,
             Html::element("main", body).markup())
        .toUtf8();
}

void writeFeedbackPages(std::span<const GradedSubmission> rows, const QString& taskName, const QString& folder) {
    if (!QDir().mkpath(folder)) {
        failAt(folder, "cannot make this folder.");
    }
    QSet<QString> taken;
    for (const GradedSubmission& row : rows) {
        const QString stem = fileStemFor(row.student.name);
        QString name = stem;
        for (int number = 2; taken.contains(name.toCaseFolded()); ++number) {
            name = stem + " (" + QString::number(number) + ')';
        }
        taken << name.toCaseFolded();
        writeWholeFile(QDir(folder).filePath(name + ".html"), feedbackPage(row, taskName));
    }
}

} // namespace waymark
