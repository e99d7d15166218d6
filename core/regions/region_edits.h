#pragma once

#include "core/regions/regions.h"

namespace waymark {

/// Replaces a range of a text.
struct TextEdit {
    TextRange range;
    QString text;

    bool operator==(const TextEdit&) const = default;
};

/// Edits that do not overlap, from the last in the text to the first, so that they can be made one after another.
using TextEdits = QList<TextEdit>;

// Each of these takes the index of an element, and replaces whichever `@Protected…` annotations it has. They follow the
// file's indentation, add the import that is needed, and remove one that is no longer used. encodeSource() then keeps
// the file's encoding and line ends.

/// Options that the element's annotation does not have are left out.
[[nodiscard]] TextEdits protectElement(const TemplateRegions& file, qsizetype element, RegionOptions options = {});
[[nodiscard]] TextEdits ignoreElement(const TemplateRegions& file, qsizetype element);
/// Leaves it without an annotation, so that detection decides.
[[nodiscard]] TextEdits unprotectElement(const TemplateRegions& file, qsizetype element);

[[nodiscard]] QString applyEdits(QString text, const TextEdits& edits);

/// The task in the mode Enabled, with its detected regions written into the templates as annotations, so that the same
/// code is read-only. `regions` are those of `task`. A task in another mode than Auto is returned as it is.
[[nodiscard]] Task withRegionsAnnotated(Task task, const Regions& regions);

} // namespace waymark
