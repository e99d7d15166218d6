#pragma once

#include "tests/support/temporary_folder.h"

#include <QSettings>

namespace waymark::test {

/// Sends settings, caches and recovery copies to a fresh folder, away from the user's own.
class PrivateHome : public TemporaryFolder {
public:
    PrivateHome() {
        qputenv("XDG_CACHE_HOME", path("cache").toUtf8());
        qputenv("XDG_CONFIG_HOME", path("config").toUtf8());
        qputenv("XDG_DATA_HOME", path("data").toUtf8());
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, path("config"));
    }

    [[nodiscard]] QStringList recoveryCopies() const {
        QStringList paths;
        for (QDirIterator file(path(), {"*.recovery"}, QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
            paths.append(file.next());
        }
        return paths;
    }

    /// Leaves the one recovery copy as a crash would: without a lock.
    [[nodiscard]] bool abandonRecoveryCopy() const {
        const QString copy = recoveryCopies().value(0);
        return QFile::copy(copy, QFileInfo(copy).dir().filePath("crashed.recovery"));
    }
};

} // namespace waymark::test
