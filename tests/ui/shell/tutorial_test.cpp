#include "core/task/new_task.h"
#include "core/task/task_folder.h"
#include "tests/support/binary_search.h"
#include "tests/support/menus.h"
#include "tests/support/private_home.h"
#include "tests/support/reference_gestures.h"
#include "ui/builder/reviewer.h"
#include "ui/class/class_page.h"
#include "ui/common/code_editor.h"
#include "ui/shell/main_window.h"
#include "ui/shell/start_page.h"
#include "ui/shell/workspace.h"

#include <QComboBox>
#include <QLabel>
#include <QPainter>
#include <QTextBlock>

using namespace waymark;
using namespace waymark::test;
using namespace waymark::ui;

/// Follows the README and the docs in the whole window. With WAYMARK_SCREENSHOTS set to a folder, it takes
/// their pictures on the way.
class TutorialTest : public QObject {
    Q_OBJECT

    static constexpr int patience = 60'000;

    PrivateHome m_home;
    std::optional<MainWindow> m_window;

    void settle() {
        m_window->activateWindow();
        QTRY_VERIFY_WITH_TIMEOUT(m_window->isActiveWindow() && m_window->workspace() != nullptr &&
                                     !m_window->workspace()->runs().isBusy() &&
                                     !m_window->findChild<Reviewer*>()->isBusy(),
                                 patience);
    }

    void pickRun(const QString& name) {
        auto* runs = control<QComboBox>(&*m_window, "Run");
        const int row = runs->findText(name, Qt::MatchStartsWith);
        QTest::keyClick(runs, Qt::Key_Home);
        for (int presses = 0; presses < runs->count() && runs->currentIndex() != row; ++presses) {
            QTest::keyClick(runs, Qt::Key_Down);
        }
        settle();
    }

    QString shownRun() { return control<QComboBox>(&*m_window, "Run")->currentText(); }
    QString summary() { return m_window->findChild<QAbstractButton*>("sampleSummary")->text(); }

    void photograph(const QString& name) {
        const QString folder = qEnvironmentVariable("WAYMARK_SCREENSHOTS");
        if (folder.isEmpty()) {
            return;
        }
        QTRY_VERIFY_WITH_TIMEOUT(m_window->workspace()->validation().isComplete(), patience);
        QTest::qWait(1500); // For highlighting and passing messages.
        QPixmap picture = m_window->grab();
        if (QWidget* menu = QApplication::activePopupWidget()) {
            QPainter(&picture).drawPixmap(m_window->mapFromGlobal(menu->pos()), menu->grab());
        }
        QVERIFY(picture.save(folder + '/' + name + ".png"));
    }

private Q_SLOTS:
    void init() {
        applyTheme(Theme::Light);
        m_window.emplace();
        m_window->resize(1320, 740);
        m_window->show();
    }

    void cleanup() { m_window.reset(); }

    void aSelectionSortPassesTheTestsAndFailsTheReference() {
        m_window->open(exampleFolder("insertion-sort"));
        settle();
        pickRun("selection");
        QTRY_COMPARE(shownRun(), "selection – fits no reference");
        photograph("studio");
    }

    void aDetectedRegionLeadsToTheTestThatUsesIt() {
        m_window->open(exampleFolder("library"));
        QTRY_VERIFY(m_window->workspace());
        m_window->activateWindow();
        QTRY_VERIFY_WITH_TIMEOUT(m_window->isActiveWindow() && !m_window->workspace()->regions().isUnderWay(),
                                 patience);
        m_window->workspace()->reveal({.location = "template/Library.java", .line = 26});
        QTest::keyClick(m_window->windowHandle(), Qt::Key_F12);
        const auto* use = control<CodeEditor>(&*m_window, "Text of acceptanceTest/LibraryHiddenTest.java");
        QVERIFY(use != nullptr && use->textCursor().block().text().contains("takeBack("));
        photograph("template");
    }

    void aClassIsGradedAsItsWorkIsFiledAmongTheSamples() {
        const Task task = loadTask(exampleFolder("insertion-sort"));
        const TemporaryFolder download;
        int passing = 0;
        for (int student = 1; student <= 24; ++student) {
            const Sample& work = task.samples.at(student * 5 % 11 % task.samples.size());
            download.write(QString::asprintf("homework-3/student-%02d/sorting.py", student), work.files.first());
            passing += work.shouldPass ? 1 : 0;
        }
        m_window->open(exampleFolder("insertion-sort"));
        settle();
        press(&*m_window, "Class");
        auto* page = m_window->findChild<ClassPage*>();
        dropPaths(page, {download.path("homework-3")});
        QTRY_VERIFY_WITH_TIMEOUT(page->session().isComplete(), patience);
        QCOMPARE(std::ranges::count_if(page->session().model().rows(),
                                       [](const ClassRow& row) { return row->grade.passed; }),
                 passing);
        photograph("class");
    }

    void twoFilesBecomeATaskThatRejectsALinearScan() {
        const TemporaryFolder files(
            FileMap{{"search.py", binary_search::solution}, {"test_search.py", binary_search::tests}});
        m_window->showStartPage();
        dropPaths(m_window->findChild<StartPage*>(), {files.path("search.py"), files.path("test_search.py")});
        settle();

        const QString entry = "Require mid after each pass of this loop";
        const auto [source, place] = sourceLine(&*m_window, 4);
        QTimer::singleShot(0, this, [&] {
            photograph("tutorial-pointing");
            choose(entry);
        });
        QContextMenuEvent click(QContextMenuEvent::Mouse, place + QPoint(250, 0),
                                source->mapToGlobal(place + QPoint(250, 0)));
        QApplication::sendEvent(source, &click);
        QTRY_VERIFY(!m_window->workspace()->document().snapshot().toTask().references.isEmpty());
        settle();

        addSample(&*m_window, "recursive", binary_search::recursive, true);
        settle();
        QTRY_COMPARE(shownRun(), "recursive – passes");
        photograph("tutorial-recursive");

        addSample(&*m_window, "linear", binary_search::linear, false);
        settle();
        QTRY_COMPARE(shownRun(), "linear – fits no reference");
        photograph("tutorial-linear");

        press(&*m_window, "Write Message");
        QTest::keyClicks(QApplication::focusWidget(), "Look at the middle, then drop half.");
        settle();
        QCOMPARE(m_window->findChild<QLabel*>("complaint")->text(),
                 "Student sees: Look at the middle, then drop half.");
        QTRY_COMPARE(summary(), "All 3 right");
    }
};

QTEST_MAIN(TutorialTest)
#include "tutorial_test.moc"
