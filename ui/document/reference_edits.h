#pragma once

#include "ui/document/reference_entry.h"

namespace waymark::ui {

class Document;

// Each of these is one step on the document's undo stack.

/// Adds an editable reference under `name`, or under `name-2` and so on if that is taken.
ReferenceId addReference(Document& document, const QString& name, Reference content = {});

/// Copies reference JSON or a PyBryt script, notebook or .pkl into the task, under a name that is free. Throws Error.
ReferenceId importReference(Document& document, const QString& path);

/// Removes its file, and with it any other reference that the same script made.
void removeReference(Document& document, ReferenceId id);

/// For an editable reference. Throws Error if the name is taken or cannot be a file's. Students see
/// `displayName`, or the name if that is empty.
void renameReference(Document& document, ReferenceId id, const QString& name, const QString& displayName = {});

/// Has the annotations that were taken from the sample at `from` look for it at `to`. No step if there are none.
void followSample(Document& document, const QString& from, const QString& to);

/// Turns what a script compiled to into editable references, with the same ids. The script moves to the task's other
/// files, hidden from students.
void convertReference(Document& document, ReferenceId id);

/// Makes the references those of `files`. An entry whose file is among them stays as it is.
void replaceReferences(Document& document, const QList<TaskReference>& files);

} // namespace waymark::ui
