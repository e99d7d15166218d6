#include "core/java/java_helper.h"

#include "core/error.h"
#include "core/java/toolchain.h"
#include "core/process/child.h"

#include <QtEndian>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

using namespace Qt::StringLiterals;

// A message is the count of its fields, then each field's size and bytes. Counts and sizes are big-endian 32-bit words.
// An answer's first field is empty, or says what the request threw.

namespace waymark {
namespace {

constexpr qsizetype wordBytes = sizeof(quint32);
constexpr qsizetype maxAnswerBytes = qsizetype{512} << 20;
constexpr qsizetype keptErrorText = 400;

QByteArray framed(const HelperMessage& message) {
    QByteArray bytes;
    const auto appendWord = [&](qsizetype number) {
        bytes.resize(bytes.size() + wordBytes);
        qToBigEndian(static_cast<quint32>(number), bytes.end() - wordBytes);
    };
    appendWord(message.size());
    for (const QByteArray& field : message) {
        appendWord(field.size());
        bytes += field;
    }
    return bytes;
}

/// Puts a message together from the pieces in which it arrives.
class Unframer {
public:
    void add(std::string_view bytes) {
        m_bytes.append(bytes.data(), std::ssize(bytes));
        while (!isComplete() && m_bytes.size() - m_read >= wordBytes) {
            const qsizetype word = qFromBigEndian<quint32>(m_bytes.constData() + m_read);
            if (!m_count) {
                m_count = word;
                m_read += wordBytes;
            } else if (m_bytes.size() - m_read - wordBytes >= word) {
                m_fields << m_bytes.sliced(m_read + wordBytes, word);
                m_read += wordBytes + word;
            } else {
                return;
            }
        }
    }

    [[nodiscard]] bool isComplete() const { return m_count == m_fields.size() && !m_fields.isEmpty(); }
    [[nodiscard]] bool isTooLong() const { return m_bytes.size() > maxAnswerBytes; }
    [[nodiscard]] const HelperMessage& fields() const { return m_fields; }

private:
    QByteArray m_bytes;
    qsizetype m_read = 0;
    std::optional<qsizetype> m_count;
    HelperMessage m_fields;
};

Command helperCommand(const SandboxOptions& sandbox) {
    const Jdk jdk = findJdk();
    QStringList ownJars{installedJar(u"helper"_s)};
    ownJars << libraryJars(JavaLibrary::Asm);
    const QStringList taskJars = taskClassPath();
    // The quick compiler and the serial collector start soonest, and javac's work is too short to repay the others.
    // Compiling methods early lets the first request warm the JVM for the next.
    const QStringList arguments{jdk.java(),
                                u"-XX:TieredStopAtLevel=1"_s,
                                u"-XX:CompileThresholdScaling=0.15"_s,
                                u"-XX:+UseSerialGC"_s,
                                u"-XX:-UsePerfData"_s,
                                u"-XX:+ExitOnOutOfMemoryError"_s,
                                u"-XX:+DisplayVMOutputToStderr"_s,
                                u"-Xlog:disable"_s,
                                u"-Xms128m"_s,
                                u"-Xmn64m"_s,
                                u"-Xmx1g"_s,
                                u"-Xss16m"_s,
                                u"-cp"_s,
                                ownJars.join(u':'),
                                u"waymark.helper.Main"_s};
    return {.arguments = arguments + taskJars,
            .visiblePaths = jdk.visiblePaths + ownJars + taskJars,
            .sandbox = sandbox,
            .keepsInputOpen = true};
}

} // namespace

/// A Child dies with the thread that made it, so this has a thread of its own.
class JavaHelper::Worker {
public:
    explicit Worker(SandboxOptions sandbox) : m_sandbox(std::move(sandbox)) {}

    std::optional<HelperMessage> ask(const HelperMessage& request, const std::stop_token& stop,
                                     std::chrono::milliseconds patience) {
        const auto job = std::make_shared<Job>(Job{.request = framed(request), .patience = patience});
        std::unique_lock lock(m_mutex);
        if (!m_thread.joinable()) {
            m_thread = std::jthread([this](const std::stop_token& end) { serve(end); });
        }
        m_waiting.push_back(job);
        m_changed.notify_all();
        if (!m_changed.wait(lock, stop, [&] { return job->isDone; })) {
            std::erase(m_waiting, job);
            return std::nullopt;
        }
        if (job->failure) {
            std::rethrow_exception(job->failure);
        }
        return job->answer;
    }

private:
    struct Job {
        QByteArray request;
        std::chrono::milliseconds patience;
        HelperMessage answer;
        std::exception_ptr failure;
        bool isDone = false;
    };

    void serve(const std::stop_token& end) {
        std::unique_lock lock(m_mutex);
        while (m_changed.wait(lock, end, [this] { return !m_waiting.empty(); })) {
            const std::shared_ptr<Job> job = m_waiting.front();
            m_waiting.pop_front();
            lock.unlock();
            try {
                job->answer = answer(*job, end);
            } catch (const std::exception&) {
                job->failure = std::current_exception();
            }
            lock.lock();
            job->isDone = true;
            m_changed.notify_all();
        }
        m_child.reset();
    }

    /// A JVM may have died while idle, or of what earlier requests left in it, so a crash earns a second try.
    HelperMessage answer(const Job& job, const std::stop_token& end) {
        std::string cause;
        std::optional<HelperMessage> fields = exchange(job, end, cause);
        if (!fields) {
            fields = exchange(job, end, cause);
        }
        if (!fields) {
            throw Error("The Java compiler ended before it answered, and will be started afresh. " + cause);
        }
        if (const QByteArray thrown = fields->takeFirst(); !thrown.isEmpty()) {
            throw Error("The Java compiler failed: " + thrown.toStdString());
        }
        return *fields;
    }

    /// Gives nothing, and the cause, if the JVM ends.
    std::optional<HelperMessage> exchange(const Job& job, const std::stop_token& end, std::string& cause) {
        if (!m_child) {
            m_child = std::make_unique<Child>(helperCommand(m_sandbox));
        }
        // Only a JVM that has answered is kept.
        std::unique_ptr<Child> child = std::move(m_child);
        Unframer reply;
        QByteArray errors;
        const Child::Receiver receiver = [&](Child::Channel channel, std::string_view bytes) {
            if (channel == Child::Channel::Output) {
                reply.add(bytes);
            } else {
                errors += QByteArrayView(bytes).first(
                    std::min(std::ssize(bytes), std::ptrdiff_t{keptErrorText - errors.size()}));
            }
        };
        child->send({job.request.begin(), job.request.end()});
        const auto deadline = Child::Clock::now() + job.patience;
        while (!reply.isComplete()) {
            if (!child->receive(receiver, deadline, end) || reply.isTooLong()) {
                cause = describe(child->finish(receiver), {});
                cause += errors.isEmpty() ? "." : ": " + errors.simplified().toStdString();
                return std::nullopt;
            }
            if (!reply.isComplete() && (Child::Clock::now() >= deadline || end.stop_requested())) {
                throw Error("The Java compiler did not answer, and will be started afresh. " +
                            describeTimeout(job.patience) + '.');
            }
        }
        m_child = std::move(child);
        return reply.fields();
    }

    SandboxOptions m_sandbox;
    std::unique_ptr<Child> m_child;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::deque<std::shared_ptr<Job>> m_waiting;
    std::jthread m_thread; ///< Last, so that it ends before what it uses.
};

JavaHelper::JavaHelper(SandboxOptions sandbox) : m_worker(std::make_unique<Worker>(std::move(sandbox))) {}

JavaHelper::~JavaHelper() = default;

JavaHelper& JavaHelper::shared(const SandboxOptions& sandbox) {
    static JavaHelper confined;
    static JavaHelper unconfined({.isEnabled = false});
    static JavaHelper guest({.isEnabled = false, .runsAsGuest = true});
    return sandbox.isEnabled ? confined : (sandbox.runsAsGuest ? guest : unconfined);
}

std::optional<HelperMessage> JavaHelper::ask(const HelperMessage& request, const std::stop_token& stop,
                                             std::chrono::milliseconds patience) {
    return m_worker->ask(request, stop, patience);
}

void appendFiles(HelperMessage& message, const FileMap& files) {
    message << QByteArray::number(files.size());
    for (const auto& [path, content] : files.asKeyValueRange()) {
        message << path.toUtf8() << content;
    }
}

} // namespace waymark
