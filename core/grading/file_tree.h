#pragma once

#include <QByteArray>
#include <QList>
#include <QString>

#include <functional>
#include <memory>

namespace waymark {

/// A folder or a zip, as a list of entries whose contents are read on demand.
class FileTree {
public:
    struct Entry {
        enum class Kind : std::uint8_t {
            File,
            Folder,
            Link,       ///< Or a device or pipe. It is never followed or opened.
            Escaping,   ///< Its path is absolute, or has a `..` part.
            Unreadable, ///< A folder that could not be listed.
        };

        /// In composed Unicode form, with `/` between folders and after a folder's name.
        QString path;
        qint64 size = 0;
        Kind kind = Kind::File;
    };

    /// The most entries that a tree may have.
    static constexpr qint64 maxEntries = 1'000'000;

    FileTree() = default;
    FileTree(const FileTree&) = delete;
    FileTree(FileTree&&) = delete;
    FileTree& operator=(const FileTree&) = delete;
    FileTree& operator=(FileTree&&) = delete;
    virtual ~FileTree() = default;

    [[nodiscard]] const QList<Entry>& entries() const { return m_entries; }

    /// A file's content, which is never longer than its entry says, so limits can be checked before anything is read.
    /// Several threads may call it at once. Throws Error.
    [[nodiscard]] virtual QByteArray read(qsizetype entry) const = 0;

protected:
    QList<Entry> m_entries;
};

/// Lists a folder at every depth, but not inside the folders whose paths `isPruned`. Throws Error.
[[nodiscard]] std::shared_ptr<const FileTree> openFolder(const QString& path,
                                                         const std::function<bool(const QString&)>& isPruned);

/// Why an entry that is no file or folder cannot be used: “x” is a link, which is not followed.
[[nodiscard]] QString whyRefused(const FileTree::Entry& entry);

} // namespace waymark
