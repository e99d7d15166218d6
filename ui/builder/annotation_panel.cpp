#include "ui/builder/annotation_panel.h"

#include "ui/builder/explanation_view.h"
#include "ui/builder/inspector.h"
#include "ui/common/empty_state.h"
#include "ui/common/layouts.h"

#include <QBoxLayout>

namespace waymark::ui {

AnnotationPanel::AnnotationPanel(Document& document, QWidget* parent)
    : QStackedWidget(parent), m_explanation(new ExplanationView), m_inspector(new Inspector(document)) {
    addWidget(new EmptyState("kind-value", tr("No annotation is selected"),
                             tr("Select one to see why it is met or not, and to write its feedback.")));
    auto* details = new QWidget;
    QVBoxLayout* column = tightColumn(details);
    column->addWidget(m_explanation);
    column->addWidget(m_inspector, 1);
    addWidget(details);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
}

void AnnotationPanel::setAnnotations(const AnnotationIds& ids) {
    m_inspector->setAnnotations(ids);
    setCurrentIndex(ids.empty() ? 0 : 1);
}

} // namespace waymark::ui
