#include "ui/class/grade_writer.h"

#include "core/export/grade_files.h"
#include "core/task/files.h"
#include "ui/class/class_session.h"
#include "ui/common/icons.h"
#include "ui/common/text.h"
#include "ui/document/document.h"
#include "ui/document/names.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>
#include <QPushButton>

namespace waymark::ui {

GradeWriter::GradeWriter(const Document& document, ClassSession& session, QWidget* parent)
    : QMenu(tr("Write Grades"), parent), m_document(document), m_session(session) {
    setIcon(waymark::ui::icon("export"));
    addFormat(tr("&Plain CSV…"), [this] {
        saveFile("-grades.csv", [](Rows rows) { return FilledSheet{plainCsv(rows), std::ssize(rows)}; });
    });
    addFormat(tr("&Canvas CSV…"), [this] { writeCanvas(); });
    addFormat(tr("&Moodle Worksheet…"), [this] { writeMoodle(); });
    addFormat(tr("&JUnit XML…"), [this] {
        saveFile("-results.xml", [name = m_document.task().name](Rows rows) {
            return FilledSheet{junitXml(rows, name), std::ssize(rows)};
        });
    });
    addFormat(tr("&Feedback Pages…"), [this] { writePages(); });

    const auto update = [this] {
        menuAction()->setEnabled(m_session.activity() == ClassSession::Activity::None && !m_job.isRunning() &&
                                 m_session.model().gradedCount() > 0 && m_session.obstacle().isEmpty());
    };
    connect(&session, &ClassSession::statusChanged, this, update);
    connect(&m_job, &LatestJob::runningChanged, this, update);
    connect(&m_job, &LatestJob::failed, this, &GradeWriter::failed);
    update();
}

void GradeWriter::addFormat(const QString& title, const std::function<void()>& write) {
    addAction(title, this, [this, write] {
        try {
            if (m_session.isComplete() || confirmIncomplete()) {
                write();
            }
        } catch (const Error& error) {
            Q_EMIT failed(toQString(error.what()));
        }
    });
}

bool GradeWriter::confirmIncomplete() {
    const ClassModel& results = m_session.model();
    QMessageBox question(QMessageBox::Warning, title(),
                         m_session.isOutdated() ? tr("These grades are from before the task was changed.")
                                                : tr("Only %1 of %2 students have run. The others would be left out.")
                                                      .arg(results.gradedCount())
                                                      .arg(results.rowCount()),
                         QMessageBox::Cancel, parentWidget());
    const QPushButton* anyway = question.addButton(tr("Write Anyway"), QMessageBox::AcceptRole);
    question.setDefaultButton(QMessageBox::Cancel);
    question.exec();
    return question.clickedButton() == anyway;
}

QString GradeWriter::suggestedPath(const QString& ending) const {
    return QFileInfo(m_session.download()).dir().filePath(folderNameFor(m_document.task().name) + ending);
}

void GradeWriter::writeCanvas() {
    QMessageBox question(QMessageBox::Question, tr("Canvas CSV"),
                         tr("To fill in an assignment that exists, choose the gradebook that you exported from Canvas. "
                            "Without it, the file adds a new assignment."),
                         QMessageBox::Cancel, parentWidget());
    QPushButton* choose = question.addButton(tr("Choose Gradebook…"), QMessageBox::AcceptRole);
    const QPushButton* without = question.addButton(tr("New Assignment"), QMessageBox::AcceptRole);
    question.setDefaultButton(choose);
    question.exec();
    QString gradebook;
    QString assignment = m_document.task().name;
    if (question.clickedButton() != without) {
        if (question.clickedButton() == choose) {
            gradebook = QFileDialog::getOpenFileName(parentWidget(), tr("Choose the Canvas Gradebook"),
                                                     QFileInfo(m_session.download()).path(), tr("CSV files (*.csv)"));
        }
        bool isAccepted = !gradebook.isEmpty();
        if (isAccepted) {
            const QStringList titles = canvasAssignments(gradebook);
            const auto likeliest = titles.indexOf(titles.filter(assignment, Qt::CaseInsensitive).value(0));
            assignment = QInputDialog::getItem(parentWidget(), tr("Canvas CSV"),
                                               tr("Which assignment’s column should get the grades?"),
                                               likeliest < 0 ? QStringList{assignment} + titles : titles,
                                               std::max(static_cast<int>(likeliest), 0), false, &isAccepted);
        }
        if (!isAccepted) {
            return;
        }
    }
    saveFile("-canvas.csv", [assignment, gradebook](Rows rows) { return canvasCsv(rows, assignment, gradebook); });
}

void GradeWriter::writeMoodle() {
    const QString worksheet =
        QFileDialog::getOpenFileName(parentWidget(), tr("Choose the Grading Worksheet from Moodle"),
                                     QFileInfo(m_session.download()).path(), tr("CSV files (*.csv)"));
    if (!worksheet.isEmpty()) {
        saveFile("-moodle.csv", [worksheet](Rows rows) { return moodleWorksheet(rows, worksheet); });
    }
}

void GradeWriter::writePages() {
    // A new folder, so that nothing of the user's is replaced or handed out along with the pages.
    const QString parent = QFileDialog::getExistingDirectory(
        parentWidget(), tr("Choose Where to Put the Folder of Pages"), QFileInfo(m_session.download()).path());
    if (parent.isEmpty()) {
        return;
    }
    const QDir within(parent);
    const QString folder = within.filePath(freeName(folderNameFor(m_document.task().name) + "-feedback",
                                                    [&](const QString& name) { return within.exists(name); }));
    start(folder, [folder, name = m_document.task().name](Rows rows) {
        writeFeedbackPages(rows, name, folder);
        return FilledSheet{.filledRows = std::ssize(rows)};
    });
}

void GradeWriter::saveFile(const QString& ending, const std::function<FilledSheet(Rows)>& make) {
    const QString suffix = ending.section('.', -1);
    QFileDialog dialog(parentWidget(), title(), suggestedPath(ending),
                       tr("%1 files (*.%2)").arg(suffix.toUpper(), suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const QString path = dialog.selectedFiles().value(0);
    start(path, [path, make](Rows rows) {
        FilledSheet sheet = make(rows);
        writeWholeFile(path, sheet.content);
        return sheet;
    });
}

void GradeWriter::start(const QString& path, const std::function<FilledSheet(Rows)>& write) {
    m_job.start(
        [known = m_session.model().rows(), write](const std::stop_token&) {
            std::vector<GradedSubmission> rows;
            for (const ClassRow& row : known) {
                if (row) {
                    rows.push_back(*row);
                }
            }
            return write(rows);
        },
        [this, path](const FilledSheet& sheet) {
            Q_EMIT written(sheet.filledRows == 1
                               ? tr("Wrote 1 grade to %1").arg(path)
                               : tr("Wrote %1 grades to %2").arg(QString::number(sheet.filledRows), path),
                           sheet.warnings);
        });
}

} // namespace waymark::ui
