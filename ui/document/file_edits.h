#pragma once

#include "core/task/task.h"

#include <optional>

namespace waymark::ui {

class Document;

// A location is a path within the task: "solution/sort.py", "samples/fail/slow", "samples/fail/slow/sort.py",
// "text/text.md". Each edit is one step on the document's undo stack, or throws Error and changes nothing.

inline constexpr QLatin1StringView statementFolder{"text"};

/// In its role's folder, even if the task was loaded with it elsewhere.
[[nodiscard]] QString locationOf(const TaskFile& file);

/// The bytes of a listed file, a sample's file, the statement or one of its attachments.
[[nodiscard]] std::optional<QByteArray> contentAt(const Task& task, const QString& location);

/// Successive edits of one location merge, as typing does.
void setContent(Document& document, const QString& location, const QByteArray& content);

/// Adds to `folder`: a role's ("test"), a sample's, or "text". A file of the same name is replaced.
void addFiles(Document& document, const QString& folder, const FileMap& files);

/// Adds a sample under `name`, or under `name-2` and so on if that is taken. Returns its location.
QString addSample(Document& document, const QString& name, bool shouldPass, const FileMap& files);

/// Gives a file or a sample another name or folder: `to` is its new location. Annotations that were
/// taken from a sample follow it.
void moveEntry(Document& document, const QString& from, const QString& to);

/// Removes files and samples. A sample goes with its last file.
void removeEntries(Document& document, const QStringList& locations);

void setPublic(Document& document, const QString& location, bool isPublic);

} // namespace waymark::ui
