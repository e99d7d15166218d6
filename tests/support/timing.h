#pragma once

#include <QApplication>
#include <QElapsedTimer>

#include <algorithm>
#include <ctime>
#include <functional>
#include <iomanip>
#include <iostream>
#include <optional>

/// For the benchmarks of windows.
namespace waymark::test {

inline void waitWhile(const std::function<bool()>& isBusy) {
    while (isBusy && isBusy()) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    QApplication::processEvents();
}

inline double millisecondsOf(const QElapsedTimer& timer) {
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// Of this thread's own work, which other programs on the machine do not add to.
inline double threadMilliseconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (static_cast<double>(time.tv_sec) * 1e3) + (static_cast<double>(time.tv_nsec) / 1e6);
}

inline void printTimes(const char* what, std::vector<double> times, std::optional<double> busiest = {}) {
    std::ranges::sort(times);
    std::cout << std::fixed << std::setprecision(1) << std::left << std::setw(36) << what << "median "
              << times.at(times.size() / 2) << " ms, worst " << times.back() << " ms";
    if (busiest) {
        std::cout << ", of the GUI thread's time " << *busiest << " ms";
    }
    std::cout << '\n';
}

/// Prints how long it takes from `act` until the work that it starts is done and painted.
inline void measure(const char* what, int times, const std::function<void(int)>& act,
                    const std::function<bool()>& isBusy = {}) {
    std::vector<double> shown;
    double busiest = 0;
    for (int i = 0; i < times; ++i) {
        QElapsedTimer timer;
        timer.start();
        const double before = threadMilliseconds();
        act(i);
        waitWhile(isBusy);
        shown.push_back(millisecondsOf(timer));
        busiest = std::max(busiest, threadMilliseconds() - before);
    }
    printTimes(what, std::move(shown), busiest);
}

} // namespace waymark::test
