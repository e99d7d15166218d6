#include "core/grading/parallel.h"

#include <QThread>

#include <algorithm>
#include <atomic>
#include <future>

namespace waymark {

void forEachInParallel(qsizetype count, const std::function<void(qsizetype, const std::stop_token&)>& work,
                       const std::stop_token& stop) {
    std::stop_source stopAll;
    const std::stop_callback passOn(stop, [&] { stopAll.request_stop(); });
    std::atomic<qsizetype> next = 0;
    const auto takeTurns = [&] {
        try {
            for (qsizetype index = next++; index < count && !stopAll.stop_requested(); index = next++) {
                work(index, stopAll.get_token());
            }
        } catch (...) {
            stopAll.request_stop();
            throw;
        }
    };
    std::vector<std::future<void>> workers;
    while (std::ssize(workers) < std::min<qsizetype>(count, QThread::idealThreadCount())) {
        workers.push_back(std::async(std::launch::async, takeTurns));
    }
    std::ranges::for_each(workers, &std::future<void>::get);
}

} // namespace waymark
