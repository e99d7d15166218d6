#include "tests/support/private_home.h"
#include "tests/support/small_task.h"
#include "ui/document/document.h"
#include "ui/document/document_store.h"
#include "ui/document/file_edits.h"

#include <QSignalSpy>
#include <QTest>

using namespace waymark;
using namespace waymark::ui;

namespace {

struct StoredDocument {
    explicit StoredDocument(const OpenedTask& opened) : document(opened.task), store(document, opened) {}
    explicit StoredDocument(const test::TemporaryFolder& folder)
        : StoredDocument(OpenedTask::fromFolder(folder.path())) {}

    [[nodiscard]] QByteArray at(const QString& location) const {
        return contentAt(document.task(), location).value_or("missing");
    }

    Document document;
    DocumentStore store;
};

} // namespace

class DocumentStoreTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { m_home.emplace(); }

    void savingWritesOnlyTheEdits() {
        const test::TemporaryFolder folder(test::smallTaskFiles());
        folder.write("notes.txt", "mine");
        FileMap expected = folder.files();
        StoredDocument open(folder);
        setContent(open.document, "solution/total.py", "edited");
        removeEntries(open.document, {"samples/fail/built-in"});
        const QSignalSpy reloads(&open.store, &DocumentStore::reloaded);
        open.store.save();

        expected["solution/total.py"] = "edited";
        expected.remove("samples/fail/built-in/total.py");
        QCOMPARE(folder.files(), expected);
        QVERIFY(!open.document.isModified());
        QVERIFY(QSignalSpy(&open.store, &DocumentStore::inStep).wait());
        QVERIFY(reloads.isEmpty());
    }

    void savingAsNeverReplacesAnotherTask() {
        const test::TemporaryFolder other(test::smallTaskFiles());
        StoredDocument open(OpenedTask{.task = test::smallTask()});
        setContent(open.document, "solution/total.py", "edited");
        QVERIFY_THROWS_EXCEPTION(Error, open.store.saveAs(other.path()));
        QCOMPARE(other.files(), test::smallTaskFiles());
        QVERIFY(open.document.isModified());
    }

    void outsideChangesReloadAndUndo() {
        const test::TemporaryFolder folder(test::smallTaskFiles());
        StoredDocument open(folder);
        const AnnotationId untouched = open.document.references().entries()[0].reference.annotations[0].id;
        for (const QByteArray content : {"one", "two"}) {
            folder.write("solution/total.py", content);
            QTRY_COMPARE(open.at("solution/total.py"), content);
        }
        folder.write("samples/pass/new/total.py", "three");
        QTRY_COMPARE(open.at("samples/pass/new/total.py"), "three");
        QVERIFY(!open.document.isModified());
        QVERIFY(open.document.references().annotation(untouched) != nullptr);
        open.document.undoStack().setIndex(0);
        QCOMPARE(taskToFiles(open.document.snapshot().toTask()), test::smallTaskFiles());
    }

    void savingWaitsForAnAnswerToOutsideChanges() {
        const test::TemporaryFolder folder(test::smallTaskFiles());
        StoredDocument open(folder);
        setContent(open.document, "solution/total.py", "mine");
        folder.write("solution/total.py", "theirs");
        QVERIFY_THROWS_EXCEPTION(Error, open.store.save());
        QCOMPARE(folder.read("solution/total.py"), "theirs");
        open.store.reload();
        QCOMPARE(open.at("solution/total.py"), "theirs");
        open.document.undoStack().undo();
        QCOMPARE(open.at("solution/total.py"), "mine");
    }

    void keepingEditsLosesNoOtherOutsideChange() {
        const test::TemporaryFolder folder(test::smallTaskFiles());
        StoredDocument open(folder);
        setContent(open.document, "solution/total.py", "mine");
        open.document.edit("Rename", [](Task& task) { task.name = "Mine"; });
        open.document.references().take({open.document.references().entries()[0].id});
        const FileMap theirs{{"samples/pass/new/total.py", "new"},
                             {"test/test_total.py", "changed"},
                             {"misc/listed.txt", "listed"},
                             {"references/loop.json", R"({"version": 99})"}};
        for (const auto& [path, content] : theirs.asKeyValueRange()) {
            folder.write(path, content);
        }
        folder.write("solution/total.py", "theirs");
        folder.write("meta.xml",
                     folder.read("meta.xml")
                         .replace("</files>", R"(<file type="misc" public="false" path="listed.txt"/></files>)"));
        QVERIFY(QSignalSpy(&open.store, &DocumentStore::conflicted).wait());

        open.store.keepEdits();
        open.store.save();
        QCOMPARE(folder.read("solution/total.py"), "mine");
        QCOMPARE(loadTask(folder.path()).name, "Mine");
        QVERIFY(folder.has("references/loop-2.json"));
        for (const auto& [path, content] : theirs.asKeyValueRange()) {
            QCOMPARE(folder.read(path), content);
        }
    }

    void aFolderThatBecameDamagedIsNeverOverwritten() {
        const test::TemporaryFolder folder(test::smallTaskFiles());
        StoredDocument open(folder);
        open.document.edit("Rename", [](Task& task) { task.name = "Mine"; });
        folder.write("meta.xml", "<task");
        QSignalSpy complaints(&open.store, &DocumentStore::becameUnreadable);
        QVERIFY(complaints.wait());
        QVERIFY(complaints[0][0].toString().contains("meta.xml"));
        QVERIFY_THROWS_EXCEPTION(Error, open.store.save());
        QCOMPARE(folder.read("meta.xml"), "<task");
    }

    void aCrashLosesNoEdits_data() {
        QTest::addColumn<bool>("wasSaved");
        QTest::addColumn<bool>("folderSurvives");
        QTest::newRow("saved before") << true << true;
        QTest::newRow("folder gone") << true << false;
        QTest::newRow("never saved") << false << false;
    }

    void aCrashLosesNoEdits() {
        QFETCH(bool, wasSaved);
        QFETCH(bool, folderSurvives);
        const test::TemporaryFolder folder(test::smallTaskFiles());
        {
            StoredDocument open(wasSaved ? OpenedTask::fromFolder(folder.path())
                                         : OpenedTask{.task = test::smallTask()});
            setContent(open.document, "solution/total.py", "unsaved");
            QTRY_COMPARE(m_home->recoveryCopies().size(), 1);
            QVERIFY(RecoveryFile::findAbandoned().isEmpty());
            QVERIFY(m_home->abandonRecoveryCopy());
        }
        folder.write("text/text.md", "since");
        QVERIFY(folderSurvives || QDir(folder.path()).removeRecursively());

        const QList<RecoveryFile::Abandoned> copies = RecoveryFile::findAbandoned();
        QCOMPARE(copies.size(), 1);
        QCOMPARE(copies[0].taskName, "Total");
        StoredDocument recovered(OpenedTask::fromRecovery(copies[0].path));
        QCOMPARE(recovered.at("solution/total.py"), "unsaved");
        QCOMPARE(recovered.at("text/text.md"), folderSurvives ? "since" : "# Total\n");
        QCOMPARE(recovered.store.folder().isEmpty(), !folderSurvives);
        QVERIFY(recovered.document.isModified());
        QVERIFY_THROWS_EXCEPTION(Error, std::ignore = OpenedTask::fromRecovery(copies[0].path));

        QCOMPARE(m_home->recoveryCopies().size(), 1);
        recovered.store.saveAs(folder.path());
        QVERIFY(m_home->recoveryCopies().isEmpty());
    }

    void twoWindowsKeepACopyEach() {
        const test::TemporaryFolder folder(test::smallTaskFiles());
        StoredDocument first(folder);
        StoredDocument second(folder);
        setContent(first.document, "text/text.md", "first");
        setContent(second.document, "text/text.md", "second");
        QTRY_COMPARE(m_home->recoveryCopies().size(), 2);
        first.store.save();
        QCOMPARE(m_home->recoveryCopies().size(), 1);
        QVERIFY(QSignalSpy(&second.store, &DocumentStore::conflicted).wait());
    }

    void aDamagedRecoveryCopyIsRefusedAndKept() {
        m_home->write("a.recovery", QByteArray::fromHex("00000001000000"));
        QVERIFY_THROWS_EXCEPTION(Error, std::ignore = OpenedTask::fromRecovery(m_home->path("a.recovery")));
        QVERIFY(m_home->has("a.recovery"));
    }

private:
    std::optional<test::PrivateHome> m_home;
};

QTEST_GUILESS_MAIN(DocumentStoreTest)
#include "document_store_test.moc"
