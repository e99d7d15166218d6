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

    [[nodiscard]] bool save() {
        store.save();
        return store.finishSaving();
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
        QVERIFY(open.save());

        expected["solution/total.py"] = "edited";
        expected.remove("samples/fail/built-in/total.py");
        QCOMPARE(folder.files(), expected);
        QVERIFY(!open.document.isModified());
        QVERIFY(QSignalSpy(&open.store, &DocumentStore::inStep).wait());
        QVERIFY(reloads.isEmpty());
    }

    void anEditDuringASaveStaysUnsaved() {
        const test::TemporaryFolder folder(test::smallTaskFiles());
        StoredDocument open(folder);
        setContent(open.document, "solution/total.py", "one");
        open.store.save();
        setContent(open.document, "solution/total.py", "one two");
        QVERIFY(QSignalSpy(&open.store, &DocumentStore::saved).wait());
        QCOMPARE(folder.read("solution/total.py"), "one");
        QVERIFY(open.document.isModified());
        QTRY_COMPARE(m_home->recoveryCopies().size(), 1);
        open.document.undoStack().undo();
        QCOMPARE(open.at("solution/total.py"), "one");
        QVERIFY(!open.document.isModified());
    }

    void everySaveThatWasAskedForOutlastsClosing() {
        const test::TemporaryFolder folder(test::smallTaskFiles());
        {
            StoredDocument open(folder);
            for (const char* content : {"one", "two", "three"}) {
                setContent(open.document, "solution/total.py", content);
                open.store.save();
            }
        }
        QCOMPARE(folder.read("solution/total.py"), "three");
        QVERIFY(m_home->recoveryCopies().isEmpty());
    }

    void aSaveThatFailsUnseenLeavesARecoveryCopy() {
        const test::TemporaryFolder folder(test::smallTaskFiles());
        {
            StoredDocument open(folder);
            setContent(open.document, "solution/total.py", "mine");
            folder.write("solution/total.py", "theirs");
            open.store.save();
        }
        const StoredDocument recovered(OpenedTask::fromRecovery(m_home->recoveryCopies().value(0)));
        QCOMPARE(recovered.at("solution/total.py"), "mine");
    }

    void savingWithoutEditsTakesOutsideChanges() {
        const test::TemporaryFolder folder(test::smallTaskFiles());
        StoredDocument open(folder);
        folder.write("solution/total.py", "theirs");
        QVERIFY(open.save());
        QCOMPARE(open.at("solution/total.py"), "theirs");
        QCOMPARE(folder.read("solution/total.py"), "theirs");
    }

    void savingAsNeverReplacesAnotherTask() {
        const test::TemporaryFolder other(test::smallTaskFiles());
        StoredDocument open(OpenedTask{.task = test::smallTask()});
        setContent(open.document, "solution/total.py", "edited");
        open.store.saveAs(other.path());
        QVERIFY(!open.store.finishSaving());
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
        QVERIFY(!open.save());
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
        QVERIFY(open.save());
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
        QVERIFY(!open.save());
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
        QTRY_VERIFY(m_home->recoveryCopies().isEmpty());
    }

    void twoWindowsKeepACopyEach() {
        const test::TemporaryFolder folder(test::smallTaskFiles());
        StoredDocument first(folder);
        StoredDocument second(folder);
        setContent(first.document, "text/text.md", "first");
        setContent(second.document, "text/text.md", "second");
        QTRY_COMPARE(m_home->recoveryCopies().size(), 2);
        const QSignalSpy conflicts(&second.store, &DocumentStore::conflicted);
        QVERIFY(first.save());
        QTRY_COMPARE(m_home->recoveryCopies().size(), 1);
        QTRY_VERIFY(!conflicts.isEmpty());
    }

    void aRecoveryCopyOfTheFirstVersionOpens() {
        QByteArray bytes;
        QDataStream stream(&bytes, QIODevice::WriteOnly);
        stream.setVersion(QDataStream::Qt_6_0);
        stream << quint32{1} << QString("Total") << QString() << QStringList() << test::smallTaskFiles();
        m_home->write("a.recovery", bytes);
        QCOMPARE(OpenedTask::fromRecovery(m_home->path("a.recovery")).task.name, "Total");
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
