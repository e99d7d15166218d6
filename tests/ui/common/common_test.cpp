#include "core/error.h"
#include "tests/support/gestures.h"
#include "ui/common/banner.h"
#include "ui/common/code_editor.h"
#include "ui/common/icons.h"
#include "ui/common/labels.h"
#include "ui/common/latest_job.h"
#include "ui/common/text.h"

#include <QSemaphore>
#include <QSignalSpy>
#include <QTextBlock>

using namespace waymark;
using namespace waymark::ui;

namespace {

/// As WCAG 2 defines it.
double contrast(const QColor& a, const QColor& b) {
    const auto linear = [](double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); };
    const auto luminance = [&](const QColor& c) {
        return (0.2126 * linear(c.redF())) + (0.7152 * linear(c.greenF())) + (0.0722 * linear(c.blueF())) + 0.05;
    };
    return std::max(luminance(a) / luminance(b), luminance(b) / luminance(a));
}

} // namespace

class CommonTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { applyTheme(Theme::Light); }

    void tonesAreLegibleInBothThemes() {
        for (const Theme theme : {Theme::Light, Theme::Dark}) {
            applyTheme(theme);
            const QPalette palette = QApplication::palette();
            QCOMPARE(isDark(palette), theme == Theme::Dark);
            for (const Tone tone : {Tone::Text, Tone::Muted, Tone::Accent, Tone::Met, Tone::Unmet, Tone::Undecided}) {
                QCOMPARE_GE(contrast(color(tone, palette), palette.color(QPalette::Base)), 4.5);
                QCOMPARE_GE(contrast(color(tone, palette), palette.color(QPalette::Window)), 4.5);
            }
        }
    }

    void systemThemeForgetsTheOneBefore() {
        applyTheme(Theme::Dark);
        applyTheme(Theme::System);
        QVERIFY(!isDark(QApplication::palette()));
    }

    void labelsAndIconsFollowTheTheme() {
        QWidget window;
        const Label label("x", Tone::Met, &window);
        const QIcon plus = icon("plus", Tone::Met);
        window.show();
        applyTheme(Theme::Dark);
        const QColor met = color(Tone::Met, QApplication::palette());
        QTRY_COMPARE(label.palette().color(QPalette::WindowText), met);
        const QPixmap doubled = plus.pixmap({24, 24}, 2);
        QCOMPARE(doubled.size(), QSize(48, 48));
        QCOMPARE(doubled.toImage().pixelColor(24, 24).rgb(), met.rgb());
    }

    void everyIconDrawsSomething() {
        const QFileInfoList files = QDir(":/icons").entryInfoList();
        QVERIFY(!files.isEmpty());
        const QImage blank = QImage(24, 24, QImage::Format_ARGB32_Premultiplied).copy(24, 24, 24, 24);
        for (const QFileInfo& file : files) {
            QVERIFY2(icon(file.baseName()).pixmap(24).toImage() != blank, qPrintable(file.baseName()));
        }
    }

    void aToolTipShowsMarkupAsText() {
        QTextDocument shown;
        shown.setHtml(plainToolTip("<b>a</b> &amp; %2\n  b"));
        QCOMPARE(shown.toPlainText(), "<b>a</b> &amp; %2\n  b");
    }

    void onlyTheLatestRequestIsDelivered() {
        LatestJob job;
        QSemaphore started;
        QList<int> results;
        job.start(
            [&](const std::stop_token& stop) {
                QSemaphore stopped;
                const std::stop_callback wake(stop, [&] { stopped.release(); });
                started.release();
                stopped.acquire();
                return 1;
            },
            [&](int result) { results.append(result); });
        started.acquire();
        job.start([](const std::stop_token&) { return 2; }, [&](int result) { results.append(result); });
        QTRY_VERIFY(!job.isRunning());
        QCOMPARE(results, QList{2});
    }

    void aFailureIsReportedUnlessStopped() {
        LatestJob job;
        const QSignalSpy failures(&job, &LatestJob::failed);
        const auto fail = [](const char* message) {
            return [message](const std::stop_token&) -> int { throw Error(message); };
        };
        job.start(fail("first"), [](int) {});
        job.wait();
        job.stop();
        QCoreApplication::processEvents();
        job.start(fail("second"), [](int) {});
        QTRY_COMPARE(failures.size(), 1);
        QCOMPARE(failures.first().first(), "second");
    }

    void aBannersButtonActsAndDismisses() {
        Banner banner;
        int presses = 0;
        banner.showMessage(Banner::Kind::Warning, "old");
        banner.addButton("Old", [] {});
        banner.showMessage(Banner::Kind::Error, "new");
        banner.addButton("Retry", [&] { ++presses; });
        QVERIFY(test::control(&banner, "Old") == nullptr);
        test::press(&banner, "Retry");
        QCOMPARE(presses, 1);
        QVERIFY(banner.isHidden());
    }

    void keysIndent_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<bool>("selected");
        QTest::addColumn<Qt::Key>("key");
        QTest::addColumn<QString>("after");
        QTest::newRow("same level") << "    a" << false << Qt::Key_Return << "    a\n    ";
        QTest::newRow("block") << "if a:" << false << Qt::Key_Return << "if a:\n    ";
        QTest::newRow("comment") << "# note:" << false << Qt::Key_Return << "# note:\n";
        QTest::newRow("tabs") << "\tif a:" << false << Qt::Key_Return << "\tif a:\n\t\t";
        QTest::newRow("next stop") << "a" << false << Qt::Key_Tab << "a   ";
        QTest::newRow("lines in") << "a\n\nb\n" << true << Qt::Key_Tab << "    a\n\n    b\n";
        QTest::newRow("lines out") << "      a\n  b" << true << Qt::Key_Backtab << "  a\nb";
        QTest::newRow("erase a level") << "      " << false << Qt::Key_Backspace << "    ";
    }

    void keysIndent() {
        QFETCH(QString, before);
        QFETCH(bool, selected);
        QFETCH(Qt::Key, key);
        CodeEditor editor;
        editor.setPlainText(before);
        editor.moveCursor(QTextCursor::End, selected ? QTextCursor::KeepAnchor : QTextCursor::MoveAnchor);
        QTest::keyClick(&editor, key);
        QTEST(editor.toPlainText(), "after");
    }

    void findWrapsAndNeverEdits() {
        CodeEditor editor;
        editor.setPlainText("key\nother\nKey");
        editor.show();
        QTest::keyClick(&editor, Qt::Key_F, Qt::ControlModifier);
        auto* field = test::control<QLineEdit>(&editor, "Text to find");
        QTest::keyClicks(field, "key");
        for (const int line : {3, 1}) {
            QTest::keyClick(field, Qt::Key_Return);
            QCOMPARE(editor.currentLine(), line);
        }
        QTest::keyClick(field, Qt::Key_Escape);
        QVERIFY(!field->isVisible());
        QCOMPARE(editor.toPlainText(), "key\nother\nKey");
    }

    void highlightingFollowsTheTheme() {
        CodeEditor editor;
        editor.setFileName("a.py");
        editor.setPlainText("def f(): pass");
        editor.show();
        const auto keyword = [&] {
            return editor.document()->begin().layout()->formats().value(0).format.foreground();
        };
        QTRY_VERIFY(keyword().style() != Qt::NoBrush);
        const QBrush light = keyword();
        applyTheme(Theme::Dark);
        QTRY_VERIFY(keyword().style() != Qt::NoBrush && keyword() != light);
    }

    void aLongTextIsHighlightedToItsEndDespiteEdits() {
        CodeEditor editor;
        editor.setFileName("a.py");
        editor.setPlainText(QString("def f(): pass\n").repeated(2000));
        editor.show();
        const auto colourOf = [&](int line) {
            return editor.document()->findBlockByNumber(line).layout()->formats().value(0).format.foreground();
        };
        while (colourOf(0).style() == Qt::NoBrush) {
            QApplication::processEvents();
        }
        QCOMPARE(colourOf(1999).style(), Qt::NoBrush);
        editor.goToLine(1000);
        editor.insertPlainText(QString("def g(): pass\n").repeated(500));
        QTRY_COMPARE(colourOf(2499), colourOf(0));
        for (int line = 0; line < 2500; ++line) {
            QCOMPARE(colourOf(line), colourOf(0));
        }
        editor.goToLine(2);
        editor.insertPlainText("'''");
        QTRY_VERIFY(colourOf(2499) != colourOf(0));
    }

    void aNoteShowsEvenIfItsLineIsTooWide() {
        CodeEditor editor;
        editor.setPlainText(QString(200, u'x') + "\n\n");
        editor.resize(300, 200);
        const QImage bare = editor.grab().toImage();
        editor.setNotes({{1, {"x = 1", Tone::Accent}}});
        QVERIFY(editor.grab().toImage() != bare);
    }

    void theGutterReportsItsLine() {
        CodeEditor editor;
        editor.setPlainText("a\nb\nc");
        editor.show();
        editor.goToLine(2);
        const QSignalSpy clicks(&editor, &CodeEditor::gutterClicked);
        const QPoint point(2, editor.cursorRect().center().y());
        QTest::mouseClick(editor.childAt(point), Qt::LeftButton, {}, point);
        QCOMPARE(clicks.value(0), QVariantList{2});
    }
};

QTEST_MAIN(CommonTest)
#include "common_test.moc"
