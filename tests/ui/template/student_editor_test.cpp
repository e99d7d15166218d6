#include "tests/support/gestures.h"
#include "tests/support/menus.h"
#include "ui/template/student_editor.h"

#include <QClipboard>
#include <QRandomGenerator>
#include <QRegularExpression>

using namespace waymark;
using namespace waymark::ui;

namespace {

/// A template from a text in which « and » enclose what is locked.
TemplateRegions markedTemplate(const QString& marked) {
    TemplateRegions file{.path = "Box.java"};
    for (const QChar character : marked) {
        if (character == u'«') {
            file.readOnly.append({file.text.size(), 0});
        } else if (character == u'»') {
            file.readOnly.last().end = file.text.size();
        } else {
            file.text += character;
        }
    }
    return file;
}

QString boxTemplate() {
    return "«class Box {»\n"
           "    «int size;»\n"
           "    «int get() {»\n        return 0;\n    «}»\n"
           "    «void clear() {»«}»\n"
           "    «String name() {\n        return \"box\";\n    }»\n"
           "«}»";
}

struct ShownEditor {
    explicit ShownEditor(const QString& marked = boxTemplate()) : file(markedTemplate(marked)) {
        QAction* undo = editor.undoStack().createUndoAction(&editor);
        QAction* redo = editor.undoStack().createRedoAction(&editor);
        undo->setShortcut(Qt::CTRL | Qt::Key_Z);
        redo->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
        editor.addActions({undo, redo});
        editor.resize(700, 400);
        editor.show();
        std::ignore = QTest::qWaitForWindowActive(&editor);
    }

    void select(qsizetype anchor, qsizetype position) {
        QTextCursor cursor(editor.document());
        cursor.setPosition(static_cast<int>(anchor));
        cursor.setPosition(static_cast<int>(position), QTextCursor::KeepAnchor);
        editor.setTextCursor(cursor);
    }
    void select(const QString& words) {
        select(editor.text().indexOf(words), editor.text().indexOf(words) + words.size());
    }
    void placeAfter(const QString& words) {
        const qsizetype end = editor.text().indexOf(words) + words.size();
        select(end, end);
    }
    [[nodiscard]] QPoint pointAt(qsizetype position) const {
        QTextCursor cursor(editor.document());
        cursor.setPosition(static_cast<int>(position));
        return editor.cursorRect(cursor).center();
    }
    void key(QKeyCombination keys) { QTest::keyClick(editor.windowHandle(), keys.key(), keys.keyboardModifiers()); }
    void compose(const QString& preedit, const QString& commit, int from = 0, int length = 0) {
        QInputMethodEvent event(preedit, {});
        event.setCommitString(commit, from, length);
        QApplication::sendEvent(&editor, &event);
    }
    void drop(const QString& text, qsizetype position) {
        QMimeData data;
        data.setText(text);
        test::drop(editor.viewport(), data, pointAt(position));
    }
    /// What Qt does when a selection is dragged within the editor, for which it has no event that a test can send.
    void moveSelectionTo(qsizetype position) {
        QTextCursor target(editor.document());
        target.setPosition(static_cast<int>(position));
        const QString moved = editor.textCursor().selectedText();
        target.beginEditBlock();
        editor.textCursor().removeSelectedText();
        target.insertText(moved);
        target.endEditBlock();
        QTest::mouseRelease(editor.viewport(), Qt::RightButton);
    }
    void replaceAll(const QString& wanted, const QString& replacement) {
        editor.startFind(true);
        test::control<QLineEdit>(&editor, "Text to find")->setText(wanted);
        test::control<QLineEdit>(&editor, "Replace with")->setText(replacement);
        test::press(&editor, "Replace All");
        key(Qt::Key_Escape);
    }

    TemplateRegions file;
    StudentEditor editor{file};
};

using Gesture = std::function<void(ShownEditor&)>;

Gesture pressing(QKeyCombination keys) {
    return [keys](ShownEditor& shown) { shown.key(keys); };
}

} // namespace

class StudentEditorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { applyTheme(Theme::Light); }
    void init() { QApplication::clipboard()->setText("pasted"); }

    void noEditChangesLockedText_data() {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::addColumn<Gesture>("gesture");
        const QMap<QString, Gesture> gestures{
            {"typing", pressing(Qt::Key_X)},
            {"Backspace", pressing(Qt::Key_Backspace)},
            {"Delete", pressing(Qt::Key_Delete)},
            {"word before", pressing(Qt::CTRL | Qt::Key_Backspace)},
            {"word after", pressing(Qt::CTRL | Qt::Key_Delete)},
            {"Enter", pressing(Qt::Key_Return)},
            {"Tab", pressing(Qt::Key_Tab)},
            {"paste", pressing(Qt::CTRL | Qt::Key_V)},
            {"input method", [](ShownEditor& shown) { shown.compose({}, "語"); }},
            {"composing", [](ShownEditor& shown) { shown.compose("ご", {}); }},
            {"drop", [](ShownEditor& shown) { shown.drop("dropped", shown.editor.text().indexOf("name")); }},
            {"menu", [](ShownEditor& shown) { test::chooseFromContextMenu(shown.editor.viewport(), {9, 9}, "Paste"); }},
        };
        for (const auto& [name, gesture] : gestures.asKeyValueRange()) {
            QTest::addRow("%s inside", qPrintable(name)) << "Str" << "Str" << gesture;
            QTest::addRow("%s across", qPrintable(name)) << "return 0" << "return \"" << gesture;
        }
        QTest::newRow("cut") << "return 0" << "void" << pressing(Qt::CTRL | Qt::Key_X);
        QTest::newRow("unindent") << "name() {" << "\"box" << pressing(Qt::SHIFT | Qt::Key_Backtab);
        QTest::newRow("Backspace at a gap's start") << "get() {" << "get() {" << pressing(Qt::Key_Backspace);
        QTest::newRow("Delete in an empty gap") << "clear() {" << "clear() {" << pressing(Qt::Key_Delete);
        QTest::newRow("an input method that reaches back")
            << "get() {" << "get() {" << Gesture([](ShownEditor& shown) { shown.compose({}, "x", -3, 3); });
        QTest::newRow("dragging it away")
            << "int " << "size" << Gesture([](ShownEditor& shown) { shown.moveSelectionTo(0); });
        QTest::newRow("dragging into it")
            << "return " << "return 0" << Gesture([](ShownEditor& shown) { shown.moveSelectionTo(3); });
    }

    void noEditChangesLockedText() {
        QFETCH(QString, from);
        QFETCH(QString, to);
        QFETCH(Gesture, gesture);
        ShownEditor shown;
        int refusals = 0;
        connect(&shown.editor, &StudentEditor::refused, this, [&] { ++refusals; });
        const qsizetype position = shown.file.text.indexOf(to) + to.size();
        shown.select(shown.file.text.indexOf(from) + from.size(), position);
        QCoreApplication::processEvents();
        gesture(shown);
        QTRY_COMPARE(refusals, 1);
        QCOMPARE(shown.editor.text(), shown.file.text);
        QCOMPARE(shown.editor.textCursor().position(), position);
        QCOMPARE(shown.editor.undoStack().count(), 0);
    }

    void gapsTakeEveryEditAndUndoIt() {
        ShownEditor shown;
        shown.placeAfter("clear() {");
        QTest::keyClicks(&shown.editor, "if (a) {}}");
        shown.key(Qt::Key_Backspace);
        QVERIFY(shown.editor.draft().contains("clear() {if (a) {}}\n"));
        shown.select("return 0");
        shown.key(Qt::CTRL | Qt::Key_V);
        shown.compose("ご", {});
        shown.compose({}, "語");
        QVERIFY(shown.editor.draft().contains("{\n        pasted語;"));
        shown.select("if (a) {}");
        shown.moveSelectionTo(0);
        shown.drop("// end", shown.editor.text().size());
        const QString typed = shown.editor.draft();
        QVERIFY(typed.startsWith("if (a) {}class") && typed.endsWith("}// end") && typed.contains("clear() {}"));

        for (int step = 0; step < 4; ++step) {
            shown.key(Qt::CTRL | Qt::Key_Z);
        }
        QCOMPARE(shown.editor.text(), shown.file.text);
        for (int step = 0; step < 4; ++step) {
            shown.key(Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
        }
        QCOMPARE(shown.editor.text(), typed);
    }

    void lockedTextCanBeCopied() {
        ShownEditor shown;
        shown.key(Qt::CTRL | Qt::Key_A);
        shown.key(Qt::CTRL | Qt::Key_C);
        QCOMPARE(QApplication::clipboard()->text(), shown.file.text);
    }

    void replacingSkipsLockedText() {
        ShownEditor shown;
        shown.replaceAll("return", "yield");
        QCOMPARE(shown.editor.draft(), QString(shown.file.text).replace("return 0", "yield 0"));
    }

    void randomEditsNeverAlterLockedText_data() {
        QTest::addColumn<int>("seed");
        for (const int seed : {1, 2, 3, 4}) {
            QTest::addRow("seed %d", seed) << seed;
        }
    }

    /// Locked text is in capitals and nothing that is inserted has any, so the check needs none of the editor's ranges.
    void randomEditsNeverAlterLockedText() {
        QFETCH(int, seed);
        ShownEditor shown(
            "«CLASS A {»\n    a b\n    «INT F() {»«}»\n    «VOID G() {\n        H;\n    }» c\n    «K {»\n  d\n«}»");
        const QRegularExpression intact(R"(\A[^A-Z]*CLASS A \{[^A-Z]*INT F\(\) \{[^A-Z]*\}[^A-Z]*)"
                                        R"(VOID G\(\) \{\n {8}H;\n {4}\}[^A-Z]*K \{[^A-Z]*\}[^A-Z]*\z)");
        QRandomGenerator random(seed);
        const auto pick = [&](const auto& list) { return list[random.bounded(list.size())]; };
        const auto somewhere = [&] { return random.bounded(shown.editor.text().size() + 1); };
        const QStringList snippets{"x", "{", "two\nlines", "a\r\nb", "\t", "    ", "é", ""};
        const QList<QKeyCombination> keys{Qt::Key_X,
                                          Qt::Key_Space,
                                          Qt::Key_BraceLeft,
                                          Qt::Key_Return,
                                          Qt::SHIFT | Qt::Key_Return,
                                          Qt::Key_Tab,
                                          Qt::SHIFT | Qt::Key_Backtab,
                                          Qt::Key_Backspace,
                                          Qt::Key_Delete,
                                          Qt::CTRL | Qt::Key_Backspace,
                                          Qt::CTRL | Qt::Key_Delete,
                                          Qt::CTRL | Qt::Key_X,
                                          Qt::CTRL | Qt::Key_K,
                                          Qt::CTRL | Qt::Key_U,
                                          Qt::CTRL | Qt::Key_A,
                                          Qt::CTRL | Qt::Key_Z,
                                          Qt::CTRL | Qt::Key_Z,
                                          Qt::CTRL | Qt::SHIFT | Qt::Key_Z,
                                          Qt::Key_Left,
                                          Qt::Key_Down,
                                          Qt::Key_End,
                                          Qt::SHIFT | Qt::Key_Right,
                                          Qt::SHIFT | Qt::Key_Up};
        for (int step = 0; step < 1000; ++step) {
            QApplication::clipboard()->setText(pick(snippets));
            const qsizetype place = somewhere();
            const int reach = std::min(random.bounded(3), shown.editor.textCursor().selectionStart());
            switch (random.bounded(14)) {
            case 0: shown.select(place, somewhere()); break;
            case 1:
            case 2: shown.select(place, place); break;
            case 3: shown.key(Qt::CTRL | Qt::Key_V); break;
            case 4: shown.drop(pick(snippets), place); break;
            case 5: shown.compose({}, pick(snippets), -reach, random.bounded(reach + 1)); break;
            case 6: shown.moveSelectionTo(place); break;
            default: shown.key(pick(keys));
            }
            if (step % 100 == 99) {
                shown.replaceAll(pick(QStringList{" ", "{", "h", "x"}), "y");
            }
            QVERIFY2(intact.match(shown.editor.text()).hasMatch(), qPrintable(shown.editor.text()));
            QCOMPARE(shown.editor.draft(), shown.editor.text());
        }
        QVERIFY(shown.editor.undoStack().count() > 30);
        shown.editor.undoStack().setIndex(0);
        QCOMPARE(shown.editor.text(), shown.file.text);
    }
};

QTEST_MAIN(StudentEditorTest)
#include "student_editor_test.moc"
