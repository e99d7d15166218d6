#pragma once

#include "core/authoring/pointing.h"
#include "ui/builder/annotation_edits.h"

#include <QWidget>

namespace waymark::ui {

class AnnotationModel;
class AnnotationTree;
class Banner;
class PaletteBar;
class ReferencePicker;
class Runs;
class TreeActions;
struct Offer;

/// Edits the task's references: a picker, the palette and the tree. Whatever an edit or its undoing touches becomes
/// the selection.
class BuilderPanel : public QWidget {
    Q_OBJECT

public:
    /// Both must outlive the panel.
    BuilderPanel(Document& document, const Runs& runs, QWidget* parent = nullptr);

    [[nodiscard]] AnnotationModel* model() const { return m_model; }
    [[nodiscard]] AnnotationTree* tree() const { return m_tree; }

    /// Shows a reference, and selects the annotation if it is there.
    void reveal(ReferenceId reference, AnnotationId annotation = 0);
    /// Adds what the offer makes, in the selected group if that is empty and else at the end, or says why not.
    void take(const Offer& offer);

Q_SIGNALS:
    /// Of the reference or of the annotations. It also comes after each edit.
    void selectionChanged();
    /// The selected annotation is new, and was made by pointing.
    void pointed();
    /// The user wants to type in the selected annotation's options.
    void editRequested();

private:
    void followEdits();
    void touch(const Place& first, int count);
    void settle();
    void showReference();
    void announceSelection();
    void addKind(const KindInfo& kind);
    void addProposal(const Proposal& proposal, const Place& at);
    void warn(const QString& message);

    Document& m_document;
    AnnotationModel* m_model;
    AnnotationTree* m_tree;
    ReferencePicker* m_picker;
    PaletteBar* m_palette;
    TreeActions* m_actions;
    Banner* m_readOnly;
    Banner* m_notice;
    /// What the command that is under way has changed so far.
    ReferenceId m_touchedReference = 0;
    AnnotationIds m_touched;
    std::optional<Place> m_vacated;
};

} // namespace waymark::ui
