#pragma once

#include <QStringList>

namespace waymark {

/// The user's Pythons, found by their files alone: those on PATH, of the active virtual or conda environment, of the
/// environments that conda, mamba, pyenv and virtualenvwrapper keep, and of Jupyter's kernels. Those that are plainly
/// older than 3.11 are left out.
[[nodiscard]] QStringList installedPythons();

} // namespace waymark
