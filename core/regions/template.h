#pragma once

#include "core/regions/outline.h"

namespace waymark::java {

/// What holds for one declaration of a template.
struct Protection {
    RegionOrigin origin = RegionOrigin::Unprotected;
    RegionOptions options;
    QList<TestUse> usedBy;
};

/// A template on its way to having regions.
struct Template {
    QString path;
    /// Within the task.
    QString location;
    Outline outline;
    /// One for each declaration.
    std::vector<Protection> protections;
};

/// Which parts of a declaration are read-only.
struct Lock {
    bool isLocked = false;
    RegionOptions freed;

    /// Inside a locked body, only a manual option frees anything.
    [[nodiscard]] static Lock of(RegionOrigin origin, RegionOptions options, bool isInLockedBody);
    [[nodiscard]] bool locksBody() const { return isLocked && !freed.enableBody; }
};

/// Reads a template, with the protections that its annotations give. Adds the problems of those.
[[nodiscard]] Template readTemplate(const Task& task, const TaskFile& file, QList<Problem>& problems);

/// Protects a declaration that a test uses, and each type around it.
void noteUse(Template& file, int declaration, const TestUse& use);

[[nodiscard]] TemplateRegions regionsOf(const Template& file);

/// The options that an annotation for this kind of element has, of those given.
[[nodiscard]] RegionOptions applicableOptions(ElementKind kind, RegionOptions options);

/// For each declaration the index of its first element, or -1. `outline` is that of the file's text.
[[nodiscard]] std::vector<qsizetype> firstElements(const Outline& outline);

} // namespace waymark::java
