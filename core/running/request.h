#pragma once

#include "core/task/limits.h"

#include <QStringList>

namespace waymark {

/// What the harness inside the sandbox is to do, as texts by key. A key may repeat.
class Request {
public:
    Request& add(const char* key, const QString& text = {});
    Request& add(const char* key, const QStringList& texts);
    Request& add(const char* key, std::chrono::duration<double> seconds);
    /// The words for the limits that a harness can notice before its host does.
    Request& addLimitMessages(const Limits& limits);

    [[nodiscard]] const QByteArray& bytes() const { return m_bytes; }

private:
    QByteArray m_bytes;
};

} // namespace waymark
