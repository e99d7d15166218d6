#pragma once

#include "core/regions/regions.h"

#include <QWidget>

namespace waymark::ui {

class Document;
class ElementActions;
class ElementOutline;
class FileEditor;
class Label;
class LiveRegions;
class ReasonView;
class TemplateEditor;

/// A template as the instructor sees it: the outline, the editor under its legend, and below that a test on request.
class AuthorView : public QWidget {
    Q_OBJECT

public:
    /// Both must outlive the view.
    AuthorView(Document& document, LiveRegions& regions, QWidget* parent = nullptr);

    void open(const QString& path);
    void goToLine(int line);

private:
    [[nodiscard]] QWidget* createSide();
    [[nodiscard]] QWidget* createLegend(const LiveRegions& regions);
    [[nodiscard]] QWidget* createTestPane();
    [[nodiscard]] const Element* currentElement() const;
    void followTask();
    void followEditor();
    void showUse(const TestUse& use);
    void showNextUse();

    Document& m_document;
    QString m_path;
    TemplateEditor* m_editor;
    ElementOutline* m_outline;
    ReasonView* m_reason;
    ElementActions* m_actions;
    QAction* m_nextUse;
    Label* m_testTitle;
    FileEditor* m_testEditor;
    QWidget* m_side = nullptr;
    QWidget* m_legend = nullptr;
    QWidget* m_testPane = nullptr;
    TestUse m_shownUse;
};

} // namespace waymark::ui
