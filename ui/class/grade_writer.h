#pragma once

#include "ui/common/latest_job.h"

#include <QMenu>

#include <span>

namespace waymark {
struct FilledSheet;
struct GradedSubmission;
} // namespace waymark

namespace waymark::ui {

class ClassSession;
class Document;

/// The menu of grade files. Each entry asks for what its format needs, and writes the file in the background.
class GradeWriter : public QMenu {
    Q_OBJECT

public:
    /// Both must outlive the menu.
    GradeWriter(const Document& document, ClassSession& session, QWidget* parent);

Q_SIGNALS:
    void written(const QString& message, const QStringList& warnings);
    void failed(const QString& message);

private:
    using Rows = std::span<const GradedSubmission>;

    void addFormat(const QString& title, const std::function<void()>& write);
    [[nodiscard]] bool confirmIncomplete();
    /// Beside the download.
    [[nodiscard]] QString suggestedPath(const QString& ending) const;
    void writeCanvas();
    void writeMoodle();
    void writePages();
    void saveFile(const QString& ending, const std::function<FilledSheet(Rows)>& make);
    void start(const QString& path, const std::function<FilledSheet(Rows)>& write);

    const Document& m_document;
    ClassSession& m_session;
    LatestJob m_job;
};

} // namespace waymark::ui
