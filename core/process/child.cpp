#include "core/process/child.h"

#include "core/error.h"
#include "core/process/bubblewrap.h"
#include "core/process/fork_server.h"
#include "core/process/warden/protocol.h"
#include "core/task/task_folder.h"

#include <QLocale>
#include <QTemporaryDir>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <deque>

namespace waymark {
namespace {

constexpr int dataPipeBytes = 1 << 20;
constexpr std::size_t readBytes = std::size_t{1} << 16;
constexpr std::size_t keptErrorBytes = 2000;
constexpr std::int64_t maxCapturedData = std::int64_t{256} << 20;
/// How long a warden that was told to end may take before it is killed.
constexpr int wardenPatienceMilliseconds = 10'000;

template <typename Plain>
void appendPlain(std::string& bytes, const Plain& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

Descriptor wardenOrders(const Command& command) {
    std::deque<std::string> headers(1);
    appendPlain(headers.back(),
                warden::Orders{command.limits.memoryBytes, command.limits.processes, command.files.size(),
                               command.sandbox.isEnabled ? 1 : 0, command.isServer ? 1 : 0, workingFolderBytes(command),
                               scratchBytes, command.sandbox.runsAsGuest ? 1 : 0});
    std::vector<std::string_view> parts{headers.back()};
    for (const auto& [path, content] : command.files.asKeyValueRange()) {
        if (!isPlainPath(path)) {
            throw Error("“" + path.toStdString() + "” cannot be the name of a file in a run.");
        }
        const QByteArray name = path.toUtf8();
        appendPlain(headers.emplace_back(), warden::FileHeader{name.size(), content.size()});
        parts.emplace_back(headers.back().append(name.begin(), name.end()));
        parts.emplace_back(content.begin(), content.end());
    }
    return memoryFileOf(parts);
}

/// Strings in the form that exec takes.
class ExecStrings {
public:
    explicit ExecStrings(const QStringList& strings) {
        for (const QString& string : strings) {
            m_pointers.push_back(m_bytes.emplace_back(QFile::encodeName(string)).data());
        }
        m_pointers.push_back(nullptr);
    }

    [[nodiscard]] char* const* data() const { return m_pointers.data(); }

private:
    std::vector<QByteArray> m_bytes;
    std::vector<char*> m_pointers;
};

/// The child gets `descriptors` as 0, 1, 2 and so on, and no others. posix_spawn costs the same however large this
/// process has grown, and is safe beside other threads.
pid_t spawn(const QStringList& arguments, const QStringList& environment, const QString& folder,
            std::span<const int> descriptors) {
    const auto count = static_cast<int>(descriptors.size());
    std::vector<Descriptor> outOfTheWay;
    for (const int descriptor : descriptors) {
        outOfTheWay.emplace_back(checkedCall(fcntl(descriptor, F_DUPFD_CLOEXEC, count), "start a program"));
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int target = 0; const Descriptor& source : outOfTheWay) {
        posix_spawn_file_actions_adddup2(&actions, source.number(), target++);
    }
    posix_spawn_file_actions_addclosefrom_np(&actions, count);
    posix_spawn_file_actions_addchdir_np(&actions, QFile::encodeName(folder).constData());

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

    const ExecStrings argumentStrings(arguments);
    pid_t pid = 0;
    const int error = posix_spawn(&pid, argumentStrings.data()[0], &actions, &attributes, argumentStrings.data(),
                                  ExecStrings(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw Error("Cannot run " + arguments.first().toStdString() + ": " + std::generic_category().message(error));
    }
    return pid;
}

int millisecondsUntil(Child::Clock::time_point deadline) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Child::Clock::now());
    return static_cast<int>(std::clamp<std::int64_t>(left.count(), 0, std::numeric_limits<int>::max()));
}

/// Waits for a warden's first word, and leaves that to be read.
bool hasEndedUnstarted(const Descriptor& warden) {
    pollfd firstWord{warden.number(), POLLIN};
    char started = 0;
    return TEMP_FAILURE_RETRY(poll(&firstWord, 1, wardenPatienceMilliseconds)) == 1 &&
           recv(warden.number(), &started, 1, MSG_PEEK | MSG_DONTWAIT) != 1;
}

[[noreturn]] void refuse(const std::string& errors, bool isSandboxed) {
    const std::string cause = QString::fromStdString(errors).simplified().toStdString();
    if (!isSandboxed) {
        throw Error("The program did not start: " + cause);
    }
    throw Error("The sandbox did not start: " + cause +
                ". It needs bubblewrap 0.8 or later, user namespaces, and a program that every user may read. Pass "
                "--no-sandbox only if you trust all the code that will run.");
}

} // namespace

std::string describeTimeout(std::chrono::milliseconds time) {
    return "Stopped after " + QString::number(std::round(static_cast<double>(time.count()) / 10) / 100).toStdString() +
           " s";
}

std::string describeByteLimit(std::int64_t bytes, std::string_view what) {
    const QString size = QLocale::c().formattedDataSize(bytes, 1).remove(".0");
    return "Stopped at the limit of " + size.toStdString() + " of " + std::string(what);
}

std::string describe(const Exit& exit, const Limits& limits) {
    switch (exit.cause) {
    case Exit::Cause::Exited: return "Exited with status " + std::to_string(exit.code);
    case Exit::Cause::Signalled: {
        const char* signal = sigdescr_np(exit.code);
        return "Crashed (" + (signal != nullptr ? signal : "signal " + std::to_string(exit.code)) + ")";
    }
    case Exit::Cause::OutOfMemory: return describeByteLimit(limits.memoryBytes, "memory");
    case Exit::Cause::TooManyProcesses:
        return "Stopped at the limit of " + std::to_string(limits.processes) + " processes and threads";
    case Exit::Cause::Killed: break;
    }
    return "Stopped";
}

Child::Child(const Command& command, const Descriptor& shared)
    : m_wakeUp(checkedCall(eventfd(0, EFD_CLOEXEC), "start a program")), m_isSandboxed(command.sandbox.isEnabled) {
    if (!m_isSandboxed) {
        m_folder = std::make_unique<QTemporaryDir>(QDir::temp().filePath(warden::scratchFolderPrefix) + "XXXXXX");
        if (!m_folder->isValid()) {
            throw Error("Cannot make a scratch folder: " + m_folder->errorString().toStdString());
        }
    }
    if (command.server) {
        start(command, shared, command.server.get());
    }
    // A server may die with a request unread.
    if (!command.server || hasEndedUnstarted(m_warden)) {
        start(command, shared, nullptr);
    }
}

void Child::start(const Command& command, const Descriptor& shared, const ForkServer* server) {
    Descriptor host;
    std::tie(m_warden, host) = socketPair(SOCK_SEQPACKET);
    const Descriptor input = memoryFile({command.input.begin(), command.input.end()});
    Descriptor openInput;
    if (command.keepsInputOpen) {
        // Unlike a pipe, a socket can be written to without the risk of SIGPIPE.
        std::tie(m_input, openInput) = socketPair(SOCK_STREAM);
        m_unsent.clear();
        send({command.input.begin(), command.input.end()});
    }
    std::array pipes{Pipe::open(), Pipe::open(), Pipe::open(dataPipeBytes)};
    const Descriptor orders = wardenOrders(command);
    const std::array descriptors{(openInput.isOpen() ? openInput : input).number(),
                                 pipes[0].writing.number(),
                                 pipes[1].writing.number(),
                                 pipes[2].writing.number(),
                                 (shared.isOpen() ? shared : input).number(),
                                 host.number(),
                                 orders.number()};
    if (server != nullptr) {
        server->fork(descriptors);
    } else {
        launch(command, descriptors);
    }
    std::ranges::transform(pipes, m_channels.begin(), [](Pipe& pipe) { return std::move(pipe.reading); });
}

void Child::launch(const Command& command, std::span<const int> descriptors) {
    const QStringList launcher = m_isSandboxed ? bubblewrapArguments(command) : QStringList{installedPath("warden")};
    const QStringList environment{"PATH=/usr/local/bin:/usr/bin:/bin", "LANG=C.UTF-8", "USER=student",
                                  "HOME=" + (m_isSandboxed ? warden::temporaryFolder : m_folder->path())};
    m_pid = spawn(launcher + command.arguments, environment + command.environment,
                  m_isSandboxed ? "/" : m_folder->path(), descriptors);
}

Child::~Child() {
    killAndWait();
}

void Child::send(std::string_view bytes) {
    m_unsent.append(bytes.data(), std::ssize(bytes));
    deliverInput();
}

void Child::deliverInput() {
    if (m_unsent.isEmpty()) {
        return;
    }
    const ssize_t sent = ::send(m_input.number(), m_unsent.constData(), m_unsent.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent >= 0) {
        m_unsent.remove(0, sent);
    } else if (errno != EAGAIN && errno != EINTR) {
        m_unsent.clear();
    }
}

bool Child::receive(const Receiver& receiver, Clock::time_point deadline, const std::stop_token& stop) {
    const std::stop_callback wakeUp(stop, [this] { eventfd_write(m_wakeUp.number(), 1); });
    std::array<pollfd, 6> events{{{m_channels[0].number(), POLLIN},
                                  {m_channels[1].number(), POLLIN},
                                  {m_channels[2].number(), POLLIN},
                                  {m_wakeUp.number(), POLLIN},
                                  {m_unsent.isEmpty() ? -1 : m_input.number(), POLLOUT},
                                  {m_warden.number(), POLLRDHUP}}};
    poll(events.data(), events.size(), millisecondsUntil(deadline));
    deliverInput();
    // No more than the pipe can hold, or a fast writer would keep the caller from its deadline.
    for (std::size_t bytes = 0; bytes < dataPipeBytes && readFrom(Channel::Data, receiver);) {
        bytes += readBytes;
    }
    for (const Channel channel : {Channel::Output, Channel::Errors}) {
        if (events.at(static_cast<std::size_t>(channel)).revents != 0) {
            readFrom(channel, receiver);
        }
    }
    return events.back().revents == 0;
}

Exit Child::finish(const Receiver& receiver) {
    killAndWait();
    char started = 0;
    if (recv(m_warden.number(), &started, 1, MSG_DONTWAIT) != 1) {
        readFrom(Channel::Errors, [](Channel, std::string_view) {});
        refuse(m_firstErrors, m_isSandboxed);
    }
    for (const Channel channel : {Channel::Data, Channel::Output, Channel::Errors}) {
        while (readFrom(channel, receiver)) {
        }
    }
    Exit exit{Exit::Cause::Signalled, SIGKILL};
    recv(m_warden.number(), &exit, sizeof exit, MSG_DONTWAIT);
    return exit;
}

bool Child::readFrom(Channel channel, const Receiver& receiver) {
    Descriptor& descriptor = m_channels.at(static_cast<std::size_t>(channel));
    std::array<char, readBytes> buffer; // NOLINT(cppcoreguidelines-pro-type-member-init): filled by read()
    const ssize_t size = descriptor.isOpen() ? read(descriptor.number(), buffer.data(), buffer.size()) : 0;
    if (size == 0) {
        descriptor = {};
    }
    if (size <= 0) {
        return false;
    }
    const std::string_view bytes(buffer.data(), static_cast<std::size_t>(size));
    if (channel == Channel::Errors) {
        m_firstErrors += bytes.substr(0, keptErrorBytes - m_firstErrors.size());
    }
    receiver(channel, bytes);
    return true;
}

void Child::killAndWait() {
    shutdown(m_warden.number(), SHUT_WR);
    pollfd wardenEnd{m_warden.number(), POLLRDHUP};
    const bool hasEnded = TEMP_FAILURE_RETRY(poll(&wardenEnd, 1, wardenPatienceMilliseconds)) != 0;
    if (m_pid == 0) {
        return;
    }
    if (!hasEnded) {
        kill(m_pid, SIGKILL);
    }
    TEMP_FAILURE_RETRY(waitpid(m_pid, nullptr, 0));
    m_pid = 0;
}

std::optional<Captured> capture(const Command& command, const std::stop_token& stop) {
    Captured captured;
    const Child::Receiver keep = [&](Child::Channel channel, std::string_view bytes) {
        const bool isData = channel == Child::Channel::Data;
        std::string& text = isData                              ? captured.data
                            : channel == Child::Channel::Output ? captured.output
                                                                : captured.errors;
        const std::size_t room =
            static_cast<std::size_t>(isData ? maxCapturedData : command.limits.outputBytes) - text.size();
        text += bytes.substr(0, room);
        if (isData && bytes.size() > room) {
            captured.problem = describeByteLimit(maxCapturedData, "results");
        }
    };
    Child child(command);
    const auto deadline = Child::Clock::now() + command.limits.runTime;
    while (captured.problem.empty() && child.receive(keep, deadline, stop) && !stop.stop_requested()) {
        if (Child::Clock::now() >= deadline) {
            captured.problem = describeTimeout(command.limits.runTime);
        }
    }
    if (stop.stop_requested()) {
        return std::nullopt;
    }
    captured.exit = child.finish(keep);
    if (captured.problem.empty() && !captured.exit.isSuccess()) {
        captured.problem = describe(captured.exit, command.limits);
    }
    return captured;
}

} // namespace waymark
