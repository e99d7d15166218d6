#include "ui/run/wording.h"

#include "core/footprint/cells.h"
#include "core/footprint/variables.h"
#include "core/value/literal.h"
#include "ui/common/text.h"
#include "ui/run/variables/parts.h"

#include <QLocale>

namespace waymark::ui {

namespace {

/// The source of a site, if that is short and on one line.
QString expressionOf(const Footprint& footprint, const Site& site) {
    constexpr std::uint32_t longest = 40;
    if (site.line == 0 || site.file >= footprint.files.size() || site.endLine != site.line ||
        site.endColumn - site.column > longest) {
        return {};
    }
    std::string_view text = footprint.files[site.file].text;
    for (std::uint32_t line = 1; line < site.line && !text.empty(); ++line) {
        text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
    }
    return toQString(text.substr(std::min<std::size_t>(site.column, text.size()), site.endColumn - site.column));
}

} // namespace

QString Wording::number(std::size_t number) {
    return QLocale().toString(static_cast<qulonglong>(number));
}

QString Wording::roughNumber(std::size_t number) {
    if (number < 1000) {
        return QString::number(number);
    }
    const bool millions = number >= 999'500;
    const double scaled = static_cast<double>(number) / (millions ? 1e6 : 1e3);
    return (millions ? tr("%1M") : tr("%1k")).arg(scaled, 0, 'f', scaled < 10 ? 1 : 0);
}

QString Wording::value(Value value, std::size_t maxCharacters) {
    return toQString(display(value, maxCharacters));
}

QString Wording::tightValue(Value value, std::size_t maxCharacters) {
    QString text = Wording::value(value, maxCharacters);
    if (!text.endsWith(u'…')) {
        return text;
    }
    if (value.kind() == Kind::Array && value[0].size() == 1) {
        value = value[1];
    } else if (value.kind() == Kind::Object && value.size() == 1 && !value.isCyclic()) {
        value = value[0][1];
    }
    if (!isList(value.kind()) || value.size() >= maxCharacters / 2) {
        return text;
    }
    QStringList elements;
    for (const Value element : value) {
        elements << Wording::value(element, maxCharacters);
    }
    const QString tight =
        (value.typeName() == "tuple" ? QStringLiteral("(%1)") : QStringLiteral("[%1]")).arg(elements.join(u','));
    return std::cmp_less_equal(tight.size(), maxCharacters) ? tight : text;
}

QString Wording::type(Value value) {
    const QString name = toQString(value.typeName());
    QStringList sizes;
    switch (value.kind()) {
    case Kind::Sequence:
    case Kind::Range:
    case Kind::Packed:
    case Kind::Set:
    case Kind::Dict: sizes << number(value.size()); break;
    case Kind::Series: sizes << number(value[0].size()); break;
    case Kind::Frame: sizes << number(value[0].size()) << number(value[1].size()); break;
    case Kind::Array:
        for (const Value dimension : value[0]) {
            sizes << Wording::value(dimension);
        }
        break;
    default: break;
    }
    return sizes.isEmpty() ? name : tr("%1 of %2").arg(name, sizes.join(QStringLiteral(" × ")));
}

QString Wording::function(std::string_view function) {
    return function.empty() ? tr("top level") : toQString(function);
}

QString Wording::lane(const Lane& lane) {
    switch (lane.role) {
    case Lane::Role::Returns: return tr("returns");
    case Lane::Role::Results: return tr("other results");
    case Lane::Role::Variable: break;
    }
    return toQString(lane.variable);
}

QString Wording::test(const Footprint& footprint, TestId test) {
    if (test < footprint.tests.size()) {
        return toQString(footprint.tests[test].name);
    }
    return test == whileLoading ? tr("loading") : tr("script");
}

QString Wording::outcome(Outcome outcome) {
    switch (outcome) {
    case Outcome::Passed: return tr("passed");
    case Outcome::Failed: return tr("failed");
    case Outcome::Error: return tr("raised an error");
    case Outcome::Timeout: return tr("timed out");
    case Outcome::Limit: return tr("hit a limit");
    case Outcome::Skipped: return tr("skipped");
    case Outcome::NotRun: break;
    }
    return tr("not run");
}

QString Wording::observation(const Footprint& footprint, Step step, std::size_t maxCharacters) {
    const Site& site = footprint.siteAt(step);
    const Value observed = footprint.valueAt(step);
    switch (site.kind) {
    case ObservationKind::Called: return tr("calls %1").arg(toQString(observed.bytes(maxCharacters)));
    case ObservationKind::Imported: return tr("imports %1").arg(toQString(observed.bytes(maxCharacters)));
    case ObservationKind::Pass: return tr("next pass");
    case ObservationKind::Returned: return tr("returns %1").arg(value(observed, maxCharacters));
    default: break;
    }
    const QString text = value(observed, maxCharacters);
    if (!site.variable.empty()) {
        return QStringLiteral("%1 = %2").arg(toQString(site.variable), text);
    }
    return QStringLiteral("%1 → %2").arg(expressionOf(footprint, site), text).trimmed();
}

QString Wording::change(const Lanes& lanes, Step step, std::size_t maxCharacters) {
    const Footprint& footprint = lanes.footprint();
    const Site& site = footprint.siteAt(step);
    QString whole = observation(footprint, step, maxCharacters);
    if (site.kind == ObservationKind::Changed && whole.endsWith(u'…')) {
        if (const auto part = firstChange(valueBefore(lanes, step), footprint.valueAt(step))) {
            return QStringLiteral("%1%2 = %3")
                .arg(toQString(site.variable), part->path, value(part->value, maxCharacters));
        }
    }
    return whole;
}

QString Wording::place(const Footprint& footprint, Step step) {
    const Site& site = footprint.siteAt(step);
    QStringList parts{tr("Step %1").arg(number(step))};
    if (site.line != 0) {
        const QString line = toQString(describeLine(footprint, site));
        parts << (site.function.empty() ? line : tr("%1 in %2").arg(line, toQString(site.function)));
    }
    if (const TestId id = footprint.testAt(step); id != noTest) {
        parts << test(footprint, id);
    }
    return parts.join(QStringLiteral(", "));
}

QString Wording::call(const LoadedRun& run, CallId call, std::size_t maxValueCharacters, bool withResult) {
    const Footprint& footprint = run.footprint();
    const Site& heading = footprint.sites[footprint.calls[call].site];
    const StepRange steps = run.calls().steps(call);

    // Parameters are the names that are bound before anything else happens, on the lines of the heading.
    QStringList arguments;
    for (Step step = steps.begin; step < steps.end && arguments.size() < 8; ++step) {
        const Site& site = footprint.siteAt(step);
        const bool binds = site.kind == ObservationKind::Input || site.kind == ObservationKind::Assigned;
        if (!binds || site.line > heading.endLine || site.function != heading.function) {
            break;
        }
        if (site.variable != "self" && site.variable != "this") {
            arguments << value(footprint.valueAt(step), maxValueCharacters);
        }
    }
    QString text = QStringLiteral("%1(%2)").arg(function(heading.function), arguments.join(QStringLiteral(", ")));
    if (withResult && !steps.empty() && footprint.siteAt(steps.end - 1).kind == ObservationKind::Returned &&
        run.calls().callAt(steps.end - 1) == call) {
        text += QStringLiteral(" → ") + value(footprint.valueAt(steps.end - 1), maxValueCharacters);
    }
    return text;
}

QString Wording::subject(const Subject& subject) {
    if (const auto* pointed = std::get_if<PointedValue>(&subject.what)) {
        return pointed->path.isEmpty() ? observation(subject.run->footprint(), pointed->step, 40)
                                       : value(pointed->value, 40);
    }
    if (const auto* pointed = std::get_if<PointedCall>(&subject.what)) {
        return call(*subject.run, pointed->call);
    }
    if (const auto* pointed = std::get_if<PointedLane>(&subject.what)) {
        const Lane& found = subject.run->lanes()[pointed->lane];
        return tr("%1 in %2").arg(lane(found), function(found.function));
    }
    if (const auto* pointed = std::get_if<PointedRange>(&subject.what)) {
        return tr("steps %1 to %2").arg(number(pointed->steps.begin), number(pointed->steps.end - 1));
    }
    const auto* pointed = std::get_if<PointedLine>(&subject.what);
    return pointed != nullptr
               ? toQString(describeLine(subject.run->footprint(), Site{.file = pointed->file, .line = pointed->line}))
               : QString();
}

Tone toneOf(Outcome outcome) {
    switch (outcome) {
    case Outcome::Passed: return Tone::Met;
    case Outcome::NotRun:
    case Outcome::Skipped: return Tone::Muted;
    default: return Tone::Unmet;
    }
}

} // namespace waymark::ui
