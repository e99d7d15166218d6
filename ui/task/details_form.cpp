#include "ui/task/details_form.h"

#include "ui/common/labels.h"
#include "ui/common/text.h"
#include "ui/document/document.h"
#include "ui/document/runs.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace waymark::ui {
namespace {

/// Shows 10 rather than 10.000.
class TrimmedSpinBox : public QDoubleSpinBox {
public:
    [[nodiscard]] QString textFromValue(double value) const override {
        return locale().toString(value, 'f', QLocale::FloatingPointShortest).remove(locale().groupSeparator());
    }

    /// The value that the task is known to have, as rounded for showing.
    double known = 0;
};

constexpr int formLabelWidth = 22; // In digits.

} // namespace

struct DetailsForm::Quantity {
    double least = 0;
    double most = 0;
    int decimals = 0;
    QString suffix;
    /// Stands for the least value.
    QString leastText;
};

DetailsForm::DetailsForm(Document& document, Runs& runs, QWidget* parent)
    : QWidget(parent), m_document(document), m_runs(runs) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});

    QFormLayout* about = addSection(tr("Details"), tr("How the task is listed for students."));
    addText(about, tr("Name"), {}, [](Task& task) -> QString& { return task.name; });
    addDescription(about);
    addNumber(about, tr("Attempts"), {.most = 9999, .leastText = tr("No limit")}, &Task::attempts,
              [](Task& task, double value) { task.attempts = qRound(value); });
    addText(about, tr("Subato evaluator"), tr("None"), [](Task& task) -> QString& { return task.evaluator; });
    for (const auto& [label, member] :
         {std::pair(tr("Language"), &Task::language), std::pair(tr("Tracking ID"), &Task::trackingId)}) {
        auto* value = new Label({}, Tone::Muted);
        value->setTextInteractionFlags(Qt::TextSelectableByMouse);
        connect(this, &DetailsForm::outdated, value,
                [this, value, member = member] { value->setText(m_document.task().*member); });
        addField(about, label, value);
    }

    QFormLayout* running = addSection(
        tr("Runs"), tr("Submissions run in a sandbox. One that hits a limit keeps what was recorded until then."));
    if (document.task().language == "java") {
        addAssertions(running);
    } else {
        addText(running, tr("Interpreter"), tr("The Python that is chosen in the Run menu"),
                [](Task& task) -> QString& { return task.settings.interpreter; });
    }
    addText(running, tr("Main program"), tr("Only needed if several files could be the one to start"),
            [](Task& task) -> QString& { return task.settings.mainProgram; });
    addLimits(running);

    m_points = addSection(tr("Points for tests"), tr("Points for annotations are set on the Reference page."));
    column->addStretch(1);

    connect(&document, &Document::taskChanged, this, [this](Document::Changes changes) {
        if (changes.testAnyFlags(Document::Change::Details | Document::Change::Settings)) {
            Q_EMIT outdated();
        }
    });
    connect(&runs, &Runs::runChanged, this, &DetailsForm::listTests);
    listTests();
}

bool DetailsForm::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        // Undo belongs to the document, not to the field.
        const auto* key = static_cast<QKeyEvent*>(event);
        return key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo);
    }
    if (const auto* box = qobject_cast<QDoubleSpinBox*>(watched);
        event->type() == QEvent::Wheel && box != nullptr && !box->hasFocus()) {
        event->ignore(); // Scrolling the page must not change a limit.
        return true;
    }
    return false;
}

QFormLayout* DetailsForm::addSection(const QString& title, const QString& hint) {
    auto* column = static_cast<QVBoxLayout*>(layout());
    column->addWidget(Label::heading(title, 1.25));
    column->addWidget(Label::hint(hint));
    auto* form = new QFormLayout;
    form->setContentsMargins(0, spacing(this) / 2, 0, 2 * spacing(this));
    form->setFieldGrowthPolicy(QFormLayout::ExpandingFieldsGrow);
    form->setLabelAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    column->addLayout(form);
    return form;
}

void DetailsForm::addField(QFormLayout* form, const QString& label, QWidget* field) {
    auto* caption = new Label(label);
    caption->setMinimumWidth(
        std::max(caption->sizeHint().width(), fontMetrics().horizontalAdvance(u'0') * formLabelWidth));
    if (field->focusPolicy() != Qt::NoFocus) {
        field->setAccessibleName(label);
    }
    field->installEventFilter(this);
    form->addRow(caption, field);
}

void DetailsForm::addText(QFormLayout* form, const QString& label, const QString& placeholder,
                          const std::function<QString&(Task&)>& member) {
    auto* field = new QLineEdit;
    field->setPlaceholderText(placeholder);
    connect(this, &DetailsForm::outdated, field, [this, field, member] {
        if (Task task = m_document.task(); member(task) != field->text().trimmed()) {
            field->setText(member(task));
        }
    });
    connect(field, &QLineEdit::textEdited, this, [this, label, member](const QString& text) {
        m_document.edit(tr("Change %1").arg(label), [&](Task& task) { member(task) = text.trimmed(); }, label);
    });
    addField(form, label, field);
}

void DetailsForm::addDescription(QFormLayout* form) {
    auto* field = new QPlainTextEdit;
    field->setTabChangesFocus(true);
    field->setUndoRedoEnabled(false);
    field->setFixedHeight(fontMetrics().lineSpacing() * 4);
    field->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(this, &DetailsForm::outdated, field, [this, field] {
        if (m_document.task().description != field->toPlainText().trimmed()) {
            const QSignalBlocker blocker(field);
            field->setPlainText(m_document.task().description);
        }
    });
    connect(field, &QPlainTextEdit::textChanged, this, [this, field] {
        m_document.edit(
            tr("Change Description"), [&](Task& task) { task.description = field->toPlainText().trimmed(); },
            "description");
    });
    addField(form, tr("Description"), field);
}

void DetailsForm::addAssertions(QFormLayout* form) {
    static constexpr QLatin1StringView parameter{"jvm.enable_asserts"};
    auto* field = new QCheckBox(tr("Java’s assert statements are checked"));
    field->setToolTip(tr("The evaluator parameter %1").arg(parameter));
    connect(this, &DetailsForm::outdated, field, [this, field] {
        field->setChecked(
            m_document.task().evaluatorParams.value(parameter).trimmed().compare("true", Qt::CaseInsensitive) == 0);
    });
    connect(field, &QCheckBox::clicked, this, [this](bool isOn) {
        m_document.edit(isOn ? tr("Enable Assertions") : tr("Disable Assertions"),
                        [isOn](Task& task) { task.evaluatorParams.insert(parameter, isOn ? "true" : "false"); });
    });
    addField(form, tr("Assertions"), field);
}

void DetailsForm::addNumber(QFormLayout* form, const QString& label, const Quantity& quantity,
                            const std::function<double(const Task&)>& read,
                            const std::function<void(Task&, double)>& write) {
    auto* field = new TrimmedSpinBox;
    field->setFocusPolicy(Qt::StrongFocus);
    field->setDecimals(quantity.decimals);
    field->setRange(quantity.least, quantity.most);
    field->setSuffix(quantity.suffix);
    field->setSpecialValueText(quantity.leastText);
    field->setFixedWidth(fontMetrics().horizontalAdvance(u'0') * formLabelWidth);
    connect(this, &DetailsForm::outdated, field, [this, field, read] {
        if (const double value = read(m_document.task()); !qFuzzyCompare(value, field->value())) {
            const QSignalBlocker blocker(field);
            field->setValue(value);
        }
        field->known = field->value();
    });
    connect(field, &QDoubleSpinBox::valueChanged, this, [this, field, label, write](double value) {
        if (value == field->known) {
            return; // Enter announces the value again, which must not round the task's.
        }
        m_document.edit(tr("Change %1").arg(label), [&](Task& task) { write(task, value); }, label);
    });
    addField(form, label, field);
}

void DetailsForm::addLimits(QFormLayout* form) {
    using Seconds = std::chrono::duration<double>;
    const auto addTime = [&](const QString& label, std::chrono::milliseconds Limits::* limit) {
        addNumber(
            form, label, {0.001, 86'400, 3, tr(" s")},
            [limit](const Task& task) { return Seconds(task.settings.limits.*limit).count(); },
            [limit](Task& task, double value) {
                task.settings.limits.*limit = std::chrono::round<std::chrono::milliseconds>(Seconds(value));
            });
    };
    const auto addAmount = [&](const QString& label, std::int64_t Limits::* limit, double unit,
                               const Quantity& quantity) {
        addNumber(
            form, label, quantity,
            [limit, unit](const Task& task) { return static_cast<double>(task.settings.limits.*limit) / unit; },
            [limit, unit](Task& task, double value) { task.settings.limits.*limit = std::llround(value * unit); });
    };
    constexpr double kibibyte = 1024;
    addTime(tr("Time for a test"), &Limits::testTime);
    addTime(tr("Time for a run"), &Limits::runTime);
    addAmount(tr("Memory"), &Limits::memoryBytes, kibibyte * kibibyte, {64, 1'048'576, 0, tr(" MiB")});
    addAmount(tr("Processes and threads"), &Limits::processes, 1, {1, 4096});
    addAmount(tr("Output kept"), &Limits::outputBytes, kibibyte, {1, 1'048'576, 0, tr(" KiB")});
    addAmount(tr("Observations"), &Limits::observations, 1, {1, 1'000'000'000});
}

void DetailsForm::listTests() {
    // Points that were set for a test which is gone stay in the list, so that they can be cleared.
    QStringList tests;
    if (const SharedRun run = m_runs.run(Runs::solutionKey)) {
        for (const TestResult& test : run->footprint().tests) {
            tests.append(toQString(test.name));
        }
    }
    tests += m_document.task().settings.testPoints.keys();
    tests.removeDuplicates();
    if (std::exchange(m_tests, tests) == tests) {
        return;
    }
    while (m_points->rowCount() > 0) {
        m_points->removeRow(0);
    }
    if (tests.isEmpty()) {
        m_points->addRow(Label::hint(tr("The tests are listed here once they have run on the solution.")));
    }
    for (const QString& test : std::as_const(tests)) {
        addNumber(
            m_points, test, {.most = 1'000'000, .decimals = 3},
            [test](const Task& task) { return task.settings.testPoints.value(test, 1); },
            [test](Task& task, double value) {
                if (value == 1) {
                    task.settings.testPoints.remove(test);
                } else {
                    task.settings.testPoints.insert(test, value);
                }
            });
    }
    Q_EMIT outdated();
}

} // namespace waymark::ui
