#include "core/export/grade_files.h"

#include "core/export/csv.h"
#include "core/export/platform_sheet.h"
#include "core/task/xml_characters.h"

#include <QXmlStreamWriter>

#include <algorithm>

namespace waymark {
namespace {

QStringList violationLines(const Grade& grade) {
    QStringList lines;
    for (const Violation& violation : grade.violations) {
        lines << QString::fromStdString(describe(violation));
    }
    return lines;
}

QStringList csvRow(const GradedSubmission& row) {
    const Grade& grade = row.grade;
    const auto yesOrNo = [](bool isSo) { return isSo ? "yes" : "no"; };
    QStringList cells{row.student.name,
                      row.student.id,
                      row.student.email,
                      pointsText(grade.score),
                      pointsText(grade.maxScore),
                      yesOrNo(grade.passed),
                      QString::fromUtf8(grade.statusName()),
                      yesOrNo(!grade.violations.empty()),
                      yesOrNo(row.student.isLate)};
    double referencePoints = grade.score;
    for (const TestGrade& test : grade.tests) {
        cells << pointsText(test.points);
        referencePoints -= test.points;
    }
    if (grade.chosenReference) {
        const ReferenceResult& result = grade.references[*grade.chosenReference];
        cells << QString::fromStdString(result.displayName) << yesOrNo(result.satisfied)
              << pointsText(std::abs(referencePoints));
    }
    QStringList notes = violationLines(grade) + row.notes;
    if (!row.errors.empty()) {
        constexpr qsizetype shownCharacters = 300;
        notes << QString::fromStdString(row.errors.front()).left(shownCharacters);
    }
    return cells << notes.join(" | ").simplified();
}

QString xmlText(const QString& text) {
    // Through UTF-8, since cutting a text to size may have left half of a surrogate pair.
    QString sound = QString::fromUtf8(text.toUtf8()).remove(u'\r');
    std::ranges::replace_if(sound, isLostInXml, QChar(QChar::ReplacementCharacter));
    return sound;
}

struct JUnitCase {
    QString name;
    /// `failure`, `error` or `skipped`. Empty for a pass.
    QString element;
    QString message;
};

std::vector<JUnitCase> casesOf(const GradedSubmission& row) {
    const Grade& grade = row.grade;
    std::vector<JUnitCase> cases;
    for (const TestGrade& test : grade.tests) {
        const char* element = test.outcome == Outcome::Passed    ? ""
                              : test.outcome == Outcome::Failed  ? "failure"
                              : test.outcome == Outcome::Skipped ? "skipped"
                                                                 : "error";
        cases.push_back({QString::fromStdString(test.name), element, QString::fromStdString(test.message)});
    }
    if (grade.chosenReference) {
        const ReferenceResult& result = grade.references[*grade.chosenReference];
        QStringList messages{"The reference is not satisfied."};
        for (const Message& message : result.messages) {
            messages << (message.isSuccess ? QStringList() : QStringList{QString::fromStdString(message.text)});
        }
        cases.push_back({"reference " + QString::fromStdString(result.displayName), result.satisfied ? "" : "failure",
                         messages.join('\n')});
    }
    if (!grade.violations.empty()) {
        cases.push_back(
            {"protected regions", "failure", tamperingFlag.toString() + '\n' + violationLines(grade).join('\n')});
    }
    if (grade.status != Status::Ok || cases.empty()) {
        QStringList errors;
        std::ranges::transform(row.errors, std::back_inserter(errors), &QString::fromStdString);
        cases.push_back({"run", grade.status == Status::Ok ? "" : "error", errors.join('\n')});
    }
    return cases;
}

void writeSuite(QXmlStreamWriter& xml, const GradedSubmission& row) {
    const std::vector<JUnitCase> cases = casesOf(row);
    const auto count = [&](const char* element) {
        return QString::number(std::ranges::count(cases, QString(element), &JUnitCase::element));
    };
    const QString student = xmlText(row.student.name);
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", student);
    xml.writeAttribute("tests", QString::number(cases.size()));
    xml.writeAttribute("failures", count("failure"));
    xml.writeAttribute("errors", count("error"));
    xml.writeAttribute("skipped", count("skipped"));
    xml.writeStartElement("properties");
    for (const auto& [name, value] : {std::pair<const char*, QString>("id", row.student.id),
                                      {"score", pointsText(row.grade.score)},
                                      {"maxScore", pointsText(row.grade.maxScore)},
                                      {"passed", row.grade.passed ? "true" : "false"}}) {
        xml.writeEmptyElement("property");
        xml.writeAttribute("name", name);
        xml.writeAttribute("value", xmlText(value));
    }
    xml.writeEndElement();
    for (const JUnitCase& each : cases) {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", student);
        xml.writeAttribute("name", xmlText(each.name));
        if (!each.element.isEmpty()) {
            xml.writeStartElement(each.element);
            xml.writeAttribute("message", xmlText(each.message.trimmed().section('\n', 0, 0)));
            xml.writeCharacters(xmlText(each.message));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }
    xml.writeEndElement();
}

} // namespace

QByteArray plainCsv(std::span<const GradedSubmission> rows) {
    QStringList headings{"name", "id", "email", "score", "max_score", "passed", "status", "tampered", "late"};
    if (!rows.empty()) {
        for (const TestGrade& test : rows.front().grade.tests) {
            headings << QString::fromStdString(test.name);
        }
        if (rows.front().grade.chosenReference) {
            headings << "reference" << "reference_satisfied" << "reference_points";
        }
    }
    // Without the mark, Excel garbles names.
    CsvTable table{.rows = {headings << "notes"}, .hasByteOrderMark = true};
    std::ranges::transform(rows, std::back_inserter(table.rows), csvRow);
    return csvBytes(inertTable(table));
}

QByteArray junitXml(std::span<const GradedSubmission> rows, const QString& taskName) {
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    xml.writeAttribute("name", xmlText(taskName));
    for (const GradedSubmission& row : rows) {
        writeSuite(xml, row);
    }
    xml.writeEndDocument();
    return bytes;
}

} // namespace waymark
