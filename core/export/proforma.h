#pragma once

#include "core/export/import.h"
#include "core/export/package.h"

#include <functional>

namespace waymark {

/// The namespace of Waymark's element in a ProFormA task's meta-data. Its `file` children say where in a task's folder
/// each of the package's files belongs, so that nothing is lost. One without a `location` was made for the package.
inline constexpr QLatin1StringView proformaExtension("urn:waymark:proforma:v1");

/// task.xml, and beside it each file under the path that it has in a run. Where two share a path, as a template and its
/// solution do, the later is embedded in task.xml.
[[nodiscard]] Package proformaPackage(const Task& task, ProformaVersion version);

/// The statement as the HTML that goes into task.xml.
[[nodiscard]] QString proformaDescription(const Task& task);

/// Gives the file that is attached under a plain path, or nothing if there is none.
using AttachedFiles = std::function<std::optional<QByteArray>(const QString& path)>;

/// Reads any task.xml of version 2, whether or not it fits the schema. `fileName` is for messages.
[[nodiscard]] ImportedTask readProforma(const QByteArray& xml, const QString& fileName, const AttachedFiles& attached);

} // namespace waymark
