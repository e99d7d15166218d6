#pragma once

#include "core/process/sandbox.h"

#include <QByteArrayList>

#include <memory>
#include <optional>
#include <stop_token>

namespace waymark {

/// A request's fields or an answer's. Text is UTF-8 and numbers are decimal.
using HelperMessage = QByteArrayList;

/// A long-lived JVM with the JDK's compiler, in the sandbox. It answers one request at a time, and runs none of a
/// task's code. The Java side is in core/java/helper, where `Main` lists the requests.
///
/// Making one costs nothing. The JVM starts with the first request and again after a crash or a hang, and outlives
/// neither this object nor this process. It may be used from any thread, and from several at once.
class JavaHelper {
public:
    explicit JavaHelper(SandboxOptions sandbox = {});
    JavaHelper(const JavaHelper&) = delete;
    JavaHelper(JavaHelper&&) = delete;
    JavaHelper& operator=(const JavaHelper&) = delete;
    JavaHelper& operator=(JavaHelper&&) = delete;
    ~JavaHelper();

    /// One that stays warm until the process ends. It hides no paths, since it reads only what it is sent.
    [[nodiscard]] static JavaHelper& shared(const SandboxOptions& sandbox = {});

    /// Blocks until the request, whose first field is its name, is answered. `patience` counts from its turn.
    ///
    /// Gives nothing, at once, if it is stopped; the JVM stays warm. Throws an Error if there is no JDK or sandbox, if
    /// the request threw, or if the JVM hung or crashed twice on it.
    [[nodiscard]] std::optional<HelperMessage> ask(const HelperMessage& request, const std::stop_token& stop = {},
                                                   std::chrono::milliseconds patience = std::chrono::seconds(60));

private:
    class Worker;
    std::unique_ptr<Worker> m_worker;
};

/// Appends files as `Fields.files()` reads them: their count, then the path and the content of each.
void appendFiles(HelperMessage& message, const FileMap& files);

} // namespace waymark
