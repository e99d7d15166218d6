#pragma once

#include <QtGlobal>

#include <functional>
#include <stop_token>

namespace waymark {

/// Calls `work` for each index on all cores. If one call throws, the others are stopped and this throws the same.
void forEachInParallel(qsizetype count, const std::function<void(qsizetype, const std::stop_token&)>& work,
                       const std::stop_token& stop);

} // namespace waymark
