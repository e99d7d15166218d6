#pragma once

#include "app/cli/console.h"
#include "core/task/problem.h"

/// A task's problems, as every command shows them.
namespace waymark::cli {

void printProblems(const Console& out, const QList<Problem>& problems);

[[nodiscard]] QJsonArray problemsJson(const QList<Problem>& problems);

} // namespace waymark::cli
