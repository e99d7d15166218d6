#include "ui/reference/verdict_strip.h"

#include "core/grading/grader.h"
#include "ui/builder/reviewer.h"
#include "ui/common/elided_label.h"
#include "ui/common/icons.h"
#include "ui/common/text.h"

#include <QGridLayout>
#include <QPainter>
#include <QToolButton>

namespace waymark::ui {
namespace {

const ReferenceResult* chosenResult(const Grade& grade) {
    return grade.chosenReference ? &grade.references[*grade.chosenReference] : nullptr;
}

QString verdictLine(const Grade& grade) {
    const auto passedTests = std::ranges::count(grade.tests, Outcome::Passed, &TestGrade::outcome);
    const ReferenceResult* chosen = chosenResult(grade);
    QStringList parts;
    if (!grade.violations.empty()) {
        parts.append(VerdictStrip::tr("Changes protected code"));
    }
    if (!grade.tests.empty()) {
        parts.append(VerdictStrip::tr("%1 of %2 tests pass").arg(passedTests).arg(grade.tests.size()));
    }

    if (chosen != nullptr) {
        parts.append((chosen->satisfied ? VerdictStrip::tr("satisfies “%1”") : VerdictStrip::tr("misses “%1”"))
                         .arg(toQString(chosen->displayName)));
    }
    parts.append(VerdictStrip::tr("%1 of %2 points").arg(grade.score, 0, 'g', 4).arg(grade.maxScore));
    return parts.join(" · ");
}

/// The first line of praise if the reference is satisfied, and else of blame.
QString leadingMessage(const ReferenceResult& result) {
    const auto found = std::ranges::find(result.messages, result.satisfied, &Message::isSuccess);
    return found != result.messages.end() ? toQString(found->text) : QString();
}

QToolButton* stripButton(const QString& text, const QString& toolTip) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setAccessibleName(text);
    button->setToolTip(toolTip);
    return button;
}

} // namespace

VerdictStrip::VerdictStrip(QWidget* parent)
    : QWidget(parent), m_icon(new IconLabel({}, 1.1)), m_verdict(new ElidedLabel),
      m_message(new ElidedLabel(Tone::Muted)),
      m_show(stripButton(tr("Show Where"), tr("Go to the first place where the run fails (F8)"))),
      m_write(stripButton(tr("Write Message"), tr("Say what the student should do differently"))) {
    m_verdict->setObjectName("verdict");
    m_message->setObjectName("complaint");
    const int gap = spacing(this);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(gap * 3 / 2, gap * 2 / 3, gap, gap * 2 / 3);
    grid->setHorizontalSpacing(gap);
    grid->setVerticalSpacing(0);
    grid->setColumnStretch(1, 1);
    grid->addWidget(m_icon, 0, 0, 2, 1);
    grid->addWidget(m_verdict, 0, 1);
    grid->addWidget(m_message, 1, 1);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_show);
    buttons->addWidget(m_write);
    grid->addLayout(buttons, 0, 2, 2, 1);
    connect(m_show, &QToolButton::clicked, this, &VerdictStrip::failureRequested);
    connect(m_write, &QToolButton::clicked, this, &VerdictStrip::messageRequested);
    hide();
}

void VerdictStrip::setReview(const Review& review) {
    setVisible(review.grade.has_value());
    if (!review.grade) {
        return;
    }
    const Grade& grade = *review.grade;
    const ReferenceResult* chosen = chosenResult(grade);
    const bool missesReference = chosen != nullptr && !chosen->satisfied;
    const QString told = chosen != nullptr ? leadingMessage(*chosen) : QString();
    QString message = tr("Student sees: %1").arg(told);
    const std::vector<Failure>& failures = review.run->footprint().failures;
    const bool brokeOff = !grade.passed && !failures.empty();
    if (!grade.violations.empty()) {
        message = toQString(grade.violations.front().message);
    } else if (brokeOff) {
        message = toQString(describeFailure(review.run->footprint(), failures.front()));
    } else if (!grade.passed && !missesReference) {
        message = tr("Fails. Output has the details.");
    } else if (chosen == nullptr) {
        message = tr("Passes its tests. There is no usable reference to check its method.");
    } else if (told.isEmpty()) {
        message = grade.passed ? tr("Passes.") : tr("Fails, and the student is not told why.");
    }
    m_passes = grade.passed;
    m_icon->setIcon(m_passes ? icon("success", Tone::Met) : icon("error", Tone::Unmet));
    m_verdict->setText(verdictLine(grade));
    m_verdict->setToolTip(plainToolTip(m_verdict->text()));
    m_message->setText(message);
    m_message->setToolTip(plainToolTip(message));
    const bool needsMessage = !brokeOff && missesReference && told.isEmpty() && review.culprit != 0;
    m_write->setVisible(needsMessage);
    m_show->setVisible(!needsMessage && (brokeOff || review.culprit != 0));
    update();
}

void VerdictStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), wash(color(m_passes ? Tone::Met : Tone::Unmet, palette()), palette(), 0.07F));
    painter.fillRect(0, height() - 1, width(), 1, color(Tone::Line, palette()));
}

} // namespace waymark::ui
