#include "core/java/java_helper.h"
#include "core/task/source_text.h"
#include "tests/support/gestures.h"
#include "tests/support/menus.h"
#include "tests/support/private_home.h"
#include "tests/support/small_task.h"
#include "ui/common/banner.h"
#include "ui/document/document.h"
#include "ui/document/file_edits.h"
#include "ui/document/live_regions.h"
#include "ui/document/runs.h"
#include "ui/document/validation.h"
#include "ui/template/element_outline.h"
#include "ui/template/reason_view.h"
#include "ui/template/student_editor.h"
#include "ui/template/template_editor.h"
#include "ui/template/template_page.h"

#include <QComboBox>
#include <QLabel>
#include <QScopeGuard>
#include <QSignalSpy>

using namespace waymark;
using namespace waymark::ui;
using test::control;
using test::press;

namespace {

constexpr const char* counterSource = R"(import de.hsrm.sls.subato.ext.*;

public class Counter {
    @ProtectedField
    private int count;

    public int next() {
        return 0;
    }

    @ProtectedIgnore
    public void reset() {}

    int spare() { return 1; }
}
)";

constexpr const char* counterTest = R"(public class CounterTest {
    @org.junit.Test
    public void counts() {
        Counter counter = new Counter();
        counter.next();
        counter.reset();
        counter.next();
    }
}
)";

Task counterTask(RegionsMode mode = RegionsMode::Auto, const QByteArray& source = counterSource) {
    return {.language = "java",
            .name = "Counter",
            .regionsMode = mode,
            .files = {{FileType::Template, "Counter.java", source, true},
                      {FileType::Test, "CounterTest.java", counterTest, true}}};
}

struct ShownTemplatePage {
    explicit ShownTemplatePage(const Task& task = counterTask(), JavaHelper& helper = JavaHelper::shared())
        : document(task), regions(document, RegionFinder(helper)) {
        // No test here is about runs, which would only take time.
        runs.stop();
        QObject::connect(&document, &Document::taskChanged, &runs, &Runs::stop);
        page.resize(1280, 680);
        page.show();
        std::ignore = QTest::qWaitForWindowActive(&page);
        page.setFocus();
        settle();
    }

    void settle() const { QTRY_VERIFY_WITH_TIMEOUT(!regions.isUnderWay(), 60'000); }
    void key(QKeyCombination keys) const { QTest::keyClick(page.windowHandle(), keys.key(), keys.keyboardModifiers()); }
    [[nodiscard]] QByteArray source() const { return document.task().files.first().content; }

    [[nodiscard]] static QPoint pointOf(const CodeEditor* within, const QString& words) {
        QTextCursor cursor(within->document());
        cursor.setPosition(static_cast<int>(within->text().indexOf(words)));
        return within->cursorRect(cursor).center();
    }
    void click(const QString& words) const {
        QTest::mouseClick(editor->viewport(), Qt::LeftButton, {}, pointOf(editor, words));
    }
    [[nodiscard]] QTreeWidgetItem* row(const QString& label) const {
        return outline->findItems(label, Qt::MatchRecursive).value(0);
    }
    [[nodiscard]] QStringList shaded(Tone tone) const {
        QStringList texts;
        for (const CodeEditor::Shade& shade : editor->shades()) {
            if (shade.tone == tone) {
                texts.append(editor->text().sliced(shade.start, shade.end - shade.start).simplified());
            }
        }
        return texts;
    }
    /// The text of every label on show.
    [[nodiscard]] QString words(const QWidget* within = nullptr) const {
        QString all;
        for (const QLabel* label : (within != nullptr ? within : &page)->findChildren<QLabel*>()) {
            all += label->isVisible() ? label->text() + u'\n' : QString();
        }
        return all;
    }
    [[nodiscard]] StudentEditor* student() const {
        return control<StudentEditor>(&page, "Student’s copy of Counter.java");
    }

    Document document;
    LiveRegions regions;
    Runs runs{document};
    TemplatePage page{document, regions, runs};
    TemplateEditor* editor = page.findChild<TemplateEditor*>();
    ElementOutline* outline = page.findChild<ElementOutline*>();
};

} // namespace

class TemplatePageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { applyTheme(Theme::Light); }

    void eachKindOfRegionHasItsTint() {
        const ShownTemplatePage shown;
        QCOMPARE(shown.shaded(Tone::Accent), QStringList{"@ProtectedField private int count;"});
        QCOMPARE(shown.shaded(Tone::Undecided),
                 QStringList({"public class Counter {", "public int next() {", "}", "}"}));
        QCOMPARE(shown.shaded(Tone::Muted), QStringList{"@ProtectedIgnore public void reset() {"});
        QCOMPARE(shown.row("next()")->text(1), "body free");
        QCOMPARE(shown.row("spare()")->text(1), "");
        QCOMPARE(test::unnamedControls(&shown.page).join("; "), QString());
    }

    void hoveringSaysWhyAndAClickOpensTheTest() {
        const ShownTemplatePage shown;
        const auto* card = shown.page.findChild<ReasonView*>("hoverCard");
        const auto hover = [&](const QString& words) {
            const QPoint point = shown.pointOf(shown.editor, words);
            shown.key(Qt::Key_Shift);
            QHelpEvent event(QEvent::ToolTip, point, shown.editor->viewport()->mapToGlobal(point));
            QApplication::sendEvent(shown.editor->viewport(), &event);
        };
        hover("count;");
        QVERIFY(shown.words(card).contains("@ProtectedField"));
        hover("spare");
        QVERIFY(card->isHidden());
        hover("next");
        QVERIFY(shown.words(card).contains("the tests use it"));

        const auto* uses = card->findChild<QTreeWidget*>();
        QCOMPARE(uses->topLevelItemCount(), 2);
        QCOMPARE(uses->topLevelItem(1)->text(1), "counter.next();");
        QTest::mouseClick(uses->viewport(), Qt::LeftButton, {}, uses->visualItemRect(uses->topLevelItem(1)).center());
        QCOMPARE(control<FileEditor>(&shown.page, "Text of test/CounterTest.java")->currentLine(), 7);
    }

    void editingATestMovesTheRegions() {
        const ShownTemplatePage shown;
        shown.click("next");
        shown.key(Qt::Key_F12);
        auto* test = control<FileEditor>(&shown.page, "Text of test/CounterTest.java");
        QCOMPARE(test->currentLine(), 5);
        QTest::keyClicks(test, "counter.spare();");
        shown.settle();
        QCOMPARE(shown.row("spare()")->text(1), "body free");
    }

    void theOutlineAndTheCursorFollowEachOther() {
        const ShownTemplatePage shown;
        QTest::mouseClick(shown.outline->viewport(), Qt::LeftButton, {},
                          shown.outline->visualItemRect(shown.row("reset()")).center());
        QCOMPARE(shown.editor->currentLine(), 12);
        QVERIFY(shown.words().contains("@ProtectedIgnore"));
        shown.click("return 0");
        QCOMPARE(shown.outline->currentItem(), shown.row("next()"));
    }

    void regionsMoveWithTypingBeforeAnyAnswer() {
        ShownTemplatePage shown;
        const QSignalSpy answers(&shown.regions, &LiveRegions::answered);
        const QStringList detected = shown.shaded(Tone::Undecided);
        shown.click("return 0");
        shown.editor->insertPlainText("int a = 1;\n");
        shown.document.undoStack().undo();
        QCOMPARE(shown.shaded(Tone::Undecided), detected);
        shown.editor->moveCursor(QTextCursor::Start);
        shown.editor->insertPlainText("// Counts.\n");
        QCOMPARE(shown.shaded(Tone::Undecided), detected);
        QCOMPARE(answers.count(), 0);
    }

    void annotatingIsOneUndoStep_data() {
        QTest::addColumn<QString>("element");
        QTest::addColumn<QString>("entry");
        QTest::addColumn<QByteArray>("written");
        QTest::newRow("protect") << "spare" << "Protect Whole" << QByteArray("@ProtectedMethod int spare");
        QTest::newRow("free") << "spare" << "Free Body" << QByteArray("@ProtectedMethod(enableBody = true) int spare");
        QTest::newRow("lock a detected body")
            << "next" << "Free Body" << QByteArray("@ProtectedMethod public int next");
        QTest::newRow("ignore") << "next" << "Ignore" << QByteArray("@ProtectedIgnore public int next");
        QTest::newRow("remove") << "count;" << "Remove Annotation" << QByteArray("Counter { private int count");
    }

    void annotatingIsOneUndoStep() {
        QFETCH(QString, element);
        QFETCH(QString, entry);
        QFETCH(QByteArray, written);
        ShownTemplatePage shown;
        test::chooseFromContextMenu(shown.editor->viewport(), shown.pointOf(shown.editor, element), entry);
        QVERIFY2(shown.source().simplified().contains(written), shown.source());
        QCOMPARE(shown.editor->text(), decodeSource(shown.source()));
        QCOMPARE(shown.document.undoStack().count(), 1);
        shown.document.undoStack().undo();
        QCOMPARE(shown.source(), counterSource);
    }

    void aFileKeepsItsForm_data() {
        QTest::addColumn<QByteArray>("mark");
        QTest::addColumn<QByteArray>("comment");
        QTest::newRow("byte order mark") << QByteArray("\xEF\xBB\xBF") << QByteArray("// gr\xC3\xBCn\r\n");
        QTest::newRow("Windows-1252") << QByteArray() << QByteArray("// gr\xFCn \x80\r\n");
    }

    void aFileKeepsItsForm() {
        QFETCH(QByteArray, mark);
        QFETCH(QByteArray, comment);
        ShownTemplatePage shown(
            counterTask(RegionsMode::Off, mark + comment + "class Counter {\r\n    int count;\r\n}\r\n"));
        shown.click("int count");
        QTest::keyClicks(shown.editor, "final ");
        shown.key(Qt::CTRL | Qt::Key_L);
        QCOMPARE(shown.document.task().regionsMode, RegionsMode::Enabled);
        QVERIFY2(shown.source().startsWith(mark) && shown.source().contains(comment), shown.source());
        QVERIFY(shown.source().contains("import de.hsrm.sls.subato.ext."));
        QCOMPARE(shown.source().count('\n'), shown.source().count("\r\n"));
        shown.settle();
        QCOMPARE(shown.shaded(Tone::Accent), QStringList{"@ProtectedField final int count;"});

        shown.key(Qt::Key_F6);
        shown.key(Qt::CTRL | Qt::Key_End);
        QTest::keyClicks(shown.student(), "// mine");
        test::chooseAfter([&] { press(&shown.page, "Keep as Sample"); }, "That Should Fail");
        QCOMPARE(contentAt(shown.document.task(), "samples/fail/student-view/Counter.java"),
                 shown.source() + "// mine");
    }

    void theSwitchSetsTheMode() {
        ShownTemplatePage shown;
        auto* mode = control<QComboBox>(&shown.page, "Protected regions");
        QTest::keyClick(mode, Qt::Key_Up);
        QCOMPARE(shown.document.task().regionsMode, RegionsMode::Enabled);
        shown.settle();
        QCOMPARE(shown.shaded(Tone::Undecided), QStringList());
        shown.document.undoStack().undo();
        QCOMPARE(mode->currentText(), "Manual and detected");
    }

    void halfTypedCodeKeepsItsRegionsAndProblemsReachValidation() {
        ShownTemplatePage shown(counterTask(RegionsMode::Enabled));
        const Validation validation(shown.document, shown.runs, shown.regions);
        shown.click("return 0");
        QTest::keyClicks(shown.editor, "for (int i = foo(");
        shown.click("int spare");
        QTest::keyClicks(shown.editor, "@ProtectedField ");
        shown.settle();
        QVERIFY(shown.shaded(Tone::Accent).contains("@ProtectedField private int count;"));
        QTRY_VERIFY(std::ranges::any_of(validation.problems(), [](const Problem& problem) {
            return problem.location == "template/Counter.java" && problem.line == 14;
        }));
    }

    void theStudentStartsInTheFirstGapAndNeverChangesTheTemplate() {
        ShownTemplatePage shown;
        QVERIFY(shown.words().contains("Instructor’s view"));
        press(&shown.page, "View as Student");
        QVERIFY(shown.words().contains("Student’s view"));
        QCOMPARE(test::unnamedControls(&shown.page).join("; "), QString());
        QTest::keyClicks(QApplication::focusWidget(), "count++; ");
        QCOMPARE(shown.page.undoStack(), &shown.student()->undoStack());
        QCOMPARE(shown.document.undoStack().count(), 0);

        const QSignalSpy requests(&shown.page, &TemplatePage::runRequested);
        press(&shown.page, "Run");
        QCOMPARE(shown.runs.files(requests.at(0).at(0).toString()).value("Counter.java"),
                 QByteArray(counterSource).replace("return 0", "count++; return 0"));
        shown.runs.stop();
    }

    void aCopyFollowsTheTemplateUnlessItWasTypedIn() {
        ShownTemplatePage shown;
        const auto prepend = [&](const QByteArray& comment) {
            setContent(shown.document, "template/Counter.java", comment + shown.source());
            shown.settle();
        };
        shown.key(Qt::Key_F6);
        prepend("// one\n");
        QVERIFY(shown.student()->draft().startsWith("// one"));
        QTest::keyClicks(shown.student(), "mine");
        prepend("// two\n");
        QVERIFY(shown.student()->draft().contains("mine"));
        press(&shown.page, "Discard the Copy");
        QCOMPARE(shown.student()->draft(), decodeSource(shown.source()));
    }

    void withoutACompilerTheManualRegionsRemain_data() {
        QTest::addColumn<FileMap>("jdk");
        QTest::addColumn<QString>("cause");
        QTest::newRow("no JDK") << FileMap() << "need a JDK";
        QTest::newRow("one that dies") << FileMap{{"release", "JAVA_VERSION=\"17\""},
                                                  {"bin/javac", ""},
                                                  {"bin/java", "#!/bin/sh\nexit 3\n"}}
                                       << "detection failed";
    }

    void withoutACompilerTheManualRegionsRemain() {
        QFETCH(FileMap, jdk);
        QFETCH(QString, cause);
        const test::TemporaryFolder home(jdk);
        QFile::setPermissions(home.path("bin/java"), QFile::ReadOwner | QFile::ExeOwner);
        auto mend = qScopeGuard([before = qgetenv("WAYMARK_JDK")] { qputenv("WAYMARK_JDK", before); });
        qputenv("WAYMARK_JDK", home.path().toUtf8());
        JavaHelper helper;
        const ShownTemplatePage shown(counterTask(), helper);
        QVERIFY2(shown.words().contains(cause), qPrintable(shown.words()));
        QCOMPARE(shown.shaded(Tone::Accent).size(), 1);
        QCOMPARE(shown.regions.problems().at(0).message, shown.regions.error());
        shown.key(Qt::Key_F6);
        QVERIFY(shown.student() == nullptr);

        if (jdk.isEmpty()) {
            {
                const auto now = std::move(mend);
            }
            press(&shown.page, "Try Again");
            shown.settle();
            QVERIFY(shown.student() != nullptr);
        }
    }

    void aPythonTemplateIsPlainlyEdited() {
        const ShownTemplatePage shown(test::smallTask());
        QVERIFY(shown.words().contains("Protected regions are for Java tasks"));
        QVERIFY(!shown.outline->isVisible());
        QTest::keyClicks(QApplication::focusWidget(), "#");
        QVERIFY(shown.source().startsWith("#def total"));
    }

    void aTaskWithoutATemplateOffersOne() {
        ShownTemplatePage shown(test::smallTask());
        removeEntries(shown.document, {"template/total.py"});
        press(&shown.page, "Add an Empty Template");
        QCOMPARE(contentAt(shown.document.task(), "template/total.py"), QByteArray());
        QVERIFY(shown.editor->isVisible() && !shown.editor->isReadOnly());
    }

private:
    test::PrivateHome m_home;
};

QTEST_MAIN(TemplatePageTest)
#include "template_page_test.moc"
