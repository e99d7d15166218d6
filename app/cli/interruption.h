#pragma once

#include <stop_token>
#include <thread>

namespace waymark::cli {

/// While it lives, Ctrl+C and SIGTERM ask for a stop in place of ending the program. A second one ends it.
/// There can be only one at a time.
class Interruption {
public:
    Interruption();
    Interruption(const Interruption&) = delete;
    Interruption(Interruption&&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    Interruption& operator=(Interruption&&) = delete;
    ~Interruption();

    [[nodiscard]] std::stop_token token() const { return m_stop.get_token(); }

private:
    std::stop_source m_stop;
    std::jthread m_waiter;
};

} // namespace waymark::cli
