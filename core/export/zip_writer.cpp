#include "core/export/zip_writer.h"

#include "core/error.h"

#include <QScopeGuard>

#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <memory>

namespace waymark {

QByteArray zipped(const FileMap& files) {
    // libarchive takes the encoding of names from the locale, and marks them as UTF-8 only if that is.
    const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const auto restoreLocale = qScopeGuard([utf8, before = uselocale(utf8)] {
        uselocale(before);
        if (utf8 != nullptr) {
            freelocale(utf8);
        }
    });

    QByteArray bytes;
    const std::unique_ptr<archive, decltype(&archive_write_free)> zip(archive_write_new(), archive_write_free);
    const auto check = [&](la_ssize_t status) {
        if (status < ARCHIVE_OK) {
            const char* cause = archive_error_string(zip.get());
            throw Error(std::string("Cannot make the zip: ") + (cause != nullptr ? cause : "unknown cause"));
        }
    };
    const auto append = [](archive* /*zip*/, void* target, const void* data, std::size_t size) {
        static_cast<QByteArray*>(target)->append(static_cast<const char*>(data), static_cast<qsizetype>(size));
        return static_cast<la_ssize_t>(size);
    };
    check(archive_write_set_format_zip(zip.get()));
    check(archive_write_set_bytes_in_last_block(zip.get(), 1));
    check(archive_write_open(zip.get(), &bytes, nullptr, append, nullptr));
    for (const auto& [path, content] : files.asKeyValueRange()) {
        // An entry without a time gets the earliest that a zip can hold, in every time zone.
        const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                                  archive_entry_free);
        archive_entry_set_pathname(entry.get(), path.toUtf8().constData());
        archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
        archive_entry_set_size(entry.get(), content.size());
        check(archive_write_header(zip.get(), entry.get()));
        check(archive_write_data(zip.get(), content.constData(), content.size()));
    }
    check(archive_write_close(zip.get()));
    return bytes;
}

} // namespace waymark
