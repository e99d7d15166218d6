#pragma once

#include "core/task/task.h"

#include <QDataStream>
#include <QIODevice>

#include <optional>

namespace waymark::test {

/// An entry exactly as it is to be stored, however wrong.
struct RawEntry {
    QByteArray name;
    QByteArray content;
    std::optional<quint32> statedSize;
    bool isLink = false;
};

inline quint32 zipChecksum(const QByteArray& bytes) {
    quint32 sum = ~0U;
    for (const char byte : bytes) {
        sum ^= static_cast<quint8>(byte);
        for (int bit = 0; bit < 8; ++bit) {
            sum = (sum >> 1U) ^ ((sum & 1U) != 0 ? 0xedb88320U : 0);
        }
    }
    return ~sum;
}

/// An uncompressed zip whose names are not marked as UTF-8.
inline QByteArray rawZip(const std::vector<RawEntry>& entries) {
    const auto packed = [](auto... fields) {
        QByteArray bytes;
        QDataStream stream(&bytes, QIODevice::WriteOnly);
        stream.setByteOrder(QDataStream::LittleEndian);
        (stream << ... << fields);
        return bytes;
    };
    QByteArray zip;
    QByteArray directory;
    for (const RawEntry& entry : entries) {
        const auto size = static_cast<quint32>(entry.content.size());
        const QByteArray common = packed(quint16{20}, quint64{0}, zipChecksum(entry.content), size,
                                         entry.statedSize.value_or(size), quint16(entry.name.size()), quint16{0});
        const quint32 mode = entry.isLink ? 0120777U : 0100644U;
        directory +=
            "PK\1\2\x14\3" + common + packed(quint16{0}, quint32{0}, mode << 16U, quint32(zip.size())) + entry.name;
        zip += "PK\3\4" + common + entry.name + entry.content;
    }
    const auto count = static_cast<quint16>(entries.size());
    return zip + directory + "PK\5\6" +
           packed(quint32{0}, count, count, quint32(directory.size()), quint32(zip.size()), quint16{0});
}

inline QByteArray zipOf(const FileMap& files) {
    std::vector<RawEntry> entries;
    for (const auto& [path, content] : files.asKeyValueRange()) {
        entries.push_back({path.toUtf8(), content});
    }
    return rawZip(entries);
}

} // namespace waymark::test
