#include "core/grading/submission.h"

#include "core/grading/hand_in.h"
#include "core/python/runner/test_list.h"

#include <QDir>
#include <QRegularExpression>

namespace waymark {

QString submissionName(const QString& path) {
    const QFileInfo file(QDir::cleanPath(QDir().absoluteFilePath(path)));
    return file.isDir() ? file.fileName() : file.completeBaseName();
}

Submission readSubmission(const QString& path) {
    return {submissionName(path), readHandIn(path, nullptr).files};
}

Submission readSubmission(const QString& path, const Task& task) {
    return {submissionName(path), readHandIn(path, &task).files};
}

bool isClutter(const QString& path) {
    static const QRegularExpression clutter(
        R"((\A|/)(\.|(__MACOSX|__pycache__|venv|site-packages)/|(Thumbs\.db|desktop\.ini)\z)|(~|\.py[cod]|\.so)\z)");
    return path.contains(clutter);
}

} // namespace waymark
