#pragma once

#include "ui/builder/annotation_edits.h"

#include <QMimeData>

namespace waymark::ui {

/// Annotations on the clipboard or in a drag, as reference JSON, which other applications get as text.
class AnnotationMimeData : public QMimeData {
    Q_OBJECT

public:
    static constexpr const char* mimeType = "application/x-waymark-reference+json";

    explicit AnnotationMimeData(std::vector<Annotation> annotations);

    /// The ids that the annotations had, for a drop that moves them.
    [[nodiscard]] const AnnotationIds& ids() const { return m_ids; }

    /// Reads any data that holds reference JSON, plain text included. Throws Error.
    [[nodiscard]] static std::vector<Annotation> annotationsIn(const QMimeData& data);

private:
    AnnotationIds m_ids;
};

} // namespace waymark::ui
