#include "core/error.h"
#include "tests/support/small_task.h"
#include "ui/document/document.h"
#include "ui/document/file_edits.h"
#include "ui/document/reference_edits.h"

#include <QRandomGenerator>
#include <QTest>

using namespace waymark;
using namespace waymark::ui;

namespace {

FileMap filesOf(const Document& document) {
    return taskToFiles(document.snapshot().toTask());
}

/// Lists the ids of a tree, and checks that each is found where it is.
void collectIds(const References& references, Place place, QList<AnnotationId>& ids) {
    for (const Annotation& annotation : references.childrenOf(place.reference, place.parent)) {
        QCOMPARE(references.annotation(annotation.id), &annotation);
        QVERIFY(references.placeOf(annotation.id) == place);
        ids.append(annotation.id);
        collectIds(references, {place.reference, annotation.id}, ids);
        ++place.row;
    }
}

} // namespace

class DocumentTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anUntouchedReferenceKeepsItsBytes() {
        Document document(test::smallTask());
        QCOMPARE(filesOf(document), test::smallTaskFiles());

        References& references = document.references();
        Annotation options = references.entries()[0].reference.annotations[0];
        options.points = 5;
        const Annotation before = references.replaceOptions(options);
        QVERIFY(filesOf(document)["references/loop.json"].contains("\"points\": 5"));
        references.replaceOptions(before);
        QCOMPARE(filesOf(document), test::smallTaskFiles());
    }

    void anUnreadableReferenceIsReportedAndKept_data() {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("cause");
        QTest::newRow("damaged") << QByteArray(R"({"version": 1, "annotations": [)") << "bad.json";
        QTest::newRow("newer") << QByteArray(R"({"version": 99, "annotations": []})") << "newer";
    }

    void anUnreadableReferenceIsReportedAndKept() {
        QFETCH(QByteArray, content);
        QFETCH(QString, cause);
        Task task = test::smallTask();
        task.references.append({"bad", content});
        Document document(task);
        const ReferenceEntry bad = *document.references().findByName("bad");
        QCOMPARE(bad.state, ReferenceEntry::State::Unreadable);
        QVERIFY2(bad.error.contains(cause), qPrintable(bad.error));

        QCOMPARE(document.references().find(addReference(document, "BAD"))->name, "BAD-2");
        QVERIFY_THROWS_EXCEPTION(Error, renameReference(document, document.references().findByName("loop")->id, "bad"));
        QCOMPARE(filesOf(document)["references/bad.json"], content);
    }

    void placesStayRightAndChangesReverse() {
        Document document(test::smallTask());
        References& references = document.references();
        const ReferenceId reference = addReference(document, "random");
        QRandomGenerator random(7);
        QList<AnnotationId> ids;
        QList<std::pair<QList<AnnotationId>, std::function<void()>>> history;
        const auto listIds = [&] {
            ids.clear();
            collectIds(references, {reference}, ids);
        };
        for (int step = 0; step < 600; ++step) {
            const AnnotationId id = ids.value(random.bounded(ids.size() + 1));
            const AnnotationId parent = ids.value(random.bounded((ids.size() * 3 / 2) + 1));
            const Place to{reference, parent,
                           random.bounded(static_cast<int>(references.childrenOf(reference, parent).size()) + 1)};
            if (id == 0 || step % 2 == 0) {
                references.insert(to, {{AndAnnotation{}}, {OrAnnotation{}, {{AndAnnotation{}}}}});
                history.append({ids, [&, to] { references.take(to, 2); }});
            } else if (step % 7 == 0) {
                const Place from = references.placeOf(id);
                history.append({ids, [&, from, taken = references.take(from)] { references.insert(from, taken); }});
                QVERIFY(references.annotation(id) == nullptr);
            } else if (findAnnotation({references.annotation(id), 1}, parent) == nullptr) {
                history.append({ids, [&, id, back = references.move(id, to)] { references.move(id, back); }});
            }
            listIds();
        }
        while (!history.isEmpty()) {
            const auto [before, reverse] = history.takeLast();
            reverse();
            listIds();
            QCOMPARE(ids, before);
        }
    }

    void everyEditUndoesAndRedoes() {
        Document document(test::smallTask());
        const ReferenceId loop = document.references().entries()[0].id;
        const QList<std::function<void()>> edits{
            [&] { document.edit("Rename", [](Task& task) { task.name = "Sum"; }); },
            [&] { setContent(document, "solution/total.py", "pass\n"); },
            [&] { setContent(document, "text/text.md", "New\n"); },
            [&] { addFiles(document, "include", {{"data.csv", "1"}}); },
            [&] { setPublic(document, "include/data.csv", true); },
            [&] { moveEntry(document, "include/data.csv", "text/data.csv"); },
            [&] { moveEntry(document, "test/test_total.py", "test/test_sum.py"); },
            [&] { addSample(document, "built-in", true, {{"total.py", "x"}}); },
            [&] { moveEntry(document, "samples/pass/built-in-2", "samples/fail/other"); },
            [&] { removeEntries(document, {"samples/fail/built-in/total.py", "template/total.py"}); },
            [&] { addReference(document, "second"); },
            [&] { renameReference(document, loop, "z"); },
            [&] { removeReference(document, loop); },
            [&] { document.replace("Reload", test::smallTask()); },
        };
        QList<FileMap> states{filesOf(document)};
        for (const auto& edit : edits) {
            edit();
            QVERIFY(filesOf(document) != states.last());
            states.append(filesOf(document));
        }
        QCOMPARE(document.undoStack().count(), edits.size());
        for (int index = static_cast<int>(edits.size()); index >= -edits.size(); --index) {
            document.undoStack().setIndex(std::abs(index));
            QCOMPARE(filesOf(document), states[std::abs(index)]);
        }
    }

    void aMoveThatCannotBeSavedIsRefused_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::newRow("taken") << "solution/total.py" << "template/total.py";
        QTest::newRow("out of the task") << "solution/total.py" << "solution/../../total.py";
        QTest::newRow("over the statement") << "solution/total.py" << "text/text.md";
        QTest::newRow("a second statement") << "solution/total.py" << "text/text.html";
        QTest::newRow("sample in a folder") << "samples/fail/built-in" << "samples/fail/a/b";
        QTest::newRow("hidden sample") << "samples/fail/built-in" << "samples/fail/.a";
        QTest::newRow("hidden file of a sample") << "samples/fail/built-in/total.py" << "samples/fail/built-in/.a";
    }

    void aMoveThatCannotBeSavedIsRefused() {
        QFETCH(QString, from);
        QFETCH(QString, to);
        Document document(test::smallTask());
        QVERIFY_THROWS_EXCEPTION(Error, moveEntry(document, from, to));
        QCOMPARE(filesOf(document), test::smallTaskFiles());
    }

    void aMoveNeverMakesAFilePublic() {
        Document document(test::smallTask());
        moveEntry(document, "solution/total.py", "template/answer.py");
        QVERIFY(!document.task().file(FileType::Template, "answer.py")->isPublic);
        for (const auto& [role, type] :
             {std::pair("solution", FileType::Solution), {"acceptanceTest", FileType::AcceptanceTest}}) {
            addFiles(document, "test", {{"a.py", "x"}});
            moveEntry(document, "test/a.py", role + QString("/a.py"));
            QVERIFY(!document.task().file(type, "a.py")->isPublic);
        }
    }

    void changesSayWhatChanged() {
        Document document(test::smallTask());
        Document::Changes changes;
        connect(&document, &Document::taskChanged, this, [&](Document::Changes latest) { changes = latest; });
        setContent(document, "solution/total.py", "pass\n");
        QCOMPARE(changes, Document::Change::Content);
        document.edit("Limit", [](Task& task) { task.settings.limits.processes = 2; });
        QCOMPARE(changes, Document::Change::Settings);
        removeEntries(document, {"samples/fail/built-in"});
        QVERIFY(changes.testFlag(Document::Change::Layout));
    }
};

QTEST_GUILESS_MAIN(DocumentTest)
#include "document_test.moc"
