#pragma once

#include "core/error.h"

#include <QString>

#include <functional>
#include <tuple>

namespace waymark::test {

/// The message of the Error that an action throws.
inline QString errorFrom(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "nothing was thrown";
}

} // namespace waymark::test

#define VERIFY_ERROR(action, part)                                                                                     \
    do {                                                                                                               \
        const QString message = waymark::test::errorFrom([&] { std::ignore = (action); });                             \
        QVERIFY2(message.contains(part), qPrintable(message));                                                         \
    } while (false)
