#pragma once

#include "core/task/problem.h"
#include "core/task/task.h"

#include <optional>

namespace waymark {

/// [start, end) in UTF-16 units of a text as decodeSource() gives it.
struct TextRange {
    qsizetype start = 0;
    qsizetype end = 0;

    [[nodiscard]] bool contains(qsizetype position) const { return start <= position && position < end; }
    bool operator==(const TextRange&) const = default;
};

/// An enum constant is a field. A class, interface, enum or annotation is a type.
enum class ElementKind : std::uint8_t { Type, Record, Method, Constructor, Field };

/// Why an element is protected, or that it is not.
enum class RegionOrigin : std::uint8_t {
    Unprotected,
    Manual,  ///< It is annotated.
    Auto,    ///< The tests use it, or something in it.
    Ignored, ///< It has `@ProtectedIgnore`.
};

/// The parts of a protected element that students may write.
struct RegionOptions {
    bool enableBody = false;
    bool enableComponents = false;

    bool operator==(const RegionOptions&) const = default;
};

/// A line of a test that uses an element.
struct TestUse {
    FileType type = FileType::Test;
    QString path;
    int line = 0;

    bool operator==(const TestUse&) const = default;
};

/// Something that a template declares and that can be protected.
struct Element {
    /// Dotted from the outermost type, without the package. A constructor's ends in `<init>`.
    QString name;
    ElementKind kind = ElementKind::Type;
    /// The types of a method's or constructor's parameters, as written: `List<E>`, `int...`.
    QStringList parameters;
    /// The index of the element that it lies in, or -1.
    qsizetype parent = -1;
    /// That of its name, from 1.
    int line = 0;
    /// From its first annotation or modifier to its last character. Fields that are declared together share it.
    TextRange range;
    TextRange nameRange;
    /// What lies between its braces, and between a record's parentheses.
    std::optional<TextRange> body;
    std::optional<TextRange> components;

    RegionOrigin origin = RegionOrigin::Unprotected;
    RegionOptions options;
    /// It lies in a locked body, so it is read-only whatever its origin, but for what a manual option frees.
    bool isInLockedBody = false;
    /// Only in the mode Auto, but there whatever the origin. A type has the uses of its members too. By path and line.
    QList<TestUse> usedBy;

    [[nodiscard]] bool isProtected() const { return origin == RegionOrigin::Manual || origin == RegionOrigin::Auto; }
    /// `add(int, E)`, `Shelf()`, `count`.
    [[nodiscard]] QString label() const;
    bool operator==(const Element&) const = default;
};

/// A stretch of read-only text, with the index of the innermost protected element that it belongs to.
struct LockedSpan {
    TextRange range;
    qsizetype element = 0;

    bool operator==(const LockedSpan&) const = default;
};

/// The regions of one Java template.
struct TemplateRegions {
    QString path;
    /// What the ranges are of.
    QString text;
    /// All of them, protected or not, in the order of the text.
    QList<Element> elements;
    /// In order, and never overlapping.
    QList<LockedSpan> spans;
    /// The same text as `spans`, with neighbours joined. Two that touch have an empty body or empty components between
    /// them, where students may write.
    QList<TextRange> readOnly;

    /// The index of the innermost element at a position, or -1.
    [[nodiscard]] qsizetype elementAt(qsizetype position) const;
    bool operator==(const TemplateRegions&) const = default;
};

/// The regions of a task. With the mode Off, all elements are unprotected.
struct Regions {
    /// One for each Java template, in the task's order.
    QList<TemplateRegions> files;
    QList<Problem> problems;

    /// Null if there is none.
    [[nodiscard]] const TemplateRegions* file(const QString& path) const;
    bool operator==(const Regions&) const = default;
};

/// The words of the command line's JSON: `constructor`, `auto`.
[[nodiscard]] QString elementKindName(ElementKind kind);
[[nodiscard]] QString regionOriginName(RegionOrigin origin);

/// The annotation that protects a kind of element: `ProtectedMethod`.
[[nodiscard]] QString annotationName(ElementKind kind);

} // namespace waymark
