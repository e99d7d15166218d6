#include "ui/export/format_chooser.h"

#include "ui/common/card.h"
#include "ui/common/icons.h"
#include "ui/common/labels.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QSettings>

namespace waymark::ui {
namespace {

constexpr QLatin1StringView formatSetting{"export/format"};

struct FormatLook {
    QString iconName;
    QString title;
    QString summary;
    QString advice;
};

FormatLook lookOf(PackageFormat format) {
    switch (format) {
    case PackageFormat::Student:
        return {"student", FormatChooser::tr("Student"), FormatChooser::tr("To hand out to the class"),
                FormatChooser::tr("The statement, the templates and the public files. It never holds a solution, a "
                                  "hidden test or a reference.")};
    case PackageFormat::Stef:
        return {"package", FormatChooser::tr("STEF"), FormatChooser::tr("For Subato or colleagues"),
                FormatChooser::tr("The whole task, with its solution and hidden tests. Never give it to students.")};
    case PackageFormat::Proforma:
        return {"package", FormatChooser::tr("ProFormA"), FormatChooser::tr("For Moodle’s graders"),
                FormatChooser::tr("The whole task, with its solution and hidden tests. Never give it to students.")};
    case PackageFormat::Gradescope: break;
    }
    return {"task", FormatChooser::tr("Gradescope"), FormatChooser::tr("A complete autograder"),
            FormatChooser::tr("Upload it as the assignment’s autograder. It gives the scores and feedback that you "
                              "see here. Never give it to students.")};
}

} // namespace

FormatChooser::FormatChooser(QWidget* parent)
    : QWidget(parent), m_cards(new QButtonGroup(this)), m_advice(Label::hint({})), m_version(new QComboBox),
      m_writeRegions(new QCheckBox(tr("Write detected regions as annotations"))) {
    const QString remembered = QSettings().value(formatSetting).toString();
    auto* cards = new QHBoxLayout;
    cards->setSpacing(spacing(this));
    for (const PackageFormat each : allPackageFormats) {
        const FormatLook look = lookOf(each);
        auto* card = new Card(icon(look.iconName, Tone::Accent), look.title, look.summary, Card::Look::Choice);
        m_cards->addButton(card, static_cast<int>(each));
        card->setChecked(each == allPackageFormats.front() || packageFormatName(each) == remembered);
        cards->addWidget(card, 1);
    }

    m_version->setAccessibleName(tr("ProFormA version"));
    m_version->addItem(tr("Version 2.1, as for MooPT"), static_cast<int>(ProformaVersion::V21));
    m_version->addItem(tr("Version 2.0, as for Praktomat"), static_cast<int>(ProformaVersion::V20));
    m_writeRegions->setToolTip(tr("The package’s templates then protect the same text without detection. "
                                  "Your own stay as they are."));
    m_advice->setMinimumHeight(m_version->sizeHint().height());
    auto* details = new QHBoxLayout;
    details->addWidget(m_advice, 1);
    details->addWidget(m_version);
    details->addWidget(m_writeRegions);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(cards);
    column->addLayout(details);
    showOptions();

    connect(m_cards, &QButtonGroup::idToggled, this, [this](int, bool isChosen) {
        if (isChosen) {
            QSettings().setValue(formatSetting, packageFormatName(format()));
            showOptions();
            Q_EMIT changed();
        }
    });
    connect(m_version, &QComboBox::currentIndexChanged, this, &FormatChooser::changed);
    connect(m_writeRegions, &QCheckBox::toggled, this, &FormatChooser::changed);
}

PackageOptions FormatChooser::options() const {
    return {.format = format(),
            .proformaVersion = static_cast<ProformaVersion>(m_version->currentData().toInt()),
            .writeRegions = !m_writeRegions->isHidden() && m_writeRegions->isChecked()};
}

void FormatChooser::setDetectsRegions(bool detects) {
    m_detectsRegions = detects;
    showOptions();
}

PackageFormat FormatChooser::format() const {
    return static_cast<PackageFormat>(m_cards->checkedId());
}

void FormatChooser::showOptions() {
    m_advice->setText(lookOf(format()).advice);
    m_version->setVisible(format() == PackageFormat::Proforma);
    m_writeRegions->setVisible(format() == PackageFormat::Stef && m_detectsRegions);
}

} // namespace waymark::ui
