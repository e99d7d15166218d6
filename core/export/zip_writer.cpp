#include "core/export/zip_writer.h"

#include "core/error.h"

#include <sys/stat.h>
#include <zip.h>

#include <memory>

namespace waymark {
namespace {

/// 1 January 1980, the earliest date that a zip can hold, in every time zone.
constexpr zip_uint16_t firstZipDate = (1 << 5) | 1;
/// Waymark's own files are many megabytes, and the best compression would take five times as long.
constexpr zip_uint32_t fastCompression = 1;
constexpr zip_uint32_t usualCompression = 6;

} // namespace

QByteArray zipped(const QList<PackageEntry>& entries) {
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
    for (const PackageEntry& entry : entries) {
        zip_source_t* content = zip_source_buffer(zip.get(), entry.content.constData(), entry.content.size(), 0);
        const auto index = check(zip_file_add(zip.get(), entry.path.toUtf8().constData(), content, ZIP_FL_ENC_UTF_8));
        const zip_uint32_t mode = S_IFREG | (entry.isExecutable ? 0755 : 0644);
        check(zip_file_set_external_attributes(zip.get(), index, 0, ZIP_OPSYS_UNIX, mode << 16));
        check(zip_file_set_dostime(zip.get(), index, 0, firstZipDate, 0));
        check(zip_set_file_compression(zip.get(), index, ZIP_CM_DEFLATE,
                                       entry.isRuntime ? fastCompression : usualCompression));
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
