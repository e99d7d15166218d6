#pragma once

#include "core/regions/regions.h"
#include "ui/common/code_editor.h"

namespace waymark::ui {

/// How one kind of region is told from the others: by name, tint, pattern and mark.
struct RegionLook {
    QString name;
    QString meaning;
    Tone tone = Tone::Muted;
    Qt::BrushStyle pattern = Qt::SolidPattern;
    QIcon mark;

    [[nodiscard]] CodeEditor::Shade shade(const TextRange& range) const;
};

/// That of an unprotected element has no mark.
[[nodiscard]] RegionLook regionLook(RegionOrigin origin);
/// Students see every region alike.
[[nodiscard]] RegionLook lockedLook();

/// A few words on an element's protection: "body free". Empty if there is nothing to add to its mark.
[[nodiscard]] QString protectionSummary(const Element& element);
/// Why an element is protected or is not, and what students may do with it, in sentences.
[[nodiscard]] QString protectionReason(const Element& element, RegionsMode mode);

} // namespace waymark::ui
