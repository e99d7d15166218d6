#include "core/running/request.h"

#include "core/process/child.h"

namespace waymark {

Request& Request::add(const char* key, const QString& text) {
    m_bytes.append(key).append('\0').append(text.toUtf8().replace('\0', ' ')).append('\0');
    return *this;
}

Request& Request::add(const char* key, const QStringList& texts) {
    for (const QString& text : texts) {
        add(key, text);
    }
    return *this;
}

Request& Request::add(const char* key, std::chrono::duration<double> seconds) {
    return add(key, QString::number(seconds.count()));
}

Request& Request::addLimitMessages(const Limits& limits) {
    return add("memory limit", QString::fromStdString(describe({Exit::Cause::OutOfMemory}, limits)))
        .add("process limit", QString::fromStdString(describe({Exit::Cause::TooManyProcesses}, limits)))
        .add("scratch limit", QString::fromStdString(describeByteLimit(scratchBytes, "files")));
}

} // namespace waymark
