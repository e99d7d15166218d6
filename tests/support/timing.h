#pragma once

#include <QApplication>
#include <QElapsedTimer>

#include <algorithm>
#include <functional>
#include <iomanip>
#include <iostream>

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

inline void printTimes(const char* what, std::vector<double> times) {
    std::ranges::sort(times);
    std::cout << std::fixed << std::setprecision(1) << std::left << std::setw(36) << what << "median "
              << times.at(times.size() / 2) << " ms, worst " << times.back() << " ms\n";
}

/// Prints how long it takes from `act` until the work that it starts is done and painted.
inline void measure(const char* what, int times, const std::function<void(int)>& act,
                    const std::function<bool()>& isBusy = {}) {
    std::vector<double> shown;
    for (int i = 0; i < times; ++i) {
        QElapsedTimer timer;
        timer.start();
        act(i);
        waitWhile(isBusy);
        shown.push_back(millisecondsOf(timer));
    }
    printTimes(what, std::move(shown));
}

} // namespace waymark::test
