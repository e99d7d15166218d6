#include "ui/document/names.h"

#include "core/grading/submission.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace waymark::ui {

QString freeName(const QString& wanted, const std::function<bool(const QString&)>& isTaken) {
    static const QRegularExpression unfit(R"(^\.+|[/\\\p{Cc}]|^$)");
    const QString stem = wanted.trimmed().replace(unfit, "_");
    QString name = stem;
    for (int number = 2; isTaken(name); ++number) {
        name = stem + u'-' + QString::number(number);
    }
    return name;
}

QString folderNameFor(const QString& title) {
    static const QRegularExpression separator(R"([^\p{L}\p{N}]+)");
    const QString name = title.toLower().split(separator, Qt::SkipEmptyParts).join(u'-');
    return name.isEmpty() ? QStringLiteral("task") : name;
}

QString languageTitle(const QString& language) {
    return language.left(1).toUpper() + language.mid(1);
}

QString nameForSubmission(const Task& task, const QString& path) {
    const QFileInfo file(path);
    return submissionName(task.file(FileType::Solution, file.fileName()) != nullptr ? file.absolutePath() : path);
}

} // namespace waymark::ui
