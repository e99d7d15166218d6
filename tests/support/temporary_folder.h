#pragma once

#include "core/task/files.h"
#include "core/task/task.h"

#include <QDirIterator>
#include <QTemporaryDir>

namespace waymark::test {

/// A folder that is gone at the end of a test, with its files by relative path.
class TemporaryFolder {
public:
    explicit TemporaryFolder(const FileMap& files = {}) {
        for (const auto& [path, content] : files.asKeyValueRange()) {
            write(path, content);
        }
    }

    [[nodiscard]] QString path(const QString& file = {}) const { return QDir(m_folder.path()).filePath(file); }
    [[nodiscard]] bool has(const QString& file) const { return QFileInfo::exists(path(file)); }
    [[nodiscard]] QByteArray read(const QString& file) const { return readWholeFile(path(file)); }

    void write(const QString& file, const QByteArray& content) const {
        QDir().mkpath(QFileInfo(path(file)).path());
        writeWholeFile(path(file), content);
    }

    /// All of them, hidden ones too.
    [[nodiscard]] FileMap files() const {
        FileMap result;
        for (QDirIterator file(path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); file.hasNext();) {
            const QString relative = QDir(path()).relativeFilePath(file.next());
            result.insert(relative, read(relative));
        }
        return result;
    }

private:
    QTemporaryDir m_folder;
};

} // namespace waymark::test
