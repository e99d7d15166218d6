#include "core/grading/zip_reader.h"

#include "core/task/files.h"

#include <QDir>
#include <QRegularExpression>

#include <sys/stat.h>
#include <zip.h>

#include <mutex>

namespace waymark {
namespace {

constexpr qint64 maxUnpackedBytes = qint64{1} << 30;
/// Past every limit, and yet the sizes of all entries add up without overflow.
constexpr zip_uint64_t hugeBytes = zip_uint64_t{1} << 40U;

class ZipTree final : public FileTree {
public:
    /// Reads the file at `path` or, if that is null, the bytes.
    ZipTree(const QString& path, QByteArray bytes, QString name) : m_name(std::move(name)), m_bytes(std::move(bytes)) {
        zip_error_t error;
        zip_error_init(&error);
        zip_source_t* source = path.isNull()
                                   ? zip_source_buffer_create(m_bytes.constData(), m_bytes.size(), 0, &error)
                                   : zip_source_file_create(QFile::encodeName(path).constData(), 0, -1, &error);
        m_zip.reset(source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr);
        const QString cause = zip_error_strerror(&error);
        zip_error_fini(&error);
        if (!m_zip) {
            zip_source_free(source);
            failAt(m_name, "it cannot be read as a zip: " + cause + '.');
        }
        const zip_int64_t count = zip_get_num_entries(m_zip.get(), 0);
        if (count > maxEntries) {
            failAt(m_name, "it has more than 1,000,000 files.");
        }
        for (zip_int64_t index = 0; index < count; ++index) {
            m_entries << entryAt(index);
        }
    }

    [[nodiscard]] QByteArray read(qsizetype entry) const override {
        const Entry& listed = m_entries[entry];
        const auto fail = [&](const QString& cause) {
            failAt(listed.path, "it cannot be unpacked from " + m_name + ": " + cause + '.');
        };
        const std::scoped_lock lock(m_mutex);
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(m_zip.get(), entry, 0),
                                                                      zip_fclose);
        if (!file) {
            fail(zip_strerror(m_zip.get()));
        }
        // The spare byte shows up a size that is a lie, and reading to the end checks the checksum.
        QByteArray content(listed.size + 1, Qt::Uninitialized);
        qsizetype size = 0;
        for (zip_int64_t count = 1; count > 0 && size < content.size(); size += count) {
            count = zip_fread(file.get(), content.data() + size, content.size() - size);
            if (count < 0) {
                fail(zip_file_strerror(file.get()));
            }
        }
        if (size != listed.size) {
            fail("its size is not the one that the zip states");
        }
        content.truncate(size);
        return content;
    }

private:
    [[nodiscard]] Entry entryAt(zip_uint64_t index) const {
        static const QRegularExpression escaping(R"(\A(/|[A-Za-z]:/).|(\A|/)\.\.(/|\z))");
        zip_stat_t status;
        zip_uint8_t system = 0;
        zip_uint32_t attributes = 0;
        if (zip_stat_index(m_zip.get(), index, 0, &status) != 0 ||
            zip_file_get_external_attributes(m_zip.get(), index, 0, &system, &attributes) != 0) {
            failAt(m_name, "it cannot be read as a zip: " + QString(zip_strerror(m_zip.get())) + '.');
        }
        // Some Windows tools put backslashes between folders, and macOS takes accented letters apart.
        const QString path = QString(status.name).replace('\\', '/').normalized(QString::NormalizationForm_C);
        if (path.contains(escaping)) {
            return {.path = path, .kind = Entry::Kind::Escaping};
        }
        if (path.endsWith('/')) {
            return {.path = QDir::cleanPath(path) + '/', .kind = Entry::Kind::Folder};
        }
        const bool isLink = system == ZIP_OPSYS_UNIX && S_ISLNK(attributes >> 16U);
        return {QDir::cleanPath(path), static_cast<qint64>(std::min(status.size, hugeBytes)),
                isLink ? Entry::Kind::Link : Entry::Kind::File};
    }

    QString m_name;
    QByteArray m_bytes;
    mutable std::mutex m_mutex;
    std::unique_ptr<zip_t, decltype(&zip_discard)> m_zip{nullptr, zip_discard};
};

} // namespace

std::shared_ptr<const FileTree> openZip(const QString& path, const QString& name) {
    return std::make_shared<ZipTree>(path, QByteArray(), name);
}

std::shared_ptr<const FileTree> openZipBytes(QByteArray bytes, const QString& name) {
    if (bytes.isEmpty()) {
        failAt(name, "it cannot be read as a zip: it is empty.");
    }
    return std::make_shared<ZipTree>(QString(), std::move(bytes), name);
}

FileMap readZip(const QString& path) {
    using enum FileTree::Entry::Kind;
    const std::shared_ptr<const FileTree> zip = openZip(path, path);
    qint64 bytes = 0;
    for (const FileTree::Entry& entry : zip->entries()) {
        if (entry.kind != File && entry.kind != Folder) {
            failAt(path, "its entry " + whyRefused(entry));
        }
        bytes += entry.size;
    }
    if (bytes > maxUnpackedBytes) {
        failAt(path, "it unpacks to more than 1 GiB.");
    }
    FileMap files;
    for (qsizetype index = 0; index < zip->entries().size(); ++index) {
        if (zip->entries()[index].kind == File) {
            files.insert(zip->entries()[index].path, zip->read(index));
        }
    }
    return files;
}

} // namespace waymark
