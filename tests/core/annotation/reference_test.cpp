#include "core/annotation/reference_json.h"
#include "core/annotation/report.h"
#include "tests/core/annotation/evaluated_run.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTest>

using namespace waymark;
using namespace waymark::test;

namespace {

/// Says `+tag` if met and `-tag` if not.
Annotation saying(const std::string& tag, Annotation annotation, std::string name = {}) {
    annotation.successMessage = "+" + tag;
    annotation.failureMessage = "-" + tag;
    annotation.name = std::move(name);
    return annotation;
}

Annotation worth(double points, Annotation annotation, std::string name = {}) {
    annotation.points = points;
    annotation.name = std::move(name);
    return annotation;
}

QString feedback(const ReferenceResult& result) {
    QStringList lines;
    for (const Message& message : result.messages) {
        lines << QString::fromStdString(message.text);
    }
    return lines.join(' ');
}

QString refusal(const QString& text) {
    try {
        std::ignore = referenceFromJson(text.toStdString(), "way.json");
    } catch (const Error& error) {
        return error.what();
    }
    return "accepted";
}

QString fileWith(const QString& annotations) {
    return QString(R"({"version": 1, "annotations": [%1]})").arg(annotations);
}

QString nestedNots(qsizetype levels) {
    const QStringList ends = QString(R"({"kind": "not", "children": [@]})").split('@');
    return fileWith(ends[0].repeated(levels) + ends[1].repeated(levels));
}

/// Files of this version must open in every later release.
std::string firstVersion() {
    QFile file(QFINDTESTDATA("version1.json"));
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "";
}

} // namespace

class ReferenceTest : public QObject {
    Q_OBJECT

    EvaluatedRun m_run{footprintOf({"1", "2"})};
    const Annotation m_seen = value("1");
    const Annotation m_unseen = value("9");

private Q_SLOTS:
    void childrenSpeakBeforeTheirParent() {
        QCOMPARE(feedback(m_run.run({saying("all", allOf({saying("a", m_seen), saying("b", m_unseen)})), m_seen})),
                 "+a -b -all");
    }

    void unmetAlternativesAreSilentOnceOneIsMet() {
        const Annotation halfMet = saying("half", allOf({saying("a", m_seen), saying("b", m_unseen)}));
        QCOMPARE(feedback(m_run.run({saying("or", anyOf({halfMet, saying("c", m_seen)}))})), "+c +or");
        QCOMPARE(feedback(m_run.run({saying("xor", oneOf({halfMet, saying("c", m_seen)}))})), "+c +xor");
        QCOMPARE(feedback(m_run.run({saying("or", anyOf({halfMet}))})), "+a -b -half -or");
    }

    void namesakesShareOneLine() {
        QCOMPARE(feedback(m_run.run({saying("a", m_seen, "n"), saying("b", m_seen), saying("c", m_seen, "n")})),
                 "+a +b");
        QCOMPARE(feedback(m_run.run({saying("a", m_seen, "n"), saying("b", m_seen), saying("c", m_unseen, "n"),
                                     saying("d", m_unseen, "n")})),
                 "-c +b");
        QCOMPARE(feedback(m_run.run({saying("a", m_seen, "n"), worth(1, m_unseen, "n")})), "-a");
    }

    void namesakesCountOnceWhenAllAreMet() {
        const ReferenceResult result = m_run.run({worth(2, m_seen), worth(3, m_seen, "n"), worth(3, m_unseen, "n"),
                                                  worth(1, m_seen, "m"), worth(0.5, m_seen, "m")});
        QCOMPARE(result.points, 2.5);
        QCOMPARE(result.maxPoints, 5.5);
        QVERIFY(!result.satisfied);
    }

    void aLimitKeepsTheFirstOfAName() {
        Annotations annotations{saying("a", m_seen, "n"), saying("b", m_seen, "n"), saying("c", m_unseen, "n")};
        for (Annotation& annotation : annotations) {
            annotation.limit = 2;
        }
        const ReferenceResult result = m_run.run(annotations);
        QVERIFY(result.satisfied);
        QVERIFY(!result.results[2].counts);
        QCOMPARE(feedback(result), "+a");
    }

    void aGroupIsEvaluatedAlone() {
        Annotations annotations{saying("a", m_seen), saying("b", m_unseen)};
        annotations[0].group = "g";
        const std::array results{m_run.run(annotations, "g"), m_run.run(annotations), m_run.run({})};
        QCOMPARE(textReport(results), "REFERENCE: way\nGROUP: g\nSATISFIED: True\nMESSAGES:\n  - +a\n\n"
                                      "REFERENCE: way\nSATISFIED: False\nMESSAGES:\n  - +a\n  - -b\n\n"
                                      "REFERENCE: way\nSATISFIED: True");
        QVERIFY_THROWS_EXCEPTION(Error, m_run.run(annotations, "other"));
    }

    void theHighestShareIsChosenAndScaledToTheLargestTotal() {
        const std::array results{m_run.run({worth(4, m_seen), worth(4, m_unseen)}),
                                 m_run.run({worth(3, m_seen), m_unseen})};
        const ReferenceScore score = scoreReferences(results);
        QCOMPARE(score.chosen, 1U);
        QCOMPARE(score.points, 6);
        QCOMPARE(score.maxPoints, 8);
        QCOMPARE(scoreReferences({}).chosen, std::nullopt);
    }

    void ofEqualSharesASatisfiedReferenceWins() {
        const std::array results{m_run.run({m_seen, worth(0, m_unseen)}), m_run.run({m_seen}), m_run.run({m_seen})};
        QCOMPARE(scoreReferences(results).chosen, 1U);
    }

    void resultJsonCarriesTheEvidence() {
        const Reference reference{.name = "way", .annotations = {before({value("2"), value("1")}), value("3")}};
        const std::string text = resultJson(reference, m_run.evaluator.evaluate(reference), m_run.evaluator);
        const QJsonDocument json = QJsonDocument::fromJson(QByteArray::fromStdString(text));
        QCOMPARE(json["satisfied"], false);
        QCOMPARE(json["results"][0]["reversed"]["earlier"]["value"], "2");
        QCOMPARE(json["results"][0]["children"][0]["at"]["step"], 1);
        QCOMPARE(json["results"][1]["verdict"], "unmet");
        QCOMPARE(json["results"][1]["nearest"]["value"], "2");
    }

    void aFileIsWrittenBackUnchanged() {
        const Reference reference = loadReference(QFINDTESTDATA("version1.json").toStdString());
        QCOMPARE(reference.annotations[0].points, 2.5);
        QCOMPARE(valueQuery(reference.annotations[0].children[0].kind)->options.atol, 0.0);
        QCOMPARE(referenceToJson(reference), firstVersion());
    }

    void howAFileWasSavedOrTypedChangesNothing() {
        QByteArray saved = "\xEF\xBB\xBF" + QByteArray::fromStdString(firstVersion()).replace("\n", "\r\n");
        saved.replace("\"any\"", "\" Any\"").replace(": 3,", ": 3.0,");
        QCOMPARE(referenceToJson(referenceFromJson(saved.toStdString(), "way.json")), firstVersion());
    }

    void aReferenceWithoutANameTakesItsFiles() {
        QCOMPARE(referenceFromJson(R"({"version": 1, "annotations": []})", "references/way.json").name, "way");
    }

    void refusalsNameFilePlaceAndCause_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const QString& annotation, const QString& message) {
            QTest::newRow(name) << fileWith(R"({"kind": "or"}, )" + annotation) << "way.json: annotations[1]" + message;
        };
        QTest::newRow("empty") << "" << "way.json: not valid JSON";
        QTest::newRow("syntax") << "{\n\"version\": 1,\n}"
                                << "way.json: not valid JSON in UTF-8: parse error at line 3";
        QTest::newRow("other JSON") << "[1]" << "way.json: not a Waymark reference";
        QTest::newRow("newer") << R"({"version": 2, "novel": 1})" << "way.json: written by a newer Waymark";
        row("kind", R"({"kind": "novel"})", R"(.kind: "novel" is misspelt, or needs a newer Waymark)");
        row("key", R"({"kind": "and", "atol": 1})", R"(: unknown key "atol")");
        row("repeated key", R"({"kind": "not", "children": [{"kind": "and", "points": 1, "points": 2}]})",
            R"(.children[0]: the key "points" occurs twice)");
        QTest::newRow("repeated list") << R"({"version": 1, "annotations": [], "annotations": []})"
                                       << R"(way.json: the key "annotations" occurs twice)";
        row("no value", R"({"kind": "value"})", R"(: the key "value" is missing)");
        row("bare value", R"({"kind": "value", "value": [1]})", ".value: expected a literal");
        row("literal", R"({"kind": "not", "children": [{"kind": "value", "value": "1 2"}]})", ".children[0].value: ");
        row("points", R"({"kind": "and", "points": -1})", ".points: expected a number that is not negative");
        row("limit", R"({"kind": "and", "limit": 1.5})", ".limit: expected a whole number");
        row("kinds", R"({"kind": "value", "value": "1", "kinds": ["called"]})", R"(.kinds: "called" is no way)");
        row("leaf", R"({"kind": "value", "value": "1", "children": [{"kind": "or"}]})",
            R"(: "value" takes no children)");
        row("not", R"({"kind": "not", "children": [{"kind": "or"}, {"kind": "or"}]})", R"(: "not" takes one child)");
    }

    void refusalsNameFilePlaceAndCause() {
        QFETCH(QString, text);
        QFETCH(QString, message);
        QCOMPARE(refusal(text).left(message.size()), message);
    }

    void nestingIsLimited() {
        QCOMPARE(refusal(nestedNots(200)), "accepted");
        QVERIFY(refusal(nestedNots(201)).endsWith("annotations are nested more than 200 deep"));
        QVERIFY(refusal(nestedNots(100'000)).endsWith("annotations are nested more than 200 deep"));

        Reference reference = referenceFromJson(nestedNots(200).toStdString(), "way.json");
        reference.annotations = {negated(reference.annotations[0])};
        QVERIFY_THROWS_EXCEPTION(Error, std::ignore = referenceToJson(reference));
    }

    void copiesKeepTheirIdsUntilRenewed() {
        const Annotation original = negated(m_seen);
        Annotation copy = original;
        QCOMPARE(findAnnotation({&copy, 1}, m_seen.id), copy.children.data());
        renewIds(copy);
        QCOMPARE(findAnnotation({&copy, 1}, m_seen.id), nullptr);
        QVERIFY(copy == original);
    }
};

QTEST_APPLESS_MAIN(ReferenceTest)
#include "reference_test.moc"
