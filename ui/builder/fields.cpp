#include "ui/builder/fields.h"

#include "ui/common/text.h"

#include <QCoreApplication>
#include <QLocale>

#include <cmath>

namespace waymark::ui {
namespace {

using Editor = Field::Editor;

/// Turns each type of option into what its editor holds, and back.
class Codec {
    Q_DECLARE_TR_FUNCTIONS(Codec)

public:
    static QVariant encode(const std::string& text) { return toQString(text); }
    static QVariant encode(const Literal& literal) { return toQString(literal.text()); }
    static QVariant encode(bool flag) { return flag; }
    static QVariant encode(double number) { return QString::number(number, 'g', QLocale::FloatingPointShortest); }
    static QVariant encode(std::uint32_t count) { return QString::number(count); }
    static QVariant encode(Occurrences occurrences) { return static_cast<int>(occurrences); }

    /// No kinds at all means every kind.
    static QVariant encode(const std::set<ObservationKind>& kinds) {
        int bits = 0;
        for (const ObservationKind kind : kinds) {
            bits |= 1 << static_cast<int>(kind);
        }
        return bits == 0 ? allKinds : bits;
    }

    template <typename T>
    static QVariant encode(const std::optional<T>& option) {
        return option ? encode(*option) : QVariant(QString(""));
    }

    static void decode(const QVariant& from, std::string& text) { text = from.toString().toStdString(); }
    static void decode(const QVariant& from, Literal& literal) {
        literal = Literal::parse(from.toString().toStdString());
    }
    static void decode(const QVariant& from, bool& flag) { flag = from.toBool(); }
    static void decode(const QVariant& from, Occurrences& to) { to = static_cast<Occurrences>(from.toInt()); }

    static void decode(const QVariant& from, double& number) {
        bool isNumber = false;
        number = from.toString().toDouble(&isNumber);
        if (!isNumber || !std::isfinite(number) || number < 0) {
            throw Error(tr("Type a number that is not negative, such as 2, 0.5 or 1e-6.").toStdString());
        }
    }

    static void decode(const QVariant& from, std::uint32_t& count) {
        count = from.toString().toUInt();
        if (count == 0) {
            throw Error(tr("Type a whole number from 1 up.").toStdString());
        }
    }

    static void decode(const QVariant& from, std::set<ObservationKind>& kinds) {
        const int bits = from.toInt();
        if (bits == 0) {
            throw Error(tr("Keep at least one, or nothing could match.").toStdString());
        }
        kinds.clear();
        for (int kind = 0; bits != allKinds && (bits >> kind) != 0; ++kind) {
            if (((bits >> kind) & 1) != 0) {
                kinds.insert(static_cast<ObservationKind>(kind));
            }
        }
    }

    template <typename T>
    static void decode(const QVariant& from, std::optional<T>& option) {
        option.reset();
        if (!from.toString().trimmed().isEmpty()) {
            decode(from, option.emplace());
        }
    }

private:
    static constexpr int allKinds = (1 << static_cast<int>(ObservationKind::Called)) - 1;
};

// Each part finds a struct of options in an annotation, const or not, or gives null for a kind without it.

constexpr auto ownPart = [](auto& annotation) { return &annotation; };
constexpr auto valuePart = [](auto& annotation) { return valueQuery(annotation.kind); };
constexpr auto callPart = [](auto& annotation) { return callQuery(annotation.kind); };
constexpr auto scopePart = [](auto& annotation) { return scopeOf(annotation.kind); };
constexpr auto valueScopePart = [](auto& annotation) {
    return valuePart(annotation) ? scopePart(annotation) : nullptr;
};
constexpr auto matchPart = [](auto& annotation) {
    return valuePart(annotation) ? &valuePart(annotation)->options : nullptr;
};
template <typename Kind>
constexpr auto kindPart = [](auto& annotation) { return std::get_if<Kind>(&annotation.kind); };

class FieldTable {
    Q_DECLARE_TR_FUNCTIONS(FieldTable)

public:
    FieldTable() {
        addMain();
        addFeedback();
        addScope();
        addMatching();
        addSharing();
    }

    std::vector<Field> take() { return std::move(m_fields); }

    static QString title(Field::Section section) {
        return QStringList{{}, tr("Feedback"), tr("Where to look"), tr("How to compare"), tr("Naming")}.at(
            static_cast<int>(section));
    }

private:
    template <typename Part, typename Member>
    Field& add(Editor editor, Part part, Member member, Field::Text text) {
        Field& field = m_fields.emplace_back(Field{m_section, std::move(text), editor});
        field.get = [=](const Annotation& annotation) {
            return part(annotation) != nullptr ? Codec::encode(part(annotation)->*member) : QVariant();
        };
        field.set = [=](Annotation& annotation, const QVariant& value) {
            // A space around a name would only make it miss.
            const bool isName = editor == Editor::Line;
            Codec::decode(isName ? value.toString().trimmed() : value, part(annotation)->*member);
        };
        return field;
    }

    void addMain() {
        m_section = Field::Section::Main;
        add(Editor::Code, valuePart, &ValueQuery::expected,
            {"value", tr("Value"), "[2, 5, 9]", tr("Written as in Python: 42, 'text', [1, 2], {'a': 1.5}")});
        add(Editor::Line, callPart, &CallQuery::callee,
            {"callee", tr("Call"), "sorted, list.sort, numpy.mean", tr("The function or method that is called")})
            .names = Field::Names::Callees;
        add(Editor::Choice, kindPart<BeforeAnnotation>, &BeforeAnnotation::occurrences,
            {"occurrences", tr("Goes by"), {}, tr("Which sightings of each value may take its place in the order")})
            .choices = {tr("The first time each is seen"), tr("Any time each is seen")};
        add(Editor::Check, kindPart<CollectionAnnotation>, &CollectionAnnotation::ordered, {"ordered", tr("In order")});
    }

    void addFeedback() {
        m_section = Field::Section::Feedback;
        add(Editor::Paragraph, ownPart, &Annotation::failureMessage,
            {"failureMessage", tr("If not met"), tr("Tell the student what to do differently")});
        add(Editor::Paragraph, ownPart, &Annotation::successMessage,
            {"successMessage", tr("If met"), tr("Praise, if any")});
        add(Editor::Line, ownPart, &Annotation::points,
            {"points", tr("Points"), {}, tr("Counts at the top level only")})
            .isForTopLevel = true;
    }

    void addScope() {
        m_section = Field::Section::Scope;
        add(Editor::Line, scopePart, &Scope::test, {"test", tr("Test"), tr("Any test")}).names = Field::Names::Tests;
        add(Editor::Line, scopePart, &Scope::function,
            {"function", tr("Function"), tr("Any function"), tr("For a call, the function that makes it")})
            .names = Field::Names::Functions;
        add(Editor::Line, valueScopePart, &Scope::variable,
            {"variable", tr("Variable"), tr("Any name"), tr("Students choose their own names, so this is seldom fair")})
            .names = Field::Names::Variables;
        add(Editor::Choices, valueScopePart, &Scope::kinds,
            {"kinds", tr("Seen as"), {}, tr("What the code must have done with the value")})
            .choices = {tr("Input"), tr("Computed"), tr("Read"), tr("Assigned"), tr("Changed"), tr("Returned")};
    }

    void addMatching() {
        m_section = Field::Section::Matching;
        const QString rule = tr("A number matches within absolute + relative × the expected number");
        add(Editor::Line, matchPart, &MatchOptions::atol, {"atol", tr("Absolute ±"), tr("Rounding only"), rule});
        add(Editor::Line, matchPart, &MatchOptions::rtol, {"rtol", tr("Relative ±"), tr("Rounding only"), rule});
        add(Editor::Check, matchPart, &MatchOptions::enforceType,
            {"enforceType", tr("Demand the same type"), {}, tr("A tuple then differs from a list, and 1.0 from 1")});
        add(Editor::Check, matchPart, &MatchOptions::ignoreIndex, {"ignoreIndex", tr("Ignore a table's row labels")});
        add(Editor::Check, matchPart, &MatchOptions::ignoreColumnOrder,
            {"ignoreColumnOrder", tr("Ignore a table's column order")});
    }

    void addSharing() {
        m_section = Field::Section::Sharing;
        add(Editor::Line, ownPart, &Annotation::name,
            {"name", tr("Name"), tr("None"), tr("Annotations of one name share a line of feedback, and count once")});
        add(Editor::Line, ownPart, &Annotation::group,
            {"group", tr("Group"), tr("None"), tr("Lets a script check this part of the reference alone")})
            .isForTopLevel = true;
        add(Editor::Line, ownPart, &Annotation::limit,
            {"limit", tr("Limit"), tr("None"), tr("Only this many annotations of the same name count")})
            .isForTopLevel = true;
    }

    Field::Section m_section = Field::Section::Main;
    std::vector<Field> m_fields;
};

} // namespace

std::vector<Field> annotationFields() {
    return FieldTable().take();
}

QString titleOf(Field::Section section) {
    return FieldTable::title(section);
}

} // namespace waymark::ui
