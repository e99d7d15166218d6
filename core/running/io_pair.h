#pragma once

#include "core/task/task.h"

#include <optional>

namespace waymark {

/// A test made of the files NAME.in and NAME.out.
struct IoPair {
    QString name;
    TaskFile input;
    TaskFile output;
};

/// Whether the file is of type test or acceptanceTest.
[[nodiscard]] bool isTestFile(const TaskFile& file);

/// In the order of the task's files.
[[nodiscard]] QList<IoPair> ioPairs(const Task& task);

/// Text as UTF-8 with `\n` line ends, however it was saved.
[[nodiscard]] QByteArray plainText(const QByteArray& content);

/// The first line that differs, in words, or nothing. White space at the ends of lines and of the text is not compared.
[[nodiscard]] std::optional<QString> outputDifference(const QByteArray& printed, const QByteArray& expected);

} // namespace waymark
