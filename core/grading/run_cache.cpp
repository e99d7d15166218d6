#include "core/grading/run_cache.h"

#include "core/error.h"
#include "core/footprint/footprint_file.h"

#include <QDir>

#include <utime.h>

#include <fstream>

namespace waymark {
namespace {

/// How long, since the machine started, some program has been waiting for a processor.
std::optional<std::chrono::microseconds> timeWaited() {
    std::ifstream pressure("/proc/pressure/cpu");
    for (std::string word; pressure >> word;) {
        if (constexpr std::string_view total = "total="; word.starts_with(total)) {
            return std::chrono::microseconds(std::stoll(word.substr(total.size())));
        }
    }
    return std::nullopt;
}

} // namespace

RunCache::RunCache(QString folder, std::int64_t maxBytes) : m_folder(std::move(folder)), m_maxBytes(maxBytes) {}

QString RunCache::pathOf(const QByteArray& key, Trust trust) const {
    return m_folder + '/' + key.toHex() + (trust == Trust::Settled ? ".run" : ".run-doubtful");
}

std::optional<Footprint> RunCache::load(const QByteArray& key, Trust trust) const {
    const bool takesDoubtful = trust == Trust::Doubtful && QFile::exists(pathOf(key, trust));
    const QByteArray path = QFile::encodeName(pathOf(key, takesDoubtful ? trust : Trust::Settled));
    if (m_folder.isEmpty()) {
        return std::nullopt;
    }
    try {
        Footprint footprint = loadWholeFootprint(path.constData());
        utime(path.constData(), nullptr);
        return footprint;
    } catch (const Error&) {
        return std::nullopt;
    }
}

void RunCache::store(const QByteArray& key, const Footprint& footprint, Trust trust) {
    if (m_folder.isEmpty() || !QDir().mkpath(m_folder)) {
        return;
    }
    // Runs hold the students' work, and the inputs of hidden tests.
    QFile::setPermissions(m_folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    const bool isSecondTry = QFile::remove(pathOf(key, Trust::Doubtful));
    QFile::remove(pathOf(key, Trust::Settled));
    const QString path = pathOf(key, isSecondTry ? Trust::Settled : trust);
    try {
        saveFootprint(footprint, QFile::encodeName(path).constData());
    } catch (const Error&) {
        return;
    }
    makeRoom(QFileInfo(path).size());
}

void RunCache::makeRoom(std::int64_t addedBytes) {
    const std::scoped_lock lock(m_mutex);
    m_spareBytes -= addedBytes;
    if (m_spareBytes >= 0) {
        return;
    }
    m_spareBytes = m_maxBytes / 8;
    std::int64_t keptBytes = 0;
    // The pattern takes in the drafts that a killed process leaves.
    for (const QFileInfo& file : QDir(m_folder).entryInfoList({"*.run*"}, QDir::Files, QDir::Time)) {
        keptBytes += file.size();
        if (keptBytes > m_maxBytes - m_spareBytes) {
            QFile::remove(file.filePath());
        }
    }
}

LoadWatch::LoadWatch() : m_start(std::chrono::steady_clock::now()), m_waitedAtStart(timeWaited()) {}

RunCache::Trust LoadWatch::trustIn(const Footprint& footprint) const {
    const auto wasCutShort = [](const Failure& failure) {
        return failure.status == Status::Timeout || failure.status == Status::Limit;
    };
    if (footprint.gaps.empty() && std::ranges::none_of(footprint.failures, wasCutShort)) {
        return RunCache::Trust::Settled;
    }
    const std::optional<std::chrono::microseconds> waited = timeWaited();
    const bool wasCalm =
        waited && m_waitedAtStart && *waited - *m_waitedAtStart < (std::chrono::steady_clock::now() - m_start) / 4;
    return wasCalm ? RunCache::Trust::Settled : RunCache::Trust::Doubtful;
}

} // namespace waymark
