#include "core/grading/hand_in.h"

#include "core/grading/submission.h"
#include "core/grading/zip_reader.h"
#include "core/running/listed_test.h"
#include "core/task/files.h"
#include "core/task/source_text.h"
#include "core/task/task_folder.h"

#include <QDir>
#include <QRegularExpression>

namespace waymark {
namespace {

constexpr qint64 maxSubmissionBytes = qint64{1} << 30;
constexpr qint64 maxSubmissionEntries = 100'000;
constexpr int maxZipDepth = 4;
constexpr qsizetype maxNotes = 20;

bool looksLikeSource(const QString& path) {
    static const QRegularExpression source(R"(\.(py|java|ipynb)(\.txt)?\z)", QRegularExpression::CaseInsensitiveOption);
    return path.contains(source);
}

QList<HandedEntry> allEntries(const FileTree& tree, const QString& prefix = {}) {
    QList<HandedEntry> entries;
    for (const FileTree::Entry& entry : tree.entries()) {
        entries << HandedEntry{prefix + entry.path, entries.size()};
    }
    return entries;
}

/// Gathers the files of one student's work from trees, and keeps them within the limits before it reads them.
class Unpacker {
public:
    explicit Unpacker(QString name) : m_name(std::move(name)) {}

    void add(const std::shared_ptr<const FileTree>& tree, const QList<HandedEntry>& entries) {
        using enum FileTree::Entry::Kind;
        for (const auto& [path, index] : entries) {
            const FileTree::Entry& entry = tree->entries()[index];
            if (entry.kind == Escaping) {
                failAt(m_name, "its entry " + whyRefused(entry));
            }
            if (entry.kind == Folder || isClutter(path)) {
                continue;
            }
            if (entry.kind == Unreadable) {
                failAt(m_name, whyRefused(entry));
            }
            count(path, entry.size);
            if (entry.kind == Link) {
                note(whyRefused({.path = path, .kind = Link}));
            } else if (isPlainPath(path)) {
                m_files.insert(path, {tree, index});
            } else {
                note("“" + path + "” was left out, since its name has a control character or a backslash.");
            }
        }
    }

    void unpackZips(const Task& task) {
        for (int depth = 0;; ++depth) {
            QStringList zips = m_files.keys();
            zips.removeIf([&](const QString& path) { return !isZipName(path) || m_files[path].isOpened; });
            if (zips.isEmpty() || holdsAllWork(task)) {
                break;
            }
            if (depth == maxZipDepth) {
                failAt(m_name, QString("it has zips in zips more than %1 deep.").arg(maxZipDepth));
            }
            std::ranges::for_each(zips, [&](const QString& path) { unpack(path); });
        }
        if (std::ranges::none_of(m_files.keys(), looksLikeSource)) {
            explainLackOfSource();
        }
    }

    [[nodiscard]] HandIn read() const {
        HandIn handIn{.notes = m_notes};
        for (const auto& [path, file] : m_files.asKeyValueRange()) {
            handIn.files.insert(path, file.tree->read(file.entry));
        }
        if (m_files.isEmpty()) {
            handIn.notes << "No files were handed in.";
        }
        return handIn;
    }

private:
    struct File {
        std::shared_ptr<const FileTree> tree;
        qsizetype entry = 0;
        bool isOpened = false;
    };

    void count(const QString& path, qint64 size) {
        if (++m_entries > maxSubmissionEntries) {
            failAt(m_name, "it has more than 100,000 files. Hand in only the files that the task asks for.");
        }
        if (looksLikeSource(path)) {
            requireReadableSize(path.endsWith(".txt", Qt::CaseInsensitive) ? path.section('.', 0, -2) : path, size);
        }
        m_bytes += size;
        if (m_bytes > maxSubmissionBytes) {
            failAt(m_name, "it holds more than 1 GiB. Hand in only the files that the task asks for.");
        }
    }

    void note(const QString& text) {
        if (m_notes.size() < maxNotes) {
            m_notes << text;
        }
    }

    [[nodiscard]] bool holdsAllWork(const Task& task) const {
        const QStringList expected = expectedPaths(task);
        const QStringList paths = m_files.keys();
        return !expected.isEmpty() && std::ranges::all_of(expected, [&](const QString& wanted) {
            const QString name = '/' + wanted.section('/', -1);
            const TaskFile* start = task.file(FileType::Template, wanted);
            return std::ranges::any_of(paths, [&](const QString& path) {
                const File file = m_files.value(path);
                return ('/' + path).endsWith(name, Qt::CaseInsensitive) &&
                       (start == nullptr || !hasSameText(file.tree->read(file.entry), start->content));
            });
        });
    }

    void unpack(const QString& path) {
        File& file = m_files[path];
        file.isOpened = true;
        std::shared_ptr<const FileTree> zip;
        try {
            zip = openZipBytes(file.tree->read(file.entry), path);
        } catch (const Error& error) {
            m_damage = error.what();
            note(m_damage);
            return;
        }
        // Any other zip may be data for the program, if there is a program.
        const auto mayBeWork = [](const auto& entry) { return looksLikeSource(entry.path) || isZipName(entry.path); };
        if (m_files.size() == 1 || std::ranges::any_of(zip->entries(), mayBeWork)) {
            m_files.remove(path);
            add(zip, allEntries(*zip, path + '/'));
        }
    }

    void explainLackOfSource() const {
        static const QRegularExpression otherArchive(R"(\.(7z|rar|tar|tgz|gz|bz2|xz)\z)",
                                                     QRegularExpression::CaseInsensitiveOption);
        if (!m_damage.isEmpty()) {
            throw Error(m_damage.toStdString());
        }
        if (const QStringList archives = m_files.keys().filter(otherArchive); !archives.isEmpty()) {
            failAt(archives.first(), "this kind of archive is not unpacked. Hand in a zip.");
        }
    }

    QString m_name;
    QMap<QString, File> m_files;
    QStringList m_notes;
    QString m_damage; ///< Why a zip could not be opened.
    qint64 m_entries = 0;
    qint64 m_bytes = 0;
};

} // namespace

bool hasSameText(const QByteArray& one, const QByteArray& other) {
    return one == other || decodeSource(one).trimmed() == decodeSource(other).trimmed();
}

bool isZipName(const QString& path) {
    return path.endsWith(".zip", Qt::CaseInsensitive);
}

HandIn readHandIn(const std::shared_ptr<const FileTree>& tree, const QList<HandedEntry>& entries, const QString& name,
                  const Task* task) {
    Unpacker unpacker(name);
    unpacker.add(tree, entries);
    if (task != nullptr) {
        unpacker.unpackZips(*task);
    }
    return unpacker.read();
}

HandIn readHandIn(const QString& path, const Task* task) {
    const QFileInfo file(QDir::cleanPath(QDir().absoluteFilePath(path)));
    if (!file.isDir() && !(file.isFile() && isZipName(path))) {
        return {.files = {{file.fileName().normalized(QString::NormalizationForm_C), readWholeFile(path)}}};
    }
    // Students read these messages, so they do not say where the instructor keeps the file.
    const auto tree = file.isDir() ? openFolder(path, isClutter) : openZip(path, file.fileName());
    return readHandIn(tree, allEntries(*tree), file.fileName(), task);
}

} // namespace waymark
