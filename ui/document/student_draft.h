#pragma once

#include <QStringList>

namespace waymark::ui {

/// What was typed in the student's copy of a template. There is a gap before and after each locked stretch.
struct StudentDraft {
    QString path;
    QStringList locked;
    /// The gaps as the template had them, and as they are now.
    QStringList original;
    QStringList typed;

    bool operator==(const StudentDraft&) const = default;
};

} // namespace waymark::ui
