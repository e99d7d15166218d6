#pragma once

#include "core/regions/regions.h"
#include "ui/task/file_editor.h"

namespace waymark::ui {

class LiveRegions;
class ReasonView;

/// Edits a template and shows its regions: tints, gutter marks, problems beside their lines, and on hovering, the
/// reason. Its actions head its context menu.
class TemplateEditor : public FileEditor {
    Q_OBJECT

public:
    /// Both must outlive the editor.
    TemplateEditor(Document& document, const LiveRegions& regions, QWidget* parent = nullptr);

    void openTemplate(const QString& path);

    /// Null while the regions of the text on show are not known.
    [[nodiscard]] const TemplateRegions* regions() const;
    /// The index of the element at the cursor, or -1.
    [[nodiscard]] qsizetype currentElement() const;
    void goToElement(qsizetype element);

Q_SIGNALS:
    /// regions() or currentElement() may have changed.
    void elementsChanged();
    /// The user wants to see that line.
    void useActivated(const waymark::TestUse& use);

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    [[nodiscard]] qsizetype elementNear(int position) const;
    void showRegions();
    void showProblems();
    void explain(const QPoint& point);

    const Document& m_document;
    const LiveRegions& m_regions;
    QString m_path;
    ReasonView* m_card;
    /// The card stays while the pointer is in here, in the viewport, so that it can get to the card.
    QRect m_cardZone;
};

} // namespace waymark::ui
