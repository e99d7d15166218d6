#include "core/annotation/reference_json.h"
#include "tests/support/annotations.h"
#include "tests/support/gestures.h"
#include "tests/support/menus.h"
#include "tests/support/outline.h"
#include "ui/builder/annotation_mime.h"
#include "ui/builder/annotation_model.h"
#include "ui/builder/annotation_tree.h"
#include "ui/builder/builder_panel.h"
#include "ui/builder/inspector.h"
#include "ui/common/banner.h"
#include "ui/document/document.h"
#include "ui/document/runs.h"

#include <QAbstractItemModelTester>
#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QScrollBar>

#include <random>

using namespace waymark;
using namespace waymark::test;
using namespace waymark::ui;

namespace {

const QString start = "1, In order(2, 3), Not(4), calls f";

Task startingTask() {
    const Reference reference{
        .name = "main",
        .annotations = {value("1"), before({value("2"), value("3")}), negated(value("4")), requireCall("f")}};
    return {.references = {{"main", QByteArray::fromStdString(referenceToJson(reference))}}};
}

/// The builder beside an inspector, on a task that never runs.
struct Bench {
    explicit Bench(Task task = startingTask()) : document(std::move(task)) {
        runs.stop();
        auto* row = new QHBoxLayout(&window);
        row->addWidget(panel, 1);
        row->addWidget(inspector, 1);
        QObject::connect(panel, &BuilderPanel::selectionChanged,
                         [this] { inspector->setAnnotations(tree->selectedIds()); });
        QObject::connect(panel, &BuilderPanel::editRequested, [this] { inspector->startEditing(); });
        QAction* undo = document.undoStack().createUndoAction(&window);
        undo->setShortcut(QKeySequence::Undo);
        window.addAction(undo);
        window.resize(1100, 800);
        window.show();
        focus(tree);
    }

    void focus(QWidget* widget) {
        window.activateWindow();
        widget->setFocus();
        QTRY_VERIFY(widget->hasFocus());
    }

    QString text() const { return outline(document.references().childrenOf(model->reference(), 0)); }

    QModelIndex row(const QString& sentence) const {
        return model->match(model->index(0, 0), Qt::DisplayRole, sentence, 1, Qt::MatchExactly | Qt::MatchRecursive)
            .value(0);
    }

    const Annotation& annotation(const QString& sentence) const {
        return *document.references().annotation(AnnotationModel::idOf(row(sentence)));
    }

    void click(const QStringList& sentences) {
        focus(tree);
        for (const QString& sentence : sentences) {
            QTest::mouseClick(tree->viewport(), Qt::LeftButton,
                              sentence == sentences.first() ? Qt::NoModifier : Qt::ControlModifier,
                              tree->visualRect(row(sentence)).center());
        }
    }

    void keys(const QString& sequence) { QTest::keySequence(QApplication::focusWidget(), QKeySequence(sequence)); }

    /// Drags to a share of a row's height. Returns whether the drop was allowed before the release.
    bool dragTo(const QMimeData& data, const QString& sentence, double share, Qt::DropAction action = Qt::MoveAction) {
        const QRect area = tree->visualRect(row(sentence));
        const QPoint at(area.center().x(), area.top() + qRound((area.height() - 1) * share));
        QDragEnterEvent enter(at, action, &data, Qt::LeftButton, {});
        QApplication::sendEvent(tree->viewport(), &enter);
        QDragMoveEvent move(at, action, &data, Qt::LeftButton, {});
        QApplication::sendEvent(tree->viewport(), &move);
        if (!move.isAccepted()) {
            QDragLeaveEvent leave;
            QApplication::sendEvent(tree->viewport(), &leave);
            return false;
        }
        QDropEvent release(at, action, &data, Qt::LeftButton, {});
        QApplication::sendEvent(tree->viewport(), &release);
        return true;
    }

    template <typename Widget = QLineEdit>
    Widget* field(const QString& key) const {
        return inspector->findChild<Widget*>(key);
    }

    void type(const QString& key, const QString& text) {
        focus(field<QWidget>(key));
        keys("Ctrl+A");
        QTest::keyClicks(field<QWidget>(key), text);
    }

    QByteArray file() const { return document.references().find(model->reference())->toFile().content; }

    Document document;
    Runs runs{document};
    QWidget window;
    BuilderPanel* panel = new BuilderPanel(document, runs);
    Inspector* inspector = new Inspector(document);
    AnnotationModel* model = panel->model();
    AnnotationTree* tree = panel->tree();
    QAbstractItemModelTester tester{model, QAbstractItemModelTester::FailureReportingMode::QtTest};
};

} // namespace

class BuilderTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { applyTheme(Theme::Light); }

    void keysEditTheSelectionInOneUndoStep_data() {
        QTest::addColumn<QStringList>("selection");
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("entry");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QStringList& selection, const QString& keys, const QString& entry,
                            const QString& expected) { QTest::newRow(name) << selection << keys << entry << expected; };
        row("wrap across levels", {"calls f", "3"}, "Ctrl+G", "Any of", "1, In order(2, Any of(3, calls f)), Not(4)");
        row("wrap in an order", {"1", "calls f"}, "Ctrl+G", "In order", "In order(1, calls f), In order(2, 3), Not(4)");
        row("not several", {"2", "3"}, "Ctrl+G", "Not", "1, In order(Not(Any of(2, 3))), Not(4), calls f");
        row("wrap a group with its child", {"Not", "4"}, "Ctrl+G", "Exactly one of",
            "1, In order(2, 3), Exactly one of(Not(4)), calls f");
        row("unwrap", {"In order"}, "Ctrl+Shift+G", {}, "1, 2, 3, Not(4), calls f");
        row("change operator", {"In order"}, "Ctrl+K", "All of", "1, All of(2, 3), Not(4), calls f");
        row("change a leaf", {"calls f"}, "Ctrl+K", "Forbid call", "1, In order(2, 3), Not(4), never calls f");
        row("duplicate", {"In order"}, "Ctrl+D", {}, "1, In order(2, 3), In order(2, 3), Not(4), calls f");
        row("duplicate out of a Not", {"4"}, "Ctrl+D", {}, "1, In order(2, 3), Not(4), 4, calls f");
        row("delete", {"1", "3", "Not"}, "Del", {}, "In order(2), calls f");
        row("up", {"3"}, "Alt+Up", {}, "1, In order(3, 2), Not(4), calls f");
        row("down", {"1", "In order"}, "Alt+Down", {}, "Not(4), 1, In order(2, 3), calls f");
        row("in", {"1"}, "Alt+Right", {}, "In order(1, 2, 3), Not(4), calls f");
        row("out", {"2"}, "Alt+Left", {}, "1, In order(3), 2, Not(4), calls f");
        row("add", {"2"}, "Ins", "All of", "1, In order(2, All of(), 3), Not(4), calls f");
        row("not into a full Not", {"calls f"}, "Alt+Right", {}, start);
        row("not past the top", {"1"}, "Alt+Up", {}, start);
    }

    void keysEditTheSelectionInOneUndoStep() {
        QFETCH(QStringList, selection);
        QFETCH(QString, keys);
        QFETCH(QString, entry);
        QFETCH(QString, expected);
        Bench bench;
        bench.click(selection);
        bench.keys(keys);
        if (!entry.isEmpty()) {
            choose(entry);
        }
        QCOMPARE(bench.text(), expected);
        QCOMPARE(bench.document.undoStack().count(), expected == start ? 0 : 1);
        QVERIFY(!bench.tree->selectedIds().empty());
        bench.document.undoStack().undo();
        QCOMPARE(bench.text(), start);
        bench.document.undoStack().redo();
        QCOMPARE(bench.text(), expected);
    }

    void dragsMoveOrAreRefusedBeforeRelease_data() {
        QTest::addColumn<QString>("dragged");
        QTest::addColumn<QString>("target");
        QTest::addColumn<double>("share");
        QTest::addColumn<QString>("expected");
        QTest::newRow("onto a group") << "1" << "In order" << 0.5 << "In order(2, 3, 1), Not(4), calls f";
        QTest::newRow("between rows") << "calls f" << "3" << 0.0 << "1, In order(2, calls f, 3), Not(4)";
        QTest::newRow("out of a Not") << "4" << "calls f" << 1.0 << "1, In order(2, 3), Not(), calls f, 4";
        QTest::newRow("into itself") << "In order" << "2" << 1.0 << "";
        QTest::newRow("onto a full Not") << "1" << "Not" << 0.5 << "";
        QTest::newRow("beside the child of a Not") << "1" << "4" << 0.0 << "";
    }

    void dragsMoveOrAreRefusedBeforeRelease() {
        QFETCH(QString, dragged);
        QFETCH(QString, target);
        QFETCH(double, share);
        QFETCH(QString, expected);
        Bench bench;
        const std::unique_ptr<QMimeData> data(bench.model->mimeData({bench.row(dragged)}));
        QCOMPARE(bench.dragTo(*data, target, share), !expected.isEmpty());
        QCOMPARE(bench.text(), expected.isEmpty() ? start : expected);
    }

    void aKindFromThePaletteIsDroppedOrClicked() {
        Bench bench;
        QVERIFY(bench.dragTo(AnnotationMimeData({anyOf({})}), "1", 0, Qt::CopyAction));
        press(&bench.window, "Add Value");
        QTest::keyClicks(QApplication::focusWidget(), "[5, 'a']");
        QCOMPARE(bench.text(), "Any of([5, 'a']), " + start);
    }

    void theClipboardHoldsReferenceJson() {
        Bench bench;
        bench.click({"In order"});
        bench.keys("Ctrl+X");
        QClipboard* clipboard = QGuiApplication::clipboard();
        QCOMPARE(outline(referenceFromJson(clipboard->text().toStdString(), "x").annotations), "In order(2, 3)");
        bench.click({"4"});
        bench.keys("Ctrl+V");
        clipboard->setText(clipboard->text());
        bench.keys("Ctrl+V");
        QCOMPARE(bench.text(), "1, Not(4), In order(2, 3), In order(2, 3), calls f");

        clipboard->setText("print('hello')");
        bench.keys("Ctrl+V");
        QVERIFY(bench.panel->findChild<Banner*>("notice")->text().contains("clipboard"));
        QCOMPARE(bench.document.undoStack().count(), 3);
    }

    void noEditMakesATreeTooDeepToSave() {
        Bench bench;
        const KindInfo& group = kindInfo(AndAnnotation{});
        const AnnotationId leaf = bench.annotation("1").id;
        Annotation tall = value("9");
        while (depth(tall) < maxAnnotationDepth) {
            tall = allOf({tall});
        }
        const References& references = bench.document.references();
        QVERIFY(!canInsert(references, references.placeOf(bench.annotation("2").id), {&tall, 1}));
        insertAnnotations(bench.document, {}, references.placeOf(leaf), {tall});
        QVERIFY(!canWrap(references, {bench.annotation("9").id}, group));
        QVERIFY(!canMove(references, {bench.annotation("All of").id}, references.placeOf(bench.annotation("2").id)));
        QVERIFY(!bench.file().isEmpty());
    }

    void typingIsOneUndoStepAndABadLiteralChangesNothing() {
        Bench bench;
        bench.click({"1"});
        bench.keys("Return");
        QTest::keyClicks(QApplication::focusWidget(), "[10, 20] oops");
        QVERIFY(bench.text().startsWith("[10, 20], "));
        QVERIFY(bench.field<QLabel>("valueError")->isVisible());
        QVERIFY(bench.field<QLabel>("valueError")->text().contains("“oops”"));
        QCOMPARE(bench.document.undoStack().count(), 1);

        bench.keys("Ctrl+Z");
        QCOMPARE(bench.text(), start);
        QTRY_COMPARE(bench.field("value")->text(), "1");
        QVERIFY(!bench.field<QLabel>("valueError")->isVisible());
    }

    void theInspectorEditsEveryOption() {
        Bench bench;
        bench.click({"1"});
        const AnnotationId id = bench.annotation("1").id;
        const QMap<QString, QString> typed{{"failureMessage", "No."},
                                           {"successMessage", "Yes."},
                                           {"points", "2.5"},
                                           {"test", "test_a"},
                                           {"function", "f "},
                                           {"variable", "x"},
                                           {"atol", "0"},
                                           {"rtol", "1e-3"},
                                           {"name", "a b"},
                                           {"group", "g"},
                                           {"limit", "3"},
                                           {"comparison", "max"},
                                           {"customInvariant", "sorted"},
                                           {"conditions", "n, m,"},
                                           {"formula", "min"}};
        for (const auto& [key, text] : typed.asKeyValueRange()) {
            bench.type(key, text);
        }
        for (QCheckBox* box : bench.inspector->findChildren<QCheckBox*>()) {
            if (box->isVisible() && box->text() != "Read") {
                QTest::keyClick(box, Qt::Key_Space);
            }
        }
        Annotation expected = value("1", {"f", "x", "test_a", {ObservationKind::Read}}, {0, 1e-3, true, true, true});
        std::tie(expected.name, expected.group, expected.limit, expected.points) = std::tuple("a b", "g", 3, 2.5);
        std::tie(expected.successMessage, expected.failureMessage) = std::tuple("Yes.", "No.");
        ValueQuery& query = *valueQuery(expected.kind);
        query.isPattern = true;
        query.invariants = {Invariant::LetterCase, Invariant::Transposition, Invariant::Permutation};
        std::tie(query.comparison.source, query.customInvariant.source) = std::tuple("max", "sorted");
        query.conditions = {"n", "m"};
        query.formula = {"min"};
        QVERIFY(*bench.document.references().annotation(id) == expected);

        bench.type("points", "-1");
        QVERIFY(bench.field<QLabel>("pointsError")->isVisible());
        bench.click({"In order"});
        QVERIFY(!bench.field("value")->isVisible());
        QTest::keyClick(bench.field<QComboBox>("occurrences"), Qt::Key_Down);
        QCOMPARE(orderOf(bench.annotation("In order").kind), Occurrences::Any);
        QCOMPARE(unnamedControls(&bench.window), QStringList());
    }

    void eachKindOfLeafIsFilledInAndSaved_data() {
        QTest::addColumn<QString>("key");
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("sentence");
        QTest::newRow("attribute") << "object" << "Point(x=1, y=2)" << "has x=1, y=2";
        QTest::newRow("require-import") << "module" << "heapq" << "imports heapq";
        QTest::newRow("forbid-import") << "module" << "os.path " << "never imports os.path";
        QTest::newRow("forbid-type") << "type" << "set" << "uses no set";
        QTest::newRow("time-complexity") << "measured" << "find" << "find is at most linear";
    }

    void eachKindOfLeafIsFilledInAndSaved() {
        QFETCH(QString, key);
        QFETCH(QString, typed);
        QFETCH(QString, sentence);
        Bench bench;
        const auto kind = std::ranges::find(annotationKinds(), QTest::currentDataTag(), &KindInfo::key);
        insertAnnotations(bench.document, "Add", {bench.model->reference(), 0, 0}, {newAnnotation(*kind)});
        bench.tree->select({AnnotationModel::idOf(bench.model->index(0, 0))});
        bench.type(key, typed);
        QCOMPARE(bench.text(), sentence + ", " + start);
        QVERIFY(referenceFromJson(bench.file().toStdString(), "main").annotations.front() ==
                bench.annotation(sentence));
    }

    void aLongMessageIsShownWhole() {
        Bench bench;
        const int oneLine = bench.field<QWidget>("failureMessage")->height();
        editOptions(bench.document, {}, {bench.annotation("2").id}, [](Annotation& each) {
            each.failureMessage = QString("Think again. ").repeated(15).toStdString();
        });
        const auto* message = bench.field<QPlainTextEdit>("failureMessage");
        QTRY_VERIFY(!message->toPlainText().isEmpty() && message->height() > oneLine);
        QTRY_COMPARE(message->verticalScrollBar()->maximum(), 0);
    }

    void severalAnnotationsAreEditedAtOnce() {
        Bench bench;
        bench.click({"2", "3"});
        QCOMPARE(bench.field("value")->placeholderText(), "They differ");
        bench.type("atol", "0.5");
        QCOMPARE(bench.text(), "1, In order(2 ± 0.5, 3 ± 0.5), Not(4), calls f");
    }

    void referencesAreDuplicatedRenamedAndRemoved() {
        Bench bench;
        const auto pick = [&](const QString& entry) {
            chooseAfter([&] { press(&bench.window, "References"); }, entry);
        };
        auto* box = control<QComboBox>(&bench.window, "Reference");
        pick("Duplicate");
        QCOMPARE(box->currentText(), "main-2");
        bench.click({"1"});
        bench.keys("Del");
        pick("Rename…");
        QTRY_VERIFY(QApplication::activeModalWidget() != nullptr);
        QTest::keyClicks(control<QLineEdit>(QApplication::activeModalWidget(), "Students see"), "By halves");
        QTest::keyClicks(control<QLineEdit>(QApplication::activeModalWidget(), "Name"), "another\r");
        QCOMPARE(box->currentText(), "another");
        QCOMPARE(bench.document.references().findByName("another")->reference.displayName, "By halves");
        pick("Remove");
        QCOMPARE(bench.text(), start);
        pick("New Reference");
        QCOMPARE(bench.text(), "");

        // Undoing an edit brings its reference back into view.
        bench.document.undoStack().setIndex(1);
        QCOMPARE(box->currentText(), "main-2");
        QCOMPARE(bench.tree->currentId(), bench.annotation("1").id);
    }

    void theFirstAnnotationStartsAReference() {
        Bench bench{Task()};
        press(&bench.window, "Add Forbid call");
        QTest::keyClicks(QApplication::focusWidget(), "sorted");
        QCOMPARE(bench.text(), "never calls sorted");
        bench.document.undoStack().setIndex(0);
        QVERIFY(bench.document.references().entries().empty());
    }

    void aDamagedReferenceTakesNoEdits() {
        Bench bench(Task{.references = {{"broken", "{"}}});
        QGuiApplication::clipboard()->setMimeData(new AnnotationMimeData({value("1")}));
        bench.keys("Ctrl+V");
        QVERIFY(!bench.model->canDropMimeData(QGuiApplication::clipboard()->mimeData(), Qt::CopyAction, -1, -1, {}));
        QCOMPARE(bench.document.undoStack().count(), 0);
    }

    void randomEditsUndoToAnIdenticalFile() {
        for (const unsigned seed : {1, 2, 3, 4}) {
            Bench bench;
            std::mt19937 random(seed);
            QList<QByteArray> files{bench.file()};
            QUndoStack& stack = bench.document.undoStack();
            for (int i = 0; i < 150; ++i) {
                editAtRandom(bench, random);
                files.resize(stack.index() + 1);
                files.last() = bench.file();
                QCOMPARE(outline(referenceFromJson(files.last().toStdString(), "x").annotations), bench.text());
            }
            QVERIFY(stack.count() > 60);
            for (int index = stack.count() - 1; index >= 0; --index) {
                stack.undo();
                QCOMPARE(bench.file(), files[index]);
            }
            stack.setIndex(stack.count());
            QCOMPARE(bench.file(), files.last());
        }
    }

private:
    static void editAtRandom(Bench& bench, std::mt19937& random) {
        const QModelIndexList rows = bench.model->match(bench.model->index(0, 0), Qt::DisplayRole, "", -1,
                                                        Qt::MatchContains | Qt::MatchRecursive);
        const auto anyRow = [&] { return rows.isEmpty() ? QModelIndex() : rows[random() % rows.size()]; };
        const KindInfo& kind = annotationKinds()[random() % annotationKinds().size()];
        bench.tree->select({AnnotationModel::idOf(anyRow()), random() % 2 == 0 ? AnnotationModel::idOf(anyRow()) : 0});
        const References& references = bench.document.references();
        const AnnotationIds ids = outermost(references, bench.tree->selectedIds());
        const QStringList keys{"Del",    "Ctrl+X",   "Ctrl+Shift+G", "Ctrl+V",    "Ctrl+D",
                               "Alt+Up", "Alt+Down", "Alt+Left",     "Alt+Right", "Ctrl+C"};
        switch (rows.size() > 40 ? 9 : random() % 9) {
        case 0: wrapAnnotations(bench.document, ids, kind); break;
        case 1: changeKind(bench.document, bench.tree->currentId(), kind); break;
        case 2:
            insertAnnotations(bench.document, "Add",
                              placeNear(references, bench.model->reference(), bench.tree->currentId()),
                              {newAnnotation(kind)});
            break;
        case 3:
            editOptions(bench.document, "Edit", ids, [&](Annotation& each) { each.points = random() % 9; }, "points");
            break;
        case 4:
        case 5: {
            const QModelIndex parent = anyRow().parent();
            const std::unique_ptr<QMimeData> data(bench.model->mimeData({anyRow(), anyRow()}));
            bench.model->dropMimeData(data.get(), Qt::MoveAction, random() % (bench.model->rowCount(parent) + 1), 0,
                                      parent);
            break;
        }
        case 9: bench.keys("Del"); break;
        default: bench.keys(keys[random() % keys.size()]);
        }
    }
};

QTEST_MAIN(BuilderTest)
#include "builder_test.moc"
