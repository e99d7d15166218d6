#pragma once

#include "core/annotation/annotation.h"

#include <QStringList>
#include <QVariant>

#include <functional>

namespace waymark::ui {

/// One option of an annotation, as the inspector shows and edits it.
struct Field {
    enum class Section : std::uint8_t { Main, Feedback, Scope, Matching, Conditions, Sharing };
    /// What `get` gives and `set` takes: text, but for a Check's bool, a Choice's index and the bits of Choices.
    enum class Editor : std::uint8_t { Line, Code, Source, Paragraph, Check, Choice, Choices };
    /// Which of the run's names are offered while typing.
    enum class Names : std::uint8_t { None, Tests, Functions, Variables, Callees, Modules, Types, Measured };

    /// What is said of an option.
    struct Text {
        /// The editor's object name.
        QString key;
        QString label;
        QString placeholder;
        QString toolTip;
    };

    Section section = Section::Main;
    Text text;
    Editor editor = Editor::Line;
    Names names = Names::None;
    QStringList choices;
    /// Such an option has no effect deeper in the tree, so it is shown there only if it was set.
    bool isForTopLevel = false;

    /// Invalid for an annotation whose kind lacks the option.
    std::function<QVariant(const Annotation&)> get;
    /// Throws Error if the value makes no sense for the option; a LiteralError also says where.
    std::function<void(Annotation&, const QVariant&)> set;
};

/// Every option of every kind, section by section. A new kind needs only its rows here.
[[nodiscard]] std::vector<Field> annotationFields();

[[nodiscard]] QString titleOf(Field::Section section);

} // namespace waymark::ui
