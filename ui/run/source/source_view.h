#pragma once

#include <QWidget>

#include <memory>
#include <optional>

class QTabBar;

namespace waymark::ui {

class CodeEditor;
class LoadedRun;
class RunCursor;

/// The files of the cursor's run, read-only, with the playhead's expression and the variables' values.
class SourceView : public QWidget {
    Q_OBJECT

public:
    explicit SourceView(RunCursor* cursor, QWidget* parent = nullptr);

    [[nodiscard]] CodeEditor* editor() const { return m_editor; }

protected:
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void showRun();
    void showFile(int file);
    void followPlayhead();
    void decorate();
    void visitLine(int line, bool backward);
    void showMenu(int line, const QPoint& globalPosition);

    RunCursor* m_cursor;
    QTabBar* m_tabs;
    CodeEditor* m_editor;
    std::weak_ptr<const LoadedRun> m_shown;
    std::optional<std::uint32_t> m_file;
};

} // namespace waymark::ui
