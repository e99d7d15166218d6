#include "core/python/runner/interpreter.h"
#include "core/task/files.h"
#include "tests/core/python/recorder/traced.h"

#include <QDirIterator>
#include <QProcess>
#include <QTest>
#include <QVersionNumber>

using namespace waymark;
using namespace waymark::test;

class TransparencyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aProgramPrintsTheSameTracedAsUntraced_data() {
        QTest::addColumn<QString>("path");
        const auto version =
            QVersionNumber::fromString(findInterpreter({.interpreter = pythonWithLibraries()}).version);
        for (QDirIterator files(QFINDTESTDATA("programs"), {"*.py"}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            // A folder is named after the first Python that has its programs' syntax.
            if (const QFileInfo file = files.nextFileInfo();
                QVersionNumber::fromString(file.dir().dirName()) <= version) {
                QTest::newRow(qPrintable(file.baseName())) << file.filePath();
            }
        }
    }

    void aProgramPrintsTheSameTracedAsUntraced() {
        QFETCH(QString, path);
        QProcess untraced;
        untraced.start(pythonWithLibraries(), {"-B", path});
        QVERIFY(untraced.waitForFinished());
        QCOMPARE(untraced.exitCode(), 0);
        const Footprint footprint = traced(readWholeFile(path));
        QCOMPARE(printedText(footprint, true), "");
        const QStringList lines = QString::fromStdString(printedText(footprint)).split('\n');
        QCOMPARE(lines, QString(untraced.readAllStandardOutput()).split('\n'));
        QVERIFY(footprint.gaps.empty());
    }

    void aVeryLongExpressionCompiles() {
        // Python 3.12 alone has a fixed limit on the depth of a tree that it is handed.
        const int count =
            findInterpreter({.interpreter = pythonWithLibraries()}).version.startsWith("3.12.") ? 700 : 1500;
        QCOMPARE(printedText(traced("x = 1\nprint(x" + QString(" + x").repeated(count) + ")")),
                 std::to_string(count + 1) + '\n');
    }
};

QTEST_GUILESS_MAIN(TransparencyTest)
#include "transparency_test.moc"
