#pragma once

#include "core/task/task.h"

// The one reader of Jupyter notebooks. All else, Python included, works on the cell text of footprint/cells.h.

namespace waymark {

/// Judges by the name.
[[nodiscard]] bool isNotebook(const QString& path);

/// Whether the name is that of a Python script or a notebook.
[[nodiscard]] bool isPythonProgram(const QString& path);

/// The path of a script as a notebook, and that of a notebook as a script. Both are the same module to `import`.
[[nodiscard]] QString otherForm(const QString& path);

/// The cell text of a notebook in nbformat 3 or 4. Outputs are skipped unread. Throws an Error that names `path` if
/// the notebook is damaged, is past a limit or is not for Python.
[[nodiscard]] QByteArray cellText(const QString& path, const QByteArray& notebook);

/// The files with each notebook as its cell text, unless it is that already. One that cannot be read holds the cause
/// instead, and fails with it if it is ever run.
[[nodiscard]] FileMap withCellTexts(FileMap files);

/// A new notebook with the cells of a cell text. Of a text cell it has only the title.
[[nodiscard]] QByteArray notebookOf(const QByteArray& text);

} // namespace waymark
