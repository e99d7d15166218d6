#include "ui/reference/run_picker.h"

#include "core/error.h"
#include "ui/builder/menu_button.h"
#include "ui/common/icons.h"
#include "ui/common/layouts.h"
#include "ui/common/text.h"
#include "ui/document/document.h"
#include "ui/document/file_edits.h"
#include "ui/reference/sample_dialog.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QMenu>
#include <QToolButton>

namespace waymark::ui {
namespace {

using SubmissionKind = Runs::Submission::Kind;

QString outcomeOf(GradeResult result, bool isMisfiled) {
    if (isMisfiled) {
        return result == GradeResult::Passes ? RunPicker::tr("passes, but should fail")
                                             : RunPicker::tr("fails, but should pass");
    }
    return lookOf(result).text().toLower();
}

} // namespace

RunPicker::RunPicker(Document& document, Runs& runs, QWidget* parent)
    : QWidget(parent), m_document(document), m_runs(runs), m_grades(document, runs), m_box(new QComboBox),
      m_summary(new QToolButton) {
    m_box->setAccessibleName(tr("Run"));
    m_box->setToolTip(tr("The submission whose run is on show"));
    m_box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_box->setMinimumContentsLength(10);
    m_box->setMaxVisibleItems(24);
    m_box->view()->setIconSize(m_box->iconSize());
    connect(m_box, &QComboBox::activated, this, [this] { setCurrent(m_box->currentData().toString()); });
    m_summary->setObjectName("sampleSummary");
    m_summary->setAutoRaise(true);
    m_summary->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(m_summary, &QToolButton::clicked, this, &RunPicker::showNextMisfiled);

    QMenu* menu = createMenu();
    QToolButton* more = new MenuButton(menu);
    QToolButton* add = toolButton(menu->actions().constFirst(), Qt::ToolButtonTextBesideIcon);
    add->setAccessibleName(tr("Add sample"));

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(spacing(this) / 2);
    row->addWidget(m_box, 1);
    for (QWidget* part : {m_summary, add, toolButton(m_edit), more}) {
        row->addWidget(part);
    }

    connect(&runs, &Runs::submissionsChanged, this, &RunPicker::reload);
    m_relabelSoon.setSingleShot(true);
    connect(&m_relabelSoon, &QTimer::timeout, this, &RunPicker::relabel);
    connect(&runs, &Runs::stateChanged, &m_relabelSoon, qOverload<>(&QTimer::start));
    connect(&m_grades, &SampleGrades::changed, this, &RunPicker::relabel);
    reload();
}

QMenu* RunPicker::createMenu() {
    auto* menu = new QMenu(tr("Samples"), this);
    menu->setIcon(icon("more"));
    QAction* add = menu->addAction(icon("plus"), tr("&Add Sample…"), this, &RunPicker::writeSample);
    add->setIconText(tr("Sample"));
    add->setToolTip(tr("Add a submission that should pass or fail, to try the references on"));
    menu->addAction(icon("folder"), tr("&Try a Submission…"), this, [this] {
        tryPaths(QFileDialog::getOpenFileNames(this, tr("Try a Submission"), {},
                                               tr("Submissions (*.py *.ipynb *.java *.zip);;All files (*)")));
    });
    menu->addSeparator();
    m_edit = menu->addAction(icon("rename"), tr("&Edit Its Code"), this, [this] {
        const auto sample = currentSample();
        const FileMap files = sample ? sample->files : m_document.task().contents(FileType::Solution);
        Q_EMIT editRequested(files.isEmpty() ? m_current : m_current + '/' + files.firstKey());
    });
    QAction* fileAsPassing = menu->addAction(tr("File as Should &Pass"), this, [this] { fileAs(true); });
    QAction* fileAsFailing = menu->addAction(tr("File as Should &Fail"), this, [this] { fileAs(false); });
    QAction* remove = menu->addAction(icon("trash"), tr("Re&move Sample"), this, [this] {
        if (currentSample()) {
            removeEntries(m_document, {m_current});
        } else {
            m_runs.removeSubmission(QString(m_current));
        }
    });
    connect(menu, &QMenu::aboutToShow, this, [=, this] {
        const auto sample = currentSample();
        const bool isSolution = m_current == Runs::solutionKey;

        fileAsPassing->setEnabled(!isSolution && !(sample && sample->shouldPass));
        fileAsFailing->setEnabled(!isSolution && !(sample && !sample->shouldPass));
        remove->setEnabled(!isSolution);
        remove->setText(sample || isSolution ? tr("Re&move Sample") : tr("Re&move from the List"));
    });
    return menu;
}

std::optional<Sample> RunPicker::currentSample() const {
    const QList<Sample>& samples = m_document.task().samples;
    const auto found = std::ranges::find(samples, m_current, &Sample::location);
    return found != samples.end() ? std::optional(*found) : std::nullopt;
}

void RunPicker::setCurrent(const QString& key) {
    m_current = m_box->findData(key) >= 0 ? key : Runs::solutionKey;
    m_box->setCurrentIndex(m_box->findData(m_current));
    m_edit->setEnabled(m_current == Runs::solutionKey || currentSample());
    m_runs.request(m_current);
    Q_EMIT picked();
}

void RunPicker::tryPaths(const QStringList& paths) {
    for (const QString& path : paths) {
        setCurrent(m_runs.addSubmission(path));
    }
}

void RunPicker::reload() {
    m_box->clear();
    for (const Runs::Submission& submission : m_runs.submissions()) {
        m_box->addItem(submission.name, submission.key);
    }
    relabel();
    if (const int index = m_box->findData(m_current); index >= 0) {
        m_box->setCurrentIndex(index);
    } else {
        setCurrent({});
    }
}

void RunPicker::relabel() {
    for (int index = 0; const Runs::Submission& submission : m_runs.submissions()) {
        const Runs::State state = m_runs.state(submission.key);
        const std::optional<GradeResult> result = m_grades.result(submission.key);
        QString outcome = state == Runs::State::Idle ? tr("not run") : tr("running…");
        QIcon picture = icon("history", Tone::Muted);
        if (state == Runs::State::Failed) {
            outcome = tr("could not run");
            picture = icon("error", Tone::Unmet);
        } else if (state == Runs::State::Done && result) {
            const bool isMisfiled = m_grades.isMisfiled(submission);
            const bool passes = result == GradeResult::Passes;
            outcome = outcomeOf(*result, isMisfiled);
            picture = isMisfiled ? icon("warning", Tone::Undecided)
                                 : icon(passes ? "check" : "close", passes ? Tone::Met : Tone::Unmet);
        }
        if (const QString label = tr("%1 – %2").arg(submission.name, outcome); label != m_box->itemText(index)) {
            m_box->setItemText(index, label);
            m_box->setItemIcon(index, picture);
        }
        ++index;
    }
    summarise();
}

void RunPicker::summarise() {
    QList<Runs::Submission> filed = m_runs.submissions();
    filed.removeIf([](const Runs::Submission& each) { return each.kind == SubmissionKind::Other; });
    QStringList misfiled;
    int known = 0;
    for (const Runs::Submission& submission : std::as_const(filed)) {
        if (const std::optional<GradeResult> result = m_grades.result(submission.key)) {
            ++known;
            if (m_grades.isMisfiled(submission)) {
                misfiled.append(submission.name + ' ' + outcomeOf(*result, true));
            }
        }
    }
    m_summary->setVisible(filed.size() > 1);
    if (!misfiled.isEmpty()) {
        m_summary->setIcon(icon("warning", Tone::Undecided));
        m_summary->setText(tr("%1 wrong").arg(misfiled.size()));
        m_summary->setToolTip(plainToolTip(misfiled.join('\n') + '\n' + tr("Click to see the next of these.")));
    } else {
        m_summary->setIcon(known == filed.size() ? icon("success", Tone::Met) : icon("history", Tone::Muted));
        m_summary->setText(known == filed.size() ? tr("All %1 right").arg(known)
                                                 : tr("%1 of %2").arg(known).arg(filed.size()));
        m_summary->setToolTip(tr("Every submission that has run so far passes or fails as it should"));
    }
    m_summary->setAccessibleName(tr("Samples: %1").arg(m_summary->text()));
}

void RunPicker::showNextMisfiled() {
    QList<Runs::Submission> submissions = m_runs.submissions();
    std::ranges::rotate(submissions, std::ranges::find(submissions, m_current, &Runs::Submission::key) + 1);
    const auto next = std::ranges::find_if(submissions, [this](const auto& each) { return m_grades.isMisfiled(each); });
    if (next != submissions.end()) {
        setCurrent(next->key);
    } else {
        m_box->showPopup();
    }
}

void RunPicker::writeSample() {
    auto* dialog = new SampleDialog(m_document.task(), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        attempt([&] {
            const Sample sample = dialog->sample();
            return addSample(m_document, sample.name, sample.shouldPass, sample.files);
        });
    });
    dialog->open();
}

void RunPicker::fileAs(bool shouldPass) {
    attempt([&] {
        if (std::optional<Sample> sample = currentSample()) {
            sample->shouldPass = shouldPass;
            moveEntry(m_document, QString(m_current), sample->location());
            return sample->location();
        }
        const QString key = m_current;
        const QList<Runs::Submission> submissions = m_runs.submissions();
        const QString name = std::ranges::find(submissions, key, &Runs::Submission::key)->name;
        QString location = addSample(m_document, name, shouldPass, m_runs.files(key));
        m_runs.removeSubmission(key);
        return location;
    });
}

void RunPicker::attempt(const std::function<QString()>& edit) {
    try {
        setCurrent(edit());
    } catch (const Error& error) {
        Q_EMIT failed(toQString(error.what()));
    }
}

} // namespace waymark::ui
