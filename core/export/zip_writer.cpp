#include "core/export/zip_writer.h"

#include "core/error.h"
#include "core/grading/parallel.h"

#include <libdeflate.h>
#include <sys/stat.h>
#include <zip.h>

#include <memory>

namespace waymark {
namespace {

/// 1 January 1980, the earliest date that a zip can hold, in every time zone.
constexpr zip_uint16_t firstZipDate = (1 << 5) | 1;
/// Waymark's own files are many megabytes, and the usual compression would take twice as long.
constexpr int fastCompression = 1;
constexpr int usualCompression = 6;

/// A file's content as it lies in a zip. libzip takes it over as it is, and would be several times slower to make it.
class Deflated {
public:
    Deflated() = default;

    Deflated(const QByteArray& content, int level)
        : m_size(content.size()), m_checksum(libdeflate_crc32(0, content.constData(), m_size)) {
        const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
            libdeflate_alloc_compressor(level), libdeflate_free_compressor);
        if (!compressor) {
            throw std::bad_alloc();
        }
        m_bytes.resize(static_cast<qsizetype>(libdeflate_deflate_compress_bound(compressor.get(), m_size)));
        m_bytes.resize(static_cast<qsizetype>(libdeflate_deflate_compress(compressor.get(), content.constData(), m_size,
                                                                          m_bytes.data(), m_bytes.size())));
        m_bytes.squeeze();
    }

    /// A zip_source_callback.
    static zip_int64_t answer(void* self, void* data, zip_uint64_t room, zip_source_cmd_t command) {
        Deflated& file = *static_cast<Deflated*>(self);
        switch (command) {
        case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_READABLE;
        case ZIP_SOURCE_OPEN:
            file.m_unread = {file.m_bytes.constData(), static_cast<std::size_t>(file.m_bytes.size())};
            return 0;
        case ZIP_SOURCE_READ: {
            const std::size_t count = file.m_unread.copy(static_cast<char*>(data), room);
            file.m_unread.remove_prefix(count);
            return static_cast<zip_int64_t>(count);
        }
        case ZIP_SOURCE_STAT:
            *static_cast<zip_stat_t*>(data) = {.valid = ZIP_STAT_SIZE | ZIP_STAT_COMP_SIZE | ZIP_STAT_CRC |
                                                        ZIP_STAT_COMP_METHOD,
                                               .size = file.m_size,
                                               .comp_size = static_cast<zip_uint64_t>(file.m_bytes.size()),
                                               .crc = file.m_checksum,
                                               .comp_method = ZIP_CM_DEFLATE};
            return sizeof(zip_stat_t);
        default: return 0;
        }
    }

private:
    std::size_t m_size = 0;
    std::uint32_t m_checksum = 0;
    QByteArray m_bytes;
    std::string_view m_unread;
};

} // namespace

QByteArray zipped(const QList<PackageEntry>& entries) {
    std::vector<Deflated> contents(entries.size());
    const auto deflate = [&](qsizetype index, const std::stop_token& /*stop*/) {
        contents[index] = {entries[index].content, entries[index].isRuntime ? fastCompression : usualCompression};
    };
    forEachInParallel(entries.size(), deflate, {});

    const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> memory(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    zip_source_keep(memory.get());
    std::unique_ptr<zip_t, decltype(&zip_discard)> zip(zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr),
                                                       zip_discard);
    const auto check = [&](zip_int64_t result) {
        if (result < 0) {
            throw Error(std::string("Cannot make the zip: ") + (zip ? zip_strerror(zip.get()) : "out of memory"));
        }
        return static_cast<zip_uint64_t>(result);
    };
    check(zip ? 0 : -1);
    for (qsizetype position = 0; position < entries.size(); ++position) {
        const PackageEntry& entry = entries[position];
        zip_source_t* content = zip_source_function(zip.get(), Deflated::answer, &contents[position]);
        const auto index = check(zip_file_add(zip.get(), entry.path.toUtf8().constData(), content, ZIP_FL_ENC_UTF_8));
        const zip_uint32_t mode = S_IFREG | (entry.isExecutable ? 0755 : 0644);
        check(zip_file_set_external_attributes(zip.get(), index, 0, ZIP_OPSYS_UNIX, mode << 16));
        check(zip_file_set_dostime(zip.get(), index, 0, firstZipDate, 0));
    }
    check(zip_close(zip.get()));
    std::ignore = zip.release(); // Closing has freed it.

    zip_stat_t facts;
    check(zip_source_stat(memory.get(), &facts));
    QByteArray bytes(static_cast<qsizetype>(facts.size), Qt::Uninitialized);
    check(zip_source_open(memory.get()));
    check(zip_source_read(memory.get(), bytes.data(), facts.size));
    zip_source_close(memory.get());
    return bytes;
}

} // namespace waymark
