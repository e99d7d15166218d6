#pragma once

#include "ui/document/references.h"

#include <QUndoStack>

#include <functional>

namespace waymark::ui {

/// The open task with its history. An edit flows from a view through a command to the data, and from there by a
/// signal to every model. DocumentStore ties it to a folder.
class Document : public QObject {
    Q_OBJECT

public:
    enum class Change : std::uint8_t {
        Details = 1 << 0,
        Settings = 1 << 1,
        Statement = 1 << 2,
        /// Files or samples came or went, or their names, roles or visibility changed.
        Layout = 1 << 3,
        /// The bytes of a file or sample.
        Content = 1 << 4,
    };
    Q_DECLARE_FLAGS(Changes, Change)

    /// A copy of the whole task that any thread may turn into a Task.
    struct Snapshot {
        Task task;
        std::vector<ReferenceEntry> references;

        /// With its reference files. Throws Error.
        [[nodiscard]] Task toTask() const;
    };

    explicit Document(Task task, QObject* parent = nullptr);
    ~Document() override;

    /// The task as edited, except that Task::references is empty: see references().
    [[nodiscard]] const Task& task() const { return m_task; }
    [[nodiscard]] References& references() { return m_references; }
    [[nodiscard]] const References& references() const { return m_references; }
    [[nodiscard]] Snapshot snapshot() const;

    [[nodiscard]] QUndoStack& undoStack() { return m_undoStack; }
    [[nodiscard]] bool isModified() const { return !m_undoStack.isClean(); }

    /// Applies `change` to the task as one undo step named `action`, unless it changes nothing or throws. Edits in
    /// quick succession that share a `mergeKey` are one step, as typing is.
    void edit(const QString& action, const std::function<void(Task&)>& change, const QString& mergeKey = {});

    /// Replaces everything, references included, as one undo step.
    void replace(const QString& action, Task task);

Q_SIGNALS:
    void taskChanged(waymark::ui::Document::Changes changes);

private:
    class TaskCommand;

    void setTask(Task task);

    Task m_task;
    References m_references;
    QUndoStack m_undoStack;
};

} // namespace waymark::ui

// In the namespace these would hide Qt's own operators, such as the one that makes a key combination.
Q_DECLARE_OPERATORS_FOR_FLAGS(waymark::ui::Document::Changes)
