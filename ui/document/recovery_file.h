#pragma once

#include "ui/document/edited_files.h"
#include "ui/document/student_draft.h"

#include <QDateTime>
#include <QLockFile>

namespace waymark::ui {

/// What is kept of a task's unsaved edits, in case the program dies.
struct RecoveryCopy {
    QString taskName;
    /// Empty if the task was never saved.
    QString folder;
    EditedFiles content;
    QList<StudentDraft> drafts;
};

/// One window's recovery copy on disk. It is locked while this object lives, which tells other processes that it has
/// not been abandoned.
class RecoveryFile {
public:
    /// A copy that no running program holds.
    struct Abandoned {
        QString path;
        QString taskName;
        QDateTime time;
    };

    /// The newest first.
    [[nodiscard]] static QList<Abandoned> findAbandoned();

    /// Claims a new file, which exists once it has been written.
    RecoveryFile();
    /// Claims an abandoned file. Throws Error if another process was quicker.
    explicit RecoveryFile(const QString& path);

    /// Throws Error if it is damaged or newer.
    [[nodiscard]] RecoveryCopy read() const;
    /// Replaces the copy in one step. Throws Error.
    void write(const RecoveryCopy& copy) const;
    void remove() const;

private:
    QString m_path;
    QLockFile m_lock;
};

} // namespace waymark::ui
