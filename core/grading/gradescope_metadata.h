#pragma once

#include "core/grading/roster.h"

namespace waymark {

/// The submitters that a submission_metadata.yml names, by the folder of their submission. Throws Error.
[[nodiscard]] QMap<QString, QList<Student>> readSubmitters(const QByteArray& yaml, const QString& fileName);

} // namespace waymark
