#include "core/process/bubblewrap.h"

#include "core/error.h"
#include "core/process/warden/protocol.h"

#include <QDir>
#include <QSet>
#include <QStandardPaths>

#include <unistd.h>

#include <filesystem>
#include <map>

namespace waymark {
namespace {

namespace fs = std::filesystem;

constexpr std::array systemPaths{"/usr",
                                 "/bin",
                                 "/sbin",
                                 "/lib",
                                 "/lib64",
                                 "/etc/ld.so.cache",
                                 "/etc/alternatives",
                                 "/etc/fonts",
                                 "/etc/matplotlibrc"};
constexpr int maxLinks = 40;
constexpr std::int64_t pageBytes = 4096;

/// What of the host's file system a sandbox shows. Of two rules, the one for the longer path wins.
class View {
public:
    /// Shows what `path` leads to, and each link on the way there.
    void show(const fs::path& path, int linksLeft = maxLinks) {
        std::error_code error;
        if (linksLeft == 0 || !fs::exists(path, error)) {
            return;
        }
        fs::path reached;
        for (auto part = path.begin(); part != path.end(); ++part) {
            reached = *part == ".." ? reached.parent_path() : *part == "." || part->empty() ? reached : reached / *part;
            if (fs::is_symlink(reached, error)) {
                m_rules[reached] = Rule::Link;
                fs::path rest = reached.parent_path() / fs::read_symlink(reached, error);
                std::for_each(std::next(part), path.end(), [&](const fs::path& later) { rest /= later; });
                show(rest, linksLeft - 1);
                return;
            }
        }
        m_rules[reached] = Rule::Show;
    }

    /// Leaves alone a path that is itself shown, without which nothing would run.
    void hide(const fs::path& path) {
        std::error_code error;
        if (const fs::path real = fs::canonical(path, error); !error) {
            m_rules.emplace(real, Rule::Hide);
        }
    }

    [[nodiscard]] bool shows(const fs::path& path) const {
        std::error_code error;
        return liesInShownFolder(fs::canonical(path, error));
    }

    [[nodiscard]] QStringList arguments() const {
        QStringList mounts;
        QStringList afterwards;
        QSet<QString> folders;
        for (const auto& [path, rule] : m_rules) {
            const QString name = QFile::decodeName(path.c_str());
            if (liesInShownFolder(path) != (rule == Rule::Hide)) {
                continue;
            }
            if (rule == Rule::Hide && fs::is_directory(path)) {
                mounts << "--tmpfs" << name;
                afterwards << "--remount-ro" << name;
            } else if (rule == Rule::Hide) {
                mounts << "--ro-bind" << "/dev/null" << name;
            } else {
                // Some versions of bubblewrap would make the parents for their owner alone.
                if (const QString parent = QFileInfo(name).path(); parent != "/" && !folders.contains(parent)) {
                    folders << parent;
                    mounts << "--dir" << parent;
                }
                mounts << (rule == Rule::Link ? "--symlink" : "--ro-bind")
                       << (rule == Rule::Link ? QFile::decodeName(fs::read_symlink(path).c_str()) : name) << name;
            }
        }
        return mounts + afterwards;
    }

private:
    enum class Rule : std::uint8_t { Show, Link, Hide };

    [[nodiscard]] bool liesInShownFolder(fs::path path) const {
        while (path.has_relative_path()) {
            path = path.parent_path();
            if (const auto found = m_rules.find(path); found != m_rules.end()) {
                return found->second == Rule::Show;
            }
        }
        return false;
    }

    std::map<fs::path, Rule> m_rules; ///< Folders come before what they hold.
};

fs::path absolutePath(const QString& path) {
    return QFile::encodeName(QDir().absoluteFilePath(path)).toStdString();
}

View viewWith(const QStringList& visiblePaths) {
    View view;
    for (const char* path : systemPaths) {
        view.show(path);
    }
    for (const QString& path : visiblePaths) {
        view.show(absolutePath(path));
    }
    // Containers keep their users' work in the folders for source.
    for (const QString& path : QStringList{QDir::homePath(), "/usr/src", "/usr/local/src"}) {
        view.hide(absolutePath(path));
    }
    return view;
}

QStringList viewArguments(const Command& command) {
    View view = viewWith(command.visiblePaths);
    for (const QString& path : command.sandbox.hiddenPaths) {
        view.hide(absolutePath(path));
    }
    return view.arguments();
}

QStringList scratchArguments(const char* folder, std::int64_t bytes) {
    return {"--perms", "1777", "--size", QString::number(bytes), "--tmpfs", folder};
}

} // namespace

QStringList pathsInSight(QStringList paths, const QStringList& visiblePaths) {
    const View view = viewWith(visiblePaths);
    paths.removeIf([&](const QString& path) { return !view.shows(absolutePath(path)); });
    return paths;
}

std::int64_t workingFolderBytes(const Command& command) {
    std::int64_t bytes = scratchBytes;
    for (const QByteArray& content : command.files) {
        bytes += content.size() + pageBytes;
    }
    return bytes;
}

QString bubblewrapProgram() {
    QString program = QStandardPaths::findExecutable("bwrap");
    if (program.isEmpty()) {
        throw Error("Cannot make a sandbox: bwrap is not on PATH. Install the package bubblewrap, or pass "
                    "--no-sandbox if you trust all the code that will run.");
    }
    return program;
}

QStringList bubblewrapArguments(const Command& command) {
    QStringList arguments{bubblewrapProgram(), "--unshare-ipc",        "--unshare-pid", "--unshare-net",
                          "--unshare-uts",     "--unshare-cgroup-try", "--hostname",    "sandbox",
                          "--new-session",     "--as-pid-1",           "--cap-drop",    "ALL"};
    // Root mounts as root, to get through its own home folder. The warden then becomes nobody.
    arguments << (geteuid() == 0 ? QStringList{"--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"}
                                 : QStringList{"--unshare-user"});

    arguments << "--proc" << "/proc" << "--dev" << "/dev";
    arguments << scratchArguments(warden::workingFolder, workingFolderBytes(command))
              << scratchArguments(warden::temporaryFolder, scratchBytes)
              << scratchArguments(warden::sharedMemoryFolder, scratchBytes) << viewArguments(command);
    if (command.isServer) {
        // Forks see what is shown inside these, and must not pass anything to one another there.
        arguments << "--remount-ro" << warden::temporaryFolder << "--remount-ro" << warden::sharedMemoryFolder;
        arguments << (geteuid() == 0 ? QStringList{"--cap-add", "CAP_SYS_ADMIN"} : QStringList());
    } else {
        // This means the thread, which a server outlives. Any warden also ends when the host's socket closes.
        arguments << "--die-with-parent";
    }
    arguments << "--ro-bind" << installedPath("warden") << "/warden";
    arguments << "--remount-ro" << "/dev" << "--remount-ro" << "/" << "--chdir" << warden::workingFolder << "/warden";
    return arguments;
}

} // namespace waymark
