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

    static QVariant encode(const Code& code) { return toQString(code.source); }

    static QVariant encode(const std::vector<std::string>& names) {
        QStringList texts;
        std::ranges::transform(names, std::back_inserter(texts), [](const auto& name) { return toQString(name); });
        return texts.join(", ");
    }

    /// The first that is asked for. Any others come from a script, and stay as they are.
    static QVariant encode(const std::vector<CustomGrowth>& classes) {
        const auto own = std::ranges::find(classes, false, &CustomGrowth::isRival);
        return encode(own != classes.end() ? own->code : Code());
    }

    template <typename Enum>
    static int bitsOf(const std::set<Enum>& members) {
        int bits = 0;
        for (const Enum member : members) {
            bits |= 1 << static_cast<int>(member);
        }
        return bits;
    }

    template <typename Enum>
    static QVariant encode(const std::set<Enum>& members) {
        return bitsOf(members);
    }

    /// No kinds at all means every kind.
    static QVariant encode(const std::set<ObservationKind>& kinds) { return kinds.empty() ? allKinds : bitsOf(kinds); }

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

    static void decode(const QVariant& from, Code& code) {
        code.source = from.toString().trimmed().isEmpty() ? "" : from.toString().toStdString();
    }

    static void decode(const QVariant& from, std::vector<std::string>& names) {
        names.clear();
        for (const QString& name : from.toString().split(',')) {
            if (!name.trimmed().isEmpty()) {
                names.push_back(name.trimmed().toStdString());
            }
        }
    }

    static void decode(const QVariant& from, std::vector<CustomGrowth>& classes) {
        auto own = std::ranges::find(classes, false, &CustomGrowth::isRival);
        own = own != classes.end() ? own : classes.insert(own, {.name = "custom"});
        decode(from, own->code);
        if (own->code == Code()) {
            classes.erase(own);
        }
    }

    template <typename Enum>
    static void decode(const QVariant& from, std::set<Enum>& members) {
        members.clear();
        for (int member = 0; (from.toInt() >> member) != 0; ++member) {
            if (((from.toInt() >> member) & 1) != 0) {
                members.insert(static_cast<Enum>(member));
            }
        }
    }

    static void decode(const QVariant& from, std::set<ObservationKind>& kinds) {
        const int bits = from.toInt();
        if (bits == 0) {
            throw Error(tr("Keep at least one, or nothing could match.").toStdString());
        }
        decode<ObservationKind>(bits == allKinds ? 0 : bits, kinds);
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
constexpr auto importPart = [](auto& annotation) { return importQuery(annotation.kind); };
constexpr auto wholeValuePart = [](auto& annotation) {
    return annotation.template is<AttributeAnnotation>() ? nullptr : valuePart(annotation);
};
constexpr auto placePart = [](auto& annotation) {
    return annotation.template is<TimeComplexityAnnotation>() ? nullptr : scopePart(annotation);
};
constexpr auto variablePart = [](auto& annotation) { return callPart(annotation) ? nullptr : placePart(annotation); };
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
        addComplexity();
        addFeedback();
        addScope();
        addMatching();
        addConditions();
        addSharing();
    }

    std::vector<Field> take() { return std::move(m_fields); }

    static QString title(Field::Section section) {
        return QStringList{{},
                           tr("Feedback"),
                           tr("Where to look"),
                           tr("How to compare"),
                           tr("Expect a value made of initial conditions"),
                           tr("Naming")}
            .at(static_cast<int>(section));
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
        add(Editor::Code, wholeValuePart, &ValueQuery::expected,
            {"value", tr("Value"), "[2, 5, 9]", tr("Written as in Python: 42, 'text', [1, 2], {'a': 1.5}")});
        add(Editor::Code, kindPart<AttributeAnnotation>, &ValueQuery::expected,
            {"object", tr("Object"), "Node(key=1, next=None)",
             tr("A class with the attributes that one object must have. It may have others too, and its class counts "
                "only if you demand the same type")})
            .set = [](Annotation& annotation, const QVariant& text) {
            const Literal object = Literal::parse(text.toString().toStdString());
            if (object.value().kind() != Kind::Object) {
                throw Error(tr("Type an object with its attributes, such as Node(key=1).").toStdString());
            }
            valuePart(annotation)->expected = object;
        };
        add(Editor::Line, importPart, &ImportQuery::module,
            {"module", tr("Module"), "heapq, os.path", tr("Covers what is inside it: os covers os.path")})
            .names = Field::Names::Modules;
        add(Editor::Line, kindPart<ForbidTypeAnnotation>, &ForbidTypeAnnotation::type,
            {"type", tr("Type"), "set, dict, ndarray", tr("The name of a class. What a test passes in does not count")})
            .names = Field::Names::Types;
        add(Editor::Line, callPart, &CallQuery::callee,
            {"callee", tr("Call"), "sorted, list.sort, numpy.mean", tr("The function or method that is called")})
            .names = Field::Names::Callees;
        add(Editor::Choice, kindPart<BeforeAnnotation>, &BeforeAnnotation::occurrences,
            {"occurrences", tr("Goes by"), {}, tr("Which sightings of each value may take its place in the order")})
            .choices = {tr("The first time each is seen"), tr("Any time each is seen")};
        add(Editor::Check, kindPart<CollectionAnnotation>, &CollectionAnnotation::ordered, {"ordered", tr("In order")});
    }

    void addComplexity() {
        using Complexity = TimeComplexityAnnotation;
        constexpr auto part = kindPart<Complexity>;
        add(Editor::Line, part, &Complexity::measured,
            {"measured", tr("Measure"), tr("A function that tests call"),
             tr("A function that tests call on inputs of several sizes, or the name of check_time_complexity blocks")})
            .names = Field::Names::Measured;
        Field& classes = add(Editor::Choices, part, &Complexity::classes,
                             {"classes", tr("Growth"), {}, tr("Any of those that are ticked will do")});
        for (std::uint8_t growth = 0; growth < growthNames().size(); ++growth) {
            classes.choices << toQString(bigO(Growth{growth}));
        }
        add(Editor::Check, part, &Complexity::atMost, {"atMost", tr("Or better")});
    }

    void addConditions() {
        m_section = Field::Section::Conditions;
        add(Editor::Line, wholeValuePart, &ValueQuery::conditions,
            {"conditions", tr("Names"), tr("None"),
             tr("Names that the run gives to set_initial_conditions, with commas between. The value above then does "
                "not count")});
        add(Editor::Source, wholeValuePart, &ValueQuery::formula,
            {"formula", tr("Formula"), "lambda n: n * 2",
             tr("Python that takes the conditions and gives the expected value")});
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
        add(Editor::Line, placePart, &Scope::function,
            {"function", tr("Function"), tr("Any function"), tr("For a call, the function that makes it")})
            .names = Field::Names::Functions;
        add(Editor::Line, variablePart, &Scope::variable,
            {"variable", tr("Variable"), tr("Any name"), tr("Students choose their own names, so this is seldom fair")})
            .names = Field::Names::Variables;
        add(Editor::Choices, valueScopePart, &Scope::kinds,
            {"kinds", tr("Seen as"), {}, tr("What the code must have done with the value")})
            .choices = {tr("Input"), tr("Computed"), tr("Read"), tr("Assigned"), tr("Changed"), tr("Returned")};
        add(Editor::Line, kindPart<TimeComplexityAnnotation>, &TimeComplexityAnnotation::argument,
            {"argument", tr("Size from"), tr("The argument that varies"),
             tr("The number of the argument whose length or value is the size, from 1 and without self")});
    }

    void addMatching() {
        m_section = Field::Section::Matching;
        const QString rule = tr("A number matches within absolute + relative × the expected number");
        add(Editor::Line, matchPart, &MatchOptions::atol, {"atol", tr("Absolute ±"), tr("Rounding only"), rule});
        add(Editor::Line, matchPart, &MatchOptions::rtol, {"rtol", tr("Relative ±"), tr("Rounding only"), rule});
        add(Editor::Check, matchPart, &MatchOptions::enforceType,
            {"enforceType", tr("Demand the same type"), {}, tr("A tuple then differs from a list, and 1.0 from 1")});
        add(Editor::Check, matchPart, &MatchOptions::ignoreIndex, {"ignoreIndex", tr("Ignore a table’s row labels")});
        add(Editor::Check, matchPart, &MatchOptions::ignoreColumnOrder,
            {"ignoreColumnOrder", tr("Ignore a table’s column order")});
        add(Editor::Check, wholeValuePart, &ValueQuery::isPattern,
            {"pattern",
             tr("Objects may have more parts"),
             {},
             tr("Node(key=1) then matches any Node with that key. Any(…) is of any class, and contains_=[…] lists "
                "elements")});
        add(Editor::Choices, valuePart, &ValueQuery::invariants, {"invariants", tr("Overlook")}).choices = {
            tr("Letter case"), tr("Transposition"), tr("Order")};
        add(Editor::Source, valuePart, &ValueQuery::customInvariant,
            {"customInvariant", tr("Variants"), "lambda values: values",
             tr("Python that turns a list of values into a list of their variants. It applies to both sides")});
        add(Editor::Source, valuePart, &ValueQuery::comparison,
            {"comparison", tr("Compare by"), "lambda want, seen: …",
             tr("Python that takes the expected and an observed value, and says whether they match. It runs in a "
                "sandbox, with np, pd and math at hand")});
        add(Editor::Source, kindPart<TimeComplexityAnnotation>, &TimeComplexityAnnotation::customClasses,
            {"customClass", tr("Own class"), "lambda sizes, steps: …",
             tr("Python that gives a row of terms for each size, and the steps: lambda sizes, steps: ([[1, n ** 1.5] "
                "for n in sizes], steps)")});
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
