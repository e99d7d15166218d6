#include "tests/support/gestures.h"
#include "tests/support/private_home.h"
#include "tests/support/small_task.h"
#include "ui/common/banner.h"
#include "ui/document/document.h"
#include "ui/document/file_edits.h"
#include "ui/document/runs.h"
#include "ui/task/file_editor.h"
#include "ui/task/outline_model.h"
#include "ui/task/statement_preview.h"
#include "ui/task/task_page.h"

#include <QAbstractItemModelTester>
#include <QBuffer>
#include <QDoubleSpinBox>
#include <QTreeView>

using namespace waymark;
using namespace waymark::ui;

namespace {

struct ShownTaskPage {
    ShownTaskPage() {
        page.resize(1100, 900);
        page.show();
        std::ignore = QTest::qWaitForWindowActive(&page);
    }

    [[nodiscard]] QPoint pointOf(const QString& location) const {
        return outline->visualRect(model->indexOf(location)).center();
    }
    void click(const QString& location) const {
        QTest::mouseClick(outline->viewport(), Qt::LeftButton, {}, pointOf(location));
    }
    [[nodiscard]] QByteArray at(const QString& location) const {
        return contentAt(document.task(), location).value_or("missing");
    }

    Document document{test::smallTask()};
    Runs runs{document};
    TaskPage page{document, runs};
    QTreeView* outline = page.findChild<QTreeView*>();
    OutlineModel* model = page.findChild<OutlineModel*>();
    QAbstractItemModelTester tester{model};
};

void typeName(const QString& name) {
    QTRY_VERIFY(qobject_cast<QLineEdit*>(QApplication::focusWidget()));
    QTest::keyClicks(QApplication::focusWidget(), name);
    QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
    QTest::qWait(20);
}

QByteArray redPicture() {
    QImage image(80, 80, QImage::Format_RGB32);
    image.fill(Qt::red);
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data();
}

bool showsRed(QWidget* widget) {
    const QImage image = widget->grab().toImage().convertToFormat(QImage::Format_RGB32);
    const std::span pixels(reinterpret_cast<const QRgb*>(image.constBits()), image.sizeInBytes() / sizeof(QRgb));
    return std::ranges::count(pixels, qRgb(255, 0, 0)) > 1000;
}

} // namespace

class TaskPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { applyTheme(Theme::Light); }

    void theFormEditsAndFollowsUndo() {
        ShownTaskPage shown;
        auto* name = test::control<QLineEdit>(&shown.page, "Name");
        QTest::keyClicks(name, " of a list");
        QCOMPARE(shown.document.task().name, "Total of a list");
        auto* time = test::control<QDoubleSpinBox>(&shown.page, "Time for a test");
        time->selectAll();
        QTest::keyClicks(time, time->locale().toString(2.5));
        QCOMPARE(shown.document.task().settings.limits.testTime.count(), 2500);
        QCOMPARE(shown.document.undoStack().count(), 2);

        shown.document.undoStack().setIndex(0);
        QCOMPARE(name->text(), "Total");
        QCOMPARE(time->value(), 10);
    }

    void aLimitThatTheFormRoundsStaysAsItIs() {
        ShownTaskPage shown;
        shown.document.edit("Limit", [](Task& task) { task.settings.limits.outputBytes = 1500; });
        auto* output = test::control<QDoubleSpinBox>(&shown.page, "Output kept");
        output->setFocus();
        QTest::keyClick(output, Qt::Key_Return);
        QTest::keyClick(output, Qt::Key_Tab);
        QCOMPARE(shown.document.task().settings.limits.outputBytes, 1500);
    }

    void theSolutionsTestsCanBeGivenPoints() {
        ShownTaskPage shown;
        QTRY_VERIFY_WITH_TIMEOUT(test::control<QDoubleSpinBox>(&shown.page, "test_three"), 30'000);
        QTest::keyClick(test::control<QDoubleSpinBox>(&shown.page, "test_three"), Qt::Key_Up);
        QCOMPARE(shown.document.task().settings.testPoints.value("test_three"), 2);
    }

    void aFilePastTheLimitIsNotOpenedButKept() {
        ShownTaskPage shown;
        const QByteArray largest = QByteArray(QByteArray(1023, 'x') + '\n').repeated(2048);
        addFiles(shown.document, "misc", {{"largest.txt", largest}, {"larger.txt", largest + 'x'}});
        shown.click("misc/larger.txt");
        QVERIFY(test::control<FileEditor>(&shown.page, "Text of misc/larger.txt") == nullptr);
        QVERIFY(shown.at("misc/larger.txt") == largest + 'x');

        QVERIFY(FileEditor::canEdit(QByteArray(100'000, '\n')) && !FileEditor::canEdit(QByteArray(100'001, '\n')));
        QVERIFY(FileEditor::canEdit(QByteArray(100'000, 'x')) && !FileEditor::canEdit(QByteArray(100'001, 'x')));

        // What is typed may take an open file past it.
        shown.click("misc/largest.txt");
        QTest::keyClicks(test::control<FileEditor>(&shown.page, "Text of misc/largest.txt"), "ab");
        QVERIFY(shown.at("misc/largest.txt") == "ab" + largest);
    }

    void typingKeepsTheFilesForm_data() {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        QTest::newRow("plain") << QByteArray("a\nb") << QByteArray("a\nb\nxy");
        QTest::newRow("Windows") << QByteArray("\xEF\xBB\xBF#\r\nb") << QByteArray("\xEF\xBB\xBF#\r\nb\r\nxy");
        QTest::newRow("Windows-1252") << QByteArray("'caf\xE9 \x80'") << QByteArray("'caf\xE9 \x80'\nxy");
        QTest::newRow("mixed line ends") << QByteArray("a\nb\r\nc") << QByteArray("a\nb\r\nc\nxy");
        QTest::newRow("paragraph separator") << QByteArray("'\xE2\x80\xA9'") << QByteArray("'\xE2\x80\xA9'\nxy");
        QTest::newRow("no-break space") << QByteArray("'\xC2\xA0'") << QByteArray("'\xC2\xA0'\nxy");
    }

    void typingKeepsTheFilesForm() {
        QFETCH(QByteArray, before);
        ShownTaskPage shown;
        addFiles(shown.document, "solution", {{"total.py", before}});
        shown.click("solution/total.py");
        auto* editor = test::control<FileEditor>(&shown.page, "Text of solution/total.py");
        const QString text = editor->toPlainText();
        QTest::qWait(20); // For highlighting, which is no edit.
        QTest::keyClick(editor, Qt::Key_End, Qt::ControlModifier);
        QTest::keyClick(editor, Qt::Key_Return);
        QTest::keyClicks(editor, "xy");
        QTEST(shown.at("solution/total.py"), "after");

        shown.document.undoStack().undo();
        QCOMPARE(shown.at("solution/total.py"), before);
        QCOMPARE(editor->toPlainText(), text);
    }

    void aFileThatIsNoTextIsNotOpened() {
        ShownTaskPage shown;
        addFiles(shown.document, "include", {{"data.bin", QByteArray("a\0b", 3)}});
        shown.click("include/data.bin");
        QVERIFY(test::control<FileEditor>(&shown.page, "Text of include/data.bin") == nullptr);
    }

    void keysAddRenameHideAndRemove() {
        ShownTaskPage shown;
        shown.click("test");
        QTest::keyClick(shown.outline, Qt::Key_Insert, Qt::AltModifier);
        typeName("test_more.py");
        QVERIFY(shown.document.task().file(FileType::Test, "test_more.py")->isPublic);
        QTest::keyClick(shown.outline, Qt::Key_Space);
        QVERIFY(!shown.document.task().file(FileType::Test, "test_more.py")->isPublic);

        QTest::keyClick(shown.outline, Qt::Key_F2);
        typeName("test_total.py");
        QVERIFY(shown.page.findChild<Banner*>()->text().contains("already"));
        QTest::keyClick(shown.outline, Qt::Key_Delete);
        QCOMPARE(taskToFiles(shown.document.snapshot().toTask()), test::smallTaskFiles());
    }

    void droppedFilesTakeTheRoleThatTheyLandOn() {
        const test::TemporaryFolder folder(FileMap{{"data.csv", "1,2"}, {"ada.py", "def total(items): pass"}});
        ShownTaskPage shown;
        test::dropPaths(shown.outline->viewport(), {folder.path("data.csv")}, shown.pointOf("include"));
        QTRY_COMPARE(shown.at("include/data.csv"), "1,2");
        test::dropPaths(shown.outline->viewport(), {folder.path("ada.py")}, shown.pointOf("samples/fail"));
        QTRY_COMPARE(shown.at("samples/fail/ada/total.py"), "def total(items): pass");
    }

    void aSampleIsDraggedOnlyAmongSamples() {
        ShownTaskPage shown;
        const std::unique_ptr<QMimeData> sample(shown.model->mimeData({shown.model->indexOf("samples/fail/built-in")}));
        test::drop(shown.outline->viewport(), *sample, shown.pointOf("solution"));
        QVERIFY(!shown.document.isModified());
        test::drop(shown.outline->viewport(), *sample, shown.pointOf("samples/pass"));
        QVERIFY(shown.document.task().samples[0].shouldPass);
    }

    void thePreviewShowsOnlyTheTasksOwnImages() {
        const test::TemporaryFolder outside(FileMap{{"red.png", redPicture()}});
        const QByteArray path = outside.path("red.png").toUtf8();
        ShownTaskPage shown;
        setContent(shown.document, "text/text.md",
                   "![a](" + path + ") ![b](file://" + path + ") ![c](red.png) <img src=\"" + path + "\"/>");
        shown.click("text/text.md");
        auto* preview = shown.page.findChild<StatementPreview*>();
        QVERIFY(preview->isVisible());
        QVERIFY(!showsRed(preview));
        addFiles(shown.document, "text", {{"red.png", redPicture()}});
        QTRY_VERIFY(showsRed(preview));
    }

private:
    test::PrivateHome m_home;
};

QTEST_MAIN(TaskPageTest)
#include "task_page_test.moc"
