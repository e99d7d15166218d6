#pragma once

#include "ui/builder/annotation_edits.h"

#include <QStackedWidget>

namespace waymark::ui {

class ExplanationView;
class Inspector;

/// All about the selected annotations: why they got their verdict, and their options.
class AnnotationPanel : public QStackedWidget {
    Q_OBJECT

public:
    explicit AnnotationPanel(Document& document, QWidget* parent = nullptr);

    void setAnnotations(const AnnotationIds& ids);

    [[nodiscard]] ExplanationView* explanation() const { return m_explanation; }
    [[nodiscard]] Inspector* inspector() const { return m_inspector; }

private:
    ExplanationView* m_explanation;
    Inspector* m_inspector;
};

} // namespace waymark::ui
