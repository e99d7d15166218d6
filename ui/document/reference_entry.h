#pragma once

#include "core/annotation/annotation.h"
#include "core/task/task.h"

#include <memory>

namespace waymark::ui {

/// Tells a reference from all others in this process, through renaming and undo. It is never 0.
using ReferenceId = std::uint64_t;

/// A reference of the open task, with the file that it came from.
struct ReferenceEntry {
    enum class State : std::uint8_t {
        Editable,
        /// A PyBryt script that has no annotations until it has run.
        Compiling,
        /// What a script gave, read-only. A script that makes several references has an entry for each.
        Compiled,
        /// Damaged, newer, or a script that failed. It has no annotations, and its file is saved as it was.
        Unreadable,
    };

    ReferenceId id = 0;
    State state = State::Editable;
    /// What the user knows it by: the name of its file, or the name that a script gave it.
    QString name;
    Reference reference;
    /// Why it is unreadable.
    QString error;
    /// The file as it was loaded.
    TaskReference source;
    /// What `source` means, so that a reference which is equal to it keeps those bytes.
    std::shared_ptr<const Reference> loaded;

    [[nodiscard]] static ReferenceEntry fromFile(const TaskReference& file);
    /// An editable entry that has no file yet.
    [[nodiscard]] static ReferenceEntry fromReference(const QString& name, Reference reference);

    [[nodiscard]] bool isEditable() const { return state == State::Editable; }
    /// Within the task: "references/NAME.json".
    [[nodiscard]] QString location() const;
    /// What is to be saved. Throws Error.
    [[nodiscard]] TaskReference toFile() const;
};

} // namespace waymark::ui
