#include "core/grading/file_tree.h"

#include "core/task/files.h"

#include <QFile>

#include <filesystem>
#include <fstream>

namespace waymark {
namespace {

/// Keeps the names as the disk has them, since Qt cannot open a file whose name is not UTF-8, and unzipping makes many.
class FolderTree final : public FileTree {
public:
    FolderTree(const QString& path, const std::function<bool(const QString&)>& isPruned) : m_name(path) {
        if (const std::error_code error = list(QFile::encodeName(path).toStdString(), {}, isPruned)) {
            failAt(path, "cannot read this folder: " + QString::fromStdString(error.message()) + '.');
        }
    }

    [[nodiscard]] QByteArray read(qsizetype entry) const override {
        std::ifstream file(m_places[entry], std::ios::binary);
        QByteArray content(m_entries[entry].size, Qt::Uninitialized);
        if (!file) {
            failAt(m_entries[entry].path, "cannot read this file: " + qt_error_string(errno) + '.');
        }
        if (!file.read(content.data(), content.size()) || file.peek() != EOF) {
            failAt(m_entries[entry].path, "this file has changed since its folder was opened. Open that again.");
        }
        return content;
    }

private:
    std::error_code list(const std::filesystem::path& folder, const QString& prefix,
                         const std::function<bool(const QString&)>& isPruned) {
        std::error_code error;
        for (std::filesystem::directory_iterator each(folder, error), end; each != end; each.increment(error)) {
            if (m_entries.size() >= maxEntries) {
                failAt(m_name, "it has more than 1,000,000 files.");
            }
            const QString name = QString::fromStdString(each->path().filename());
            Entry entry{.path = prefix + name.normalized(QString::NormalizationForm_C), .kind = Entry::Kind::Link};
            std::error_code entryError;
            const std::filesystem::file_type type = each->symlink_status(entryError).type();
            if (type == std::filesystem::file_type::directory) {
                entry.path += '/';
                entry.kind = Entry::Kind::Folder;
                entryError = isPruned(entry.path) ? entryError : list(each->path(), entry.path, isPruned);
            } else if (type == std::filesystem::file_type::regular) {
                entry.kind = Entry::Kind::File;
                entry.size = static_cast<qint64>(each->file_size(entryError));
            }
            m_entries << (entryError ? Entry{.path = entry.path, .kind = Entry::Kind::Unreadable} : entry);
            m_places.push_back(each->path());
        }
        return error;
    }

    QString m_name;
    std::vector<std::string> m_places;
};

} // namespace

std::shared_ptr<const FileTree> openFolder(const QString& path, const std::function<bool(const QString&)>& isPruned) {
    return std::make_shared<FolderTree>(path, isPruned);
}

QString whyRefused(const FileTree::Entry& entry) {
    using enum FileTree::Entry::Kind;
    const char* cause = entry.kind == Link       ? "is a link or a special file, which is never followed."
                        : entry.kind == Escaping ? "leads out of the archive."
                                                 : "cannot be read.";
    return "“" + entry.path + "” " + cause;
}

} // namespace waymark
