#pragma once

#include "core/task/task.h"

#include <QStringList>

#include <memory>

namespace waymark {

class ForkServer;

/// The user's choices about the sandbox.
struct SandboxOptions {
    /// False only where the user has asked for it: programs then run with all of the user's rights.
    bool isEnabled = true;
    /// Files and folders to hide even if they lie in a visible place, such as /usr or the interpreter's prefix. Name
    /// the task's folder and the submissions here.
    QStringList hiddenPaths;
    /// What takes the sandbox's place in an autograder's container, which has no namespaces but runs as root: each
    /// program runs as a user of its own, without a network. Only the permissions of files hide them from it.
    bool runsAsGuest = false;

    bool operator==(const SandboxOptions&) const = default;
};

/// What a program may write to each of its working folder, /tmp and /dev/shm.
inline constexpr std::int64_t scratchBytes = std::int64_t{128} << 20;

/// A program to run, and all that it gets to see apart from the system's programs and libraries.
struct Command {
    /// The first is the program's absolute path.
    QStringList arguments;
    /// As NAME=value, added to a PATH, a HOME and a UTF-8 locale.
    QStringList environment;
    /// The contents of its working folder.
    FileMap files;
    /// Read-only, each at its own path. Those that do not exist are left out.
    QStringList visiblePaths;
    QByteArray input;
    /// Child enforces those on memory and processes. Time and output are for whoever supervises it.
    Limits limits;
    SandboxOptions sandbox;
    /// Its standard input does not end after `input`, but goes on with what Child::send() is given.
    bool keepsInputOpen = false;
    /// Saves starting the program, if it is that server's and the server is still there.
    std::shared_ptr<const ForkServer> server;
    /// For ForkServer alone.
    bool isServer = false;
};

/// Those of `paths` that a command with these visible paths would see. Only they need hiding, which costs time in each
/// sandbox.
[[nodiscard]] QStringList pathsInSight(QStringList paths, const QStringList& visiblePaths);

/// The file or folder of that name in lib/waymark beside the running program's bin folder. Throws Error.
[[nodiscard]] QString installedPath(const QString& name);

/// Makes a sandbox and returns what it was made with, such as "bubblewrap 0.8.0". Throws an Error with the cause and
/// the remedy where none can be made.
[[nodiscard]] QString checkSandbox();

} // namespace waymark
