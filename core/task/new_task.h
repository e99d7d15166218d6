#pragma once

#include "core/task/task.h"

#include <QStringList>

namespace waymark {

/// A small task in "python" or "java" for the instructor to replace piece by piece. Its solution passes and its
/// template does not. The Python one has a reference.
[[nodiscard]] Task starterTask(const QString& name, const QString& language);

/// A task made of existing files, given by their paths on disk, with no reference yet. The language follows from the
/// solution, the tests are public, and the templates start empty, so that they give nothing away.
[[nodiscard]] Task taskFromSolution(const QString& name, const QStringList& solutionFiles,
                                    const QStringList& testFiles);

/// The same task under a trackingId of its own, as for an editable copy of an example.
[[nodiscard]] Task withNewTrackingId(Task task);

/// The folders of the example tasks that come with the running program, in order of name. Needs a QCoreApplication.
[[nodiscard]] QStringList exampleFolders();

/// The folder of one example, such as "insertion-sort". Throws if there is none of that name.
[[nodiscard]] QString exampleFolder(const QString& name);

} // namespace waymark
