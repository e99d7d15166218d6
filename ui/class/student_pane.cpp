#include "ui/class/student_pane.h"

#include "ui/builder/menu_button.h"
#include "ui/class/looks.h"
#include "ui/class/student_actions.h"
#include "ui/common/banner.h"
#include "ui/common/elided_label.h"
#include "ui/common/empty_state.h"
#include "ui/common/icons.h"
#include "ui/common/layouts.h"
#include "ui/common/text.h"

#include <QBoxLayout>
#include <QMenu>
#include <QStackedWidget>
#include <QTextEdit>

namespace waymark::ui {
namespace {

constexpr qsizetype maxNotesShown = 3;
constexpr qsizetype maxNoteLength = 200;

QWidget* offerOf(QAction* startReference) {
    auto* offer = new QWidget;
    const int gap = spacing(offer);
    auto* column = new QVBoxLayout(offer);
    column->setContentsMargins(gap * 3 / 2, gap, gap, gap);
    column->addWidget(Label::hint(
        StudentPane::tr("This passes every test but fits no reference. If its method is right too, give it one.")));
    QToolButton* button = toolButton(startReference, Qt::ToolButtonTextBesideIcon);
    button->setAutoRaise(false);
    column->addWidget(button, 0, Qt::AlignLeft);
    return offer;
}

} // namespace

StudentPane::StudentPane(const ClassModel& results, const StudentActions& actions, QWidget* parent)
    : QWidget(parent), m_results(results), m_pages(new QStackedWidget), m_name(new ElidedLabel), m_notes(new Banner),
      m_offer(offerOf(actions.startReference)), m_report(new QTextEdit) {
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    m_name->setFont(bold);
    m_notes->setClosable(false);
    m_report->setAccessibleName(tr("Feedback as the student sees it"));
    m_report->setPlaceholderText(tr("The feedback appears here once the work has run."));
    m_report->setReadOnly(true);
    m_report->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_report->setFrameShape(QFrame::NoFrame);
    m_report->setFont(codeFont());
    m_report->document()->setDocumentMargin(1.5 * spacing(this));

    auto* keep = new QMenu(tr("Keep"), this);
    keep->setIcon(icon("pin"));
    keep->menuAction()->setToolTip(tr("Keep this work in the task as a sample"));
    keep->addActions({actions.keepAsPassing, actions.keepAsFailing});
    QWidget* top = headerStrip({m_name, toolButton(actions.openRun, Qt::ToolButtonTextBesideIcon),
                                new MenuButton(keep, Qt::ToolButtonTextBesideIcon)});
    qobject_cast<QBoxLayout*>(top->layout())->setStretch(0, 1);

    auto* details = new QWidget;
    QVBoxLayout* column = tightColumn(details);
    for (QWidget* part : std::initializer_list<QWidget*>{top, m_notes, m_offer, m_report}) {
        column->addWidget(part, part == m_report ? 1 : 0);
    }
    m_pages->addWidget(
        new EmptyState("class", tr("No student selected"), tr("Select one to read the feedback that they would get.")));
    m_pages->addWidget(details);
    tightColumn(this)->addWidget(m_pages);
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    connect(&results, &ClassModel::modelAboutToBeReset, this, [this] { setStudent(-1); });
    connect(&results, &ClassModel::resultsChanged, this, &StudentPane::reload);
}

void StudentPane::setStudent(int student) {
    m_student = student;
    reload();
}

void StudentPane::reload() {
    m_pages->setCurrentIndex(m_student < 0 ? 0 : 1);
    if (m_student < 0) {
        return;
    }
    const ClassRow& row = m_results.rows()[m_student];
    m_name->setText(m_results.student(m_student).name);
    m_offer->setVisible(row && resultOf(row->grade) == GradeResult::FitsNoReference);
    QStringList notes = m_results.notes(m_student).mid(0, maxNotesShown);
    for (QString& note : notes) {
        note = note.size() > maxNoteLength ? note.left(maxNoteLength) + u'…' : note;
    }
    if (notes.isEmpty()) {
        m_notes->hide();
    } else {
        const bool isGrave = row && (!row->grade.violations.empty() || !row->errors.empty());
        m_notes->showMessage(isGrave ? Banner::Kind::Error : Banner::Kind::Information, notes.join('\n'));
    }
    if (const QString report = row ? toQString(row->report) : QString(); report != m_report->toPlainText()) {
        m_report->setPlainText(report);
    }
}

} // namespace waymark::ui
