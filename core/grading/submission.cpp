#include "core/grading/submission.h"

#include "core/task/files.h"
#include "core/task/task_folder.h"

#include <QDir>
#include <QRegularExpression>

#include <archive.h>
#include <archive_entry.h>

#include <memory>

namespace waymark {
namespace {

constexpr qint64 maxSubmissionBytes = qint64{1} << 30;
constexpr qint64 maxSourceBytes = qint64{10} << 20;
constexpr qint64 maxSubmissionEntries = 100'000;

/// Keeps a submission within its limits while it is being read.
class Tally {
public:
    explicit Tally(QString place) : m_place(std::move(place)) {}

    void countEntry() {
        if (++m_entries > maxSubmissionEntries) {
            failAt(m_place, "it has more than 100,000 files. Hand in only the files that the task asks for.");
        }
    }

    /// Throws unless there is room for a file of that size.
    void check(const QString& path, qint64 size) const {
        if (size > maxSourceBytes && (path.endsWith(".py", Qt::CaseInsensitive) || path.endsWith(".java"))) {
            failAt(m_place, path + " is larger than 10 MiB, the limit for a source file.");
        }
        if (size > maxSubmissionBytes - m_bytes) {
            failAt(m_place, "it holds more than 1 GiB. Hand in only the files that the task asks for.");
        }
    }

    void countFile(const QString& path, qint64 size) {
        check(path, size);
        m_bytes += size;
    }

private:
    QString m_place;
    qint64 m_entries = 0;
    qint64 m_bytes = 0;
};

void listFolder(const QDir& root, const QString& prefix, Tally& tally, QStringList& paths) {
    const auto filters = QDir::Files | QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks;
    for (const QFileInfo& entry : QDir(root.filePath(prefix)).entryInfoList(filters)) {
        const QString path = prefix + entry.fileName() + (entry.isDir() ? "/" : "");
        tally.countEntry();
        if (isClutter(path)) {
            continue;
        }
        if (entry.isDir()) {
            listFolder(root, path, tally, paths);
        } else {
            tally.countFile(path, entry.size());
            paths << path;
        }
    }
}

FileMap readSubmittedFolder(const QString& folder) {
    Tally tally(folder);
    QStringList paths;
    listFolder(folder, {}, tally, paths);
    FileMap files;
    for (const QString& path : paths) {
        files.insert(path, readWholeFile(QDir(folder).filePath(path)));
    }
    return files;
}

class SubmittedZip {
public:
    explicit SubmittedZip(const QString& path) : m_path(path), m_tally(path) {
        constexpr std::size_t blockBytes = 1 << 16;
        archive_read_support_format_zip(m_archive.get());
        check(archive_read_open_filename(m_archive.get(), QFile::encodeName(path).constData(), blockBytes));
    }

    FileMap read() {
        FileMap files;
        for (archive_entry* entry = nullptr; check(archive_read_next_header(m_archive.get(), &entry)) != ARCHIVE_EOF;) {
            m_tally.countEntry();
            // Some Windows tools put backslashes between folders.
            const QString path = QDir::cleanPath(QString::fromUtf8(archive_entry_pathname(entry)).replace('\\', '/'));
            if (path.startsWith("../") || path.startsWith('/')) {
                if (archive_entry_filetype(entry) != AE_IFDIR) {
                    failAt(m_path, "its entry “" + path + "” leads out of the archive.");
                }
            } else if (archive_entry_filetype(entry) == AE_IFREG && isPlainPath(path) && !isClutter(path)) {
                m_tally.check(path, archive_entry_size(entry));
                files.insert(path, readContent(path));
            }
        }
        return files;
    }

private:
    /// The size that an entry declares may be a lie.
    QByteArray readContent(const QString& path) {
        QByteArray content;
        const void* block = nullptr;
        std::size_t size = 0;
        la_int64_t offset = 0;
        for (int status = 0;
             (status = archive_read_data_block(m_archive.get(), &block, &size, &offset)) != ARCHIVE_EOF;) {
            check(status == ARCHIVE_WARN ? ARCHIVE_FATAL : status); // A wrong checksum is only a warning.
            m_tally.check(path, content.size() + static_cast<qint64>(size));
            content.append(static_cast<const char*>(block), static_cast<qsizetype>(size));
        }
        m_tally.countFile(path, content.size());
        return content;
    }

    int check(int status) const {
        if (status < ARCHIVE_WARN) {
            failAt(m_path, "it cannot be read as a zip: " + QString::fromUtf8(archive_error_string(m_archive.get())));
        }
        return status;
    }

    QString m_path;
    Tally m_tally;
    std::unique_ptr<archive, decltype(&archive_read_free)> m_archive{archive_read_new(), &archive_read_free};
};

} // namespace

QString submissionName(const QString& path) {
    const QFileInfo file(QDir::cleanPath(QDir().absoluteFilePath(path)));
    return file.isDir() ? file.fileName() : file.completeBaseName();
}

Submission readSubmission(const QString& path) {
    const QFileInfo file(path);
    if (file.isDir()) {
        return {submissionName(path), readSubmittedFolder(path)};
    }
    if (file.isFile() && file.suffix().compare("zip", Qt::CaseInsensitive) == 0) {
        return {submissionName(path), SubmittedZip(path).read()};
    }
    return {submissionName(path), {{file.fileName(), readWholeFile(path)}}};
}

bool isClutter(const QString& path) {
    static const QRegularExpression clutter(
        R"((\A|/)(\.|(__MACOSX|__pycache__|venv|site-packages)/|(Thumbs\.db|desktop\.ini)\z)|(~|\.py[cod]|\.so)\z)");
    return path.contains(clutter);
}

} // namespace waymark
